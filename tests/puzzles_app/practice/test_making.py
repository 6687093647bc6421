"""Practice puzzles that are made to order."""

from itertools import count

import pytest

from puzzles_app.engine import generator
from puzzles_app.engine.generator import GaveUp
from puzzles_app.models import Player, Puzzle
from puzzles_app.practice import making
from puzzles_app.publishing import practice_stock
from puzzles_app.web import heavy_work, limits
from tests.cast import Visitor

pytestmark = pytest.mark.django_db

PATH = "/practice/medium/?size=9x6&technique=would-make-a-2x2"


@pytest.fixture(autouse=True)
def short_pieces(monkeypatch):
    """A piece ends after 20 looks at the clock, on any machine."""
    monkeypatch.setattr(generator, "monotonic", count(step=making.SECONDS_A_PIECE / 20).__next__)
    monkeypatch.setattr(making.secrets, "token_hex", lambda size: f"{Puzzle.objects.count():0{2 * size}}")


def begin(client, path=PATH):
    page = client.get(path)
    assert page.status_code == 202
    return {"search": page.context["search"]}


def go_on(client, reply):
    headers = {"X-CSRFToken": client.cookies["csrftoken"].value}
    return client.post(
        "/api/practice/make/", {"search": reply["search"]}, "application/json", headers=headers
    )


def finish(client, reply):
    replies = [reply]
    while "url" not in replies[-1]:
        replies.append(go_on(client, replies[-1]).json())
    return replies[1:]


def test_the_form_leads_to_its_sort_and_a_usual_size_to_the_pool(client):
    form = {"level": "medium", "rules": "classic", "width": 9, "height": 6, "technique": "would-make-a-2x2"}
    assert client.get("/practice/order/", form).url == PATH
    usual = {"level": "hard", "rules": "pata", "width": 10, "height": 10, "technique": ""}
    assert client.get("/practice/order/", usual).url == "/practice/hard/pata/"


def test_a_puzzle_is_made_in_pieces_that_store_nothing_and_is_followed_by_its_like():
    guest = Visitor()
    *pieces, last = finish(guest.client, begin(guest.client))
    puzzle = Puzzle.objects.get()
    assert any(piece["picture"] and piece["percent"] for piece in pieces)
    assert not Player.objects.exists()
    assert (last["url"], puzzle.width, puzzle.height, puzzle.rung) == (
        puzzle.get_absolute_url(),
        9,
        6,
        "medium",
    )
    assert "Needs: Would make a 2x2" in guest.client.get(last["url"]).text
    assert guest.solve(puzzle)["next"]["url"] == PATH
    assert finish(guest.client, begin(guest.client))[-1] != last


def test_it_is_dealt_to_others_who_order_the_same_and_to_nobody_else(client):
    waiting = begin(client)
    url = finish(client, begin(client))[-1]["url"]
    assert go_on(client, waiting).json() == {"url": url}
    assert client.get(PATH).url == url
    assert {client.get(path).status_code for path in ("/practice/medium/", "/practice/medium/?size=9x6")} == {
        202
    }


def test_the_last_piece_sent_twice_makes_one_puzzle_and_never_gives_a_solved_one():
    guest = Visitor()
    start = begin(guest.client)
    *_, before_last, last = [start, *finish(guest.client, start)]
    assert go_on(guest.client, before_last).json() == last
    guest.solve(Puzzle.objects.get())
    assert "url" not in go_on(guest.client, before_last).json()
    assert Puzzle.objects.count() == 1


@pytest.mark.usefixtures("generator")
def test_a_tough_10x10_comes_from_the_pool(client):
    while practice_stock.refill(1):
        pass
    assert client.get("/practice/tough/?size=10x10", follow=True).context["puzzle"].size == "10x10"
    assert not client.get("/practice/tough/", follow=True).context["puzzle"].size


def test_what_cannot_be_made_is_refused_with_a_link_to_the_nearest(client):
    page = client.get("/practice/hard/line/?size=6x6")
    assert page.status_code == 400
    assert "no room" in page.text and 'href="/practice/hard/line/?size=8x8"' in page.text


def test_a_changed_or_old_search_is_refused(client, clock):
    search = begin(client)["search"]
    assert go_on(client, {"search": search[1:]}).json()["error"] == "old_search"
    clock.shift(limits.DAY + 1)
    assert go_on(client, {"search": search}).json()["error"] == "old_search"


def test_a_search_that_gives_up_says_so(client, monkeypatch):
    def give_up(*_):
        raise GaveUp("None was found.")

    monkeypatch.setattr(heavy_work, "run", give_up)
    assert go_on(client, begin(client)).json() == {"error": "gave_up", "message": "None was found."}


def test_the_time_counts_toward_the_limit_on_hard_grids(client):
    limits.THINKING_BY_ADDRESS.spend("127.0.0.1", limits.THINKING_BY_ADDRESS.count)
    assert go_on(client, begin(client)).status_code == 429
