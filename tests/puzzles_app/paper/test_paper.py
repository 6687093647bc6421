from datetime import date

import pytest

from puzzles_app.engine.hints import hint
from puzzles_app.engine.levels import DAILY_LEVELS
from puzzles_app.models import Attempt, Player, Puzzle
from puzzles_app.web import limits
from tests import cast
from tests.cast import Visitor

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def puzzle():
    """Its marked rows give 3, 11, 3 and 0."""
    stored = cast.store([". . .", ". 8 .", ". . .", "2 . 2"], ["###", "#.#", "###", "..."], "easy")
    assert stored.key_rows == [0, 1, 2, 3]
    return stored


def hand_in(visitor, puzzle, key):
    return visitor.client.post(
        puzzle.key_url, {"key": key, "csrfmiddlewaretoken": visitor.client.cookies["csrftoken"].value}
    )


def test_the_key_cannot_be_had_before_the_last_step_of_the_solve():
    cast.publish("medium")
    puzzle, black, white = Puzzle.objects.get(), set(), set()
    while len(black | white) < puzzle.free_cells:
        last = hint(puzzle.grid, black, white)
        black.update(last.black)
        white.update(last.white)
    assert len(set(puzzle.key_rows)) == 4
    assert {cell // puzzle.width for cell in (*last.black, *last.white)} & set(puzzle.key_rows)


@pytest.mark.parametrize(
    "key", ["3,11,3,0", " 3 11 3 0 ", "3; 1 1; 3; 0", "3.11.3.0", "31130", "3 1,1 3 0", "３，１１，３，０"]
)
def test_the_key_earns_the_base_score_with_no_bonus_or_time(puzzle, key):
    guest = Visitor()
    assert hand_in(guest, puzzle, key).url == puzzle.get_absolute_url()
    result = guest.open(puzzle)["result"]
    assert (result["score"], result["bonus"], result["seconds"], result["on_paper"]) == (45, 0, None, True)


def test_hints_taken_on_screen_are_paid_for_and_wrong_marks_are_mended():
    puzzle, guest = cast.publish("hard"), Visitor()
    guest.open(puzzle)
    guest.take_hints(2)
    guest.mark(
        black=[next(c for c, clue in enumerate(puzzle.grid.clues) if not clue and c not in puzzle.wall)]
    )
    rows = puzzle.solution.splitlines()
    hand_in(
        guest,
        puzzle,
        ",".join("".join(str(len(run)) for run in rows[r].split(".") if run) for r in puzzle.key_rows),
    )
    attempt = Attempt.objects.get()
    assert attempt.score == 6 * puzzle.free_cells
    assert attempt.cells("#") == puzzle.wall


def test_handing_in_twice_scores_once(puzzle):
    guest = Visitor()
    for _ in range(2):
        assert hand_in(guest, puzzle, "3,11,3,0").status_code == 302
    assert Attempt.objects.get().month_points == 45


def test_after_five_wrong_keys_even_the_right_one_must_wait(puzzle, clock):
    guest = Visitor()
    for _ in range(5):
        response = hand_in(guest, puzzle, "3,11,3,1")
        assert response.status_code == 400
        assert "not the key" in response.text and 'value="3,11,3,1"' in response.text
    refused = hand_in(guest, puzzle, "3,11,3,0")
    assert (refused.status_code, refused["Retry-After"]) == (429, "3600")
    assert not Attempt.objects.exists()
    clock.shift(3600)
    assert hand_in(guest, puzzle, "3,11,3,0").status_code == 302


def test_new_guests_do_not_bring_new_tries_without_end(puzzle, monkeypatch):
    monkeypatch.setattr(limits, "KEY_TRIES_BY_ADDRESS", limits.Rate("keys", 2, 3600))
    assert [hand_in(Visitor(), puzzle, "1,1,1,1").status_code for _ in range(3)] == [400, 400, 429]


@pytest.mark.parametrize(
    ("key", "cause"),
    [
        ("3,ll,3,0", "“l” is neither"),
        (",,", "Type the lengths"),
        *((key, "rows are missing") for key in ("3,11,3", "3 11", "3, 1 1, 3", "1 1 1, 1 1, 3", "11")),
    ],
)
def test_a_slip_is_named_and_costs_no_try(puzzle, key, cause):
    guest = Visitor()
    for _ in range(6):
        assert cause in hand_in(guest, puzzle, key).text
    assert not Player.objects.exists()


def test_a_puzzle_that_is_not_out_can_be_neither_printed_nor_handed_in(client):
    coming = cast.ring(day=date(2026, 3, 16))
    paths = [
        coming.print_url,
        coming.key_url,
        "/print/2026-03-16/",
        f"/puzzles/{coming.slug}/print/",
    ]
    assert [client.get(path).status_code for path in paths] == [404] * 4


def test_printing_a_day_waits_for_its_missing_puzzles(client, puzzle):
    assert client.get("/print/2026-03-14/").status_code == 202


def test_the_page_counts_the_tries_that_are_left_and_a_right_key_costs_none(puzzle):
    guest = Visitor()
    assert "5 tries left" in guest.client.get(puzzle.key_url).text
    for left in ("4 tries", "3 tries", "2 tries", "1 try"):
        assert f"{left} left" in hand_in(guest, puzzle, "3,11,3,1").text
    assert "1 try left" in guest.client.get(puzzle.key_url).text
    assert [hand_in(guest, puzzle, "3,11,3,0").status_code for _ in range(3)] == [302] * 3


def test_the_page_says_when_the_puzzle_is_solved_and_asks_for_no_key(puzzle):
    guest = Visitor()
    guest.solve(puzzle)
    page = guest.client.get(puzzle.key_url).text
    assert "You have solved this puzzle" in page
    assert 'name="key"' not in page
    assert "You have solved" not in Visitor().client.get(puzzle.key_url).text


@pytest.mark.parametrize("path", ["/play/mixed/", "/print/mixed/2026-03-14/", "/print/2026-03-14/"])
def test_a_question_mark_is_explained_wherever_a_daily_shows_one(client, path):
    for level in DAILY_LEVELS:
        mixed = cast.ring(level)
    assert "A ? stands for" not in client.get(path).text
    Puzzle.objects.filter(pk=mixed.pk).update(clues=mixed.clues.replace("8", "?"))
    assert "A ? stands for" in client.get(path).text
