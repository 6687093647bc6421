from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles_app.models import Attempt, Player, Puzzle
from tests import cast

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

NOT_OUT = date(2026, 3, 16)


def page_of(row, action="change"):
    return f"/admin/puzzles_app/{row._meta.model_name}/{row.pk}/{action}/"


def test_a_puzzle_is_shown_with_pictures(admin_client):
    puzzle = cast.ring()
    assert "<svg" in admin_client.get("/admin/puzzles_app/puzzle/").text
    assert admin_client.get(page_of(puzzle)).text.count('data-state="black"') == 8


def test_only_its_author_and_title_can_change_once_a_puzzle_is_out(clock, admin_client):
    puzzle = cast.ring("easy", NOT_OUT)
    admin_client.post(page_of(puzzle), {"author": "A setter", "clues": "1 .", "date": "2026-01-01"})
    after = Puzzle.objects.get()
    assert (after.author, after.clues, after.date) == ("A setter", puzzle.clues, NOT_OUT)

    clock.shift(22 * 3600)
    admin_client.post(page_of(puzzle), {"author": "Another", "clues": "1 ."})
    assert admin_client.post(page_of(puzzle, "delete"), {"post": "yes"}).status_code == 403
    in_bulk = {"action": "delete_selected", "_selected_action": puzzle.pk, "post": "yes"}
    assert admin_client.post("/admin/puzzles_app/puzzle/", in_bulk).status_code == 403
    assert Puzzle.objects.values_list("author", "clues").get() == ("Another", puzzle.clues)


def test_a_future_puzzle_can_be_deleted(admin_client):
    admin_client.post(page_of(cast.ring("easy", NOT_OUT), "delete"), {"post": "yes"})
    assert not Puzzle.objects.exists()


def test_players_and_attempts_can_be_looked_at_but_not_changed(admin_client):
    cast.Visitor("solver").solve(cast.ring())
    for row in (Attempt.objects.get(), Player.objects.get()):
        assert "solver" in admin_client.get(page_of(row)).text
        assert admin_client.post(page_of(row), {"score": 9999}).status_code == 403
        assert admin_client.post(page_of(row, "delete"), {"post": "yes"}).status_code == 403


@pytest.mark.parametrize("model", ["puzzle", "player", "attempt"])
def test_a_lists_queries_do_not_grow_with_its_rows(admin_client, model):
    counts = []
    for levels in (["easy"], ["medium", "hard", "tough"]):
        for level in levels:
            cast.Visitor(level).solve(cast.ring(level))
        with CaptureQueriesContext(connection) as queries:
            assert admin_client.get(f"/admin/puzzles_app/{model}/").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
