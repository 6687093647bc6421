"""Who gets into a round, on which device and under which name."""

import json

import pytest

from leaderboard.clubs import members
from leaderboard.rounds import entering, hosting
from puzzles_app.models import Attempt, Entrant, Puzzle, Round, Stroke
from tests import rounds
from tests.leaderboard import scenes
from tests.leaderboard.rounds.steps import about, plan, state, table
from tests.rounds import Person, puzzles_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def test_a_code_is_read_however_it_is_typed_and_joining_twice_joins_once(found):
    ann = Person()
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in found.code)
    for code in (f" {found.spaced_code.lower().replace(' ', '-')} ", wide):
        assert ann.submit("/join/", code=code, nickname=" Ann  B ").url == found.get_absolute_url()
    assert ann.get("/join/", code=found.code).url == found.get_absolute_url()
    assert table(found) == [(None, "Ann B", 0, 0)]
    refused = Person().submit("/join/", code=found.code, nickname="ＡNN\u200b b")
    assert "That nickname is taken" in refused.text and found.code in refused.text


def test_guessing_codes_is_limited_without_stopping_the_room(found):
    guesser = Person()
    replies = [guesser.submit("/join/", code="BBBBBBBB", nickname="G").status_code for _ in range(21)]
    assert replies == [400] * 20 + [429]
    assert guesser.submit("/join/", code=found.code, nickname="G").status_code == 429
    Person().join(found, "Ann")


def test_a_round_fills_up_and_a_removal_makes_room(found, host, monkeypatch):
    monkeypatch.setattr(entering, "MOST_PLAYERS", 2)
    ann, _ = (Person().join(found, name) for name in ("Ann", "Bo"))
    assert "This round is full" in Person().submit("/join/", code=found.code, nickname="Cy").text
    about(host, ann, remove="")
    Person().join(found, "Cy")
    assert about(host, ann, restore="").status_code == 409


def test_a_clubs_round_is_for_its_members_and_has_no_code(host, clock):
    club = scenes.club_of("host", "ann")
    plan(host, rounds.set_of(), club=club.pk)
    found, ann = Round.objects.get(), Person("ann")
    assert found.code is None and Person().submit("/join/", code="-", nickname="X").status_code == 400
    assert found.token in ann.get(club.get_absolute_url()).text and found.token in ann.get("/rounds/").text
    assert Person("bo").submit(f"{found.get_absolute_url()}enter/").status_code == 404
    ann.submit(f"{found.get_absolute_url()}enter/")
    ann.solve(puzzles_of(rounds.start(found, clock))[0])
    assert table(found) == [(1, "ann", 10, 0)]
    assert plan(Person("bo"), rounds.set_of("bo"), club=club.pk).status_code == 400
    for name in ("host", "ann"):
        members.leave(scenes.player(name), club.pk)
    assert host.get(found.get_absolute_url()).status_code == 200


def test_the_host_renames_and_removes_and_a_removal_can_be_undone(found, host, clock):
    ann, _ = (Person().join(found, name) for name in ("Rude", "Bo"))
    first, second, _ = puzzles_of(rounds.start(found, clock))
    ann.solve(first)
    assert "Another player has that nickname" in about(host, ann, nickname="bo").text
    about(host, ann, nickname="Ann")
    assert about(ann, ann, nickname="Rude").status_code == 404
    about(host, ann, remove="")
    assert table(found) == [(None, "Bo", 0, 0)] and state(ann, found)["stage"] == "removed"
    assert ann.get(second.get_absolute_url()).status_code == 404
    assert ann.submit("/join/", code=found.code, nickname="Again").status_code == 403
    about(host, ann, restore="")
    assert table(found)[0] == (1, "Ann", 10, 0)


