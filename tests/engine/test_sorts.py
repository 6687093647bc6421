"""Puzzles to order: any size, level and technique, in one go or a piece at a time."""

import json
import pickle
from itertools import count, product
from random import Random

import pytest

from benchmarks.orders import stalls_without
from puzzles_app.engine import exact, generator
from puzzles_app.engine.generator import GaveUp, Progress, generate, work_on
from puzzles_app.engine.generator.pictures import sketch
from puzzles_app.engine.generator.plans import plan_for
from puzzles_app.engine.generator.sorts import BY_CODE, Size, Sort, SortError, check
from puzzles_app.engine.levels import Level
from puzzles_app.engine.logic import grade
from puzzles_app.engine.variations import RULES


def assert_is_of(sort, made):
    assert sort.size in (None, (made.grid.width, made.grid.height)) and made.grid.rules == sort.rules
    assert exact.solve(made.grid) == exact.Verdict(1, made.solution)
    assert grade(made.grid).rung is sort.level
    assert not sort.technique or stalls_without(sort, made)


@pytest.mark.parametrize(
    "codes",
    [
        ("easy", "classic", "6x25", "pocket"),
        ("medium", "classic", "9x6", "would-shut-the-wall-in"),
        ("hard", "pata", "8x9", "bridge"),
        ("tough", "classic", "8x8", "bridge-from-a-clue"),
        ("medium", "knapp-daneben", "15x16", ""),
    ],
    ids="-".join,
)
def test_a_puzzle_is_what_was_asked_for(codes):
    sort = Sort.read(*codes)
    assert_is_of(sort, generate(sort.level, "0", rules=sort.rules, size=sort.size, technique=sort.technique))


@pytest.mark.parametrize(
    "codes", [("hard", "classic", "9x8", "two-clues"), ("expert", "classic", "7x7", "")], ids="-".join
)
def test_a_search_goes_on_from_its_json_piece_by_piece(codes, monkeypatch):
    monkeypatch.setattr(generator, "monotonic", count().__next__)
    sort, result, seen = Sort.read(*codes), Progress(), []
    while isinstance(result, Progress):
        seen.append(result)
        sent = json.loads(json.dumps(result, allow_nan=False))
        result = work_on(pickle.loads(pickle.dumps(sort)), "2", Progress(*sent), seconds=40)
    assert_is_of(sort, result)
    moments = [(each.tries, each.revisions) for each in seen]
    assert len(moments) > 2 and moments == sorted(set(moments))


@pytest.mark.parametrize("rules", RULES)
def test_sizes_of_every_kind_have_pictures(rules):
    for level, size in product(("easy", "hard"), ("6x11", "8x8", "8x12", "10x10")):
        plan = plan_for(Sort.read(level, rules, size), Random(0))
        assert sketch(plan, Random(0), lambda: None), (level, size)


def test_a_draft_of_another_picture_is_dropped():
    sort = Sort(Level.EASY)
    assert_is_of(sort, work_on(sort, "0", Progress(rows=("1 . . . . .",) * 6), seconds=60))


@pytest.mark.parametrize(
    ("asked", "cause", "nearest"),
    [
        (("hard", "classic", "30x5", ""), "6 to 25", ("hard", "classic", "25x6", "")),
        (("easy", "classic", "", "bridge"), "too hard", ("hard", "classic", "6x6", "bridge")),
        (("tough", "classic", "10", "bridge"), "can replace", ("hard", "classic", "", "bridge")),
        (("mixed", "pata", "", "bridge"), "give away", ("hard", "pata", "", "bridge")),
        (("medium", "classic", "", "border"), "white cells", ("medium", "classic", "", "")),
        (("easy", "classic", "", "last-cell"), "nearly always", ("easy", "classic", "", "pocket")),
        (("hard", "line", "6x6", ""), "no room", ("hard", "line", "8x8", "")),
        (("expert", "classic", "25", ""), "too long", ("expert", "classic", "20x20", "")),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_nearest_that_can(asked, cause, nearest):
    sort = Sort.read(*asked)
    with pytest.raises(SortError, match=cause) as error:
        generate(sort.level, "0", rules=sort.rules, size=sort.size, technique=sort.technique)
    assert error.value.nearest.codes == nearest


def test_the_nearest_is_never_refused_itself():
    for codes in product(Level, RULES, ("", "1x99", "6x6", "25x25"), ("", *BY_CODE)):
        try:
            check(Sort.read(*codes))
        except SortError as error:
            check(error.nearest)


def test_a_search_that_finds_nothing_ends(monkeypatch):
    monkeypatch.setattr(generator, "compose", lambda *_: iter(()))
    monkeypatch.setattr(generator, "MOST_CELLS_TRIED", 500)
    with pytest.raises(GaveUp):
        generate(Level.MEDIUM, "0")


@pytest.mark.parametrize("text", ["12x10", "12X10", " 12 × 10 ", "12*10", "１２ｘ１０"])
def test_a_size_is_read_as_people_write_it(text):
    assert Size.read(text) == (12, 10)
