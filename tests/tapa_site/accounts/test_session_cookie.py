"""The session has a cookie of its own. One that is still under Django's name moves to it."""

from datetime import timedelta

import pytest

from tapa_site.accounts.sessions import SessionStore
from tests import cast

from .member import Member, signed_in

pytestmark = pytest.mark.django_db
OTHER_SITES = "k" * 32


def with_djangos_cookie(member):
    browser = Member()
    browser.client.cookies["sessionid"] = member.client.cookies["tapa_session"].value
    return browser


def test_an_accounts_session_expires_and_a_bad_key_finds_none(clock):
    key = cast.Visitor("ann").client.cookies["tapa_session"].value
    assert SessionStore(key).load()
    assert SessionStore("with a \0 in it").load() == {}
    clock.shift(timedelta(365))
    assert SessionStore(key).load() == {}


def test_an_earlier_cookie_never_signs_anyone_in():
    member = cast.Visitor("ann").client.cookies["tapa_session"].value
    assert SessionStore("unknown0", [member]).load() == {}


def test_another_django_sites_cookie_is_left_alone():
    ann = Member()
    ann.client.cookies["sessionid"] = OTHER_SITES
    ann.client.get("/today/")
    ann.solve(cast.ring())
    ann.sign_up("ann")
    assert ann.name == "ann"
    ann.submit("/accounts/logout/")
    assert ann.client.cookies["sessionid"].value == OTHER_SITES
    assert "earlier_sessions" not in ann.client.cookies


def test_a_session_from_while_the_host_had_gone_back_a_version_is_found():
    guest, puzzle = Member(), cast.ring()
    guest.solve(puzzle)
    browser = with_djangos_cookie(guest)
    browser.client.cookies["tapa_session"] = "0" * 40
    browser.client.get("/today/")
    del browser.client.cookies["sessionid"]
    assert browser.open(puzzle)["result"]


@pytest.mark.parametrize("arrive", [Member, lambda: signed_in("ann")], ids=["a guest", "an account"])
def test_a_session_moves_at_the_first_page_and_then_outlives_the_old_cookie(arrive):
    member, puzzle = arrive(), cast.ring()
    before = member.open(puzzle)
    browser = with_djangos_cookie(member)
    browser.client.get("/today/")
    browser.client.cookies["sessionid"] = OTHER_SITES
    assert browser.open(puzzle)["attempt"] == before["attempt"]
    assert ("known_browser" in browser.client.cookies) == bool(member.name)


@pytest.mark.parametrize("has_moved", [False, True])
def test_signing_out_ends_the_session_under_both_names(has_moved):
    browser = with_djangos_cookie(signed_in("ann"))
    if has_moved:
        assert browser.name == "ann"
    browser.submit("/accounts/logout/")
    assert (browser.client.cookies["sessionid"].value, browser.name) == ("", "")
