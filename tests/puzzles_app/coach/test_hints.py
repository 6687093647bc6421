import json
from importlib import import_module

import pytest
from django.apps import apps

from puzzles_app.coach import thinking
from puzzles_app.models import Attempt
from puzzles_app.web import limits
from tests import cast

pytestmark = pytest.mark.django_db


@pytest.fixture
def puzzle(clock):
    return cast.publish("medium")


def test_a_hint_costs_what_was_stated(guest, puzzle):
    cost = guest.state["hint_cost"]
    guest.take_hints(1)
    assert cost["bonus"] and not guest.state["hint_cost"]["bonus"]
    result = guest.finish(puzzle)
    assert (result["hints"], result["penalty"], result["bonus"]) == (1, cost["points"], 0)


def test_a_hint_is_shown_again_for_free_until_it_is_acted_on(guest, puzzle):
    hint = guest.ask_for_hint().json()["hint"]
    assert guest.open(puzzle)["hint"] == hint
    assert guest.ask_for_hint().json()["hints"] == 1
    assert guest.mark(black=hint["black"], white=hint["white"])["hint"] is None
    assert guest.ask_for_hint().json()["hints"] == 2


def test_hints_alone_finish_the_puzzle(guest, clock):
    while not guest.state["result"]:
        clock.shift(5)
        guest.take_hints(1)
    assert guest.state["result"]["score"] == pytest.approx(guest.state["result"]["base"] / 10, abs=1)


def test_a_player_who_places_no_dots_pays_for_none_that_follow_at_once(guest, puzzle):
    had_dots = False
    while not guest.state["result"]:
        hint = guest.ask_for_hint().json()["hint"]
        assert hint["black"] or hint["rung"] != "easy"
        had_dots |= bool(hint["dots"])
        guest.mark(black=hint["black"], white=[] if hint["rung"] == "easy" else hint["white"])
    assert had_dots


def test_where_there_are_too_many_dots_to_bring_along_a_hint_of_dots_is_free(guest, monkeypatch):
    monkeypatch.setattr("puzzles_app.engine.hints.MOST_DOT_WORK", 0)
    paid, given = 0, 0
    while not guest.state["result"]:
        hint = guest.ask_for_hint().json()["hint"]
        paid, given = paid + bool(hint["black"] or hint["rung"] != "easy"), given + 1
        guest.mark(black=hint["black"], white=hint["white"])
    assert guest.state["hints"] == paid < given


def test_a_hints_dots_can_be_placed_first_and_one_in_the_wrong_colour_is_a_free_mistake(guest, puzzle):
    while not (hint := guest.ask_for_hint().json()["hint"])["dots"]:
        guest.mark(black=hint["black"], white=[] if hint["rung"] == "easy" else hint["white"])
    paid, dot = guest.state["hints"], hint["dots"][0]["white"][0]
    assert guest.mark(white=[dot])["hint"] == hint
    guest.mark(black=[dot])
    state = guest.ask_for_hint().json()
    assert (state["hint"]["technique"], state["hints"]) == ("mistake", paid)


def test_the_oldest_wrong_mark_comes_first_with_the_last_correct_position(guest, puzzle):
    first, second, third, fourth, *_ = sorted(puzzle.wall)
    guest.mark(white=[first])
    guest.mark(black=[first])
    guest.mark(white=[third])
    guest.mark(black=[fourth])
    guest.mark(white=[second])
    hint = guest.ask_for_hint().json()["hint"]
    assert (hint["technique"], hint["cells"], hint["rewind"]) == ("mistake", [third], 2)
    assert hint["black"] == hint["white"] == []
    assert guest.mark(grey=[third])["hint"] is None


def test_hints_are_rate_limited(guest, monkeypatch):
    monkeypatch.setattr(limits, "HINTS", limits.Rate("hints", 2, 60))
    guest.take_hints(2)
    assert guest.ask_for_hint().status_code == 429
    assert guest.report()["hints"] == 2


def test_a_finished_attempt_takes_no_hint(guest, puzzle):
    guest.finish(puzzle)
    assert guest.ask_for_hint().json()["error"] == "no_hint"


def test_the_cost_of_a_hint_does_not_tell_a_mixed_puzzles_level():
    assert cast.Visitor().open(cast.publish("mixed"))["hint_cost"] == {"points": None, "bonus": True}


