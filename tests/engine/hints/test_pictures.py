"""What a hint's pictures and moves show is true, and is all there."""

from dataclasses import replace

import pytest

from puzzles_app.engine.grid import Grid
from puzzles_app.engine.hints import explain, from_data, hint
from puzzles_app.engine.hints.examples import example
from puzzles_app.engine.hints.patterns import PATTERNS
from puzzles_app.engine.levels import Level
from puzzles_app.engine.logic.easy import FINDERS
from puzzles_app.engine.logic.solving import as_step
from puzzles_app.engine.logic.techniques import TWO_CLUES
from puzzles_app.engine.rules import breaches
from puzzles_app.engine.training import library
from puzzles_app.engine.variations import RULES

from ..corpus import needs_corpus, published
from ..drawings import drawn, stored
from ..logic.small import position_of
from ..positions import from_the_library
from .checker import Checker
from .samples import DEEP, assorted, follow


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
