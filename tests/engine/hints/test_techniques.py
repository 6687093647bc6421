"""Each pattern on its drawing from the book: what it decides, and what the player is told."""

import pytest

from puzzles_app.engine.hints import hint
from puzzles_app.engine.hints.examples import example
from puzzles_app.engine.hints.patterns import PATTERNS
from puzzles_app.engine.hints.wording import WORDING
from puzzles_app.engine.logic import TECHNIQUES
from puzzles_app.engine.logic.techniques import REVEAL
from puzzles_app.engine.variations import CLASSIC

from ..drawings import drawn
from ..positions import from_the_library

# `B` and `W` are the cells that the step decides.
CASES = {
    "all-or-nothing": (
        ". . . . . / . B B B . / . B 8 B . / . B B B . / . . . . .",
        "An 8 fills its whole ring. So the marked cells are black.",
    ),
    "only-one-way": (
        ". B 22 B . / . B W B . / . . . . .",
        "There is only one way to place this 2 2. So the marked cells are black and white as shown.",
    ),
    "clue-complete": (
        ". . . . / W # # . / W 2 W . / W W W .",
        "This 2 already has all the black that it needs. So the marked cells are white.",
    ),
    "run-on-edge": (
        ". . 4 . . / . B B B . / . . . . .",
        "There is more than one way to place this 4. However it is placed, the marked cells are black.",
    ),
    "opposites-differ": (
        ". . . . . / . . . . . / . # 4 W . / . . . . . / . . . . .",
        "A 4 fills half of its ring, so cells on opposite sides of it have different colours. There is more"
        " than one way to place this 4. However it is placed, the marked cell is white.",
    ),
    "opposites-match": (
        ". . . . . / . . . . . / . # 33 B . / . . . . . / . . . . .",
        "Around a 3 3 or a 1 1 1 1, cells on opposite sides have the same colour. There is more than one"
        " way to place this 3 3. However it is placed, the marked cell is black.",
    ),
    "common-cells": (
        ". . . . . / . . # . . / . W 2 W . / . W W W . / . . . . .",
        "There is more than one way to place this 2. However it is placed, the marked cells are white.",
    ),
    "no-square": (
        ". . . . / . # # . / . # W . / . . . .",
        "A fourth black cell would make a black 2x2 square. So the marked cell is white.",
    ),
    "one-way-out": (
        "# # B . / o o . . / . . . #",
        "This piece of wall must join the rest, and has only one way out. So the marked cell is black.",
    ),
    "pocket": (
        "W W o . / W o # . / o . # .",
        "The wall joins only edge to edge, and cannot get into this pocket. So the marked cells are white.",
    ),
    "last-cell": (
        "0 o o / o o o / o o B",
        "The wall needs at least one cell. So the marked cell is black.",
    ),
    "no-line": (
        ". . . . . / # # W # . / . . . . .",
        "One more would put four black cells in a line. So the marked cell is white.",
    ),
    "white-runs": (
        ". B 11 . . / . o B . . / . . . o .",
        "The 1 1 counts white cells, and other clues are white. There is more than one way to place this "
        "1 1. However it is placed, the marked cells are black.",
    ),
    "off-by-one": (
        ". . 5 . . / . B B B . / . . . . .",
        "Here the 5 can only stand for 4. There is more than one way to place this 5. However it is "
        "placed, the marked cells are black.",
    ),
    "no-white-square": (
        ". . . . / . o o . / . o B . / . . . .",
        "A fourth white cell would make a white 2x2 square. So the marked cell is black.",
    ),
    "white-way-out": (
        "o o W . / # # . . / . . . o",
        "This white area must join the other white cells, and has only one way out. So the marked cell is"
        " white.",
    ),
    "white-pocket": (
        "B # . . / # . . o / . . . .",
        "A white cell in this pocket could not join the other white cells. So the marked cell is black.",
    ),
    "beside-the-wall": (
        ". # . . / . # W 2 / . # . .",
        "A run of this 2 through the marked cell would make a black 2x2 square. So the marked cell is white.",
    ),
    "few-whites": (
        ". . . . . . / # . B B . . / # . 7 B . . / . B B B . . / . . . . . .",
        "Some ways to place this 7 would make a black 2x2 square. In all the other ways, the marked cells"
        " are black.",
    ),
    "dead-corner": (
        ". . 11 W / . . . . / # . . .",
        "A run of this 1 1 through the marked cell would leave a piece of wall cut off. So the marked "
        "cell is white.",
    ),
    "cut-off-run": (
        ". o W 1 / . . B o / . # . .",
        "Some ways to place this 1 would cut off a piece of wall. Only one way is left. So the marked "
        "cells are black and white as shown.",
    ),
    "let-the-wall-out": (
        "2 W o . / B # o . / . o . . / . . . #",
        "Some ways to place this 2 would cut off a piece of wall. Only one way is left. So the marked "
        "cells are black and white as shown.",
    ),
    "would-make-a-line": (
        ". # . . / . W # B / . W 6 B / o # B B",
        "Some ways to place this 6 would put four black cells in a line. Only one way is left. So the "
        "marked cells are black and white as shown.",
    ),
    "white-rules": (
        "o . . # / 2 B . . / W . . .",
        "Some ways to place this 2 would make a white 2x2 square. In all the other ways, the marked cells"
        " are black and white as shown.",
    ),
    "checkerboard": (
        ". . . . / . # o . / . o W . / . . . .",
        "In a checkerboard square, either the two black or the two white cells could never join. So the "
        "marked cell is white.",
    ),
    "border": (
        "# B B B # / . . . . . / . . . . . / . . o . .",
        "The border has white elsewhere. More white between these two black cells would part them. So the"
        " marked cells are black.",
    ),
    "shared-cells": (
        ". . W . / 2 2 W . / . . 1 .",
        "Some ways to place the 2 in row 2, column 2 leave no way to place its neighbour, the 2. In all "
        "the other ways, the marked cells are white.",
    ),
    "big-and-small": (
        "1 . . . / W . 7 . / . # . . / . . . .",
        "Some ways to place the 1 in row 1, column 1 leave no way to place its neighbour, the 7. In all "
        "the other ways, the marked cell is white.",
    ),
    "bridge": (
        "# . o . . / . B B B # / . . o . .",
        "Every route from this wall to the rest passes through all the marked cells. So the marked cells"
        " are black.",
    ),
    "white-bridge": (
        ". . . # . / . o # . . / . . # . . / . W o . .",
        "Every route from this white area to the rest passes through the marked cell. So the marked cell "
        "is white.",
    ),
    "corridor": (
        ". . . . . / # W 3 W # / . . . . .",
        "A run of this 3 through any marked cell would leave a piece of wall cut off. So the marked cells"
        " are white.",
    ),
    "cut-in-two": (
        "W W W . / # 5 # . / B B B o / . . # .",
        "Some ways to place this 5 would cut off a piece of wall. Only one way is left. So the marked "
        "cells are black and white as shown.",
    ),
    "squares-around": (
        ". . # # / # # W . / # 24 B . / B W # .",
        "For each way to place the 2 4 in row 3, column 2, see which cells must be white to avoid a black"
        " 2x2 square. One way then breaks a rule. Only one way is left. So the marked cells are black and"
        " white as shown.",
    ),
    "clue-way-out": (
        ". . . B / . . o # / . # 14 . / . . # .",
        "For each way to place the 1 4 in row 3, column 3, see where the wall has only one way out. However"
        " it is placed, the marked cell is black.",
    ),
    "two-ways-out": (
        "# . 1 o / . W . . / # # . . / . . . .",
        "This piece of wall must take one of its two ways out. Both choices have the same effect. So the "
        "marked cell is white.",
    ),
    "not-both": (
        ". 12 B # o / # . . . . / . . # # . / . . . . .",
        "The two grey cells of this 2x2 square cannot both be black: at least one of them is white. Both "
        "choices have the same effect. So the marked cell is black.",
    ),
    "knock-on": (
        ". . . B 2 / . . 7 # W / . . . . # / . . . . .",
        "For each way to place the 2 in row 1, column 5, see what it forces around its neighbour, the 7."
        " One way then breaks a rule. Only one way is left. So the marked cells are black and white as"
        " shown.",
    ),
    "three-clues": (
        "o o . . . / 2 B . . . / W # 7 . . / 2 B . . o",
        "For each way to place the 2 in row 2, column 1, see what it forces around the clues next to it."
        " One way then breaks a rule. Only one way is left. So the marked cells are black and white as"
        " shown.",
    ),
    "clue-bridge": (
        ". o . . / # . B # / . . . . / . . . 1",
        "For each way to place the 1 in row 4, column 4, see which cells the wall must cross to stay"
        " joined. However it is placed, the marked cell is black.",
    ),
    "what-if": (
        "1 . . . / W . # . / . . 7 . / # # . .",
        "Suppose that the marked cell is black. That forces 3 moves. But then the 2x2 square at row 3, "
        "column 1 is all black. So the marked cell is white.",
    ),
    "cases": (
        "1 W . . / . . . 2 / . # . . / . . . .",
        "Follow each way to place the 1 in row 1, column 1 as far as easy steps go. One way then breaks a"
        " rule. In all the other ways, the marked cell is white.",
    ),
    "long-what-if": (
        ". . . . . / 2 . # # . / . . . o . / . . 14 # B / . # . . o",
        "Suppose that the marked cell is white. That forces 7 moves. But then the wall at row 4, column 4"
        " is cut off from the rest. So the marked cell is black.",
    ),
}


