"""An attempt as the page is told of it; docs/developers/api.md describes the fields."""

from dataclasses import fields
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from ... import days
from ...engine.levels import Level
from ...engine.rules import breaches
from ...models import BLACK, GREY, WHITE, Attempt, Entrant, Player, Stroke
from ...models.puzzles import daily_url
from ...web.languages import in_every_language
from .. import attempts, entrants, pace, players, policy, progress, scoring, stored_hints


def describe(attempt: Attempt, strokes: list[Stroke], former: list[str]) -> dict[str, Any]:
    clock, entrant = attempts.clock_of(attempt), entrants.at(attempt.player_id, attempt.puzzle)
    return {
        "attempt": attempt.pk,
        "player": players.key(attempt.player),
        "former": former,
        "count": attempt.stroke_count,
        "strokes": [stroke.as_json() for stroke in strokes],
        "ms": clock.ms,
        "now": clock.heard,
        "running": bool(clock.windows),
        "paused": clock.paused_at is not None,
        "windows": len(clock.windows),
        "today": days.today().isoformat(),
        "next_day_in": days.seconds_to_next_day(),
        "hints": attempt.hints,
        "hint": stored_hints.standing_hint(attempt),
        "hint_cost": _hint_cost(attempt),
        "fault": _fault(attempt) if not entrant or entrant.round.allows_checking else None,
        "offer": _other_grids_new_marks(attempt),
        "other_grid": attempt.other_grid or None,
        "other_notes": attempt.other_notes,
        "result": None if attempt.is_open else _result(attempt),
    } | ({"round": _round(entrant, attempt)} if entrant else {})


def _round(entrant: Entrant, attempt: Attempt) -> dict[str, Any]:
    finish, now = entrants.finish_of(entrant, attempt.puzzle_id), timezone.now()
    deadline = entrant.deadline if entrant.is_playing else None
    return {
        "entrant": entrant.pk,
        "left": ((deadline or now) - now) // days.MS,
        "is_over": entrant.round.is_over,
        "is_late": finish is not None and not finish["counts"],
    }


def on_opening(attempt: Attempt, player: Player | None) -> dict[str, Any]:
    """What no save can change. `player` is None for a new guest, who has no progress to look up."""
    is_replay = attempt.is_open and not attempt.is_first
    earlier = attempts.last_finished(attempt.player, attempt.puzzle) if is_replay else None
    return {
        "earlier": earlier and {"attempt": earlier.pk, "result": _result(earlier)},
        "progress": attempt.puzzle.date and progress.around(player, attempt.puzzle.date),
        "settings": (player.settings or {}) if player and player.user_id else None,
    } | ({"set": _others_in_set(attempt)} if attempt.puzzle.is_in_set else {})


def _others_in_set(attempt: Attempt) -> dict[str, bool]:
    """By slug, whether each that the player has begun is solved."""
    played = Attempt.objects.filter(player=attempt.player_id, puzzle__item__set__items__puzzle=attempt.puzzle)
    found = played.exclude(Attempt.UNTOUCHED).values_list("puzzle__slug", "status")
    return {slug: (slug, Attempt.Status.FINISHED) in found for slug, _ in found}


def _other_grids_new_marks(attempt: Attempt) -> dict[str, list[int]] | None:
    if not attempt.other_grid:
        return None
    other = enumerate(attempt.other_grid)
    new = [(cell, mark) for cell, mark in other if attempt.marks[cell] == GREY]
    return {
        name: [cell for cell, mark in new if mark == state]
        for name, state in (("black", BLACK), ("white", WHITE))
    }


def _hint_cost(attempt: Attempt) -> dict[str, Any] | None:
    puzzle = attempt.puzzle
    if not policy.earns_points(attempt):
        return None
    points = scoring.next_hint_costs(Level(puzzle.rung), puzzle.free_cells, attempt.hints)
    return {
        # The number would give Mixed's surprise away.
        "points": None if points and puzzle.level == Level.MIXED else points,
        "bonus": policy.earns_bonus(attempt),
    }


def _fault(attempt: Attempt) -> str | None:
    grid = attempt.puzzle.grid
    if not attempt.is_open or attempt.marks.count(GREY) > grid.size - attempt.puzzle.free_cells:
        return None
    return next((breach.message(grid) for breach in breaches(grid, attempt.cells(BLACK))), None)


def _result(attempt: Attempt) -> dict[str, Any]:
    puzzle, is_secret = attempt.puzzle, policy.is_secret(attempt.puzzle)
    if attempt.score is None:
        points = dict.fromkeys([*(field.name for field in fields(scoring.Score)), "best", "credit"])
    else:
        added = {"best": attempt.best_score, "credit": attempt.month_points}
        points = vars(scoring.score_of(attempt)) | added
    return points | {
        "seconds": None if attempt.on_paper else attempt.seconds,
        "hints": attempt.hints,
        "paused": attempt.was_paused,
        "offline": attempt.was_offline,
        "on_paper": attempt.on_paper,
        "first": attempt.is_first,
        "gave_up": attempt.gave_up,
        "pace": pace.of(attempt),
        "by_setter": policy.is_by_setter(attempt),
        "level": Level(puzzle.rung).label if puzzle.rung else None,
        "level_code": puzzle.rung or None,
        "theme": puzzle.idea_title,
        "themes": in_every_language(lambda: puzzle.idea_title),
        "review_url": None if is_secret or attempt.on_paper else reverse("puzzles:review", args=[attempt.pk]),
        "walkthrough_url": None if is_secret else reverse("puzzles:walkthrough", args=[attempt.pk]),
        "next": _next(attempt),
    }


def _next(attempt: Attempt) -> dict[str, Any]:
    puzzle = attempt.puzzle
    if puzzle.is_practice:
        return {"label": gettext("Another like this"), "url": puzzle.practice_url}
    if puzzle.chapter_url:
        return {"label": gettext("Back to the course"), "url": f"{puzzle.chapter_url}#puzzle"}
    if puzzle.is_special:
        return {"label": gettext("More specials"), "url": reverse("puzzles:specials")}
    if puzzle.date is None:
        return {"label": gettext("Today’s Tapa"), "url": reverse("puzzles:home")}
    today = days.today()
    for day in dict.fromkeys([min(puzzle.date, today), today]):
        if level := progress.next_unsolved_level(attempt.player, day, Level(puzzle.level)):
            label = gettext("Today’s %(level)s") if day == today else gettext("That day’s %(level)s")
            link = {"label": label % {"level": level.label}, "url": daily_url(level, day)}
            return link | {"level": level, "is_today": day == today}
    return {"label": gettext("See your day"), "url": reverse("today")}