def test_a_pupil_whose_device_has_died_is_let_back_in_once_with_their_marks(found, host, clock):
    dead, spare = Person().join(found, "Ann"), Person()
    first, second, _ = puzzles_of(rounds.start(found, clock))
    dead.solve(first)
    dead.open(second)
    dead.mark(black=sorted(second.wall)[:3])
    assert spare.submit("/join/", code=found.code, nickname="Ann").status_code == 409
    about(host, dead, let_back_in="")
    clock.shift(hosting.RETURN_WITHIN)
    assert spare.submit("/join/", code=found.code, nickname="Ann").status_code == 409
    about(host, dead, let_back_in="")
    assert spare.submit("/join/", code=found.code, nickname="ann").status_code == 302
    assert spare.open(second)["strokes"][0]["black"] == sorted(second.wall)[:3]
    spare.finish(second)
    assert [line[1:3] for line in table(found)] == [("Ann", 30)]
    assert dead.get(found.get_absolute_url()).status_code == dead.send().status_code == 404
    assert Person().submit("/join/", code=found.code, nickname="Ann").status_code == 409


def test_pupils_take_turns_on_one_device_and_each_keeps_their_own_play(found, host, clock):
    device, first = Person().join(found, "Ann"), puzzles_of(found)[0]
    ann, path = device.entrant, f"{found.get_absolute_url()}pass-on/"
    rounds.start(found, clock)
    device.solve(first)
    assert device.submit(path).url == f"/join/?code={found.code}" and "signed_out" in device.client.cookies
    assert device.join(found, "Bo").open(first)["result"] is None
    assert table(found) == [(1, "Ann", 10, 0), (None, "Bo", 0, 0)]
    host.submit(f"{found.get_absolute_url()}players/{ann.pk}/", let_back_in="")
    assert Person().join(found, "Ann").open(first)["result"]
    assert Person("cy").join(found, "Cy").submit(path).url == found.get_absolute_url()


def test_an_accounts_entry_cannot_be_taken_over(found, host):
    about(host, Person("ann").join(found, "Ann"), let_back_in="")
    assert Person().submit("/join/", code=found.code, nickname="Ann").status_code == 409


@pytest.mark.parametrize("account", ["new", "bo", "host"])
def test_signing_in_on_a_pupils_device_changes_no_result(found, clock, account):
    ann, _ = Person().join(found, "Ann"), Person("bo").join(found, "Bo")
    first = puzzles_of(rounds.start(found, clock))[0]
    ann.solve(first)
    ann.sign_in(account)
    assert table(found) == [(1, "Ann", 10, 0), (None, "Bo", 0, 0)]
    assert bool(ann.open(first)["result"]) == (account == "new")
    assert (Entrant.objects.get(nickname="Ann").player.user is None) == (account != "new")


def test_a_device_that_has_joined_says_as_whom_and_can_still_take_its_first_nickname_back(found, host, clock):
    dead, spare = Person().join(found, "Ann"), Person().join(found, "Ann 2")
    first = puzzles_of(rounds.start(found, clock))[0]
    dead.solve(first)
    spare.submit("/join/", code=found.code, nickname="Bo")
    assert "in the round already, as Ann 2." in spare.get(found.get_absolute_url()).text
    about(host, dead, let_back_in="")
    assert spare.join(found, "Ann").open(first)["result"]
    assert [line[1] for line in table(found)] == ["Ann", "Ann 2"]


def test_a_pupils_nickname_and_play_are_in_their_download_and_go_with_the_round(found, host, clock):
    ann = Person().join(found, "Ann")
    ann.open(puzzles_of(rounds.start(found, clock))[0])
    ann.mark(black=sorted(puzzles_of(found)[0].wall)[:1])
    assert json.loads(ann.get("/accounts/export/").getvalue())["rounds"]["played"][0]["nickname"] == "Ann"
    assert "Ann" not in host.get("/accounts/export/").getvalue().decode()
    assert "deleted with the round" in host.get("/privacy/").text
    host.submit(f"{found.get_absolute_url()}control/", delete="")
    assert [model.objects.count() for model in (Round, Entrant, Attempt, Stroke)] == [0] * 4
    assert set(Puzzle.objects.values_list("kind", flat=True)) == {"set"}
