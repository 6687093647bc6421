"""A request that left the browser before a sign-in's reply arrived must not undo that sign-in."""

import copy

import pytest

from puzzles_app.models import Player, Puzzle
from puzzles_app.play import players
from tests import cast

from .member import Member, register, signed_in

pytestmark = pytest.mark.django_db


def playing(member):
    member.open(cast.ring())
    member.mark(black=[0])
    return member


def other_tab(member):
    """It keeps the cookies of this moment."""
    tab = Member()
    tab.client.cookies = copy.deepcopy(member.client.cookies)
    return tab


def ask_to_open(tab, **fields):
    return tab.post("/api/attempts/", {"puzzle": Puzzle.objects.get().slug, **fields})


def sign_in(member):
    register("ann")
    member.log_in("ann")


def change_password(member):
    new = "another long one"
    member.submit("/accounts/password/change/", oldpassword=cast.PASSWORD, password1=new, password2=new)


@pytest.mark.parametrize(
    ("arrive", "act"),
    [
        (Member, sign_in),
        (Member, lambda member: member.sign_up("ann")),
        (lambda: signed_in("ann"), change_password),
    ],
    ids=["sign-in", "registration", "new password"],
)
def test_it_makes_no_guest_and_leaves_the_cookie_alone(arrive, act):
    member = playing(arrive())
    tab = other_tab(member)
    act(member)

    opening = ask_to_open(tab)
    assert (opening.status_code, opening.json()["error"], opening["Retry-After"]) == (503, "busy", "1")
    assert ask_to_open(tab, account="account-1").json()["error"] == "busy"
    for reply in (opening, tab.client.get("/today/"), tab.client.get("/accounts/login/")):
        assert not {"tapa_session", "earlier_sessions"} & set(reply.cookies)
    assert not Player.objects.filter(user=None).exists()
    assert (member.name, tab.name) == ("ann", "")


def test_nor_does_one_that_the_sign_in_overtakes_on_the_server(monkeypatch):
    member = playing(Member())
    tab = other_tab(member)

    def find_after_sign_in(request):
        request.session.get(players.GUEST)
        monkeypatch.undo()
        sign_in(member)
        return players.find(request)

    monkeypatch.setattr(players, "find", find_after_sign_in)
    reply = ask_to_open(tab)
    assert reply.status_code >= 400
    assert "tapa_session" not in reply.cookies
    assert member.name == "ann"


def test_a_browser_that_lost_the_reply_signs_in_again_at_once_or_soon_plays_as_a_guest(clock):
    member = playing(Member())
    first, second = other_tab(member), other_tab(member)
    sign_in(member)

    first.log_in("ann")
    assert first.name == "ann"
    assert ask_to_open(first).json()["count"] == 1

    clock.shift(31)
    assert ask_to_open(second).json()["player"].startswith("guest-")


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_sign_out_that_the_page_has_made_is_not_undone_by_a_reload_or_a_refused_form(method):
    ann = cast.Visitor("ann")
    ann.client.cookies["tapa_player"] = "leaving"
    assert getattr(ann.client, method)("/accounts/logout/").status_code == (403 if method == "post" else 302)
    assert ann.open(cast.ring())["player"].startswith("guest")
    assert ann.client.cookies["tapa_player"].value == "guest"
