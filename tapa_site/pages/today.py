"""The day at a glance: its puzzles, and the player's progress, streak and friends."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from leaderboard.boards import friends, solves, streaks
from leaderboard.rounds.views import this_weeks
from leaderboard.today import tables
from puzzles_app import days
from puzzles_app.daily.specials.views import this_week
from puzzles_app.engine.levels import DAILY_LEVELS
from puzzles_app.models import Puzzle
from puzzles_app.play import card_data, cards, players
from puzzles_app.play.api.views import api
from puzzles_app.publishing import lookup, weeks
from puzzles_app.publishing.queue import Slot
from puzzles_app.training import repeats
from puzzles_app.web.public_pages import public_page, render_public

UNFINISHED_SHOWN = 12
FRIENDS_SHOWN = 5


@public_page()
def today(request: HttpRequest) -> HttpResponse:
    day = days.today()
    context = {
        "today": day,
        "five": [(level, lookup.get_or_order(Slot(day, level))) for level in DAILY_LEVELS],
        "specials": this_week(),
        "weekly": this_weeks(),
        "streak": streaks.of([]),
    }
    return render_public(request, "daily/today.html", context)


@require_safe
@api
def own_day(request: HttpRequest) -> dict[str, Any]:
    player, day = players.find(request), days.today()
    puzzles = Puzzle.objects.filter(date=day) | Puzzle.objects.filter(weeks.of_week(days.this_week()))
    others = cards.begun(player).exclude(puzzle__in=puzzles)
    streak, among = streaks.of(solves.of_player(player)), friends.of(player)
    table = tables.of(day, player, among=among, lines=FRIENDS_SHOWN) if among.exists() else None
    return card_data.reply(
        request, cards.of(player, puzzles), cards.unfinished(others[:UNFINISHED_SHOWN])
    ) | {
        "today": day,
        "next_day_in": days.seconds_to_next_day(),
        "streak": {"length": streak.current, "days": [each for each, counts in streak.week if counts]},
        "training_due": repeats.due(player).count(),
        "has_friends": table is not None,
        "unconfirmed": settings.TAPA_HAS_MAIL and getattr(request.user, "has_unconfirmed_email", False),
        # The browser keeps all but this.
        "html": {
            "gap": streak.gap and render_to_string("boards/_gap.html", {"gap": streak.gap}),
            "friends": table and render_to_string("today/_friends.html", {"table": table}),
        },
    }
