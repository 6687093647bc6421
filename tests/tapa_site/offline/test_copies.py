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
        assert f'data-version="{listed["version"]}"' in client.get(path, headers=AHEAD).text, path
    assert not client.cookies, "A late one could replace the token of a form on the screen."
    assert not Attempt.objects.exists() and not Player.objects.exists()


def test_copies_go_stale_at_midnight(client, clock):
    for level in ("easy", "medium", "hard", "tough", "mixed"):
        cast.ring(level)
    clock.shift(timedelta(hours=11, minutes=59))
    assert client.get("/offline/list/").json()["seconds"] == 60


def test_a_page_fetched_ahead_leaves_a_notice_for_the_player(client):
    client.post("/accounts/signup/", {"username": "ann", "password1": cast.PASSWORD})
    assert not client.get("/practice/", headers=AHEAD).cookies
    client.get("/practice/")
    assert "Signed in as ann" in cast.notices(client)
