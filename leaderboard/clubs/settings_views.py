"""A club's list of members, and the changes that are made from it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from puzzles_app.play import players
from puzzles_app.web.refusals import BadRequest

from ..models import Membership
from . import members
from .forms import NameForm


def _page(request: HttpRequest, own: Membership, form: NameForm | None = None) -> HttpResponse:
    everyone = own.club.memberships.annotate(
        name=F("player__user__username"), on_boards=F("player__user__on_boards")
    )
    context = {
        "club": own.club,
        "own": own,
        "members": sorted(everyone, key=lambda member: (not member.is_owner, member.name.casefold())),
        "most": members.MOST_MEMBERS,
        "form": form or NameForm(initial={"name": own.club.name}),
    }
    return render(request, "clubs/members.html", context)


@require_safe
@login_required
def member_list(request: HttpRequest, club_id: int) -> HttpResponse:
    return _page(request, members.membership(players.find(request), club_id))


def _chosen_member(fields: QueryDict) -> int:
    chosen = fields.get("member", "")
    if not (chosen.isascii() and chosen.isdigit() and len(chosen) < 19):
        raise BadRequest(_("Choose a member first."))
    return int(chosen)


@require_safe
@login_required
def ask_first(request: HttpRequest, club_id: int, template: str) -> HttpResponse:
    """The question before a change to a member, which the owner cannot take back."""
    own = members.require_owner(members.membership(players.find(request), club_id))
    member = members.other_member(own, _chosen_member(request.GET))
    return render(request, template, {"club": own.club, "member": member})


@require_POST
def rename(request: HttpRequest, club_id: int) -> HttpResponse:
    player, form = players.find(request), NameForm(request.POST)
    if not form.is_valid():
        return _page(request, members.membership(player, club_id), form)
    with members.as_owner(player, club_id) as own:
        own.club.name = form.cleaned_data["name"]
        own.club.save()
    messages.success(request, _("The club has its new name."))
    return redirect("leaderboard:club_members", club_id)


@require_POST
def renew_link(request: HttpRequest, club_id: int) -> HttpResponse:
    with members.as_owner(players.find(request), club_id) as own:
        members.renew_link(own.club)
    messages.success(request, _("The club has a new link. The old one no longer works."))
    return redirect("leaderboard:club_members", club_id)


@require_POST
def remove(request: HttpRequest, club_id: int) -> HttpResponse:
    with members.as_owner(players.find(request), club_id) as own:
        removed = members.other_member(own, _chosen_member(request.POST))
        removed.delete()
        members.renew_link(own.club)  # or the removed member could come back by it
    message = _("%(name)s was removed. The club has a new link, so the old one no longer works.")
    messages.success(request, message % {"name": removed.player})
    return redirect("leaderboard:club_members", club_id)


@require_POST
def hand_over(request: HttpRequest, club_id: int) -> HttpResponse:
    with members.as_owner(players.find(request), club_id) as own:
        heir = members.other_member(own, _chosen_member(request.POST))
        own.is_owner, heir.is_owner = False, True
        own.save()
        heir.save()
    messages.success(request, _("%(name)s now owns the club.") % {"name": heir.player})
    return redirect("leaderboard:club_members", club_id)


@require_POST
def leave(request: HttpRequest, club_id: int) -> HttpResponse:
    own = members.membership(players.find(request), club_id)
    members.leave(own.player, club_id)
    messages.success(request, _("You have left %(club)s.") % {"club": own.club.name})
    return redirect("leaderboard:clubs")
