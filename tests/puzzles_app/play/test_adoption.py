from datetime import timedelta
from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leaderboard.models import Time, Total
from puzzles_app.models import Attempt, Player, Puzzle
from puzzles_app.play import adoption
from tests import cast
from tests.cast import Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture
def puzzle(clock):
    return cast.ring()


@pytest.fixture
def sides():
    return Visitor(), Visitor("solver")


def history():
    assert Player.objects.get().user.username == "solver"
    return list(Attempt.objects.order_by("pk").values_list("status", "is_first", "score", "month_points"))


def boards():
    totals = {
        (month, level): points
        for month, level, points in Total.objects.values_list("month", "level", "points")
    }
    return totals, set(Time.objects.values_list("attempt", "seconds"))


def solve_in(seconds, visitor, puzzle, clock):
    visitor.open(puzzle)
    clock.shift(seconds)
    return visitor.finish(puzzle)


def begin(visitor, puzzle, **marks):
    visitor.open(puzzle)
    return visitor.mark(**marks)


def test_finished_and_unfinished_attempts_become_the_accounts(clock, puzzle):
    guest, other = Visitor(), cast.ring("medium")
    guest.solve(puzzle)
    before = begin(guest, other, black=[0])
    guest.sign_in("solver")
    after = guest.mark(black=[1])
    assert history() == [("finished", True, 60, 60), ("open", True, None, 0)]
    assert (after["attempt"], after["former"], after["offer"]) == (
        before["attempt"],
        [before["player"]],
        None,
    )


@pytest.mark.parametrize("untouched_side", [0, 1])
def test_an_untouched_attempt_gives_way(clock, puzzle, sides, untouched_side):
    sides[untouched_side].open(puzzle)
    clock.shift(1)
    sides[1 - untouched_side].solve(puzzle)
    sides[0].sign_in("solver")
    assert history() == [("finished", True, 60, 60)]


def test_of_two_untouched_attempts_one_stays(puzzle, sides):
    for side in sides:
        side.open(puzzle)
    sides[0].sign_in("solver")
    assert history() == [("open", True, None, 0)]


@pytest.mark.parametrize("opened_first", [0, 1])
def test_the_accounts_grid_goes_on_and_the_guests_is_offered(clock, puzzle, sides, opened_first):
    marks = [{"black": [0, 5, 6, 7], "white": [1, 8]}, {"black": [0, 1, 2]}]
    for side in (opened_first, 1 - opened_first):
        begin(sides[side], puzzle, **marks[side])
        clock.shift(1)
    sides[0].sign_in("solver")
    state = sides[0].open(puzzle)
    assert [entry["black"] for entry in state["strokes"]] == [[0, 1, 2]]
    assert (state["other_grid"], state["offer"]) == ("#o...###o", {"black": [5, 6, 7], "white": [8]})
    assert sides[1].open(puzzle)["attempt"] == state["attempt"]

    answered = sides[0].send(offer_seen=True).json()
    assert answered["offer"] is answered["other_grid"] is None
    assert sides[0].finish(puzzle)["bonus"] > 0


def test_the_guests_grid_goes_on_if_the_accounts_has_no_mark(puzzle, sides):
    begin(sides[1], puzzle, black=[0])
    sides[1].mark(kind="undo", grey=[0])
    guests = begin(sides[0], puzzle, black=[5])["attempt"]
    sides[0].sign_in("solver")
    state = sides[0].open(puzzle)
    assert (state["attempt"], state["other_grid"]) == (guests, None)


def show(clock, puzzle, *turns):
    """Each turn is some seconds, and the visitors who have the grid showing for them."""
    for seconds, *visitors in turns:
        for visitor in visitors:
            visitor.open(puzzle)
        clock.shift(seconds)
        for visitor in visitors:
            visitor.report("away")


@pytest.mark.parametrize("marking", [[0], [1], [0, 1]], ids=["the guest", "the account", "both"])
def test_the_time_is_that_for_which_either_side_showed_the_grid(clock, puzzle, sides, marking):
    guest, account = sides
    for side in marking:
        begin(sides[side], puzzle, black=[side])
        sides[side].report("away")
    show(clock, puzzle, (40, account), (10, guest, account), (500,), (7, guest))
    guest.sign_in("solver")
    assert guest.open(puzzle)["ms"] == 57_000
    clock.shift(3)
    assert guest.finish(puzzle)["seconds"] == 60


