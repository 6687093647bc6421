from datetime import timedelta
from itertools import product

import pytest

from puzzles_app import days
from puzzles_app.engine.levels import DAILY_LEVELS
from puzzles_app.models import Attempt, Order, Player
from tests import cast

pytestmark = pytest.mark.django_db
AHEAD = {"Tapa-Ahead": "1"}


def test_fetching_ahead_opens_nothing_and_names_no_puzzle_that_is_not_out(client, clock):
    today, tomorrow, _ = (cast.publish("medium", days.today() + timedelta(ahead)) for ahead in range(3))
    listed = client.get("/offline/list/").json()
    assert {day: pages["/"] for day, pages in listed["days"].items()} == {
        str(puzzle.date): f"{puzzle.get_absolute_url()}?day={puzzle.date}" for puzzle in (today, tomorrow)
    }
    assert not Order.objects.exists()
    for day, pages in listed["days"].items():
        for path in pages.values():
            page = client.get(path, headers=AHEAD).text
            assert f'data-version="{listed["version"]}"' in page and f'data-today="{day}"' in page, path
    for path in (*listed["changing"], listed["fallback"], listed["no_practice"]):
        assert f'data-version="{listed["version"]}"' in client.get(path, headers=AHEAD).text, path
    assert not client.cookies, "A late one could replace the token of a form on the screen."
    assert not Attempt.objects.exists() and not Player.objects.exists()


@pytest.mark.parametrize("day", ["2026-03-16", "2026-03-13", "tomorrow", ""])
def test_no_page_is_made_for_a_day_that_is_nobodys_today(client, clock, day):
    assert client.get("/today/", {"day": day}, headers=AHEAD).status_code == 404
    assert 'data-today="2026-03-14"' in client.get("/today/", {"day": day}).text


@pytest.mark.parametrize("hours", [-2, 12])
def test_copies_go_stale_when_tomorrow_comes_out_and_at_midnight(client, clock, hours):
    for level, ahead in product(DAILY_LEVELS, (0, 1)):
        cast.ring(level, days.today() + timedelta(ahead))
    clock.shift(timedelta(hours=hours, minutes=-1))
    assert client.get("/offline/list/").json()["seconds"] == 60


def test_a_page_fetched_ahead_leaves_a_notice_for_the_player(client):
    client.post("/accounts/signup/", {"username": "ann", "password1": cast.PASSWORD})
    assert not client.get("/practice/", headers=AHEAD).cookies
    client.get("/practice/")
    assert "Signed in as ann" in cast.notices(client)
