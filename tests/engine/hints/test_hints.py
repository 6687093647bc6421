"""Hints as a whole: they finish puzzles, they are data until shown, and what they show is true."""

import json
import pickle
import random
import re
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

import pytest

from puzzles_app.engine import language
from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.hints import explain, from_data, hint, hint_past_dots, reveal, solve_path
from puzzles_app.engine.hints.examples import example
from puzzles_app.engine.hints.patterns import PATTERNS
from puzzles_app.engine.levels import ALL_RUNGS, DAILY_LEVELS, Level
from puzzles_app.engine.logic import OutOfTime, expert, grade
from puzzles_app.engine.logic.easy import FINDERS
from puzzles_app.engine.logic.solving import as_step
from puzzles_app.engine.logic.techniques import TWO_CLUES
from puzzles_app.engine.rules import breaches, is_solved
from puzzles_app.engine.training import library
from puzzles_app.engine.variations import RULES

from ..corpus import needs_corpus, published
from ..drawings import drawn, stored
from ..logic.small import position_of, random_position
from ..positions import from_the_library
from .checker import Checker

SLIPS = re.compile(r"\b1 moves|\bcells is\b|\bcell are\b|  |%|\bthe  ?in\b")


def follow(grid, black=frozenset(), white=frozenset()):
    """Every hint, each with the marks that it was given for."""
    for given in solve_path(grid, black, white):
        yield given, black, white
        black, white = black | set(given.black), white | set(given.white)


@cache
def assorted():
    """Hints of every pattern and every variation, with their grids and marks."""
    shown = [each for code in PATTERNS for each in (example(PATTERNS[code]), *from_the_library(code))]
    found = [(each.grid, each.hint, each.black, each.white) for each in shown]
    chance = random.Random(1)
    starts = [random_position(chance, rules) for rules in RULES.values() for _ in range(15)]
    starts += [(grid, set(), set()) for grid, _, _ in stored(Level.TOUGH)[:4]]
    return found + [(grid, *rest) for grid, black, white in starts for rest in follow(grid, black, white)]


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


def test_a_picture_fails_exactly_where_it_says_that_it_does():
    failing = 0
    for grid, given, black, white in assorted():
        top, left, height, width = given.window
        for picture in given.pictures:
            blacks, whites = {*picture.black, *picture.then_black}, {*picture.white, *picture.then_white}
            assert (blacks | whites).isdisjoint(black | white) and blacks.isdisjoint(whites)
            for y, x in (divmod(cell, grid.width) for cell in blacks | whites):
                assert top <= y < top + height and left <= x < left + width
            if picture.fails:
                failing += 1
                is_broken = any(breaches(grid, black | blacks, white | whites))
                assert is_broken or "would then" in picture.text, (grid, black, white, picture)
            else:
                assert blacks >= set(given.black) and whites >= set(given.white)
    assert failing > 50


def test_the_pictures_account_for_every_placement_that_disagrees_with_the_hint():
    for grid, given, black, white in assorted():
        cell = given.data["clue"]
        if cell is None or given.rung is Level.EASY:
            continue
        around = grid.ring(cell)
        for ring in grid.rings(cell):
            blacks = {near for place, near in enumerate(around) if ring >> place & 1}
            whites = set(around) - blacks
            agrees = blacks >= set(given.black) and whites >= set(given.white)
            if not (agrees or blacks & white or whites & black):
                assert any(blacks >= set(p.black) and whites >= set(p.white) for p in given.pictures)


def check_every_hint(grids):
    """Returns how many moves and pictures that took."""
    moves = pictures = 0
    for grid in grids:
        checker = Checker(grid)
        for given, black, white in follow(grid):
            if given.technique != "Reveal":
                checker.hint(given, black, white)
        moves, pictures = moves + checker.moves, pictures + checker.pictures
    return moves, pictures


def test_every_forced_cell_has_a_move_that_the_rules_confirm_and_no_picture_crops_its_words():
    grids = [grid for level in (Level.HARD, Level.TOUGH) for grid, _, _ in stored(level)]
    grids += [library.positions()[code][0].grid for code in PATTERNS if PATTERNS[code].rules.sentence]
    grids += [DEEP, *(each.grid for each in library.positions()["cases"][:5])]
    moves, pictures = check_every_hint(grids)
    assert len(set(grids)) >= 50 and moves > 200 and pictures > 2000


@needs_corpus
def test_so_it_is_on_the_published_puzzles():
    moves, pictures = check_every_hint(Grid.from_rows(puzzle["grid"]) for puzzle in published())
    assert moves > 1000 and pictures > 5000


def test_so_it_is_from_any_marks():
    for grid, given, black, white in assorted():
        Checker(grid).hint(given, black, white)


