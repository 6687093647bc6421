from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from leaderboard.templatetags.standings import profile_url
from puzzles_app import days
from puzzles_app.coach.reviews import long_logs, mark_history, stalls, trends
from puzzles_app.engine.hints import solve_path
from puzzles_app.engine.hints.patterns import PATTERNS
from puzzles_app.models import Attempt, Player, Review
from puzzles_app.web import fair_queue
from puzzles_app.web.limits import Requester
from tests import cast
from tests.cast import Visitor

from .solves import solve_slowly

pytestmark = pytest.mark.django_db

SOMEONE = Requester("127.0.0.1", "")


@pytest.fixture
def puzzle(clock):
    return cast.publish("medium")


def review(visitor, attempt=None):
    return visitor.client.get(f"/reviews/{attempt or visitor.state['attempt']}/")


def test_only_its_owner_sees_a_review_and_only_after_solving(guest, puzzle):
    assert review(guest).status_code == 404
    guest.finish(puzzle)
    own = review(guest)
    assert own.status_code == 200 and "no-store" in own["Cache-Control"]
    other = Visitor("bob")
    other.solve(puzzle)
    for stranger in (other, Visitor()):
        assert review(stranger, guest.state["attempt"]).status_code == 404


def test_a_review_follows_its_guest_into_an_account(guest, puzzle):
    guest.finish(puzzle)
    guest.sign_in("alice")
    assert review(guest).status_code == 200


def test_the_three_longest_stalls_each_have_a_step_from_their_position(guest, puzzle):
    steps = solve_slowly(guest, puzzle, {1: 10, 3: 40, 5: 20, 7: 30})
    stalls = review(guest).context["stalls"]
    assert [(stall["at"], stall["seconds"]) for stall in stalls] == [(12, 40), (74, 30), (53, 20)]
    for stall, number in zip(stalls, (3, 7, 5), strict=True):
        assert stall["marks"]["black"] == sorted(cell for step in steps[:number] for cell in step.black)
        hint = stall["hint"]
        assert set(hint["black"]) <= puzzle.wall - set(stall["marks"]["black"])
        assert puzzle.wall.isdisjoint(hint["white"]) and hint["black"] + hint["white"]


def test_a_player_who_uses_no_dots_is_not_told_to_add_one(guest, puzzle):
    solve_slowly(guest, puzzle, dict.fromkeys(range(4, 40), 9), dots=False)
    stalls = review(guest).context["stalls"]
    assert all(stall["hint"]["black"] or stall["hint"]["rung"] != "easy" for stall in stalls)
    assert "Dots that follow" in stalls[0]["note"]


def test_a_wrong_mark_is_listed_with_its_time_its_later_marks_and_its_hint(guest, puzzle, clock):
    wrong, *later = sorted(puzzle.wall)[:3]
    guest.mark(white=[wrong], at=1000)
    guest.mark(black=later, at=5000)
    clock.shift(20)
    guest.ask_for_hint()
    guest.mark(kind="rewind", grey=[wrong, *later], at=31_000)
    guest.mark(black=sorted(puzzle.wall), at=40_000)
    response = review(guest)
    (found,) = response.context["wrong_marks"]
    assert (found["cells"], found["seconds"], found["taken_back"]) == ([wrong], 30, 2)
    assert found["before"] == {"black": [], "white": []}
    assert "It cost a hint." in response.content.decode()


def test_a_stall_behind_a_wrong_mark_shows_the_grid_that_stood_and_blames_no_pattern(guest, puzzle):
    wrong, *later = sorted(puzzle.wall)[:3]
    guest.mark(white=[wrong], at=500)
    guest.mark(black=later, at=1000)
    guest.mark(kind="rewind", grey=[wrong, *later], at=60_000)
    guest.mark(black=sorted(puzzle.wall), at=61_000)
    (stall,) = review(guest).context["stalls"]
    assert stall["marks"]["black"] == later and "A wrong mark was in the way" in stall["note"]
    assert trends.slowest_patterns(trends.latest_solves(Player.objects.get()), SOMEONE) == []


def test_a_cell_on_its_way_to_white_and_a_dropped_trial_are_no_wrong_marks(guest, puzzle):
    white = next(cell for cell, clue in enumerate(puzzle.grid.clues) if not clue and cell not in puzzle.wall)
    black = min(puzzle.wall)
    guest.mark(black=[white], at=1000)
    guest.mark(white=[white], at=1300)
    guest.mark(kind="trial", at=2000)
    guest.mark(white=[black], at=3000)
    guest.mark(kind="drop", grey=[black], at=20_000)
    guest.mark(black=sorted(puzzle.wall), at=21_000)
    assert review(guest).context["wrong_marks"] == []


@pytest.mark.parametrize(
    "way_back", [[{"kind": "undo", "grey": [0]}], [{"white": [0]}, {"grey": [0]}], [{"grey": [0]}]], ids=str
)
def test_a_wrong_mark_that_is_taken_back_at_once_is_still_wrong(guest, puzzle, way_back):
    cell = next(cell for cell, clue in enumerate(puzzle.grid.clues) if not clue and cell not in puzzle.wall)
    guest.mark(black=[cell], at=1000)
    for place, changes in enumerate(way_back):
        guest.mark(at=1300 + 300 * place, **{k: [cell] if v == [0] else v for k, v in changes.items()})
    guest.mark(black=sorted(puzzle.wall), at=21_000)
    assert [wrong["cells"] for wrong in review(guest).context["wrong_marks"]] == [[cell]]


