"""`tapa generate` and `tapa solve`. No test here may use the database, and pytest-django sees to that."""

import io
import json
import os
import signal
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from puzzles_app.engine.formats import as_json, puzzlink_url, read_puzzle
from puzzles_app.engine.grid import shading
from puzzles_app.engine.rules import is_solved
from puzzles_app.management.terminal import ProgressLine, draw
from tests.engine.formats import awkward
from tests.engine.test_exact import BAFFLING

RING = "https://puzz.link/p?tapa/3/3/j8j"
BATCH = (
    '{"id": "one", "width": 2, "height": 2, "grid": ["3 .", ". ."]}\n'
    '{"id": "none", "width": 2, "height": 2, "grid": ["8 .", ". ."]}\n'
    '{"width": 2, "height": 2, "grid": ["2 .", ". ."]}\n'
)


def run(*arguments):
    out = io.StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


def json_lines(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").splitlines()]


@pytest.fixture
def tapa(tmp_path):
    """Starts the real command in an empty folder."""
    processes = []

    def start(*arguments, **variables):
        own = ("TAPA_", "DJANGO_", "DATABASE_URL")
        environment = {name: value for name, value in os.environ.items() if not name.startswith(own)}
        process = subprocess.Popen(
            [sys.executable, "-m", "tapa_site", *arguments],
            cwd=tmp_path,
            env=environment | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            # A shell starts background jobs with Ctrl-C ignored, and children inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        processes.append(process)
        return process

    yield start
    for process in processes:
        with process:
            process.kill()


def test_generate_prints_puzzles_that_solve_confirms(tmp_path):
    path = tmp_path / "made.jsonl"
    path.write_text(run("generate", "--level", "easy", "--seed", "a", "--count", "2", "--json"))
    made = [json.loads(line) for line in path.read_text().splitlines()]

    assert [(puzzle["id"], puzzle["width"], puzzle["height"]) for puzzle in made] == [
        ("easy-a-1", 6, 6),
        ("easy-a-2", 6, 6),
    ]
    assert made[0]["grid"] != made[1]["grid"]
    assert [(line["id"], line["solutions"], line["solution"]) for line in json_lines("solve", str(path))] == [
        (puzzle["id"], 1, puzzle["solution"]) for puzzle in made
    ]
    assert "Level: Easy\n" in run("solve", made[0]["url"])


def test_a_seed_gives_the_same_puzzles_in_any_process_and_leaves_no_files(tapa, tmp_path):
    arguments = ["generate", "--level", "medium", "--seed", "b", "--json"]
    out, _ = tapa(*arguments, PYTHONHASHSEED="7").communicate(timeout=120)
    assert out.decode() == run(*arguments)
    assert not list(tmp_path.iterdir())


def test_generate_draws_no_solution_and_tells_the_seed_that_it_chose():
    drawn = run("generate", "--level", "Easy")
    seed = drawn.split("seed ")[1].split(",")[0]
    [puzzle] = json_lines("generate", "--level", "easy", "--seed", seed)
    assert puzzle["url"] in drawn
    assert drawn.count("│") == 6 * 7
    assert "█" not in drawn


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["generate"], "--level"),
        (["generate", "--level", "hard", "--size", "big"], "not a size"),
        (
            ["generate", "--level", "hard", "--size", "26x10"],
            "nearest that can be made is --level hard --size 25x10$",
        ),
        (["generate", "--level", "easy", "--technique", "bridge"], "too hard for this level"),
        (["generate", "--giant", "--size", "8x8"], "not allowed with"),
        (["generate", "--level", "fiendish"], "invalid choice"),
        (["generate", "--level", "easy", "--count", "0"], "1 or more"),
        (["solve", RING, "--seconds", "nan"], "above 0"),
        (["solve", "missing.jsonl"], "Cannot read 'missing.jsonl': No such file"),
        (["solve", "."], "Is a directory"),
        (["solve", "https://puzz.link/p?lits/2/2/"], "not Tapa"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*arguments)


def test_solve_draws_the_solution_and_reports_level_and_techniques():
    assert run("solve", RING).splitlines() == [
        "┌───┬───┬───┐",
        "│███│███│███│",
        "├───┼───┼───┤",
        "│███│ 8 │███│",
        "├───┼───┼───┤",
        "│███│███│███│",
        "└───┴───┴───┘",
        "One solution.",
        "Level: Easy",
        "Techniques:",
        "    1  One clue (Easy)",
    ]


@pytest.mark.parametrize(
    ("link", "verdict"),
    [("tapa/2/2/8", "No solution."), ("tapa/50/50/" + "z" * 125 + "&" + "x" * 300, "Several solutions")],
    ids=["none", "several, from a link too long for a file name"],
)
def test_solve_gives_no_level_without_a_single_solution(link, verdict):
    assert run("solve", link).splitlines()[-1].startswith(verdict)


@pytest.mark.parametrize("name", awkward.READ)
def test_solve_reads_an_awkward_file_or_its_link_and_warns_on_standard_error(name):
    path, (rows, warning) = awkward.FOLDER / name, awkward.READ[name]
    text = path.read_text().strip()
    for source in [str(path), text] if text.startswith("http") else [str(path)]:
        out, err = io.StringIO(), io.StringIO()
        call_command("solve", source, stdout=out, stderr=err)
        assert out.getvalue().replace("█", " ").startswith(draw(read_puzzle("\n".join(rows))))
        assert warning in err.getvalue() if warning else not err.getvalue()


@pytest.mark.parametrize("name", awkward.REFUSED)
def test_solve_refuses_an_awkward_file_with_its_cause(name):
    with pytest.raises(CommandError, match=awkward.REFUSED[name]):
        run("solve", str(awkward.FOLDER / name))


def test_every_verdict_of_a_batch_on_standard_input_exits_0(tapa):
    process = tapa("solve", "-", "--json")
    out, err = process.communicate(BATCH.encode("utf-16"), timeout=120)
    one, none, several = map(json.loads, out.splitlines())

    assert (process.returncode, err) == (0, b"")
    assert one.pop("ms") >= 0
    assert one == {"id": "one", "solutions": 1, "solution": [".#", "##"]}
    assert (none["id"], none["solutions"], none["solution"]) == ("none", 0, None)
    assert (several["id"], several["solutions"]) == (None, 2)
    assert is_solved(read_puzzle("2 .\n. ."), shading(several["solution"]))


def test_giving_up_is_a_verdict_too(tmp_path):
    path = tmp_path / "open.json"
    path.write_text(json.dumps(as_json(BAFFLING)))
    [line] = json_lines("solve", str(path), "--seconds", "0.05")
    assert (line["solutions"], line["solution"], line["gave_up"]) == (None, None, True)
    assert "Gave up after 0.05 s" in run("solve", puzzlink_url(BAFFLING), "--seconds", "0.05")


def test_a_bad_line_ends_a_batch_with_one_line_and_keeps_earlier_results(tapa):
    process = tapa("solve", "-", PYTHONIOENCODING="ascii")
    out, err = process.communicate(BATCH.replace("one", "Zoë", 1).encode() + b'{"grid": ["9"]}', timeout=120)
    assert process.returncode == 1
    assert out.startswith(rb"Zo\xeb")
    assert b"Several solutions" in out
    assert err.count(b"\n") == 1
    assert b"Line 4: Row 1, column 1: 9 is an impossible clue" in err


def test_an_id_cannot_steer_the_terminal(tmp_path):
    path = tmp_path / "a.json"
    path.write_text(json.dumps({"id": "\x1b[2J", "grid": ["1 ."]}))
    assert run("solve", str(path)).startswith(r"'\x1b[2J'")


def test_a_closed_pipe_is_quiet(tapa):
    process = tapa("solve", RING)
    process.stdout.close()
    assert process.stderr.read() == b""
    assert process.wait() == 141


def test_ctrl_c_in_a_long_search_is_quiet(tapa):
    process = tapa("solve", "-", "--json", "--seconds", "100")
    process.stdin.write((BATCH.splitlines()[0] + "\n" + json.dumps(as_json(BAFFLING))).encode())
    process.stdin.close()
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=60) == 130
    assert process.stderr.read() == b""


