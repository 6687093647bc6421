"""The pages of a round's host."""

from typing import Any

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.safestring import mark_safe
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from puzzles_app.coach.walkthroughs import telling
from puzzles_app.models import Round
from puzzles_app.play import entrants, policy
from puzzles_app.sets import deleting
from puzzles_app.sets.edit_views import owner_and_set
from puzzles_app.web import limits
from puzzles_app.web.refusals import Missing, Refusal
from puzzles_app.web.replies import form_page, refused_form

from ..models import Club
from . import hosting, spreadsheet, stalls, standings, visits, watching
from .forms import NicknameForm, RoundForm
from .visits import Visit

LINES_ON_THE_PROJECTOR = 10
NAMES_ON_THE_PROJECTOR = 40


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new_round(request: HttpRequest, token: str) -> HttpResponse:
    host, source = owner_and_set(request, token)
    if reason := hosting.why_not_ready(source):
        messages.warning(request, reason)
        return redirect("puzzles:edit_set", token)
    clubs = Club.objects.filter(memberships__player=host).order_by("name")
    template, sent = "rounds/new.html", request.POST if request.method == "POST" else None
    form = RoundForm(sent, clubs=clubs, initial={"title": source.title})
    if not form.is_valid():
        return form_page(request, template, form, set=source)
    club, once = form.cleaned_data["club"], form.cleaned_data["once"]
    try:
        return redirect(hosting.create(host, token, form.as_round(), club, once, limits.requester(request)))
    except Refusal as refusal:
        return refused_form(request, template, form, refusal, set=source)


def _invitation(found: Round) -> str:
    return reverse("leaderboard:join", query={"code": found.code}) if found.code else found.get_absolute_url()


def on_projector(visit: Visit) -> str:
    """The part of the projector's page that changes."""
    ranked = list(standings.in_order(visit.round))
    latest = sorted(ranked, key=lambda entrant: -entrant.pk)[:NAMES_ON_THE_PROJECTOR]
    best = [entrant for entrant in ranked[:LINES_ON_THE_PROJECTOR] if entrant.points]
    context = {"lines": standings.lines(visit.round, best), "latest": latest, "count": len(ranked)}
    return render_to_string("rounds/_on_projector.html", context)


def watched(visit: Visit) -> str:
    """The part of the host's page that changes."""
    found = visit.round
    ranked = list(standings.in_order(found))
    doing = watching.activities(found) if visit.stage == "open" else {}
    rows = [
        (line, doing.get(line.entrant.player_id) if line.entrant.is_playing else None)
        for line in standings.lines(found, ranked, with_replays=found.is_over)
    ]
    context = visit.context() | {
        "rows": rows,
        "stuck": sorted(
            (row for row in rows if row[1] and row[1].is_stuck), key=lambda row: -row[1].idle if row[1] else 0
        ),
        "late": watching.late_finishes(found, ranked),
        "removed": found.entrants.filter(is_removed=True).select_related("player__user").order_by("pk"),
        "players_url": f"{found.get_absolute_url()}players/",
    }
    return render_to_string("rounds/_watched.html", context)


def _by_puzzle(found: Round) -> list[dict[str, Any]]:
    everyone, summary = list(standings.listed(found)), []
    for item, puzzle in found.made():
        finishes = (entrants.finish_of(entrant, puzzle.pk) for entrant in everyone)
        solved = sum(finish["counts"] for finish in finishes if finish)
        summary.append({"item": item, "puzzle": puzzle, "solved": solved, "of": len(everyone)})
    return summary


def page(request: HttpRequest, visit: Visit) -> HttpResponse:
    context = visit.context() | {
        "invitation": _invitation(visit.round),
        "live": watched(visit),
        "puzzles": _by_puzzle(visit.round) if visit.round.is_over else [],
    }
    return render(request, "rounds/host.html", context)


@never_cache
@require_safe
def projector(request: HttpRequest, token: str) -> HttpResponse:
    visit = visits.hosted(request, token)
    code = segno.make_qr(request.build_absolute_uri(_invitation(visit.round)))
    picture = code.svg_inline(omitsize=True, light="#fff", title=_("QR code of the link"), svgclass="qr")
    context = visit.context() | {"qr": mark_safe(picture), "live": on_projector(visit)}
    return render(request, "rounds/projector.html", context)


@require_POST
def control(request: HttpRequest, token: str) -> HttpResponse:
    found = visits.hosted(request, token).round
    if "delete" in request.POST:
        deleting.delete(found)
        messages.success(request, _("The round is deleted, with its players’ nicknames and play."))
        return redirect("leaderboard:rounds")
    if "start" in request.POST:
        hosting.start(found)
    if "end" in request.POST:
        hosting.end(found)
    if judged := request.POST.get("admit") or request.POST.get("refuse"):
        for late in watching.late_finishes(found, standings.listed(found)):
            if judged == str(late.finish["attempt"]) and late.item.puzzle_id:
                hosting.admit(late.entrant, late.item.puzzle_id, counts=bool(request.POST.get("admit")))
    return redirect("leaderboard:projector", token) if "projector" in request.POST else redirect(found)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def player_page(request: HttpRequest, token: str, entrant_id: int) -> HttpResponse:
    found = visits.hosted(request, token).round
    entrant, template = hosting.entrant_of(found, entrant_id), "rounds/player.html"
    context = {"round": found, "entrant": entrant}
    form = NicknameForm(
        request.POST if "nickname" in request.POST else None, initial={"nickname": str(entrant)}
    )
    if form.is_valid():
        try:
            hosting.rename(entrant, form.cleaned_data["nickname"])
        except Refusal as refusal:
            return refused_form(request, template, form, refusal, **context)
    elif "remove" in request.POST:
        hosting.remove(entrant)
    elif "restore" in request.POST:
        hosting.restore(entrant)
    elif "let_back_in" in request.POST:
        hosting.let_back_in(entrant)
        message = _("For ten minutes, the code and the nickname “%(name)s” lead back in, on any device.")
        messages.success(request, message % {"name": entrant})
    else:
        return form_page(request, template, form, **context)
    return redirect(found)


@never_cache
@require_safe
def results(request: HttpRequest, token: str) -> HttpResponse:
    found = visits.hosted(request, token).round
    name = f"tapa-{slugify(found.title, allow_unicode=True) or 'round'}.csv"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(spreadsheet.of(found), "text/csv; charset=utf-8", headers=headers)


@never_cache
@require_safe
def where_they_stalled(request: HttpRequest, token: str, number: int) -> HttpResponse:
    visit, requester = visits.hosted(request, token), limits.requester(request)
    made = visit.round.made()
    if not (visit.player and visit.round.is_over and 1 <= number <= len(made)):
        raise Missing(_("Where people stalled is shown once the round has ended."))
    item, puzzle = made[number - 1]
    if reason := policy.why_no_solution(visit.player, puzzle):
        raise Refusal(403, "forbidden", reason)
    steps = telling.of(puzzle, puzzle.wall, requester).steps
    looked_at, worst = stalls.of(visit.round, puzzle, steps, requester)
    context = {
        "round": visit.round,
        "item": item,
        "puzzle": puzzle,
        "tabs": made,
        "looked_at": looked_at,
        "stalls": [{"place": place, "step": steps[place], "count": count} for place, count in worst],
        "steps": steps,
    }
    return render(request, "rounds/stalls.html", context)