def test_automatic_dots_that_come_and_go_with_a_passing_black_cell_are_no_wrong_marks(guest, puzzle):
    white = next(cell for cell, clue in enumerate(puzzle.grid.clues) if not clue and cell not in puzzle.wall)
    dots = sorted(puzzle.wall)[:2]
    guest.mark(black=[white], white=dots, at=1000)
    guest.mark(white=[white], grey=dots, at=1200)
    guest.mark(black=sorted(puzzle.wall), at=21_000)
    assert review(guest).context["wrong_marks"] == []


def test_a_black_cell_that_is_cleared_by_way_of_white_is_no_wrong_mark(guest, puzzle):
    for at, colour in ((1000, "black"), (9000, "white"), (9300, "grey")):
        guest.mark(at=at, **{colour: [min(puzzle.wall)]})
    guest.mark(black=sorted(puzzle.wall), at=21_000)
    assert review(guest).context["wrong_marks"] == []


def test_dots_placed_during_a_stall_neither_end_it_nor_get_the_blame(guest, puzzle):
    steps = list(solve_path(puzzle.grid))
    place = next(place for place, step in enumerate(steps) if step.rung != "easy")
    black, white = ([cell for step in steps[:place] for cell in getattr(step, c)] for c in ("black", "white"))
    guest.mark(black=black, white=white[2:], at=1000)
    guest.mark(white=white[:1], at=30_000)
    guest.mark(black=steps[place].black, white=steps[place].white, at=61_000)
    guest.mark(black=sorted(puzzle.wall), at=62_000)
    (stall,) = review(guest).context["stalls"]
    assert (stall["seconds"], stall["hint"]["pattern"]) == (60, steps[place].pattern)


def test_the_upgrade_has_stored_reviews_worked_out_again(guest, puzzle):
    solve_slowly(guest, puzzle, {2: 30})
    right = review(guest).context["stalls"]
    Review.objects.update(stalls=[])
    import_module("puzzles_app.migrations.0014_training").forget_reviews(
        apps, SimpleNamespace(connection=connection)
    )
    assert review(guest).context["stalls"] == right != []


def test_a_puzzle_that_is_finished_during_a_trial_has_its_stall(guest, puzzle):
    guest.mark(kind="trial", at=1000)
    guest.mark(black=sorted(puzzle.wall), at=50_000)
    assert [stall["seconds"] for stall in review(guest).context["stalls"]] == [50]


def test_a_solve_in_no_time_and_one_on_paper_say_that_there_is_nothing_to_see(guest, puzzle):
    guest.finish(puzzle)
    assert "You never stopped" in review(guest).content.decode()
    Attempt.objects.update(on_paper=True)
    assert "Solved on paper" in review(guest).content.decode()


def test_a_solve_with_too_many_changes_is_not_studied(guest, puzzle, monkeypatch):
    monkeypatch.setattr(mark_history, "MOST_CHANGES", 5)
    solve_slowly(guest, puzzle, {2: 30})
    assert "too many moves" in review(guest).content.decode()
    assert trends.slowest_patterns(trends.latest_solves(Player.objects.get()), SOMEONE) == []


def test_a_long_review_is_heavy_work_with_the_same_result(guest, puzzle, monkeypatch):
    solve_slowly(guest, puzzle, {2: 30})
    short = review(guest).context["data"]
    Review.objects.all().delete()
    monkeypatch.setattr(long_logs, "SHORT", 0)
    assert review(guest).context["data"] == short
    monkeypatch.setattr(fair_queue, "PLACES", 0)
    assert review(guest).status_code == 503


def test_a_review_is_worked_out_once(guest, puzzle, monkeypatch):
    solve_slowly(guest, puzzle, {2: 30})
    first = review(guest).context["stalls"]
    monkeypatch.setattr(stalls, "study", None)
    assert review(guest).context["stalls"] == first


def test_a_trend_compares_the_later_half_of_the_times_with_the_earlier(clock):
    alice = Visitor("alice")
    for ago, seconds in enumerate((20, 20, 10, 10)):
        puzzle = cast.ring(day=days.today() - timedelta(days=ago))
        alice.open(puzzle)
        clock.shift(seconds)
        alice.finish(puzzle)
    alice.solve(puzzle)  # a second solve is no sign of skill
    (trend,) = trends.trends(Player.objects.get())
    assert (trend.level, trend.times, trend.percent_quicker) == ("easy", [20, 20, 10, 10], 50)


def test_the_slowest_patterns_are_ranked_by_time_lost_and_lead_to_their_pages(guest, puzzle, monkeypatch):
    monkeypatch.setattr(trends, "STUDY_SECONDS", 60)
    solve_slowly(guest, puzzle, {0: 300, 6: 20})
    player = Player.objects.get()
    slowest = trends.slowest_patterns(trends.latest_solves(player), SOMEONE)
    code = Review.objects.get().stalls[0]["pattern"]
    assert slowest[0].pattern is PATTERNS[code]
    assert sum(slow.seconds for slow in slowest) == 320
    page = guest.client.get("/profile/").text
    assert f'href="/patterns/{code}/"' in page and f"/reviews/{guest.state['attempt']}/" in page


def test_only_a_players_own_profile_has_their_patterns_and_reviews(puzzle):
    alice = Visitor("alice")
    solve_slowly(alice, puzzle, {0: 30})
    link = f"/reviews/{alice.state['attempt']}/"
    assert link in alice.client.get("/profile/").content.decode()
    public = Visitor("bob").client.get(profile_url("alice"))
    assert public.status_code == 200 and link not in public.content.decode()


def test_a_solve_of_an_archive_puzzle_is_listed_under_the_puzzles_day(guest, clock):
    old = cast.publish("easy", days.today() - timedelta(3))
    guest.solve(old)
    page = guest.client.get("/profile/").text
    assert f"Easy · {old.date.day} {old.date:%B} ·" in " ".join(page.split())
