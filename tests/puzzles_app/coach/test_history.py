"""The server follows a log's trials as the page does."""

import json
import shutil
import subprocess

import pytest

from benchmarks.rigs.server import CHECKOUT
from puzzles_app.coach import history
from puzzles_app.models import Attempt, Stroke, packed_logs

# Random moves as the page makes them, and after each the marks outside any trial.
SCRIPT = """
import { Board } from "./static/js/grid/board.js";
import { Puzzle } from "./static/js/grid/puzzle.js";
let seed = 1;
const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
const others = ["note", "undo", "undo", "redo", "clear", "rewind", "keep", "drop", "fail"];
const kinds = [...Array(6).fill("mark"), ...Array(4).fill("trial"), ...others];
const cells = [0, 1, 2, 3, 4, 5];
const games = Array.from({ length: 200 }, () => {
  const [board, seen] = [new Board(new Puzzle([cells.map(() => "")])), []];
  while (board.log.length < 40) {
    const kind = pick(kinds);
    const changes = kind === "note"
      ? { notes: { [pick(cells)]: pick(["colour-1", ""]) } }
      : { [pick(["black", "white", "grey"])]: [pick(cells)] };
    const stroke = board.plan(kind, changes, pick([0, ...board.log.keys()]));
    if (!stroke) continue;
    board.apply(stroke);
    const marks = board.keptMarks.map((mark) => ({ black: "#", white: "o", grey: "." })[mark]);
    seen.push([marks.join(""), board.trials.length]);
  }
  return { log: board.log, seen };
});
console.log(JSON.stringify(games));
"""


def followed(log):
    entries = [(stroke.pop("kind"), stroke, 0) for stroke in log]
    attempt = Attempt(marks="......", packed_log=packed_logs.pack(entries))
    return [(position.marks, position.in_trial) for position in history.positions(attempt)[1:]]


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_the_server_and_the_page_agree_on_which_marks_are_in_a_trial():
    games = json.loads(subprocess.check_output(["node", "--input-type=module", "-e", SCRIPT], cwd=CHECKOUT))
    assert {stroke["kind"] for game in games for stroke in game["log"]} == set(Stroke.Kind.values)
    assert max(depth for game in games for _, depth in game["seen"]) == history.MOST_TRIALS
    for game in games:
        assert followed(game["log"]) == [(marks, depth > 0) for marks, depth in game["seen"]]


def test_a_trial_that_two_pages_began_is_ended_by_one_keep():
    log = [{"kind": "trial"}, {"kind": "mark", "black": [0]}, {"kind": "trial"}, {"kind": "keep"}]
    assert followed(log)[-1] == ("#.....", False)
