"""What a player and an address can store in a day."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection

from puzzles_app.models import Attempt, GivenHint, Player, Puzzle
from puzzles_app.web import limits, storage
from tests import cast
from tests.cast import Visitor
from tests.puzzles_app.studio.setters import Setter

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
HERE = "127.0.0.1"


def scribble(visitor):
    return visitor.send(*(cast.stroke(white=[0]) for _ in range(limits.STROKES_PER_SAVE)))


def stored_bytes():
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_total_relation_size('puzzles_app_stroke')")
        else:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()")
        return cursor.fetchone()[0]


def test_a_guest_who_fills_open_attempts_is_stopped_near_the_limit(clock, monkeypatch):
    monkeypatch.setattr(storage, "BY_PLAYER", replace(storage.BY_PLAYER, count=500_000))
    guest, before = Visitor(), stored_bytes()
    puzzles = [cast.ring(level) for level in ("easy", "medium", "hard")]
    for puzzle in puzzles[:2]:
        guest.open(puzzle)
        replies = [scribble(guest) for _ in range(4)]
    assert (replies[-1].status_code, replies[-1].json()["error"]) == (413, "log_full")
    assert stored_bytes() - before < 600_000
    refused = guest.post("/api/attempts/", {"puzzle": puzzles[2].slug})
    assert (refused.status_code, refused.json()["message"][-22:]) == (429, "Try again in 12 hours.")

    assert guest.finish(puzzles[1])["score"]
    assert Visitor().solve(puzzles[2])["score"]
    clock.shift(timedelta(1))
    guest.open(puzzles[2])
    assert scribble(guest).status_code == 200


def test_new_guests_do_not_lift_an_addresss_limit(monkeypatch):
    monkeypatch.setattr(storage, "BY_ADDRESS", replace(storage.BY_ADDRESS, count=100_000))
    puzzle, guests = cast.ring(), [Visitor() for _ in range(4)]
    for guest in guests[:3]:
        guest.open(puzzle)
    assert [scribble(guest).status_code for guest in guests[:3]] == [200, 200, 413]
    assert guests[3].post("/api/attempts/", {"puzzle": puzzle.slug}).status_code == 429
    guests[3].client.defaults["REMOTE_ADDR"] = "192.0.2.1"
    assert guests[3].solve(puzzle)


def test_a_pupils_long_day_leaves_room_for_a_whole_school():
    pupil = Visitor()
    for level in ("easy", "medium", "hard", "tough", "mixed"):
        puzzle = cast.publish(level)
        pupil.open(puzzle)
        pupil.take_hints(2)
        pupil.send(*(cast.stroke(white=[min(puzzle.wall)]) for _ in range(2 * puzzle.grid.size)))
        pupil.finish(puzzle)
    assert storage.BY_ADDRESS.count - storage.BY_ADDRESS.left(HERE) < storage.BY_ADDRESS.count / 400


def test_pastes_shares_offers_hints_and_accounts_count_too(client):
    setter = Setter("ann")
    setter.reply("share")
    setter.open(cast.publish("easy"))
    storage.BY_ADDRESS.spend(HERE, storage.BY_ADDRESS.count)
    other = Setter("bob")
    paste = client.post("/import/", {"text": ". . .\n. 8 .\n. . ."})
    sign_up = client.post("/accounts/signup/", {"username": "cy", "password1": cast.PASSWORD})
    replies = [paste, sign_up, other.ask("share"), other.ask("offer"), setter.ask_for_hint()]
    assert [reply.status_code for reply in replies] == [429] * 5
    assert (Puzzle.objects.count(), GivenHint.objects.count(), Attempt.objects.get().hints) == (3, 0, 0)


def test_a_share_counts_once_among_the_pastes():
    for count, name in enumerate(("ann", "bob"), 1):
        Setter(name).reply("share")
        assert limits.PASTES.left(HERE) == limits.PASTES.count - count


def test_a_first_visit_that_is_refused_leaves_no_guest_and_no_session(monkeypatch):
    monkeypatch.setattr(storage, "BY_ADDRESS", replace(storage.BY_ADDRESS, count=1))
    refused = Visitor().post("/api/attempts/", {"puzzle": cast.ring().slug})
    assert (refused.status_code, "tapa_session" in refused.cookies) == (429, False)
    assert not Player.objects.exists() and not Session.objects.exists()
