"""The page's checker against the server's, on random marks under every variation."""

import json
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from puzzles_app.engine.exact import solve
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.rules import breaches, is_solved
from puzzles_app.engine.variations import CLASSIC, RULES, Rule

from .test_exact import random_grid

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")

SCRIPT = """
import { readFileSync } from "node:fs";
import { Puzzle } from "./static/js/grid/puzzle.js";
import { breaches, isSolved } from "./static/js/grid/rules.js";
const answers = JSON.parse(readFileSync(0)).map(({ rows, rules, marks }) => {
  const puzzle = new Puzzle(rows, rules);
  return { breaches: breaches(puzzle, marks), solved: isSolved(puzzle, marks), rules: puzzle.rules };
});
console.log(JSON.stringify(answers));
"""


def positions(chance, rules):
    for _ in range(150):
        grid = random_grid(chance, rules)
        yield grid, [(clue and "clue") or chance.choice(("black", "white", "grey")) for clue in grid.clues]
        wall = solve(grid).solution or range(grid.size)
        yield (
            grid,
            [(clue and "clue") or ("black" if at in wall else "white") for at, clue in enumerate(grid.clues)],
        )
    for clue in "0", "00", "01", "9", "1?", "0?", "1111":
        grid = Grid.from_rows([". . .", f". {clue} .", ". . ."], rules)
        for ring in range(0, 256, 5):
            marks = ["black" if ring >> place & 1 else "white" for place in range(8)]
            yield grid, [*marks[:4], "clue", *marks[4:]]


def test_both_checkers_find_the_same_faults_in_the_same_words():
    cases = [case for rules in RULES.values() for case in positions(Random(0), rules)]
    asked = [
        {"rows": grid.clue_rows(), "marks": marks}
        | ({} if grid.rules == CLASSIC else {"rules": grid.rules.as_json()})
        for grid, marks in cases
    ]
    printed = subprocess.check_output(
        ["node", "--input-type=module", "-e", SCRIPT],
        input=json.dumps(asked),
        text=True,
        cwd=Path(__file__).parents[2],
    )
    seen = set()
    for (grid, marks), answer in zip(cases, json.loads(printed), strict=True):
        black, white = ({at for at, mark in enumerate(marks) if mark == own} for own in ("black", "white"))
        found = [
            {"rule": breach.rule, "cells": list(breach.cells), "message": breach.message(grid)}
            for breach in breaches(grid, black, white)
        ]
        assert answer == {"breaches": found, "solved": is_solved(grid, black), "rules": grid.rules.as_json()}
        seen |= {breach["rule"] for breach in found}
    assert seen == set(Rule) - {Rule.BLACK_CLUE}
