"""A player's clubs, a club's tables, and the invitation to one."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Count, Exists, OuterRef, Q, Subquery
from django.db.models.lookups import Exact
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from puzzles_app import days
from puzzles_app.models import Player, Round
from puzzles_app.play import players
from puzzles_app.publishing import lookup
from puzzles_app.web.refusals import Refusal
from puzzles_app.web.replies import refused_form

from ..challenges import contests
from ..models import Club, DayTotal, Membership
from ..today import tables
from . import members, months
from .forms import NameForm

DAY_LINES = 20
MONTH_LINES = 10
WAITING_SHOWN = 12
ROUNDS_SHOWN = 3


def _clubs_of(player: Player | None) -> list[Club]:
    """Each with its `size`, how many have `played` today, and today's `leader` unless it `is_tied`."""
    today = DayTotal.objects.filter(day=days.today())
    ours = today.filter(player__in=Membership.objects.filter(club=OuterRef(OuterRef("pk"))).values("player"))
    best = ours.order_by("-points", "player")
    clubs = Club.objects.filter(pk__in=Membership.objects.filter(player=player).values("club")).annotate(
        size=Count("memberships"),
        played=Count("memberships", filter=Q(Exists(today.filter(player=OuterRef("memberships__player"))))),
        leader=Subquery(best.values("player__user__username")[:1]),
        is_tied=Exact(Subquery(best.values("points")[:1]), Subquery(best.values("points")[1:2])),
    )
    return list(clubs.order_by("name", "pk"))


@require_http_methods(["GET", "HEAD", "POST"])
def clubs(request: HttpRequest) -> HttpResponse:
    player = players.find(request)
    context: dict[str, Any] = {"clubs": _clubs_of(player), "challenges": contests.latest(player)}
    form = NameForm(request.POST if request.method == "POST" and request.user.is_authenticated else None)
    if form.is_valid():
        try:
            return redirect(members.create(players.find_or_create(request), form.cleaned_data["name"]))
        except Refusal as refusal:
            return refused_form(request, "clubs/clubs.html", form, refusal, **context)
    return render(request, "clubs/clubs.html", context | {"form": form})


@require_safe
@login_required
def club(request: HttpRequest, club_id: int, day: str | None = None) -> HttpResponse:
    own = members.membership(players.find(request), club_id)
    shown, everyone = lookup.released_day(day) if day else days.today(), own.club.memberships.values("player")
    table = tables.of(shown, own.player, request.GET.get("page", ""), among=everyone, lines=DAY_LINES)
    # Of a member who is off the boards, the club is not told whether they have played.
    waiting = everyone.filter(
        ~Exists(DayTotal.objects.filter(day=shown, player=OuterRef("player"))), player__user__on_boards=True
    )
    names = sorted(map(str, waiting.values_list("player__user__username", flat=True)), key=str.casefold)
    month = months.table(own.club, shown.replace(day=1), own.player)
    context = {
        "club": own.club,
        "size": everyone.count(),
        "rounds": Round.objects.filter(of_club__club=own.club).order_by("-pk")[:ROUNDS_SHOWN],
        "table": table,
        "page": table.page,
        "waiting": names[:WAITING_SHOWN],
        "more_waiting": len(names[WAITING_SHOWN:]),
        "month_lines": [line for place, line in enumerate(month) if place < MONTH_LINES or line.is_own],
    }
    return render(request, "clubs/club.html", context)


@require_safe
@login_required
def month(request: HttpRequest, club_id: int, month: str) -> HttpResponse:
    own, first = members.membership(players.find(request), club_id), lookup.released_month(month)
    context = {
        "club": own.club,
        "month": first,
        "lines": months.table(own.club, first, own.player),
        "earlier": first > days.archive_start() and days.month_before(first),
        "later": first < days.this_month() and days.month_after(first),
    }
    return render(request, "clubs/month.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """It shows the club's name and size, and nothing of its members."""
    invited = members.invited_to(token)
    if invited.memberships.filter(player=players.find(request)).exists():
        return redirect(invited)
    size = invited.memberships.count()
    context = {"club": invited, "size": size, "is_full": size >= members.MOST_MEMBERS}
    if request.method == "POST" and request.user.is_authenticated:
        try:
            return redirect(members.join(players.find_or_create(request), token))
        except Refusal as refusal:
            context["refusal"] = refusal.message
            return render(request, "clubs/invitation.html", context, status=refusal.status)
    return render(request, "clubs/invitation.html", context)
