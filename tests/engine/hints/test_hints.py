"""Hints as a whole: they finish puzzles, and they are data until shown."""

import json
import pickle
import random
import re
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from puzzles_app.engine import language
from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.hints import from_data, hint, hint_past_dots, reveal, solve_path
from puzzles_app.engine.hints.patterns import PATTERNS
from puzzles_app.engine.levels import ALL_RUNGS, DAILY_LEVELS, Level
from puzzles_app.engine.logic import OutOfTime, expert, grade
from puzzles_app.engine.rules import is_solved
from puzzles_app.engine.variations import RULES

from ..corpus import needs_corpus, published
from ..drawings import drawn, stored
from .checker import Checker
from .samples import DEEP, assorted

SLIPS = re.compile(r"\b1 moves|\bcells is\b|\bcell are\b|  |%|\bthe  ?in\b")


def words(given):
    yield from (given.look_text, given.text, given.spoken)
    yield from words_within(given)


def words_within(step):
    for move in getattr(step, "chain", ()):
        yield move.text
        yield from words_within(move)
    for picture in getattr(step, "pictures", ()):
        yield from (picture.text, picture.spoken)
        yield from words_within(picture)


def finishes(grid, solution, rung, share, chance):
    marked = {cell for cell, clue in enumerate(grid.clues) if not clue and chance.random() < share}
    wall = set(marked & solution)
    for given in solve_path(grid, marked & solution, marked - solution):
        assert solution.issuperset(given.black) and solution.isdisjoint(given.white)
        assert given.look and ALL_RUNGS.index(given.rung) <= ALL_RUNGS.index(rung)
        wall.update(given.black)
    return is_solved(grid, wall)


@pytest.mark.parametrize("level", DAILY_LEVELS)
def test_hints_of_its_rung_finish_a_puzzle_from_no_marks_and_from_any_correct_ones(level):
    chance = random.Random(level.value)
    for index, puzzle in enumerate(stored(level)):
        assert finishes(*puzzle, chance.uniform(0.02, 0.6) * (index % 2), chance)


def test_puzzles_of_the_first_release_are_finished_on_their_rung():
    chance = random.Random(1)
    for line in (Path(__file__).parent / "first_release.jsonl").read_text().splitlines():
        puzzle = json.loads(line)
        grid, rung = Grid.from_rows(puzzle["grid"]), Level(puzzle["rung"])
        assert grade(grid).rung is rung
        assert finishes(grid, shading(puzzle["solution"]), rung, 0.1, chance)


@needs_corpus
def test_published_yin_yang_puzzles_are_finished_with_no_reveal():
    for puzzle in published("yin-yang"):
        hints = list(solve_path(Grid.from_rows(puzzle["grid"], RULES["yin-yang"])))
        assert {cell for given in hints for cell in given.black} == shading(puzzle["solution"])
        assert all(given.pattern for given in hints)


def test_every_hint_names_a_pattern_and_speaks_in_sentences():
    for _, given, _, _ in assorted():
        assert given.title == PATTERNS[given.pattern].name
        for text in words(given):
            assert text[0].isupper() and text.endswith(".") and not SLIPS.search(text), text


def test_a_hint_is_stored_without_words_and_reads_the_same_afterwards():
    for grid, given, _, _ in assorted():
        stored_form = json.dumps(given.data, separators=(",", ":"))
        assert " " not in stored_form
        assert from_data(grid, json.loads(stored_form)) == given == pickle.loads(pickle.dumps(given))
        assert json.loads(json.dumps(asdict(given)))["text"] == given.text


def test_every_word_comes_from_a_whole_translated_sentence(monkeypatch):
    class Bracketing:
        def gettext(self, message):
            return f"<{message}>"

        def ngettext(self, singular, plural, number):
            return f"<{plural}>"

    hints = assorted()
    monkeypatch.setattr(language, "_translator", Bracketing())
    for grid, given, _, _ in hints:
        for text in words(from_data(grid, given.data)):
            assert re.fullmatch(r"(<[A-Z][^<>]*\.> ?)+", text), text


