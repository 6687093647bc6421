"""A shared puzzle in a frame on any site. The page checks the grid by itself, and knows of no player."""

from html import escape

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from ..models import Puzzle
from ..web.public_pages import render_public
from ..web.refusals import Missing
from . import pasting

# In pixels: a cell where there is room, the most that a grid takes each way, and all that is not the grid.
CELL = 44
LARGEST_GRID = 640
AROUND_ACROSS, AROUND_DOWN = 32, 150
NARROWEST = 340


@xframe_options_exempt
@csp_replace({"frame-ancestors": None})  # type: ignore[arg-type]
@require_safe
def embed(request: HttpRequest, slug: str) -> HttpResponse:
    try:
        puzzle = pasting.by_slug(slug)
    except Missing:
        puzzle = None
    response = render_public(request, "studio/embed.html", {"puzzle": puzzle})
    response.status_code = 200 if puzzle else 404
    return response


def line_to_paste(request: HttpRequest, puzzle: Puzzle) -> str:
    """HTML, as text."""
    cell = min(CELL, LARGEST_GRID // max(puzzle.width, puzzle.height))
    url = escape(request.build_absolute_uri(reverse("puzzles:embed", args=[puzzle.slug])))
    width, height = max(NARROWEST, cell * puzzle.width + AROUND_ACROSS), cell * puzzle.height + AROUND_DOWN
    return (
        f'<iframe src="{url}" title="{escape(puzzle.theme or "Tapa")}" width="{width}" height="{height}"'
        ' style="max-width:100%;border:0"></iframe>'
    )
