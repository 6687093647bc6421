"""A round's table: by points, and then by the time of the last finish."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import F, Q, QuerySet, Window
from django.db.models.functions import Rank
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from puzzles_app import days
from puzzles_app.models import Entrant, Item, Round
from puzzles_app.play import entrants


@dataclass(frozen=True)
class Line:
    """`place` is None without points. `marks` has one for each puzzle."""

    entrant: Entrant
    name: str
    place: int | None
    marks: SafeString


def listed(found: Round) -> QuerySet[Entrant]:
    """A weekly round's table is public, and so has only accounts that are on the boards."""
    present = found.entrants.filter(is_removed=False)
    in_time = present.exclude(started_at__gte=found.ends_at) if found.ends_at else present
    return in_time.filter(player__user__on_boards=True) if found.weekend else in_time


def in_order(found: Round) -> QuerySet[Entrant]:
    ranked = listed(found).annotate(place=Window(Rank(), order_by=[F("points").desc(), "ms"]))
    return ranked.select_related("player__user").order_by("-points", "ms", "nickname_key", "pk")


def place_of(entrant: Entrant) -> int:
    """Also of one who is not listed: the place that they would have had."""
    better = Q(points__gt=entrant.points) | Q(points=entrant.points, ms__lt=entrant.ms)
    return listed(entrant.round).filter(better).count() + 1


def lines(found: Round, ranked: Iterable[Entrant], *, with_replays: bool = False) -> list[Line]:
    """Of entrants from `in_order`."""
    items = list(found.items.all())
    replays = reverse("leaderboard:round_replay", args=[found.token, 0]).removesuffix("0/") * with_replays
    words = {
        "solved": _("Puzzle %(number)s, solved at %(time)s"),
        "late": _("Puzzle %(number)s, late at %(time)s"),
    }
    return [
        Line(
            each, str(each), vars(each)["place"] if each.points else None, _marks(each, items, words, replays)
        )
        for each in ranked
    ]


def _marks(entrant: Entrant, items: Sequence[Item], words: dict[str, str], replays: str) -> SafeString:
    """Built here, as a table can have 9,000."""
    drawn = []
    for item in items:
        if (finish := entrants.finish_of(entrant, item.puzzle_id)) is None:
            drawn.append(f'<i aria-hidden="true">{item.number}</i>')
            continue
        state = "solved" if finish["counts"] else "late"
        label = escape(words[state] % {"number": item.number, "time": days.as_time(finish["ms"] // 1000)})
        named = f'class="{state}" title="{label}" aria-label="{label}"'
        if replays and not finish["on_paper"]:
            drawn.append(f'<a {named} href="{replays}{finish["attempt"]}/">{item.number}</a>')
        else:
            drawn.append(f'<i {named} role="img">{item.number}</i>')
    return mark_safe("".join(drawn))
