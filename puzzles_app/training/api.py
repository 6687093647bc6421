"""The JSON routes of training, which docs/developers/api.md describes."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST
from pydantic import Field

from ..engine.grid import MAX_SIDE
from ..engine.hints.patterns import PATTERNS
from ..engine.training.judging import Verdict
from ..models import Exercise, Player, Sprint
from ..play import players, stored_hints
from ..play.api import parse
from ..play.api.views import api
from ..web import limits
from ..web.refusals import BadRequest
from . import answering, course, dealing, repeats, sprints
from .chapters import CHAPTERS, LESSONS
from .dealing import Mode, Wish
from .skill import Skill

Cells = Annotated[parse.Cells, Field(max_length=MAX_SIDE**2)]
Slug = Annotated[str, Field(pattern=f"^({'|'.join(LESSONS)})$")]
TOPICS: dict[str, Collection[str]] = {Mode.PATTERN: PATTERNS, Mode.CHAPTER: CHAPTERS}


class Own(parse.Body):
    account: str = Field("", description="a player's key")


class Opening(Own):
    mode: Literal[*Mode.values] = Field("rated", description=f"one of {', '.join(Mode)}")  # type: ignore[valid-type]
    topic: str = Field("", description="the code of a pattern or a chapter")
    seed: str = Field("", max_length=200, description="a text of at most 200 characters")
    begin: parse.Flag = False


class Answer(Own):
    black: Cells = Field(default_factory=list)
    white: Cells = Field(default_factory=list)


class Help(Own):
    stage: int = Field(ge=answering.NAME, le=answering.ANSWER, description="1, 2 or 3")


class Lessons(Own):
    lessons: list[Slug] = Field(max_length=len(LESSONS), description=f"a list of {', '.join(LESSONS)}")


def _check_session(request: HttpRequest, body: Own) -> None:
    if body.account and not request.user.is_authenticated:
        raise players.signed_out(request)


@require_POST
@api
def position(request: HttpRequest) -> dict[str, Any]:
    asked = parse.read(request, Opening)
    if asked.topic not in TOPICS.get(asked.mode, [""]):
        raise BadRequest(
            "topic must be a pattern in the mode pattern, a chapter in the mode chapter, and else empty."
        )
    _check_session(request, asked)
    player = players.find_or_create(request)
    wish = Wish(asked.mode, asked.topic, asked.seed if asked.mode == Mode.PATTERN else "", asked.begin)
    exercise = dealing.deal(player, wish, limits.address(request))
    return _standing(player, wish.mode, wish.topic) | {"exercise": exercise and _exercise(exercise)}


@require_POST
@api
def answer(request: HttpRequest, exercise_id: int) -> dict[str, Any]:
    sent = parse.read(request, Answer)
    exercise = _own_exercise(request, sent, exercise_id)
    return _reply(
        request, *answering.answer(exercise, {*sent.black}, {*sent.white}, limits.requester(request))
    )


@require_POST
@api
def help_with(request: HttpRequest, exercise_id: int) -> dict[str, Any]:
    asked = parse.read(request, Help)
    exercise = _own_exercise(request, asked, exercise_id)
    return _reply(request, *answering.help_with(exercise, asked.stage, limits.requester(request)))


@require_POST
@api
def lessons(request: HttpRequest) -> dict[str, Any]:
    sent = parse.read(request, Lessons)
    _check_session(request, sent)
    player = players.find_or_create(request)
    return {"player": players.key(player), "lessons": course.add_lessons(player, sent.lessons)}


def _own_exercise(request: HttpRequest, body: Own, exercise_id: int) -> Exercise:
    _check_session(request, body)
    players.refuse_during_sign_in(request)
    return answering.fetch(players.find(request), exercise_id)


def _reply(request: HttpRequest, exercise: Exercise, verdict: Verdict | None) -> dict[str, Any]:
    player = exercise.player
    if exercise.sprint and not exercise.is_open:
        # The clock runs, so the next comes at once.
        following = dealing.deal(player, Wish(Mode.SPRINT), limits.address(request))
        extra = {"exercise": following and _exercise(following)}
    else:
        extra = {}
    reply = _standing(player, exercise.mode, exercise.topic) | {
        "outcome": exercise.outcome,
        "change": exercise.rating_change,
    }
    if verdict is None:
        hint = (
            answering.own_step(exercise, limits.requester(request))
            if exercise.help >= answering.PLACE
            else None
        )
        return reply | {
            "help": exercise.help,
            "pattern": _pattern(exercise),
            "look": hint and {"cells": hint.look, "text": hint.look_text},
        }
    return (
        reply
        | extra
        | {
            "wrong": verdict.wrong,
            "is_before": verdict.is_before,
            "hint": verdict.hint and stored_hints.as_json(verdict.hint),
            "easier": verdict.own and stored_hints.as_json(verdict.own),
        }
    )


def _exercise(exercise: Exercise) -> dict[str, Any]:
    """Help that it has had is given again on asking."""
    cut = exercise.cut
    return {
        "id": exercise.pk,
        "html": render_to_string("training/_grid.html", {"grid": cut.grid}),
        "black": sorted(cut.black),
        "white": sorted(cut.white),
        "help": exercise.help,
        "pattern": _pattern(exercise),
        "is_own": exercise.position.owner_id is not None,
    }


def _pattern(exercise: Exercise) -> dict[str, str] | None:
    if not (exercise.help or exercise.is_named):
        return None
    pattern = PATTERNS[exercise.position.pattern]
    return {"code": pattern.code, "name": pattern.name, "sentence": pattern.sentence}


def _standing(player: Player, mode: str, topic: str) -> dict[str, Any]:
    skill = Skill.read(course.trainee_of(player).skill)
    standing: dict[str, Any] = {
        "player": players.key(player),
        "rating": skill.rating if skill.rated else None,
    }
    if mode == Mode.DUE:
        standing["due"] = repeats.due(player).count()
    elif mode == Mode.CHAPTER:
        progress = course.ChapterProgress(CHAPTERS[topic], skill)
        standing["count"] = {"solved": progress.solved, "total": progress.needed}
    elif mode == Mode.PATTERN:
        own = skill.at(topic.partition("/")[0])
        standing["count"] = {"solved": own.solved, "total": own.tried}
    elif mode == Mode.SPRINT:
        standing["sprint"] = _sprint(player, sprints.latest(player))
    return standing


def _sprint(player: Player, sprint: Sprint | None) -> dict[str, int] | None:
    if sprint is None:
        return None
    return {
        "id": sprint.pk,
        "solved": sprint.solved,
        "ms_left": sprints.ms_left(sprint),
        "best_before": sprints.best(player, before=sprint),
    }
