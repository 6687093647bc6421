"""The pages of training. Those with a position hold nothing personal, and get it from api.py."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from ..coach import patterns
from ..engine.hints.patterns import PATTERNS
from ..engine.levels import ALL_RUNGS
from ..engine.training import library
from ..models import Puzzle, Repeat
from ..play import players, stored_hints
from ..play.views import page_context
from ..web import limits
from ..web.public_pages import public_page, render_public
from ..web.refusals import Missing
from . import course, own_stalls, repeats, sprints
from .chapters import CHAPTERS, LESSONS, TAUGHT, Chapter
from .dealing import Mode
from .skill import Skill


@require_safe
@never_cache
@ensure_csrf_cookie
def overview(request: HttpRequest) -> HttpResponse:
    if player := players.find(request):
        own_stalls.take(player, limits.requester(request))
    trainee = course.trainee_of(player)
    skill, chapters = Skill.read(trainee.skill), course.progress(player, trainee)
    statuses = {"strong": _("Strong"), "met": _("Begun"), "weak": _("Weak"), "new": _("Not yet met")}
    taught = [(PATTERNS[code], skill.at(code), statuses[skill.at(code).status]) for code in TAUGHT]
    context = {
        "skill": skill,
        "due": repeats.due(player).count(),
        "next_repeat": Repeat.objects.filter(player=player).order_by("due_on").first(),
        "best_sprint": sprints.best(player),
        "chapters": chapters,
        "chapters_done": sum(each.is_done for each in chapters),
        "current": next((each for each in chapters if not each.is_done), None),
        "statuses": statuses,
        "map": [(rung, [each for each in taught if each[0].rung is rung]) for rung in ALL_RUNGS],
        "lessons_state": {"known": LESSONS, "saved": trainee.lessons},
    }
    return render(request, "training/overview.html", context)


def _chapter(slug: str) -> Chapter:
    if slug not in CHAPTERS:
        raise Missing(_("There is no such chapter."))
    return CHAPTERS[slug]


@require_safe
@never_cache
@ensure_csrf_cookie
def chapter(request: HttpRequest, chapter: str) -> HttpResponse:
    shown, player = _chapter(chapter), players.find(request)
    trainee = course.trainee_of(player)
    progress, *later = course.progress(player, trainee)[shown.number - 1 :]
    entries = [patterns.entry(each) for each in shown.patterns]
    context = {
        "chapter": shown,
        "progress": progress,
        "next": later[0].chapter if later else None,
        "entries": entries,
        "examples": [
            {"marks": each["given"], "pictures": stored_hints.as_json(each["example"].hint)["pictures"]}
            for each in entries
        ],
        "grid": library.whole_puzzle(shown.slug),
        "lessons": shown.lessons,
        "rule_lessons": sum(not lesson.rung for lesson in shown.lessons),
        "lesson_data": [lesson.as_json() for lesson in shown.lessons],
        "lessons_state": {"known": LESSONS, "saved": trainee.lessons},
    }
    return render(request, "training/chapter.html", context)


@public_page()
def positions(request: HttpRequest, mode: str, chapter: str = "") -> HttpResponse:
    if chapter:
        shown = _chapter(chapter)
        context = {
            "chapter": shown,
            "title": shown.title,
            "onward": reverse("puzzles:chapter_puzzle", args=[chapter]),
        }
    else:
        titles = {Mode.RATED: _("Positions"), Mode.DUE: _("Repetition"), Mode.SPRINT: _("Sprint")}
        context = {"title": titles[Mode(mode)], "onward": reverse("puzzles:rated_positions")}
    return render_public(request, "training/positions.html", context | {"mode": mode})


@require_safe
@never_cache
def chapter_puzzle(request: HttpRequest, chapter: str) -> HttpResponse:
    return redirect(course.puzzle_of(_chapter(chapter)))


def course_puzzle_page(request: HttpRequest, puzzle: Puzzle) -> HttpResponse:
    context = page_context(puzzle) | {"chapter": _chapter(puzzle.slug.removeprefix("course-"))}
    return render_public(request, "training/puzzle.html", context)
