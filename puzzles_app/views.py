"""The address that practice, the course and the studio share."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from .practice.views import practice_page
from .publishing import lookup
from .studio.views import pasted_page
from .training.views import course_puzzle_page
from .web.public_pages import public_page


def _byline(request: HttpRequest, slug: str) -> tuple[str, str, bool]:
    """A setter may close a link or take their name off it, and must see that at once."""
    puzzle = lookup.unscored(slug)
    return puzzle.theme, puzzle.author, puzzle.is_listed


@public_page(_byline)
def unscored(request: HttpRequest, slug: str) -> HttpResponse:
    puzzle = lookup.unscored(slug)
    if puzzle.is_special:
        return redirect(puzzle)
    if puzzle.chapter_url:
        return course_puzzle_page(request, puzzle)
    return (practice_page if puzzle.is_practice else pasted_page)(request, puzzle)
