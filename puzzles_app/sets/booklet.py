"""A set on paper. Lengths are in millimetres, and a page fits both A4 and Letter."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ..engine.answer_key import answer_key
from ..models import Item, Player, Puzzle, PuzzleSet, Round
from ..paper.sheets import sheet
from ..play import players, policy
from ..web import heavy_work, limits
from ..web.forms import PlainForm
from . import editing, versions
from .example import worked_example

# By the puzzles on a page: its columns and rows.
LAYOUTS = {1: (1, 1), 2: (1, 2), 3: (1, 3), 4: (2, 2), 5: (2, 3), 6: (2, 3)}
WIDTH, HEIGHT = 180, 232
GAP, HEADING = 5, 11
LARGEST_CELL = 13
# A page takes fewer puzzles if one would have smaller cells. A solution is only looked at.
SMALLEST_CELL, SMALLEST_SOLVED_CELL = 5, 2.5

Made = list[tuple[Item, Puzzle]]


def _numbers(most: int) -> list[tuple[int, str]]:
    return [(number, str(number)) for number in range(1, most + 1)]


class Options(PlainForm):
    paper = forms.ChoiceField(label=_("Paper"), choices=[("a4", "A4"), ("letter", _("Letter"))])
    per_page = forms.TypedChoiceField(label=_("Puzzles a page"), choices=_numbers(len(LAYOUTS)), coerce=int)
    versions = forms.TypedChoiceField(
        label=_("Turned versions"), choices=_numbers(len(versions.VERSIONS)), coerce=int
    )
    solutions = forms.BooleanField(label=_("With solutions"), required=False)


USUAL = {"paper": "a4", "per_page": 2, "versions": 1, "solutions": False}


def _page(made: Made, *, is_solved: bool) -> dict[str, Any]:
    columns, rows = LAYOUTS[len(made)]
    room = WIDTH / columns - GAP, HEIGHT / rows - HEADING
    places = [
        {
            "item": item,
            "puzzle": puzzle,
            "sheet": sheet(
                puzzle,
                LARGEST_CELL,
                room,
                has_blanks=not is_solved,
                marks=puzzle.solution.replace("\n", "") * is_solved,
            ),
            "key": is_solved
            and answer_key(puzzle.grid, puzzle.wall, puzzle.key_rows or []).replace(",", ", "),
        }
        for item, puzzle in made
    ]
    return {"columns": columns, "rows": rows, "places": places}


def pages(made: Made, per_page: int, *, is_solved: bool = False) -> Iterator[dict[str, Any]]:
    smallest = SMALLEST_SOLVED_CELL if is_solved else SMALLEST_CELL
    while made:
        for count in range(min(per_page, len(made)), 0, -1):
            page = _page(made[:count], is_solved=is_solved)
            if all(place["sheet"]["cell_mm"] >= smallest for place in page["places"]):
                break
        yield page
        made = made[count:]


def _in_version(made: Made, letter: str) -> Made:
    return [(item, versions.printed(puzzle, letter)) for item, puzzle in made]


def _with_solutions(request: HttpRequest, owner: Player, made: Made) -> Made:
    """A grid may have become a daily since it was added, or be on its way to that."""
    with heavy_work.turn(limits.requester(request), "review", is_counted=False):
        return [
            (item, puzzle)
            for item, puzzle in made
            if not (puzzle.closures.for_a_daily().exists() or policy.why_no_solution(owner, puzzle))
        ]


@never_cache
@require_safe
def booklet(request: HttpRequest, token: str) -> HttpResponse:
    player = players.find(request)
    found = editing.find(token, editing.packs() | PuzzleSet.objects.filter(owner=player, owner__isnull=False))
    is_own = found.is_owned_by(player)
    form = Options(USUAL | request.GET.dict())
    if not is_own:
        del form.fields["solutions"]
    form.is_valid()
    chosen: dict[str, Any] = USUAL | form.cleaned_data
    closed = policy.closed_in(found, player)
    made = [(item, puzzle) for item, puzzle in found.made() if puzzle.pk not in closed]
    solved = _with_solutions(request, player, made) if player and chosen["solutions"] else []
    letters = list(versions.VERSIONS)[: chosen["versions"]]
    own_round = Round.objects.filter(pk=found.pk).first()
    context = {
        "set": own_round or found,
        "round": own_round,
        "is_own": is_own,
        "form": form,
        "paper": chosen["paper"],
        "made": made,
        "points": sum(item.points for item, _puzzle in made),
        "example": worked_example(),
        "variations": dict.fromkeys(puzzle.grid.rules for _item, puzzle in made if not puzzle.is_classic),
        "has_unknown_clues": any(puzzle.has_unknown_clues for _item, puzzle in made),
        "has_versions": len(letters) > 1,
        "copies": [
            (letter, list(pages(_in_version(made, letter), chosen["per_page"]))) for letter in letters
        ],
        "solutions": [
            (letter, page)
            for letter in letters
            for page in pages(_in_version(solved, letter), len(LAYOUTS), is_solved=True)
        ],
        "withheld": chosen["solutions"]
        and [item.number for item, puzzle in made if (item, puzzle) not in solved],
    }
    return render(request, "sets/booklet.html", context)
