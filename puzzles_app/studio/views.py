"""The page for pasting a puzzle, and that of a pasted or shared one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from ..engine.formats import PuzzleEntry
from ..engine.levels import Level
from ..models import Puzzle
from ..play import players
from ..play.views import page_context
from ..web import limits, uploads
from ..web.public_pages import render_public
from ..web.refusals import Refusal
from ..web.replies import form_page, refused_form
from . import closing, editor, embedding, pasting, sharing
from .forms import PasteForm, too_large


@uploads.answers_too_large
@editor.allows_own_images
@require_http_methods(["GET", "HEAD", "POST"])
def paste(request: HttpRequest) -> HttpResponse:
    template = "studio/paste.html"
    if uploads.refusal(request):
        form = PasteForm(initial=uploads.typed_fields(request))
        return render(request, template, {"form": form, "too_large": too_large()}, status=413)
    if request.method != "POST":
        return form_page(request, template, PasteForm(initial=_last_paste(request)))
    form = PasteForm(request.POST, request.FILES)
    if not form.is_valid():
        return form_page(request, template, form)
    entry: PuzzleEntry = form.cleaned_data["entry"]
    try:
        puzzle = None if "edit" in request.POST else _keep(request, entry)
    except Refusal as refusal:
        return refused_form(request, template, form, refusal)
    if entry.warning:
        messages.warning(request, entry.warning)
    if puzzle is None:
        return editor.opened_on(request, entry)
    pasting.note_paste(request, puzzle, form.cleaned_data["text"])
    return redirect(puzzle)


def _keep(request: HttpRequest, entry: PuzzleEntry) -> Puzzle:
    requester = limits.requester(request)
    if entry.title or entry.author:
        player = players.find_or_create(request)
        return sharing.share(player, entry.grid, entry.title, entry.author, requester, rename=False)
    closing.refuse_if_private(players.find(request), entry.grid)
    puzzle = pasting.keep(entry.grid, requester)
    closing.refuse_if_closed(puzzle)
    return puzzle


def _last_paste(request: HttpRequest) -> dict[str, str]:
    """What led to the puzzle that `from` names: the text as it was pasted, or else its grid.

    This form leads to the editor, so it is left empty for a reader who may not take the grid there.
    """
    if "from" not in request.GET:
        return {}
    puzzle = pasting.by_slug(request.GET["from"])
    if not sharing.may_edit(request, puzzle):
        return {}
    slug, text = pasting.last_paste(request)
    return {"text": (slug == puzzle.slug and text) or puzzle.clues, "rules": puzzle.rules}


def pasted_page(request: HttpRequest, puzzle: Puzzle) -> HttpResponse:
    title = puzzle.theme or puzzle.title
    if puzzle.author:
        title = _("%(title)s, by %(name)s") % {"title": title, "name": puzzle.author}
    about = {
        "share_title": title,
        "twin": pasting.daily_twin(puzzle),
        "level": Level(puzzle.rung or Level.EXPERT),
        "solvers": sharing.solvers([puzzle])[puzzle.pk],
        "embed_line": embedding.line_to_paste(request, puzzle),
    }
    return render_public(request, "studio/pasted.html", page_context(puzzle) | about)
