import json

import pytest

from puzzles_app.models import Attempt, notes
from puzzles_app.play import attempts
from tests import cast
from tests.cast import Visitor, stroke
from tests.leaderboard import scenes

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

WRITTEN = {"0-1": "not-both", "1-3": "at-least-one", "5-8": "same", "6-7": "different", "2": "colour-3"}


@pytest.fixture
def puzzle():
    return cast.ring()


def standing(strokes):
    return notes.after(each.get("notes", {}) for each in strokes)


def test_notes_reach_another_device_the_download_and_the_replay(puzzle, clock):
    ann = Visitor("ann")
    ann.open(puzzle)
    ann.mark(kind="note", notes=WRITTEN | {"8": "colour-1"})
    ann.mark(kind="note", notes={"8": ""})
    assert standing(Visitor("ann").open(puzzle)["strokes"]) == WRITTEN
    clock.shift(10)
    ann.finish(puzzle)
    (downloaded,) = json.loads(b"".join(ann.client.get("/accounts/export/")))["attempts"]
    assert standing(downloaded["strokes"]) == WRITTEN
    assert (
        standing(ann.client.get(f"/replays/{ann.state['attempt']}/").context["config"]["strokes"]) == WRITTEN
    )


def test_notes_change_no_hint_finish_score_or_review():
    puzzle, seen = cast.publish("medium"), []
    pairs = [
        (cell, cell + 1) for cell in puzzle.wall if cell + 1 in puzzle.wall & set(puzzle.grid.ring(cell))
    ]
    untrue = {notes.place_of(*pair): "not-both" for pair in pairs} | dict.fromkeys(
        map(str, puzzle.wall), "colour-1"
    )
    for written in ({}, untrue):
        visitor = Visitor()
        visitor.open(puzzle)
        state = visitor.mark(kind="note", notes=written)
        hint = visitor.ask_for_hint().json()["hint"]
        result = visitor.finish(puzzle)
        review = visitor.client.get(result["review_url"])
        seen.append(
            (state["fault"], state["result"], hint, result["score"], scenes.words(review.text).split("{")[0])
        )
    assert seen[0] == seen[1]
    assert seen[1][2]["technique"] != "mistake"


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ({"9": "colour-1"}, "cell 9 is outside"),
        ({"8-9": "same"}, "cell 9 is outside"),
        ({"3-4": "same"}, "cannot have a note"),
        ({"2-3": "same"}, "not two cells that touch"),
        ({"1-1": "same"}, "not two cells that touch"),
        ({"3-1": "same"}, "the lower first"),
        ({"1": "same"}, "for two cells"),
        ({"0-1": "colour-1"}, "for one cell"),
        ({"0": "<b>"}, "notes must be"),
        ({"01": "colour-1"}, "notes must be"),
        ({"1\n": "colour-1"}, "notes must be"),
        (["0"], "notes must be"),
    ],
)
def test_a_bad_note_is_refused_with_its_cause(guest, written, cause):
    refused = guest.send(stroke(black=[0]), stroke(kind="note", notes=written))
    assert refused.status_code == 400 and cause in refused.json()["message"].replace('"notes"', "notes")
    assert Attempt.objects.get().stroke_count == 0


def test_notes_count_toward_the_size_of_a_log(guest, monkeypatch):
    monkeypatch.setattr(attempts, "CELLS_PER_ATTEMPT", 20)
    assert guest.send(stroke(kind="note", notes=WRITTEN)).json()["error"] == "log_full"


def test_a_guests_notes_go_on_after_signing_in(guest, puzzle):
    guest.mark(kind="note", notes=WRITTEN)
    guest.sign_in("ann")
    assert standing(guest.open(puzzle)["strokes"]) == WRITTEN


@pytest.mark.parametrize("marks", [{}, {"black": [8]}], ids=["notes alone", "with marks"])
def test_beside_the_accounts_grid_a_guests_notes_are_offered_until_answered(guest, puzzle, marks):
    ann = Visitor("ann")
    ann.open(puzzle)
    ann.mark(black=[0])
    guest.mark(notes=WRITTEN, **marks)
    guest.sign_in("ann")
    assert guest.open(puzzle)["other_grid"] and guest.state["other_notes"] == WRITTEN
    assert guest.send(offer_seen=True).json()["other_notes"] is None
