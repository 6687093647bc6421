from datetime import date

import pytest

from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.variations import RULES
from puzzles_app.models import Attempt, Puzzle
from tests import cast

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

WALL = shading(["###", "#.#", "###"])


def ring(rules="classic", **fields):
    puzzle = Puzzle.of(Grid.from_rows([". . .", ". 8 .", ". . ."], RULES[rules]), WALL, rung="easy", **fields)
    puzzle.save()
    return Puzzle.objects.get(pk=puzzle.pk)


def test_a_grid_comes_back_from_storage_with_its_rules():
    classic, line = ring(slug="a", kind="pasted"), ring("line", slug="b", kind="pasted")
    assert (classic.grid.rules, line.grid.rules) == (RULES["classic"], RULES["line"])
    assert classic.fingerprint != line.fingerprint


def test_a_special_is_timed_but_earns_nothing():
    giant, ann = ring(special="giant", week=date(2026, 3, 9)), cast.Visitor("ann")
    assert ann.client.get("/specials/giant/2026-03-09/").context["puzzle"] == giant
    assert ann.solve(giant)["score"] is None
    assert (giant.has_times, giant.is_daily, giant.date) == (True, False, None)
    assert list(Attempt.objects.values_list("month_points", "month")) == [(0, None)]


@pytest.mark.parametrize(
    "fields",
    [{"special": "giant", "week": date(2026, 3, 16)}, {"kind": "stock", "slug": "stock-1", "level": "easy"}],
)
def test_next_weeks_special_and_the_stock_cannot_be_reached(fields):
    puzzle, guest = ring(**fields), cast.Visitor()
    for path in (puzzle.get_absolute_url(), f"/puzzles/{puzzle.slug}/", puzzle.print_url):
        assert guest.client.get(path).status_code == 404
    assert guest.post("/api/attempts/", {"puzzle": puzzle.slug}).status_code == 404


def test_no_day_has_an_expert(client):
    assert client.get("/play/expert/").status_code == 404


@pytest.mark.parametrize(
    ("fields", "title", "is_open"),
    [
        ({"idea": "twins"}, "Twins", True),
        ({"idea": "break-in"}, "Only one way in", False),
        ({"idea": "twins", "theme": "Corrected"}, "Corrected", True),
        ({"theme": "ring", "author": "A setter"}, "ring", True),
    ],
)
def test_a_title_that_would_spoil_is_shown_only_at_the_finish(fields, title, is_open):
    puzzle, guest = ring(date=date(2026, 3, 14), level="hard", **fields), cast.Visitor()
    guest.open(puzzle)
    pages = [guest.client.get(path).text for path in (puzzle.get_absolute_url(), puzzle.print_url, "/today/")]
    assert [f">{title}<" in page for page in pages] == [is_open] * 3
    assert is_open or not any(
        word in text for word in (title, puzzle.idea) for text in (*pages, str(guest.state))
    )
    assert guest.finish(puzzle)["theme"] == title
    assert title in guest.client.get("/api/today/").json()["cards"][puzzle.slug]["titles"].values()
