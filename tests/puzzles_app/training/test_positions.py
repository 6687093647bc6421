import pytest

from benchmarks.rigs.learners import School
from leaderboard.boards import solves
from puzzles_app import days
from puzzles_app.coach import thinking
from puzzles_app.engine.hints.patterns import PATTERNS
from puzzles_app.engine.training import library
from puzzles_app.engine.training.judging import judge
from puzzles_app.engine.training.positions import wall_of
from puzzles_app.models import Attempt, Exercise, Player, Puzzle, Repeat, TrainingPosition
from puzzles_app.training.skill import START
from puzzles_app.web import fair_queue, limits
from tests.trainees import Learner, right_marks


def test_a_position_says_neither_its_pattern_nor_where_to_look_and_stays_until_answered(ann):
    first = ann.deal()["exercise"]
    assert first.keys() == {"id", "html", "black", "white", "help", "pattern", "is_own"}
    assert first["pattern"] is None and "look" not in first["html"]
    assert ann.deal()["exercise"] == first
    ann.answer()
    assert ann.deal()["exercise"]["id"] != first["id"]


def test_an_answer_moves_both_ratings_once_and_adds_nothing_to_the_boards(ann):
    ann.deal()
    position = ann.exercise.position
    reply = ann.answer()
    assert (reply["outcome"], reply["rating"]) == ("solved", START + reply["change"]) and reply["change"] > 0
    assert TrainingPosition.objects.get().mu < position.mu
    assert ann.answer() == reply and ann.answer(False)["rating"] == reply["rating"]
    assert ann.train(False)["rating"] < reply["rating"]
    assert not Attempt.objects.exists() and not solves.of_player(Player.objects.get())


def test_a_wrong_mark_is_named_and_the_step_is_shown(ann):
    ann.deal()
    reply = ann.answer(False)
    assert (reply["outcome"], reply["wrong"]) == ("missed", [*next(iter(right_marks(ann.exercise).values()))])
    assert reply["hint"]["pattern"] == ann.exercise.position.pattern


def test_a_right_mark_with_no_reason_yet_changes_nothing(ann):
    ann.deal("pattern", topic="one-way-out", seed="a")
    cut = ann.exercise.cut
    early = next(cell for cell in sorted(wall_of(cut.grid) - cut.given) if not judge(cut, {cell}, set()).hint)
    reply = ann.answer(marks={"black": [early]})
    assert (reply["outcome"], reply["wrong"], reply["hint"], reply["rating"]) == ("open", [], None, None)
    assert ann.answer()["outcome"] == "solved"


def test_help_comes_in_stages_and_counts(ann):
    ann.deal()
    code = ann.exercise.position.pattern
    named = ann.help(1)
    assert (named["pattern"]["code"], named["look"]) == (code, None)
    assert ann.help(2)["look"]["text"].startswith("Look") and ann.help(1)["help"] == 2
    assert ann.deal()["exercise"]["pattern"]["code"] == code
    reply = ann.answer()
    assert reply["outcome"] == "helped" and reply["change"] <= 0 and Repeat.objects.count() == 1
    ann.deal()
    assert ann.help(3)["outcome"] == "missed" and ann.state["hint"]["text"]


def test_every_pattern_has_positions_of_its_own_and_a_seed_names_one(ann):
    for code in PATTERNS:
        assert ann.deal("pattern", topic=code)["exercise"]["pattern"]["code"] == code

    def named(learner, seed):
        return learner.deal("pattern", topic="pocket", seed=seed)["exercise"]["html"]

    first = named(ann, "a")
    ann.answer()
    assert named(ann, "a") == named(Learner(), "a") == first != named(ann, "b")
    assert (
        not Exercise.objects.filter(position__pattern="pocket", topic__contains="/")
        .order_by("pk")[1]
        .is_rated
    )


def test_positions_do_not_repeat_until_a_pattern_has_no_more(ann):
    count = len(library.positions()["three-clues"])
    ann.train(*[True] * (count + 1), mode="pattern", topic="three-clues")
    assert TrainingPosition.objects.count() == Exercise.objects.filter(is_rated=True).count() == count


def test_no_position_comes_from_a_grid_that_a_day_has(ann):
    taken, other = library.positions()["last-cell"]
    grid = taken.cut.turned(3).grid
    Puzzle.of(grid, wall_of(grid), date=days.today(), level="easy", rung="easy").save()
    ann.train(True, True, True, mode="pattern", topic="last-cell")
    assert [position.key for position in TrainingPosition.objects.all()] == [other.key]


def test_only_its_player_can_answer_and_only_with_grey_cells(ann):
    ann.deal()
    path, cut = f"/api/training/{ann.exercise.pk}/", ann.exercise.cut
    assert Learner("bob").post(path, right_marks(ann.exercise)).json()["error"] == "no_exercise"
    ((cell,),) = right_marks(ann.exercise).values()
    for marks in (
        {},
        {"black": [cell], "white": [cell]},
        {"black": [9999]},
        {"black": cut.grid.clue_cells[:1]},
    ):
        assert "grey cells" in ann.post(path, marks).json()["message"]
    assert Exercise.objects.get().is_open


def test_a_page_of_a_lost_session_makes_no_guest(ann):
    assert ann.post("/api/training/", {"account": "account-1"}).json()["error"] == "signed_out"
    for path in ("/training/", "/training/positions/", "/training/course/rules/", "/patterns/pocket/"):
        assert ann.client.get(path).status_code == 200
    assert not Player.objects.exists()


def test_on_a_busy_site_an_answer_that_needs_thought_is_refused_and_not_lost(ann, monkeypatch):
    ann.deal()
    with monkeypatch.context() as busy:
        busy.setattr(thinking, "QUICK_SECONDS", 0)
        busy.setattr(fair_queue, "PLACES", 0)
        assert ann.post(f"/api/training/{ann.exercise.pk}/", right_marks(ann.exercise)).status_code == 503
    monkeypatch.setattr(thinking, "QUICK_SECONDS", 0)
    assert ann.answer()["outcome"] == "solved"


def test_the_limit_is_each_players_own(ann, monkeypatch):
    monkeypatch.setattr(limits, "TRAINING", limits.Rate("training", 2, 60))
    ann.train(True)
    assert ann.post("/api/training/", {}).status_code == 429
    assert Learner().train(True)["outcome"] == "solved"


def test_the_map_shows_what_is_strong_weak_and_not_yet_met(ann):
    ann.train(True, True, True, mode="pattern", topic="pocket")
    ann.train(False, mode="pattern", topic="bridge")
    ann.train(True, mode="pattern", topic="no-square")
    status = {pattern.code: own.status for _, entries in ann.overview()["map"] for pattern, own, _ in entries}
    assert [status[code] for code in ("pocket", "bridge", "no-square", "cases")] == [
        "strong",
        "weak",
        "met",
        "new",
    ]


def test_simulated_learners_are_ordered_rightly_given_their_weak_patterns_and_solve_three_in_four():
    school = School(40)
    school.train(50)
    assert school.rank_correlation() > 0.85 and school.weak_to_other() > 1.5
    assert school.share_solved() == pytest.approx(0.75, abs=0.05)
