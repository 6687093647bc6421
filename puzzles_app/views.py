"""The address that practice and the studio share."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from .practice.views import practice_page
from .publishing import lookup
from .studio.views import pasted_page


@require_safe
@ensure_csrf_cookie
def unscored(request: HttpRequest, slug: str) -> HttpResponse:
    puzzle = lookup.unscored(slug)
    if puzzle.is_special:
        return redirect(puzzle)
    return (practice_page if puzzle.is_practice else pasted_page)(request, puzzle)
