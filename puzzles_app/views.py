"""The address that practice, the course, the studio and sets share."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from .practice.views import practice_page
from .publishing import lookup
from .sets import views as sets
from .studio.views import pasted_page
from .training.views import course_puzzle_page
from .web.public_pages import public_page


def _byline(request: HttpRequest, slug: str) -> tuple[str, str, bool]:
    """A setter may close a link or take their name off it, and must see that at once."""
    puzzle = lookup.unscored(slug)
    return puzzle.theme, puzzle.author, puzzle.is_listed


def unscored(request: HttpRequest, slug: str) -> HttpResponse:
    return (sets.play if slug.startswith(sets.SLUGS) else _open_to_all)(request, slug=slug)


@public_page(_byline)
def _open_to_all(request: HttpRequest, slug: str) -> HttpResponse:
    puzzle = lookup.unscored(slug)
    if puzzle.is_special:
        return redirect(puzzle)
    if puzzle.chapter_url:
        return course_puzzle_page(request, puzzle)
    return (practice_page if puzzle.is_practice else pasted_page)(request, puzzle)