@pytest.mark.parametrize("code", PATTERNS)
def test_a_pattern_decides_the_cells_drawn_and_says_why(code):
    (drawing, text), shown = CASES[code], example(PATTERNS[code])
    grid, *marks = drawn(drawing)
    assert [shown.grid.clues, shown.black, shown.white, shown.hint.black, shown.hint.white] == [
        grid.clues,
        *marks,
    ]
    assert shown.hint.text == text


def test_every_technique_has_a_pattern_for_all_its_steps_and_its_words():
    catch_all = [each for pattern in PATTERNS.values() if not pattern.when for each in pattern.techniques]
    assert sorted(catch_all, key=TECHNIQUES.index) == list(TECHNIQUES)
    assert set(WORDING) == {*TECHNIQUES, REVEAL}
    assert sum(pattern.rules == CLASSIC for pattern in PATTERNS.values()) >= 20


@pytest.mark.parametrize("drawing", ["# . .", "# . o\no o o", ". o .", ". .\n. ?"])
def test_nothing_follows_where_the_wall_may_end_as_it_is(drawing):
    grid, black, white, *_ = drawn(drawing)
    assert hint(grid, black, white) is None


@pytest.mark.parametrize(
    "drawing",
    [
        "# B B B o / o o o B o / # . . B . / . . . . .",  # to a fork
        "# B B # . / o o o . . / . . . . .",  # to the next piece
    ],
)
def test_one_hint_follows_a_corridor(drawing):
    grid, black, white, decided, _ = drawn(drawing)
    given = hint(grid, black, white, near=1)
    assert given.black == decided and "runs through the marked cells" in given.text


def test_one_hint_has_every_bridge_between_the_same_two_walls():
    grid, black, white, decided, _ = drawn("# . o . . o . .\n. B B B B B B #\n. . o . . o . .")
    assert hint(grid, black, white).black == decided


@pytest.mark.parametrize(("code", "move"), [("squares-around", "no-2x2"), ("clue-way-out", "one-way-out")])
def test_a_hint_that_looks_ahead_shows_the_move_that_it_is_named_for(code, move):
    for shown in from_the_library(code, 8):
        assert any(each["code"] == move for case in shown.hint.data["cases"] for each in case["chain"])


def test_an_easy_hint_does_not_say_that_a_placement_keeps_the_other_rules():
    given = example(PATTERNS["common-cells"]).hint
    assert {picture.text for picture in given.pictures} == {"The ways to place this 2."}


@pytest.mark.parametrize("drawing", ["2 .\n. .", ". . . .\n. 33 o .\n. . . ."])
def test_a_clue_is_not_named_for_a_long_run_or_opposite_cells_that_play_no_part(drawing):
    grid, black, white, *_ = drawn(drawing)
    assert hint(grid, black, white).pattern in ("common-cells", "only-one-way")