def test_a_long_run_shows_progress_on_standard_error_only(monkeypatch):
    monkeypatch.setattr(ProgressLine, "QUIET_SECONDS", 0)
    out, err = io.StringIO(), io.StringIO()
    call_command("generate", "--level", "easy", "--seed", "a", "--json", stdout=out, stderr=err)
    assert err.getvalue().startswith("Making puzzle 1 of 1")
    assert json.loads(out.getvalue())["id"] == "easy-a-1"


def test_generate_takes_a_size_and_a_technique_which_gives_the_level():
    [puzzle] = json_lines("generate", "--size", "9x7", "--technique", "Two clues", "--seed", "a")
    assert (puzzle["width"], puzzle["height"], puzzle["rung"]) == (9, 7, "hard")
    assert (puzzle["id"], puzzle["technique"]) == ("9x7-two-clues-hard-a-1", "two-clues")


def test_generate_makes_a_variation_that_solve_reads_back(tmp_path):
    path = tmp_path / "line.jsonl"
    path.write_text(run("generate", "--level", "easy", "--rules", "line", "--seed", "a", "--json"))
    made = json.loads(path.read_text())
    assert (made["id"], made["rules"], made["idea"]) == ("line-easy-a-1", "line", None)
    [verdict] = json_lines("solve", str(path))
    assert (verdict["solutions"], verdict["solution"]) == (1, made["solution"])
    assert "No four black cells" in run("generate", "--level", "easy", "--rules", "line")


def solved(tmp_path, puzzle, *options):
    (tmp_path / "puzzle.json").write_text(json.dumps(puzzle))
    return run("solve", str(tmp_path / "puzzle.json"), *options)


def test_the_rules_come_from_the_json_or_else_from_the_flag(tmp_path):
    def count(fields, *options):
        # The classic rules allow a wall along the whole top row, and Tapa [Line] does not.
        puzzle = {"grid": [". . . .", "2 3 3 2"], **fields}
        return json.loads(solved(tmp_path, puzzle, "--json", *options))["solutions"]

    assert count({}) > 0
    assert count({}, "--rules", "line") == count({"rules": "line"}) == 0
    assert count({"rules": "line"}, "--rules", "classic") == 0


def test_a_variations_steps_are_listed_by_their_own_names(tmp_path):
    assert "White runs (Easy)" in solved(tmp_path, {"grid": ["0 .", ". ."]}, "--rules", "pata")