def test_past_the_dots_every_hint_shades_or_takes_thought_and_its_dots_have_reasons():
    for grid, solution, _ in stored(Level.HARD)[:3]:
        black, white, dotted = set(), set(), 0
        while black != solution:
            given = hint_past_dots(grid, black, white)
            assert given.black or given.rung is not Level.EASY
            Checker(grid).hint(given, black, white)
            assert from_data(grid, json.loads(json.dumps(given.data))) == given
            black.update(given.black)
            white.update(given.white if given.rung is not Level.EASY else ())
            dotted += bool(given.dots)
        assert dotted


def test_the_first_stage_points_at_the_clue_and_gives_no_colour():
    grid, *_ = drawn(". . . . .\n. . . . 13\n. . . . .")
    given = hint(grid, set(), set())
    assert (given.look, given.look_text) == ((9,), "Look at the 1 3 in row 2, column 5.")


def test_of_equal_steps_the_nearest_is_given():
    grid, *_ = drawn("3 . . . . 3\n. . . . . .")
    assert [hint(grid, set(), set(), near=near).look for near in (2, 9)] == [(0,), (5,)]


def test_an_easier_step_far_away_comes_before_a_harder_one_close_by():
    grid, *_ = drawn(". . . . . 11 .\n. . . . . . .\n3 . . . . . .")
    assert hint(grid, set(), set(), near=6).rung is Level.EASY


def test_a_last_move_outside_the_grid_is_ignored():
    grid, *_ = drawn("3 .\n. .")
    assert hint(grid, set(), set(), near=99) == hint(grid, set(), set(), near=-1) == hint(grid, set(), set())


def test_wrong_marks_never_crash_a_hint():
    chance, given = random.Random(1), 0
    for grid, _, _ in stored(Level.HARD)[:10]:
        steps = grade(grid).steps
        early, slip = steps[: chance.randrange(len(steps))], steps[-1]
        black = [cell for step in early for cell in step.black] + list(slip.white[:1])
        white = [cell for step in early for cell in step.white] + list(slip.black[:1])
        given += len(list(solve_path(grid, black, white)))
    assert given


def test_a_hint_runs_out_of_time():
    grid, _, _ = stored(Level.TOUGH)[0]
    with pytest.raises(OutOfTime):
        hint(grid, set(), set(), seconds=0)


def test_a_deep_what_if_explains_its_harder_moves():
    deep = [given for given in solve_path(DEEP) if given.technique == "Deep what if"]
    assert grade(DEEP).rung is Level.EXPERT and deep
    assert all(move.spoken for given in deep for move in given.chain[1:-1])


def test_where_no_technique_helps_a_cell_is_revealed_and_hints_go_on(monkeypatch):
    monkeypatch.setattr(expert, "ALLOWANCE", 0)
    hints = list(solve_path(DEEP))
    revealed = next(given for given in hints if given.technique == "Reveal")
    assert is_solved(DEEP, {cell for given in hints for cell in given.black}) and grade(DEEP).rung is None
    assert (revealed.title, revealed.pattern, len(revealed.black + revealed.white)) == ("Reveal", "", 1)
    assert revealed.text.startswith("This hint has no reason to give.")
    assert from_data(DEEP, revealed.data) == revealed


def test_nothing_is_revealed_against_a_wrong_mark_or_on_a_finished_grid():
    grid, solution, _ = stored(Level.EASY)[0]
    rest = set(range(grid.size)) - solution
    assert reveal(grid, set(), set(), solution).technique == "Reveal"
    assert reveal(grid, set(), {min(solution)}, solution) is None
    assert reveal(grid, solution, rest, solution) is None


def test_nothing_is_revealed_where_there_are_several_solutions():
    grid = replace(DEEP, clues=("",) * DEEP.size)
    assert hint(grid, set(), set()) is None


def test_of_equal_cells_the_one_nearest_the_last_move_is_revealed():
    grid = Grid.from_rows([". . . . ."])
    for near in range(5):
        assert hint(grid, set(), set(), near=near, solution=set(range(5))).black == (near,)
