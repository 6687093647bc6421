"""How much a player and an address may store in a day. Sizes are estimates, in bytes, with the indexes."""

from django.utils.translation import gettext_lazy as _

from ..engine.grid import Grid
from ..models import Attempt, Player
from . import limits

BY_PLAYER = limits.Rate("stored by a player", 5_000_000, limits.DAY, _("You have stored too much today."))
BY_ADDRESS = limits.Rate(
    "stored from an address", 100_000_000, limits.DAY, _("Too much has been stored from this address today.")
)

# For any row, beside its text.
ROW = 500
STROKE = 160
CELL = 5
# A log is counted ahead in blocks, so that most saves count nothing.
BLOCK = 4000


def of_attempt(attempt: Attempt) -> int:
    log = STROKE * attempt.stroke_count + CELL * attempt.cells_changed
    # The marks may stand again in another grid's offer, in the last hint and in a review.
    return ROW + 4 * len(attempt.marks) + BLOCK * (log // BLOCK + 1)


def of_text(text: str) -> int:
    return ROW + len(text.encode(errors="replace"))


def of_grid(grid: Grid) -> int:
    """With its solution, title and byline."""
    return of_text("\n".join(grid.rows())) + grid.size + ROW


def spend(size: int, player: Player | None, address: str) -> None:
    """Count what is about to be stored, or refuse. With a player, call it in the transaction that stores."""
    if size and player:
        BY_PLAYER.spend(player.pk, size)
    if size:
        BY_ADDRESS.spend(address, size)