@pytest.mark.parametrize("has_marked", [False, True])
def test_a_guests_quick_finish_does_not_replace_the_accounts_time(clock, puzzle, sides, has_marked):
    guest, account = sides
    if has_marked:
        begin(account, puzzle, black=[0])
    show(clock, puzzle, (20, guest, account), (50, account), (500,))
    quick = solve_in(10, guest, puzzle, clock)
    show(clock, puzzle, (5,), (30, account))
    guest.sign_in("solver")
    result = guest.open(puzzle)["result"]
    assert (quick["seconds"], result["seconds"], result["paused"]) == (30, 80, True)
    assert result["score"] == result["base"] + result["bonus"] < quick["score"]
    assert [Time.objects.get().seconds, *set(boards()[0].values())] == [80, result["score"]]
    assert Attempt.objects.get(status="finished").timeline is None


def test_a_glance_by_the_account_adds_its_seconds_and_no_pause(clock, puzzle, sides):
    show(clock, puzzle, (5, sides[1]), (3600,))
    solve_in(16, sides[0], puzzle, clock)
    sides[0].sign_in("solver")
    result = sides[0].open(puzzle)["result"]
    assert (result["seconds"], result["paused"]) == (21, False)


@pytest.mark.parametrize("clears", [False, True])
def test_marks_that_a_guests_hints_gave_are_not_free(clock, sides, clears):
    puzzle = cast.publish("easy")
    begin(sides[1], puzzle, black=[min(puzzle.wall)])
    sides[0].open(puzzle)
    sides[0].take_hints(2)
    if clears:
        sides[0].mark(kind="clear", grey=[cell for cell, clue in enumerate(puzzle.grid.clues) if not clue])
    sides[0].sign_in("solver")
    assert sides[0].open(puzzle)["hints"] == 2


@pytest.mark.parametrize("third", [[6], [3, 5, 6, 7]], ids=["emptier", "fuller"])
def test_a_second_sign_in_keeps_the_marks_that_the_first_offered(puzzle, sides, third):
    begin(sides[1], puzzle, black=[0, 1, 2])
    for guest, cells in ((sides[0], [8]), (Visitor(), third)):
        begin(guest, puzzle, black=cells)
        guest.sign_in("solver")
    state = sides[1].open(puzzle)
    assert {*state["strokes"][0]["black"], *state["offer"]["black"]} == {0, 1, 2, 8, *third}


def test_a_tap_that_was_undone_takes_nothing_away(puzzle, sides):
    begin(sides[1], puzzle, black=[0])
    begin(sides[0], puzzle, black=[5])
    sides[0].mark(kind="undo", grey=[5])
    sides[0].sign_in("solver")
    assert Attempt.objects.get(status="open").marks == "#........"


def test_a_guests_tap_changes_nothing_of_a_solve_even_in_a_closed_month(clock, puzzle, sides):
    begin(sides[0], puzzle, black=[0])
    clock.shift(5)
    result, before = solve_in(16, sides[1], puzzle, clock), boards()
    clock.shift(timedelta(days=40))
    sides[0].sign_in("solver")
    shown = sides[0].open(puzzle)["result"]
    assert (shown["score"], shown["seconds"], shown["first"]) == (result["score"], 16, True)
    assert boards() == before
    assert before[1]


def test_a_guests_earlier_and_better_finish_adds_only_the_difference(clock, puzzle, sides):
    assert solve_in(4, sides[0], puzzle, clock)["score"] == 56
    clock.shift(timedelta(days=40))
    assert solve_in(16, sides[1], puzzle, clock)["score"] == 50
    totals, times = boards()
    sides[0].sign_in("solver")
    assert history() == [("finished", True, 56, 6), ("finished", True, 50, 50)]
    assert all(boards()[0][board] >= points for board, points in totals.items())
    assert boards()[1] == times


def test_a_guests_finish_after_the_accounts_earns_no_bonus(clock, puzzle, sides):
    solve_in(16, sides[1], puzzle, clock)
    before = boards()
    solve_in(4, sides[0], puzzle, clock)
    sides[0].sign_in("solver")
    assert history() == [("finished", True, 50, 50), ("finished", False, 40, 0)]
    assert boards() == before


