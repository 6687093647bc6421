from datetime import date

import pytest
from django.contrib.sessions.models import Session

from puzzles_app.models import Order, Player
from tests import cast
from tests.cast import Visitor

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def test_the_front_page_is_todays_medium_and_creates_no_player(client):
    puzzle = cast.publish("medium")
    response = client.get("/")
    assert response.context["puzzle"] == puzzle
    assert response.text.count('role="gridcell"') == 64
    assert not Player.objects.exists() and not Session.objects.exists()


def test_opening_a_daily_tells_what_is_begun_and_solved_on_its_day_and_the_day_before():
    guest = Visitor()
    guest.solve(cast.ring("easy"))
    guest.open(cast.ring("hard", date(2026, 3, 13)))
    guest.mark(black=[0])
    cards = guest.open(cast.ring("medium"))["progress"]["cards"]
    played = {slug: card["status"] for slug, card in cards.items() if card["status"] != "unplayed"}
    assert (len(cards), played) == (10, {"easy-2026-03-14": "solved", "hard-2026-03-13": "begun"})


def test_the_json_has_no_solution(client):
    cast.ring()
    assert client.get("/api/puzzles/easy/2026-03-14/").json() == {
        "id": "easy-2026-03-14",
        "width": 3,
        "height": 3,
        "grid": [". . .", ". 8 .", ". . ."],
    }


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("easy/2026-03-16", "not out yet"),
        ("easy/2024-12-31", "The archive begins on 1 January 2025"),
        ("easy/2026-02-30", "no such date"),
        ("easy/20260314", "no such date"),
        ("simple/2026-03-14", "no such level"),
    ],
)
def test_a_future_or_impossible_date_is_a_friendly_404(client, path, cause):
    cast.ring(day=date(2026, 3, 16))
    for prefix in ("/play", "/api/puzzles"):
        response = client.get(f"{prefix}/{path}/")
        assert response.status_code == 404
        assert cause in response.text
    assert not Order.objects.exists()


def test_a_future_puzzle_cannot_be_opened():
    coming = cast.ring(day=date(2026, 3, 16))
    assert Visitor().post("/api/attempts/", {"puzzle": coming.slug}).status_code == 404


def test_a_missing_puzzle_is_ordered_and_its_page_goes_on_by_itself(client):
    response = client.get("/play/hard/2025-06-01/")
    assert (response.status_code, response["Refresh"]) == (202, "1")
    assert client.get("/api/puzzles/hard/2025-06-01/").status_code == 503
    assert str(Order.objects.get()) == "hard, 2025-06-01"


def test_day_links_stop_at_the_ends_of_the_archive(client, settings):
    settings.TAPA_ARCHIVE_START = date(2026, 3, 13)
    links = []
    for day in (13, 14):
        context = client.get(cast.ring(day=date(2026, 3, day)).get_absolute_url()).context
        links.append((context["previous_url"], context["next_url"]))
    assert links == [(None, "/play/easy/2026-03-14/"), ("/play/easy/2026-03-13/", None)]


def test_the_latest_unsolved_puzzle_of_a_level_is_one_link_away(settings):
    settings.TAPA_ARCHIVE_START = date(2026, 3, 13)
    guest, landed = Visitor(), []
    for day in (14, 13):
        landed.append(guest.client.get("/play/easy/unsolved/").url)
        guest.solve(cast.ring(day=date(2026, 3, day)))
    landed.append(guest.client.get("/play/easy/unsolved/").url)
    assert landed == ["/play/easy/2026-03-14/", "/play/easy/2026-03-13/", "/archive/"]
