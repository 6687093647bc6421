import re
from datetime import date

import pytest

from puzzles_app.engine.formats import read_entry
from puzzles_app.engine.grid import Grid, shading
from puzzles_app.models import Player, Puzzle
from puzzles_app.studio import api
from puzzles_app.web import heavy_work, limits
from tests import cast

from .setters import HARD, Setter

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

WALL = sorted(shading(cast.generated("hard")[0]["solution"]))
HELP = ["analyse", "grade", "path", "finish", "suggest"]


def test_a_guest_is_helped_and_nothing_is_stored():
    guest = Setter()
    assert guest.client.get("/editor/").status_code == 200
    assert guest.reply("analyse")["black"] == WALL
    review = guest.reply("grade")
    assert (review["label"], [check["met"] for check in review["checks"]]) == ("Hard", [True] * 5 + [None])
    assert sorted(cell for step in guest.reply("path")["steps"] for cell in step["black"]) == WALL
    assert not Puzzle.objects.exists()
    assert not Player.objects.exists()


def test_a_blank_is_white_and_is_filled_by_finishing():
    guest, grid = Setter(), [". . .", ". _ .", ". . ."]
    assert guest.reply("analyse", grid)["differing"] == [0, 1, 2, 3, 5, 6, 7, 8]
    assert (
        guest.reply("finish", grid, symmetry="half-turn").items()
        >= {"clues": {"4": "8"}, "is_unique": True}.items()
    )
    assert guest.ask("share", grid).json()["error"] == "blanks"


def test_a_level_shows_how_far_its_logic_gets_and_what_a_clue_would_add():
    guest = Setter()
    logic = guest.reply("analyse", level="medium")["logic"]
    assert (set(logic["black"]) < set(WALL), logic["next"]["level"]) == (True, "Hard")
    found = guest.reply("suggest", [". . ."] * 3, cell=4, black=[0], white=[8], choices=["7", "8", "1"])
    assert found == {
        "clues": [{"clue": "1", "gain": 0, "left": 8}, {"clue": "7", "gain": 0, "left": 8}],
        "is_complete": True,
    }


def test_past_its_budget_the_analysis_says_so(monkeypatch):
    monkeypatch.setattr(api, "ANALYSIS_SECONDS", 0)
    found = Setter().reply("analyse")
    assert (found["solutions"], found["is_complete"]) == (None, False)


def without_a_clue(rows):
    cells = " ".join(rows).split()
    cells[next(cell for cell, text in enumerate(cells) if text != ".")] = "."
    width = len(cells) // len(rows)
    return [" ".join(cells[start : start + width]) for start in range(0, len(cells), width)]


@pytest.mark.parametrize("special", [False, True], ids=["daily", "special"])
def test_nothing_helps_with_a_puzzle_from_the_day_it_is_out(clock, special):
    monday = date(2026, 3, 16)
    when = {"week": monday, "special": "giant"} if special else {"date": monday, "level": "hard"}
    Puzzle.of(Grid.from_rows(HARD), set(WALL), rung="hard", **when).save()
    guest, nearly = Setter(), without_a_clue(HARD)[::-1]
    assert guest.ask("analyse", nearly).status_code == 200
    clock.shift(2 * 24 * 3600)
    vague = [re.sub(r"\d\b", "?", row) for row in HARD]
    for grid, rules in (HARD, "classic"), (nearly, "classic"), (nearly, "line"), (vague, "classic"):
        asked = (
            guest.ask(route, grid, rules=rules, **({"cell": 0} if route == "suggest" else {}))
            for route in HELP
        )
        assert {each.json()["error"] for each in asked} == {"released"}
    assert "X" not in guest.reply("export")["text"]
    guest.reply("share", nearly)
    guest.open(Puzzle.objects.get(setter__isnull=False))
    assert "or nearly" in guest.ask_for_hint().json()["message"]


def test_a_tiny_daily_is_known_by_its_fingerprint():
    assert Setter().ask("analyse", cast.ring().grid.rows()).json()["error"] == "released"


def test_every_export_reads_back():
    exports = Setter().reply("export", title="Rings", byline="Zoë", solution=WALL, rules="pata")
    assert "&a=" in exports["penpa"]
    entries = {kind: read_entry(text) for kind, text in exports.items()}
    assert {(tuple(entry.grid.rows()), entry.grid.rules.code) for entry in entries.values()} == {
        (tuple(HARD), "pata")
    }
    assert (entries["penpa"].title, entries["svg"].author, exports["text"].count("X")) == (
        "Rings",
        "Zoë",
        len(WALL),
    )


@pytest.mark.parametrize(
    ("route", "fields", "cause"),
    [
        ("analyse", {"grid": "1 ."}, "list of rows"),
        ("analyse", {"grid": []}, "empty"),
        ("analyse", {"grid": ["55 ."]}, "Row 1, column 1"),
        ("analyse", {"grid": [". " * 51]}, "50 at most"),
        ("analyse", {"rules": ["line"]}, "not known"),
        ("finish", {"symmetry": {}}, "symmetry must be"),
        ("finish", {"grid": ["8 ."]}, "no solution"),
        ("finish", {"choices": ["55"]}, "55 is no clue"),
        ("finish", {"level": "mixed"}, "level must be"),
        ("analyse", {"grid": ["1 ."], "black": [0]}, "A locked cell"),
        ("analyse", {"grid": ["1 ."], "black": [1], "white": [1]}, "A locked cell"),
        ("analyse", {"white": [100]}, "A locked cell"),
        ("suggest", {"cell": 100}, "cell must be"),
        ("grade", {"grid": [". ."]}, "one solution"),
        ("export", {"solution": [[]]}, "list of cells"),
    ],
)
def test_bad_input_is_named(route, fields, cause):
    response = Setter().ask(route, **fields)
    assert response.status_code in (400, 409)
    assert cause in response.json()["message"]


def test_a_player_who_has_used_up_their_time_or_their_rooms_shuts_nobody_else_out_of_checking(monkeypatch):
    monkeypatch.setattr(heavy_work, "SHORTEST_COUNTED_MS", 0)
    for name in ("THINKING", "THINKING_BY_ADDRESS"):
        monkeypatch.setattr(limits, name, limits.Rate(name, 1, 600))
    ann, bob = Setter(), Setter()
    bob.client.cookies["csrftoken"] = "b" * 32
    assert [ann.ask(route).status_code for route in ("grade", "analyse")] == [200, 429]
    assert [bob.ask(route).status_code for route in ("grade", "analyse")] == [429, 200]


def test_only_a_pasted_puzzle_opens_in_the_editor(client):
    future = cast.publish("hard", date(2026, 3, 15))
    for query in f"from={cast.ring().slug}", f"from={future.slug}", "from=a/b", "offer=1", "offer=²":
        assert client.get(f"/editor/?{query}").status_code == 404