def far_from(hint, cells, width=8):
    """One of these cells that has nothing to do with a hint."""
    near = [divmod(cell, width) for cell in hint["cells"] + hint["black"] + hint["white"]]
    return max(
        cells, key=lambda cell: min(max(abs(cell // width - y), abs(cell % width - x)) for y, x in near)
    )


def test_a_hint_outlasts_changes_elsewhere_and_a_cell_on_its_way_to_white(guest, puzzle):
    guest.take_hints(1)
    hint = guest.ask_for_hint().json()["hint"]
    elsewhere = far_from(hint, puzzle.wall)
    assert guest.mark(black=[elsewhere])["hint"] == hint | {"moved_on": True}
    assert guest.ask_for_hint().json()["hints"] == 2
    assert guest.mark(grey=[elsewhere])["hint"] == hint
    reversed_hint = guest.mark(black=hint["white"], white=hint["black"])["hint"]
    assert reversed_hint == hint | {"moved_on": True, "contradicted": True}


def test_taking_back_a_mark_never_has_the_same_hint_paid_for_twice(guest, puzzle):
    for cell in sorted(puzzle.wall)[:12]:
        guest.mark(black=[cell])
        before = guest.ask_for_hint().json()
        guest.mark(grey=[cell])
        after = guest.ask_for_hint().json()
        is_same = all(after["hint"][colour] == before["hint"][colour] for colour in ("black", "white"))
        assert after["hints"] <= before["hints"] + (not is_same)


def test_a_wrong_mark_comes_before_a_hint_that_still_stands_and_shows_only_on_asking(guest, puzzle):
    hint = guest.ask_for_hint().json()["hint"]
    wrong = far_from(hint, puzzle.wall)
    assert guest.mark(white=[wrong])["hint"] == hint | {"moved_on": True}
    state = guest.ask_for_hint().json()
    assert (state["hint"]["technique"], state["hint"]["cells"], state["hints"]) == ("mistake", [wrong], 2)


def decided(hint):
    return hint["black"], hint["white"]


def test_a_hint_is_not_sold_again_after_a_mistake_a_rewind_or_a_clear(guest, puzzle):
    first = guest.ask_for_hint().json()["hint"]
    wrong = far_from(first, puzzle.wall)
    guest.mark(white=[wrong])
    assert guest.ask_for_hint().json()["hints"] == 2
    guest.mark(kind="rewind", grey=[wrong])
    state = guest.ask_for_hint().json()
    assert (decided(state["hint"]), state["hints"]) == (decided(first), 2)

    guest.take_hints(4)
    paid = guest.state["hints"]
    marked = [cell for cell, mark in enumerate(Attempt.objects.get().marks) if mark != "."]
    guest.mark(kind="clear", grey=marked)
    guest.take_hints(4)
    assert guest.state["hints"] == paid
    assert [cell for cell, mark in enumerate(Attempt.objects.get().marks) if mark != "."] == marked


def test_the_same_mistake_is_not_sold_twice(guest, puzzle):
    for _ in range(2):
        guest.mark(white=[min(puzzle.wall)])
        state = guest.ask_for_hint().json()
        assert (state["hint"]["technique"], state["hints"]) == ("mistake", 1)
        guest.mark(grey=[min(puzzle.wall)])
        guest.report()


def test_a_hinted_cell_in_the_wrong_colour_is_shown_as_the_mistake_for_free(guest, puzzle):
    hint = guest.ask_for_hint().json()["hint"]
    cell = (hint["black"] + hint["white"])[0]
    guest.mark(**{"white" if cell in puzzle.wall else "black": [cell]})
    state = guest.ask_for_hint().json()
    assert (state["hint"]["technique"], state["hint"]["cells"], state["hints"]) == ("mistake", [cell], 1)


def test_a_trial_mark_is_no_mistake_until_it_is_kept(guest, puzzle):
    guest.mark(kind="trial")
    guest.mark(white=sorted(puzzle.wall))
    hint = guest.ask_for_hint().json()["hint"]
    assert hint["technique"] != "mistake"
    assert set(hint["black"]) <= puzzle.wall and puzzle.wall.isdisjoint(hint["white"])
    guest.mark(kind="keep")
    mistake = guest.ask_for_hint().json()["hint"]
    assert (mistake["technique"], mistake["rewind"]) == ("mistake", 0)


def test_a_trial_that_is_dropped_and_brought_back_is_still_a_trial(guest, puzzle):
    cells = [min(puzzle.wall)]
    guest.mark(kind="trial")
    guest.mark(white=cells)
    guest.mark(kind="drop", grey=cells)
    guest.mark(kind="undo", white=cells)
    assert guest.ask_for_hint().json()["hint"]["technique"] != "mistake"


def test_a_hint_is_stored_without_words(guest, puzzle):
    hint = guest.ask_for_hint().json()["hint"]
    stored = json.dumps(Attempt.objects.get().hint, ensure_ascii=False)
    assert hint["text"] not in stored and hint["look_text"] not in stored


def test_a_hint_that_was_stored_in_words_still_shows_and_is_not_sold_again(guest, puzzle):
    cell = min(puzzle.wall)
    words = {"technique": "Bridge", "rung": "hard", "look": [cell], "look_text": "Look.", "text": "So."}
    words |= {"cells": [cell], "black": [cell], "white": [], "chain": []}
    Attempt.objects.update(hints=1, hint=words | {"marks": "." * puzzle.grid.size})
    import_module("puzzles_app.migrations.0004_given_hints_and_reviews").remember_last_hints(apps, None)
    assert guest.report()["hint"].items() >= (words | {"title": "Bridge", "pictures": []}).items()
    guest.mark(black=[cell])
    guest.ask_for_hint()
    guest.mark(grey=[cell])
    guest.mark(white=[cell])
    state = guest.ask_for_hint().json()
    assert (state["hint"]["cells"], state["hints"]) == ([cell], 2)


def test_a_cell_is_revealed_when_thinking_runs_out_of_time(guest, puzzle, monkeypatch):
    monkeypatch.setattr(thinking, "QUICK_SECONDS", 0)
    monkeypatch.setattr(thinking, "THINKING_SECONDS", 0)
    hint = guest.ask_for_hint().json()["hint"]
    assert hint["technique"] == "Reveal"
    assert set(hint["black"]) <= puzzle.wall and puzzle.wall.isdisjoint(hint["white"])


def test_a_stored_hint_is_worded_once_for_each_language(guest, monkeypatch):
    english = guest.ask_for_hint().json()["hint"]
    guest.client.cookies["django_language"] = "de"
    german = guest.report()["hint"]
    assert german["text"] != english["text"] and german["black"] == english["black"]
    monkeypatch.delattr("puzzles_app.engine.hints.from_data")
    assert guest.report()["hint"] == german
