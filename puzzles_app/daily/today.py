"""The day at a glance, and what an installed app fetches ahead."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from .. import days
from ..engine.levels import DAILY_LEVELS, Level
from ..play import cards, players
from ..play.cards import Card
from ..publishing import lookup
from ..publishing.queue import Slot
from .specials.views import this_week

UNFINISHED_SHOWN = 12
SQUARES = dict(zip(DAILY_LEVELS, "🟩🟦🟧🟥🟪", strict=True))


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    player, today = players.find(request), days.today()
    puzzles = filter(None, (lookup.get_or_order(Slot(today, level)) for level in DAILY_LEVELS))
    made = {card.puzzle.level: card for card in cards.of(player, puzzles)}
    five = [(level, made.get(level)) for level in DAILY_LEVELS]
    others = cards.begun(player).exclude(puzzle__date=today).exclude(puzzle__week=days.this_week())
    context = {
        "today": today,
        "next_day_in": days.seconds_to_next_day(),
        "five": five,
        "solved": sum(card.is_solved for card in made.values()),
        "shared_lines": [_shared_line(level, card) for level, card in five],
        "specials": this_week(player),
        "unfinished": cards.unfinished(others[:UNFINISHED_SHOWN]),
    }
    return render(request, "daily/today.html", context)


def _shared_line(level: Level, card: Card | None) -> str:
    if not (card and card.attempt and card.is_solved):
        return f"⬜ {level.label}"
    notes = [card.time or gettext("on paper")]
    if hints := card.attempt.hints:
        notes.append(ngettext("%(count)d hint", "%(count)d hints", hints) % {"count": hints})
    return f"{SQUARES[level]} {level.label} {' · '.join(notes)}"
