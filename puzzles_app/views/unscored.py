"""Practice, and puzzles that visitors bring."""

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from .. import limits, lookup, pasting, players, practice, publisher
from ..engine.levels import Level
from ..forms import PasteForm
from ..models import Attempt, Puzzle
from ..refusals import Refusal
from .play import page_context
from .replies import being_made, refused_form

DESCRIPTIONS = {
    Level.EASY: ("6×6", "One clue at a time, no 2×2, and the wall’s ways out."),
    Level.MEDIUM: ("8×8", "Rule out a clue’s placements by what they would do to the wall."),
    Level.HARD: ("10×10", "Clues that lean on each other, and cells the wall must cross."),
    Level.TOUGH: ("12×12", "Short what-ifs: suppose a colour, and see what breaks."),
    Level.MIXED: ("8 to 15 a side", "Any shape, from Medium to Tough. You learn which at the end."),
}


def _menu(current: str) -> list[dict[str, object]]:
    return [
        {"label": level.label, "url": f"/practice/{level}/", "current": level == current} for level in Level
    ]


@require_safe
def practice_menu(request: HttpRequest) -> HttpResponse:
    finished = practice.attempts_of(players.matching(request)).filter(status=Attempt.Status.FINISHED)
    solved = dict(finished.values_list("puzzle__level").annotate(Count("puzzle", distinct=True)))
    levels = [
        {"level": level, "label": level.label, "size": size, "text": text, "solved": solved.get(level, 0)}
        for level, (size, text) in DESCRIPTIONS.items()
    ]
    return render(request, "puzzles_app/practice_menu.html", {"levels": levels})


@require_safe
def practise(request: HttpRequest, level: str, skip: bool = False) -> HttpResponse:
    wanted, player = lookup.level(level), players.matching(request)
    puzzle = (None if skip else practice.in_hand(player, wanted)) or practice.draw(player, wanted)
    if puzzle is None:
        publisher.wake()
        return being_made(request, level_label=f"{wanted.label} practice", levels=_menu(wanted))
    return redirect(puzzle)


@require_http_methods(["GET", "HEAD", "POST"])
def paste(request: HttpRequest) -> HttpResponse:
    template = "puzzles_app/paste.html"
    if request.method != "POST":
        return render(request, template, {"form": PasteForm()})
    form = PasteForm(request.POST, request.FILES)
    if not form.is_valid():
        return render(request, template, {"form": form}, status=400)
    try:
        return redirect(pasting.keep(form.cleaned_data["grid"], limits.address(request)))
    except Refusal as refusal:
        return refused_form(request, template, form, refusal)


@require_safe
@ensure_csrf_cookie
def play(request: HttpRequest, slug: str) -> HttpResponse:
    puzzle = lookup.unscored(slug)
    context = page_context(puzzle)
    if puzzle.kind == Puzzle.Kind.PRACTICE:
        return render(request, "puzzles_app/practice.html", context | {"levels": _menu(puzzle.level)})
    return render(request, "puzzles_app/pasted.html", context | {"twin": pasting.daily_twin(puzzle)})
