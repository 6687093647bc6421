"""The library's positions are real and need their pattern, and answers to them are judged truly."""

import json
import random
from functools import cache

import pytest

from benchmarks.rigs.server import CHECKOUT
from puzzles_app.engine import exact
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.hints import hint
from puzzles_app.engine.hints.patterns import PATTERNS
from puzzles_app.engine.levels import ALL_RUNGS, Level
from puzzles_app.engine.logic import grade
from puzzles_app.engine.training import library
from puzzles_app.engine.training.cutting import around_step, where_needed
from puzzles_app.engine.training.judging import judge, own_step
from puzzles_app.engine.training.positions import TURNS, Cut
from puzzles_app.engine.variations import CLASSIC
from puzzles_app.training.chapters import CHAPTERS, TAUGHT

from .drawings import stored
from .hints.checker import Checker


@cache
def sample(each):
    """So many of every pattern, turned."""
    chance, positions = random.Random(1), library.positions()
    return [
        listed.cut.turned(chance.randrange(TURNS))
        for code in PATTERNS
        for listed in chance.sample(positions[code], min(each, len(positions[code])))
    ]


def generated_dailies():
    lines = (CHECKOUT / "tests/generated.jsonl").read_text().splitlines()
    return [Grid.from_rows(json.loads(line)["grid"]) for line in lines]


def grey(cut):
    return [cell for cell, clue in enumerate(cut.grid.clues) if not clue and cell not in cut.given]


def test_every_pattern_has_positions_and_every_classic_one_a_chapter():
    assert set(library.positions()) == set(PATTERNS)
    assert min(len(library.positions()[code]) for code in TAUGHT) >= 10
    classic = [code for code, pattern in PATTERNS.items() if pattern.rules == CLASSIC]
    assert sorted([*TAUGHT, "last-cell"]) == sorted(classic)
    keys = [listed.key for each in library.positions().values() for listed in each]
    assert len(set(keys)) == len(keys) > 2500


def test_every_puzzle_of_the_library_has_one_solution():
    grids = {listed.grid for each in library.positions().values() for listed in each}
    assert all(exact.solve(grid).solutions == 1 for grid in grids)
    assert grids.isdisjoint(map(library.whole_puzzle, CHAPTERS))


def test_the_clues_of_positions_are_like_those_of_the_dailies():
    def shares(grids):
        clues = [clue for grid in grids for clue in grid.clues if clue]
        return clues.count("0") / len(clues), sum(len(clue) > 1 for clue in clues) / len(clues)

    chosen = random.Random(1).sample([each for code in TAUGHT for each in library.positions()[code]], 500)
    assert shares(each.grid for each in chosen) == pytest.approx(shares(generated_dailies()), abs=0.05)


def test_a_position_has_its_step_and_none_of_an_easier_level():
    for cut in sample(3):
        step = own_step(cut)
        assert step.pattern == cut.code
        Checker(cut.grid).hint(step, cut.black, cut.white)
        if cut.pattern.rung is not Level.EXPERT:
            assert hint(cut.grid, cut.black, cut.white).rung is cut.pattern.rung


def test_a_mark_is_called_wrong_only_if_the_exact_solver_finds_no_solution_with_it():
    chance, reasons, early = random.Random(2), 0, 0
    for cut in sample(1):
        step = own_step(cut)
        for cell in {(step.black + step.white)[0], *chance.sample(grey(cut), min(4, len(grey(cut))))}:
            for black, white in (({cell}, set()), (set(), {cell})):
                verdict = judge(cut, black, white)
                can_be = any(exact.solutions(cut.grid, black=cut.black | black, white=cut.white | white))
                assert verdict.wrong == (() if can_be else (cell,))
                if can_be and verdict.hint:
                    reasons += 1
                    Checker(cut.grid).hint(verdict.hint, cut.black, cut.white)
                    assert verdict.is_before != (cell in verdict.hint.black + verdict.hint.white)
                early += verdict.hint is None
                assert verdict.hint or cell not in step.black + step.white
    assert reasons > len(sample(1)) and early


def test_the_step_with_every_other_cell_black_is_wrong():
    for cut in sample(1)[11:20]:
        step = own_step(cut)
        assert judge(cut, set(grey(cut)) - set(step.white), set(step.white)).wrong


def test_a_cell_with_a_harder_reason_is_right_and_the_easier_step_is_offered():
    verdicts = (
        judge(cut, {cell}, set())
        for cut in sample(1)
        if cut.pattern.rung is Level.MEDIUM
        for cell in grey(cut)
    )
    harder = next(verdict for verdict in verdicts if verdict.own)
    assert not harder.wrong and ALL_RUNGS.index(harder.hint.rung) > ALL_RUNGS.index(harder.own.rung)


@pytest.mark.parametrize("chapter", CHAPTERS.values(), ids=CHAPTERS)
def test_a_chapters_puzzle_is_of_its_level_and_needs_its_patterns(chapter):
    grid = library.whole_puzzle(chapter.slug)
    assert grade(grid).rung is chapter.rung
    assert any(is_alone for _, is_alone in where_needed(grid, chapter.patterns, random.Random(0)))


def test_around_a_step_nothing_as_easy_is_left_elsewhere():
    grid, _, _ = stored(Level.MEDIUM)[0]
    first = hint(grid, set(), set())
    cut = around_step(Cut(grid, frozenset(), first.pattern), first.black + first.white, 10)
    assert cut.given and cut.given.isdisjoint(first.black + first.white)
    assert around_step(Cut(grid, frozenset(), "bridge"), first.black, 10) is None
