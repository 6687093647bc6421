"""The staff take a title or a name off a shared puzzle, and it stays off."""

import unicodedata
from collections.abc import Iterable

from django.utils.translation import gettext as _

from ..models import Player, Puzzle, TakenDown
from ..web.refusals import Refusal


def note(puzzle: Puzzle, words: Iterable[str]) -> bool:
    """Bar the words that a shared puzzle had and has no more, and say whether there were any.

    An account's own name is never barred, as the staff can rename it.
    """
    if not (puzzle.is_pasted and puzzle.setter):
        return False
    allowed = set(map(_letters, ("", str(puzzle.setter), puzzle.theme, puzzle.author)))
    barred = [text for text in dict.fromkeys(words) if _letters(text) not in allowed]
    TakenDown.objects.bulk_create(
        TakenDown(setter=puzzle.setter, puzzle=puzzle, text=text) for text in barred
    )
    return bool(barred)


def refuse(player: Player, *words: str) -> None:
    barred = set(map(_letters, player.taken_down.values_list("text", flat=True)))
    for text in words:
        if text and _letters(text) in barred:
            message = _("The site’s staff took “%(words)s” down. Choose other words.")
            raise Refusal(409, "taken_down", message % {"words": text})


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold())) or text