def test_the_checker_notices_a_missing_case_a_missing_move_and_a_cropped_picture():
    (shown,) = from_the_library("cases")
    given, first = shown.hint, max(shown.hint.pictures, key=lambda picture: len(picture.chain))
    others = tuple(picture for picture in given.pictures if picture is not first)
    top, left, height, width = first.window
    _, *moves = first.chain
    then = {"then_black": sum((m.black for m in moves), ()), "then_white": sum((m.white for m in moves), ())}
    for spoilt in (
        (),
        (replace(first, chain=tuple(moves), **then),),
        (replace(first, window=(top + 1, left + 1, height - 2, width - 2)),),
    ):
        with pytest.raises(AssertionError):
            Checker(shown.grid).hint(replace(given, pictures=others + spoilt), shown.black, shown.white)


def test_a_way_out_from_a_clue_outlines_its_piece():
    for shown in from_the_library("clue-way-out", 10):
        pieces = {cell for picture in shown.hint.pictures for cell in picture.look}
        assert pieces and pieces & shown.black <= set(shown.hint.cells)


def test_a_clue_that_is_one_off_shows_all_its_placements_by_what_it_stands_for():
    given = max(
        (each.hint for each in from_the_library("off-by-one", 30)), key=lambda each: len(each.pictures)
    )
    assert len(given.pictures) == given.data["ways"] > 6
    assert all(" if it stands for " in picture.text for picture in given.pictures)


def test_a_case_of_two_clues_may_fail_by_a_rule_that_the_step_did_not_need():
    rows = ". . . . . . . . / . . 23 . . 1? . . / . . . 4? . . . . / . 6 . . . 1? . . / . . 23 . . . 13 ."
    rows += " / . . . . 11 . . . / . . 33 . . 3? . . / . . . . . . . ."
    grid = Grid.from_rows(rows.split("/"), RULES["yin-yang"])
    marks = "..###......o#...###.oo..#.###...#o......###...............##...."
    black, white = ({cell for cell, mark in enumerate(marks) if mark == sign} for sign in "#o")
    position = position_of(grid, black, white)
    found = [
        as_step(position.board, TWO_CLUES.find, each, position.marks) for each in TWO_CLUES.find(position)
    ]
    assert found
    for step in found:
        Checker(grid).hint(explain(grid, step), black, white)


def test_a_hint_that_the_last_release_stored_still_shows_with_its_cases_uncropped():
    shown = example(PATTERNS["clue-way-out"])
    newer = ("ending", "window", "meaning", "dots")
    of_a_hint = ("rung", "pattern", "cases", "more", "meanings")

    def older(data, dropped=newer):
        moves = [older(move, newer + of_a_hint) for move in data["chain"]]
        return {key: value for key, value in data.items() if key not in dropped} | {"chain": moves}

    data = older(shown.hint.data) | {
        "cases": [older(case) for case in shown.hint.data["cases"]],
        "more": True,
    }
    given = from_data(shown.grid, data)
    assert given.text == f"{shown.hint.text} The pictures show the main cases."
    Checker(shown.grid).hint(given, shown.black, shown.white)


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


def test_a_run_that_would_be_cut_off_is_drawn_alone():
    grid, black, *_ = drawn(". . 11 W\n. . . .\n# . . .")
    given = hint(grid, black, set())
    (cut_off,) = (picture for picture in given.pictures if picture.fails)
    assert (cut_off.black, cut_off.fault, given.window) == ((3,), (3,), (0, 1, 2, 3))
    assert cut_off.spoken.endswith("But then the wall at row 1, column 4 is cut off from the rest.")
    assert given.spoken == "White: row 1, column 4."


def test_a_failing_picture_shows_the_run_that_the_text_speaks_of():
    given = example(PATTERNS["corridor"]).hint
    assert given.text.startswith("A run of this 3 through any marked cell") and given.pictures
    assert all(set(picture.black) & set(given.white) for picture in given.pictures if picture.fails)


def ends_in_contradiction(grid, black, white, chain):
    """Whether each move follows from those before it by an Easy step, and the last leaves a rule broken."""
    black, white = black | set(chain[0].black), white | set(chain[0].white)
    for move in chain[1:-1]:
        position, forced = position_of(grid, black, white), 0
        for finding in (finding for find in FINDERS for finding in find(position)):
            forced |= finding.marks
        if position.board.marks(move.black, move.white) & ~(forced | position.marks):
            return False
        black, white = black | set(move.black), white | set(move.white)
    return any(breaches(grid, black, white))


@pytest.mark.parametrize("code", ["what-if", "long-what-if"])
def test_a_chain_follows_move_by_move_and_has_no_move_to_spare(code):
    for shown in from_the_library(code, 4):
        start, given, chain = (shown.grid, shown.black, shown.white), shown.hint, shown.hint.chain
        assert (chain[0].black, chain[0].white) == (given.white, given.black)
        assert ends_in_contradiction(*start, chain)
        for index in range(1, len(chain) - 1):
            assert not ends_in_contradiction(*start, chain[:index] + chain[index + 1 :])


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


# Its one solution needs a deep what-if.
DEEP = Grid.from_rows(
    [". . . 3 . 2", ". . . . . .", ". 4 . . . .", ". . . . . .", ". 14 . . . .", "1 . . . 3 ."]
)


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
