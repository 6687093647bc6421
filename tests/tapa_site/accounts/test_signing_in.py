import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from puzzles_app.models import Attempt, Player
from tapa_site import settings as site_settings
from tapa_site.accounts.adapter import Adapter
from tapa_site.accounts.models import User
from tests import cast

from .member import Member, errors, register, signed_in

pytestmark = pytest.mark.django_db


def test_a_name_and_one_password_are_enough_to_register():
    ann = Member()
    form = ann.client.get("/accounts/signup/").context["form"]
    assert list(form.fields) == ["username", "password1", "email"]
    assert ann.sign_up("Ann").url == "/today/"
    assert ann.name == "Ann"


def test_passwords_are_stored_with_argon2(settings):
    settings.PASSWORD_HASHERS = site_settings.PASSWORD_HASHERS
    Member().sign_up("ann")
    assert User.objects.get().password.startswith("argon2$argon2id$")
    assert Member().log_in("ann").status_code == 302


def test_signing_in_takes_any_letter_case_and_lasts_a_year():
    register("Ann")
    ann = Member()
    ann.log_in(" aNN ")
    assert ann.name == "Ann"
    assert ann.client.cookies["tapa_session"]["max-age"] == 365 * 24 * 3600


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"name": "ALICE"}, "username", "taken"),
        ({"name": "\N{CYRILLIC SMALL LETTER A}lice"}, "username", "looks too much like"),
        ({"name": "<b>bob</b>"}, "username", "only letters, digits"),
        ({"name": "bo\0b"}, "username", "Null"),
        ({"name": "b" * 31}, "username", "at most 30"),
        ({"name": "Admin"}, "username", "reserved"),
        ({"name": "bob", "password": "short1"}, "password1", "too short"),
        ({"name": "bob", "password": "password123"}, "password1", "too common"),
        ({"name": "bob", "email": "bob"}, "email", "valid email"),
        ({"name": "bob", "email": "b" * 250 + "@example.com"}, "email", "at most 254"),
    ],
)
def test_a_bad_sign_up_names_its_cause(fields, field, cause):
    register("alice")
    assert cause in errors(Member().sign_up(**fields))[field]
    assert User.objects.count() == 1


def test_sign_up_does_not_tell_whether_an_address_is_known(mailoutbox):
    register("ann", "home@example.com")
    assert Member().sign_up("bob", email="Home@Example.com").status_code == 302
    assert User.objects.get(username="bob").email == "home@example.com"
    assert mailoutbox == []


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("rival", ["ann", "ANN"])
def test_of_two_simultaneous_sign_ups_one_gets_the_name_and_the_other_is_told(monkeypatch, rival):
    both_checked, check = threading.Barrier(2, timeout=30), Adapter.clean_username

    def check_then_wait(*arguments):
        name = check(*arguments)
        both_checked.wait()
        return name

    def sign_up(name, address):
        try:
            return Member(address).sign_up(name)
        finally:
            connection.close()

    monkeypatch.setattr(Adapter, "clean_username", check_then_wait)
    with ThreadPoolExecutor(2) as pool:
        replies = pool.map(sign_up, ["ann", rival], ["192.0.2.1", "192.0.2.2"])
        refused, accepted = sorted(replies, key=lambda response: response.status_code)
    assert (refused.status_code, accepted.status_code) == (200, 302)
    assert b"That name is taken." in refused.content
    assert User.objects.count() == 1


@pytest.mark.parametrize("enter", [Member.sign_up, Member.log_in])
def test_the_guests_puzzles_come_along_and_the_player_returns_to_the_one_they_were_on(enter):
    if enter is Member.log_in:
        register("ann")
    guest, solved, begun = Member(), cast.ring("easy"), cast.ring("hard")
    score = guest.solve(solved)["score"]
    guest.open(begun)
    guest.mark(black=[0])

    assert enter(guest, "ann", next=begun.get_absolute_url()).url == begun.get_absolute_url()
    assert Player.objects.get().user.username == "ann"
    assert Attempt.objects.get(puzzle=solved).month_points == score
    assert guest.open(begun)["strokes"][0]["black"] == [0]


def test_with_nowhere_to_go_back_to_no_link_leads_to_a_running_clock(client):
    assert set(re.findall(r"/accounts/(?:login|signup)/\?next=([^\"]*)", client.get("/accounts/").text)) == {
        "/today/"
    }


def test_the_way_back_survives_the_link_between_the_two_forms(client):
    for page, other in (("login", "signup"), ("signup", "login")):
        html = client.get(f"/accounts/{page}/?next=/play/hard/").content.decode()
        assert f'href="/accounts/{other}/?next=%2Fplay%2Fhard%2F"' in html
        assert '<input type="hidden" name="next" value="/play/hard/">' in html


@pytest.mark.parametrize(
    "target",
    [
        "https://example.com/",
        "//example.com",
        "/\\example.com",
        "javascript:0",
        "http://[",
        "word",
        "/" + "é" * 900,
    ],
    ids=lambda target: target[:20],
)
def test_next_leads_nowhere_but_to_a_page_of_this_site(target):
    ann = Member()
    assert ann.sign_up("ann", next=target).url == "/today/"
    assert ann.submit("/accounts/logout/", next=target).url == "/"
    assert ann.log_in("ann", next=target).url == "/today/"


def test_signing_out_takes_a_post_and_leaves_a_new_guest():
    ann, puzzle = signed_in("ann"), cast.ring()
    ann.solve(puzzle)
    ann.client.get("/accounts/logout/")
    assert ann.name == "ann"
    assert ann.submit("/accounts/logout/")["Clear-Site-Data"] == '"cache"'
    assert ann.name == ""
    assert ann.open(puzzle)["result"] is None


def test_a_closed_account_is_told_so_only_with_the_right_password():
    register("ann", is_active=False)
    ann = Member()
    assert "do not match" in errors(ann.log_in("ann", "wrong"))["__all__"]
    assert b"account is closed" in ann.client.get(ann.log_in("ann").url).content
    assert ann.name == ""


@pytest.mark.parametrize(
    "route",
    ["confirm-email/", "password/set/", "reauthenticate/", "login/code/confirm/", "password/reset/key/done/"],
)
def test_the_rest_of_allauth_is_not_served(client, route):
    assert client.get(f"/accounts/{route}").status_code == 404


def test_no_account_page_may_be_stored_or_holds_inline_code(settings):
    settings.TAPA_HAS_MAIL = True
    guest, ann = Member(), signed_in("ann")
    pages = [
        (guest, route) for route in ("", "login/", "signup/", "password/reset/", "password/reset/key/1-x/")
    ]
    pages += [(ann, route) for route in ("", "logout/", "email/", "password/change/", "delete/")]
    for visitor, route in pages:
        response = visitor.client.get(f"/accounts/{route}")
        assert response.status_code == 200
        assert "no-store" in response["Cache-Control"]
        assert not any(
            code in response.content for code in (b"<script>", b"<style", b" style=", b" onclick=")
        )
