from hashlib import sha256

import pytest

from puzzles_app.engine.grid import Grid
from puzzles_app.engine.symmetry import fingerprint, is_symmetric

IMAGES = [
    ["1 2 .", ". . 13"],
    [". 2 1", "13 . ."],
    [". . 13", "1 2 ."],
    ["13 . .", ". 2 1"],
    ["1 .", "2 .", ". 13"],
    [". 1", ". 2", "13 ."],
    [". 13", "2 .", "1 ."],
    ["31 .", ". 2", ". 1"],
]


def test_turns_and_mirror_images_share_a_fingerprint_that_never_changes():
    assert {fingerprint(Grid.from_rows(rows)) for rows in IMAGES} == {sha256(b". . 13\n1 2 .").hexdigest()}


@pytest.mark.parametrize("rows", [["2 1 .", ". . 13"], ["1 2 .", ". . 14"], ["1 2", ". .", ". 13"]])
def test_another_grid_has_another_fingerprint(rows):
    assert fingerprint(Grid.from_rows(rows)) != fingerprint(Grid.from_rows(IMAGES[0]))


@pytest.mark.parametrize(
    "rows",
    [
        ["1 2 .", ". 3 4"],
        [". 1 . .", ". . . 2", "3 . . .", ". . 4 ."],
        ["1 . 2", ". . ."],
        ["1 . .", "2 . ."],
        ["1 2 .", "3 . .", ". . ."],
        [". 1 2", ". . 3", ". . ."],
    ],
    ids=["half-turn", "quarter-turn", "left-right", "top-bottom", "diagonal", "other diagonal"],
)
def test_symmetry_is_of_places_not_of_numbers(rows):
    assert is_symmetric(Grid.from_rows(rows))


@pytest.mark.parametrize("rows", [["1 . .", ". . ."], ["1 1 .", ". . .", ". . ."]])
def test_lopsided_places_are_not_symmetric(rows):
    assert not is_symmetric(Grid.from_rows(rows))
