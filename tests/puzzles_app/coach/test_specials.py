"""Hints and reviews on the variations, and on a grid of the Giant's size."""

from datetime import timedelta

import pytest

from puzzles_app import days
from puzzles_app.engine.exact import solve
from puzzles_app.engine.generator import generate
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.levels import Level
from puzzles_app.engine.variations import VARIATIONS
from puzzles_app.models import Puzzle
from puzzles_app.web import limits
from tests.cast import Visitor

pytestmark = pytest.mark.django_db


def follow_hints_and_review(grid, special):
    monday = days.today() - timedelta(days=days.today().weekday())
    puzzle = Puzzle.of(grid, solve(grid).solution, special=special, week=monday, rung="easy")
    puzzle.save()
    guest, at = Visitor(), 0
    guest.open(puzzle)
    while not guest.state["result"]:
        hint = guest.ask_for_hint().json()["hint"]
        assert hint["pattern"] and hint["spoken"]
        at += 3000
        guest.mark(black=hint["black"], white=hint["white"], at=at)
    stalls = guest.client.get(guest.state["result"]["review_url"]).context["stalls"]
    assert len(stalls) == 3
    for hint in (stall["hint"] for stall in stalls):
        assert set(hint["black"]) <= puzzle.wall and puzzle.wall.isdisjoint(hint["white"])


@pytest.mark.parametrize("rules", VARIATIONS, ids=lambda rules: rules.code)
def test_hints_finish_a_variation_and_its_review_finds_true_steps(rules):
    follow_hints_and_review(generate(Level.EASY, "coach", rules=rules).grid, "variation")


def test_hints_finish_a_giant_and_its_review_finds_true_steps(monkeypatch):
    monkeypatch.setattr(limits, "HINTS", limits.Rate("hints", 1000, 60))
    # A net of wall, with an 8 in each hole.
    rows = [" ".join("8" if x % 2 and y % 2 else "." for x in range(17)) for y in range(17)]
    follow_hints_and_review(Grid.from_rows(rows), "giant")
