from datetime import timedelta

import pytest

from puzzles_app import days
from puzzles_app.models import Attempt, Order, Player
from tests import cast

pytestmark = pytest.mark.django_db
AHEAD = {"Tapa-Ahead": "1"}


def test_fetching_ahead_opens_nothing_and_names_no_future_puzzle(client, clock):
    medium = cast.publish("medium")
    cast.publish("medium", days.today() + timedelta(1))
    listed = client.get("/offline/list/").json()
    assert listed["puzzles"] == listed["copies"]["/"] == [medium.get_absolute_url()]
    assert not Order.objects.exists()
    for path in listed["puzzles"] + listed["changing"]:
        assert f'data-reader="{listed["reader"]}"' in client.get(path, headers=AHEAD).text, path
    assert not Attempt.objects.exists() and not Player.objects.exists()


def test_copies_go_stale_at_midnight(client, clock):
    for level in ("easy", "medium", "hard", "tough", "mixed"):
        cast.ring(level)
    clock.shift(timedelta(hours=11, minutes=59))
    assert client.get("/offline/list/").json()["seconds"] == 60


def test_an_account_shares_no_copy_with_a_guest(client):
    guest = client.get("/offline/list/").json()["reader"]
    client.force_login(cast.account("ann"))
    assert client.get("/offline/list/").json()["reader"] != guest


def test_a_page_fetched_ahead_leaves_a_notice_for_the_player(client):
    client.post("/accounts/signup/", {"username": "ann", "password1": cast.PASSWORD})
    assert "Signed in as ann" not in client.get("/practice/", headers=AHEAD).text
    assert "Signed in as ann" in client.get("/practice/").text


def test_fetching_ahead_sets_no_cookie_that_could_replace_a_forms_token(client):
    cast.publish("medium")
    listed = client.get("/offline/list/", headers=AHEAD).json()
    for path in listed["puzzles"] + listed["changing"]:
        assert "csrfmiddlewaretoken" not in client.get(path, headers=AHEAD).text, path
    assert not client.cookies