def test_nor_does_one_made_while_the_account_was_at_its_own(clock, puzzle, sides):
    begin(sides[1], puzzle, black=[0])
    clock.shift(50)
    solve_in(2, sides[0], puzzle, clock)
    clock.shift(5)
    sides[1].finish(puzzle)
    before = boards()
    sides[0].sign_in("solver")
    assert boards() == before


def test_a_guests_finish_after_the_accounts_hint_earns_no_bonus_or_time(clock, sides):
    puzzle = cast.publish("easy")
    sides[1].open(puzzle)
    sides[1].take_hints(1)
    base = solve_in(30, sides[0], puzzle, clock)["base"]
    sides[0].sign_in("solver")
    assert Attempt.objects.get(status="finished").score == base
    assert not Time.objects.exists()


@pytest.mark.parametrize(("buyer", "charged"), [(1, 1), (0, 0)], ids=["the account", "the guest"])
def test_a_hint_on_the_grid_that_is_dropped_is_not_sold_again(clock, sides, buyer, charged):
    puzzle = cast.publish("easy")
    sides[buyer].open(puzzle)
    bought = sides[buyer].ask_for_hint().json()["hint"]
    cell = min(puzzle.wall - set(bought["black"]))
    begin(sides[1 - buyer], puzzle, black=[cell])
    sides[0].sign_in("solver")
    assert sides[0].open(puzzle)["hints"] == charged
    again = sides[0].ask_for_hint().json()
    assert (again["hints"], again["hint"]["text"]) == (charged, bought["text"])


def test_a_guests_result_shows_and_the_accounts_marks_stay_as_a_replay(clock, puzzle, sides):
    solve_in(16, sides[0], puzzle, clock)
    clock.shift(5)
    begin(sides[1], puzzle, black=[0])
    sides[0].sign_in("solver")
    assert history() == [("finished", True, 50, 50), ("open", False, None, 0)]
    assert sides[0].open(puzzle)["result"]["score"] == 50
    assert sides[0].open(puzzle, again=True)["strokes"][0]["black"] == [0]


def test_a_setter_gains_nothing_by_solving_as_a_guest(clock, puzzle, sides):
    Puzzle.objects.update(setter=Player.objects.create(user=sides[1].user))
    solve_in(16, sides[0], puzzle, clock)
    sides[0].sign_in("solver")
    assert history() == [("finished", True, None, 0)]
    assert boards() == ({}, set())
    assert sides[0].solve(puzzle)["by_setter"]
    assert sides[0].state["result"]["score"] is None


def test_a_finish_between_planning_and_carrying_out_is_not_overwritten(clock, puzzle, sides, monkeypatch):
    begin(sides[0], puzzle, black=[0, 1])
    begin(sides[1], puzzle, black=[0])
    carry_out = adoption._carry_out

    def finish_first(*arguments):
        sides[1].finish(puzzle)
        carry_out(*arguments)

    monkeypatch.setattr(adoption, "_carry_out", finish_first)
    sides[0].sign_in("solver")
    assert history() == [("dropped", True, None, 0), ("finished", True, 60, 60)]


def test_the_queries_do_not_grow_with_the_solves(clock):
    puzzles = [cast.ring("easy", cast.days.today() - timedelta(days_ago)) for days_ago in range(14)]

    def queries_for(solved, name):
        for side, puzzle in product((Visitor(name), Visitor()), solved):
            side.solve(puzzle)
        account, guest = Player.objects.get(user__username=name), Player.objects.get(user=None)
        with CaptureQueriesContext(connection) as queries:
            adoption.adopt(account, guest.pk)
        assert account.attempts.filter(is_first_solve=True).count() == len(solved)
        return len(queries)

    assert queries_for(puzzles, "keen") <= queries_for(puzzles[:2], "casual")


def test_a_second_account_on_the_browser_gets_nothing(puzzle):
    guest = Visitor()
    guest.solve(puzzle)
    guest.sign_in("solver")
    guest.sign_in("other")
    state = guest.open(puzzle)
    assert (state["result"], state["former"]) == (None, [])
