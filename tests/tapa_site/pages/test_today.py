import re

import pytest

from puzzles_app.engine.levels import DAILY_LEVELS
from puzzles_app.models import Player, Puzzle
from tests import cast

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def day(visitor):
    return visitor.client.get("/api/today/").json()


@pytest.fixture
def ann(clock):
    """She has solved Easy in 12 s and Hard with a hint, and begun Medium."""
    ann, (easy, medium, hard, *_) = cast.Visitor("ann"), [cast.ring(level) for level in DAILY_LEVELS]
    ann.open(easy)
    clock.shift(12)
    ann.finish(easy)
    ann.open(hard)
    ann.ask_for_hint()
    ann.finish(hard)
    ann.open(medium)
    ann.mark(black=[0, 1])
    return ann


def test_a_card_keeps_the_first_time_and_has_the_wall_only_once_it_is_solved(ann):
    ann.solve(Puzzle.objects.get(level="easy"))
    easy, medium, tough = (day(ann)["cards"][f"{level}-2026-03-14"] for level in ("easy", "medium", "tough"))
    assert (easy["seconds"], easy["points"], tough) == (12, 51, {"status": "unplayed"})
    walls = [re.search('class="wall" d="(.*?)"', card["picture"])[1] for card in (easy, medium)]
    assert walls == ["M0 0h3v1H0M0 1h1v1H0M2 1h1v1H2M0 2h3v1H0", "M0 0h2v1H0"]


def test_a_visitor_sees_neither_a_wall_nor_a_number_and_becomes_no_player(ann, client):
    page = client.get("/today/").text
    assert set(re.findall(r'class="wall" d="(.*?)"', page)) == {""}
    assert "<text " not in page
    assert list(day(cast.Visitor())["cards"].values()) == [{"status": "unplayed"}] * 5
    assert Player.objects.count() == 1


def test_only_its_player_can_fetch_a_cards_grid(ann):
    path = f"/api/attempts/{day(ann)['cards']['medium-2026-03-14']['attempt']}/state/"
    assert [stroke["black"] for stroke in ann.client.get(path).json()["strokes"]] == [[0, 1]]
    bob = cast.Visitor("bob")
    bob.open(Puzzle.objects.get(level="medium"))
    assert bob.client.get(path).status_code == 404


def test_after_midnight_yesterdays_half_done_puzzle_is_listed_as_unfinished(ann, clock):
    assert day(ann)["unfinished"] == []
    clock.shift(24 * 3600)
    assert [card["slug"] for card in day(ann)["unfinished"]] == ["medium-2026-03-14"]
    assert (
        ann.client.get("/today/").text.count("It is being made") == 5 + 4 + 1
    )  # with specials and the round
