"""The pages of those who play rounds."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from puzzles_app import days
from puzzles_app.models import Attempt, Entrant, Puzzle, Round
from puzzles_app.play import players, policy
from puzzles_app.play.api.views import api
from puzzles_app.publishing import published, weekly_round, worker
from puzzles_app.sets.views import tiles
from puzzles_app.web import limits
from puzzles_app.web.refusals import Missing, Refusal
from puzzles_app.web.replies import form_page, refused_form

from ..times.views import replay_context
from . import entering, host_views, standings, visits
from .forms import JoinForm

ROUNDS_ON_A_PAGE = 30
LINES_ON_A_PAGE = 40


def this_weeks() -> dict[str, Any]:
    """What rounds/_weekly.html shows. It holds nothing personal."""
    if not (weekly := weekly_round.current()):
        worker.wake()
    saturday = weekly_round.saturday_of(days.today())
    return {
        "round": weekly,
        "saturday": saturday,
        "is_on": days.today() >= saturday,
        "minutes": weekly_round.MINUTES,
    }


@never_cache
@require_safe
def rounds(request: HttpRequest) -> HttpResponse:
    player, weekly = players.find(request), this_weeks()
    own = visits.of_player(player).filter(weekend=None).order_by("-pk")
    earlier = Round.objects.filter(weekend__lt=weekly["saturday"]).order_by("-weekend")
    context = {
        "weekly": weekly,
        "own": Paginator(own, ROUNDS_ON_A_PAGE).get_page(request.GET.get("own")),
        "page": Paginator(earlier, ROUNDS_ON_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "rounds/rounds.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest) -> HttpResponse:
    template = "rounds/join.html"
    if request.method != "POST":
        code = request.GET.get("code", "")
        joined = Entrant.objects.filter(player=players.find(request), round__code=entering.as_code(code))
        if entrant := joined.filter(is_removed=False).first():
            return redirect(entrant.round)
        initial = {"code": code, "nickname": request.user.get_username()}
        return form_page(request, template, JoinForm(initial=initial))
    form = JoinForm(request.POST)
    try:
        if form.is_valid():
            if found := entering.by_code(form.cleaned_data["code"], limits.requester(request)):
                _join(request, found, form.cleaned_data["nickname"])
                return redirect(found)
            form.add_error("code", _("No round has this code. Check it letter by letter."))
    except Refusal as refusal:
        return refused_form(request, template, form, refusal)
    return form_page(request, template, form)


def _join(request: HttpRequest, found: Round, nickname: str) -> None:
    known = entering.join(players.find_or_create(request), found, nickname, limits.address(request))
    if known and known.nickname_key != entering.nickname_key(nickname):
        messages.warning(request, _("This device is in the round already, as %(name)s.") % {"name": known})


def _first_puzzle_url(found: Round) -> str:
    first = Puzzle.objects.filter(item__set=found).order_by("item__number").values_list("slug", flat=True)
    return next((reverse("puzzles:unscored", args=[slug]) for slug in first[:1]), found.get_absolute_url())


@never_cache
@require_safe
def round_page(request: HttpRequest, token: str) -> HttpResponse:
    visit = visits.find(request, token)
    if visit.is_host:
        return host_views.page(request, visit)
    found, entrant, stage = visit.round, visit.entrant, visit.stage
    context = visit.context() | {"entrant": entrant}
    if entrant and stage == "waiting" and not found.is_window:
        context["first_url"] = _first_puzzle_url(found)
    if visit.has_begun:
        context["tiles"] = tiles(found, visit.player, entrant)
    if stage != "removed" and (found.is_over or (found.weekend and stage != "waiting")):
        page = Paginator(standings.in_order(found), LINES_ON_A_PAGE).get_page(request.GET.get("page"))
        lines = standings.lines(found, page, with_replays=found.is_over and visit.has_begun)
        context |= {"page": page, "lines": lines, "has_table": True}
        if entrant and entrant.points:
            is_listed = standings.listed(found).filter(pk=entrant.pk).exists()
            place = standings.place_of(entrant)
            context |= {
                "place": place,
                "is_listed": is_listed,
                "own_page": (place - 1) // LINES_ON_A_PAGE + 1,
            }
    return render(request, "rounds/round.html", context)


@require_POST
def enter(request: HttpRequest, token: str) -> HttpResponse:
    visit = visits.find(request, token)
    if visit.is_host:
        return redirect(visit.round)
    if visit.round.is_over and any(policy.is_secret(puzzle) for _item, puzzle in visit.round.made()):
        raise Refusal(409, "released", published.shut_for_a_round())
    entrant = visit.entrant or entering.enter(
        players.find_or_create(request), visit.round, limits.address(request)
    )
    if visit.stage != "waiting":
        entering.start(entrant)
    return redirect(_first_puzzle_url(visit.round) if entrant.is_playing else visit.round)


@require_POST
def pass_on(request: HttpRequest, token: str) -> HttpResponse:
    """On a device that pupils share, the next one's turn."""
    visit = visits.find(request, token)
    if not (visit.player and visit.may_pass_on):
        return redirect(visit.round)
    entering.pass_on(visit.player, visit.round, limits.address(request))
    response = redirect(reverse("leaderboard:join", query={"code": visit.round.code}))
    # Or the last pupil's marks would come back from the browser's storage.
    players.forget_in_browser(request, response)
    return response


@require_safe
@api
def state(request: HttpRequest, token: str) -> dict[str, Any]:
    """What an open page asks for every few seconds. A host's also gets the part of it that changes."""
    visit = visits.find(request, token)
    part = host_views.on_projector if "projector" in request.GET else host_views.watched
    live = {"html": part(visit)} if visit.is_host else {}
    return live | {"stage": visit.stage, "left": visit.left}


@never_cache
@require_safe
def replay(request: HttpRequest, token: str, attempt_id: int) -> HttpResponse:
    visit = visits.find(request, token)
    shown = standings.listed(visit.round) | visit.round.entrants.filter(player=visit.player)
    finished = Attempt.objects.filter(
        puzzle__item__set=visit.round, status=Attempt.Status.FINISHED, on_paper=False
    )
    attempt = finished.filter(pk=attempt_id, player__in=shown.values("player")).first()
    if not (
        attempt and visit.player and visit.round.is_over and policy.may_open(visit.player, attempt.puzzle)
    ):
        raise Missing(_("There is no such replay."))
    if reason := policy.why_no_solution(visit.player, attempt.puzzle):
        raise Refusal(403, "forbidden", reason)
    context = {"round": visit.round, "entrant": shown.get(player=attempt.player_id)}
    return render(request, "rounds/replay.html", replay_context(attempt, visit.player) | context)
