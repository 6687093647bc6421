"""Making a round, joining it, its clock and its table."""

import csv
import json
from datetime import timedelta

import pytest
from django.utils import timezone

from leaderboard.clubs import members
from leaderboard.rounds import entering, hosting, spreadsheet, standings
from puzzles_app.coach.walkthroughs import telling
from puzzles_app.models import Attempt, Entrant, Puzzle, Round, Stroke
from tests import rounds
from tests.leaderboard import scenes
from tests.rounds import Person, puzzles_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

MINUTE = 60


@pytest.fixture
def host():
    return Person("host")


@pytest.fixture
def found():
    return rounds.round_of()


def table(found):
    found.refresh_from_db()
    lines = standings.lines(found, standings.in_order(found))
    return [(line.place, line.name, line.entrant.points, line.entrant.seconds) for line in lines]


def state(person, found):
    return person.get(f"/api/rounds/{found.token}/state/").json()


def watched(host, found):
    return scenes.words(state(host, found)["html"])


def about(host, pupil, **button):
    entrant = pupil.entrant
    return host.submit(f"{entrant.round.get_absolute_url()}players/{entrant.pk}/", **button)


def plan(host, source, **fields):
    usual = {"title": "Heat 1", "minutes": 45, "start": "together", "once": "a" * 16, "allows_checking": "on"}
    return host.submit(f"/sets/{source.token}/round/", **usual | fields)


def test_a_round_is_made_once_in_the_hosts_time_zone_and_keeps_its_puzzles(host):
    source = rounds.set_of()
    for _ in range(2):
        plan(host.move_to("Asia/Tokyo"), source, opens_at="2026-03-15T09:00")
    found = Round.objects.get()
    assert (found.opens_at - timezone.now(), found.ends_at - found.opens_at) == (
        timedelta(hours=12),
        found.duration,
    )
    host.submit(f"/sets/{source.token}/edit/", delete="")
    assert [(item.points, puzzle.grid) for item, puzzle in found.made()] == [
        (10 * number, rounds.made("easy", number).grid) for number in (1, 2, 3)
    ]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"opens_at": "2026-03-14T11:00"}, "That time has passed."),
        ({"opens_at": "9999-12-31T23:59"}, "up to 90 days ahead"),
        ({"start": "window"}, "leaves time for the whole round"),
        ({"start": "window", "ends_at": "2026-03-14T12:30"}, "leaves time for the whole round"),
        ({"start": "window", "ends_at": "2026-04-14T12:30"}, "up to 14 days"),
        ({"minutes": 0}, "greater than or equal to 1"),
    ],
)
def test_a_round_that_cannot_be_says_why(host, fields, cause):
    assert cause in plan(host, rounds.set_of(), **fields).text and not Round.objects.exists()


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


def test_all_share_one_deadline_and_rank_by_points_and_then_by_the_last_finish(found, host, clock):
    ann, bo, cy, _ = (Person().join(found, name) for name in ("Ann", "Bo", "Cy", "Idle"))
    first, second, third = puzzles_of(found)
    assert state(ann, found) == {"stage": "waiting", "left": None}
    for _ in range(2):
        host.control(found, start="")
        clock.shift(2)
    assert state(ann, found) == {"stage": "waiting", "left": 1000}
    clock.shift(1 + MINUTE)
    ann.solve(first)
    clock.shift(MINUTE)
    late_joiner = Person().join(found, "Di")
    assert late_joiner.open(third)["round"]["left"] == 43 * MINUTE * 1000
    late_joiner.finish(third)
    bo.solve(third)
    cy.open(first)
    cy.report("paused")
    clock.shift(MINUTE)
    ann.solve(second)
    cy.solve(first)
    assert cy.state["round"] == {
        "entrant": cy.entrant.pk,
        "left": 42 * MINUTE * 1000,
        "is_over": False,
        "is_late": False,
    }
    bo.solve(third)
    assert table(found) == [
        *((1, "Bo", 30, 120), (1, "Di", 30, 120), (3, "Ann", 30, 180)),
        *((4, "Cy", 10, 180), (None, "Idle", 0, 0)),
    ]
    assert not Attempt.objects.exclude(score=None).exists()


def test_in_a_window_each_has_their_own_clock_which_starts_once(clock):
    now = timezone.now()
    found = rounds.round_of(
        minutes=10, is_window=True, opens_at=now + timedelta(hours=1), ends_at=now + timedelta(hours=2)
    )
    ann, bo = (Person().join(found, name) for name in ("Ann", "Bo"))
    first, enter = puzzles_of(found)[0], f"{found.get_absolute_url()}enter/"
    assert ann.submit(enter).url == found.get_absolute_url()
    clock.shift(70 * MINUTE)
    assert ann.get(first.get_absolute_url()).status_code == 404
    for _ in range(2):
        assert ann.submit(enter).url == first.get_absolute_url()
        clock.shift(MINUTE)
    ann.solve(first)
    clock.shift(44 * MINUTE)
    assert state(ann, found)["stage"] == "done"
    assert "Less than the whole time" in bo.get(found.get_absolute_url()).text
    bo.submit(enter)
    assert state(bo, found) == {"stage": "playing", "left": 4 * MINUTE * 1000}
    assert table(found)[0] == (1, "Ann", 10, 120)


def test_a_finish_after_the_deadline_is_late_until_the_host_admits_it(found, host, clock):
    ann, first = Person().join(found, "Ann"), puzzles_of(found)[0]
    rounds.start(found, clock)
    ann.open(first)
    clock.shift(45 * MINUTE + 7)
    ann.finish(first)
    assert ann.state["round"] == {"entrant": ann.entrant.pk, "left": 0, "is_over": True, "is_late": True}
    assert "Puzzle 1 arrived 0:07 late." in watched(host, found) and table(found) == [(None, "Ann", 0, 0)]
    assert "late at 45:07" in ann.get(found.get_absolute_url()).text
    assert ann.submit(f"{found.get_absolute_url()}control/", admit=ann.state["attempt"]).status_code == 404
    for _ in range(2):
        host.control(found, admit=ann.state["attempt"])
    assert table(found) == [(1, "Ann", 10, 45 * MINUTE)]
    host.control(found, refuse=ann.state["attempt"])
    assert table(found) == [(None, "Ann", 0, 0)]


def test_ending_early_is_everybodys_deadline_and_nobody_joins_afterwards(found, host, clock):
    ann = Person().join(found, "Ann")
    rounds.start(found, clock)
    ann.open(puzzles_of(found)[0])
    clock.shift(MINUTE)
    host.control(found, end="")
    host.control(found, start="")
    assert ann.report()["round"]["left"] == 0 and state(ann, found)["stage"] == "over"
    assert "This round has ended" in Person().submit("/join/", code=found.code, nickname="Bo").text
    ann.submit(f"{found.get_absolute_url()}enter/")
    assert state(ann, found)["stage"] == "over"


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


def test_a_round_across_a_change_of_the_clocks_has_its_length(host):
    plan(host.move_to("Europe/Berlin"), rounds.set_of(), opens_at="2026-03-28T23:30", minutes=240)
    found = Round.objects.get()
    assert found.ends_at - found.opens_at == timedelta(hours=4)


def test_what_is_begun_or_hinted_after_the_deadline_is_no_late_finish(found, host, clock):
    ann, (first, second, _) = Person().join(found, "Ann"), puzzles_of(rounds.start(found, clock))
    ann.open(first)
    clock.shift(50 * MINUTE)
    ann.solve(first, hints=1)
    ann.solve(second)
    assert "Late finishes" not in watched(host, found)


def test_a_stall_at_the_deadline_stays_when_the_player_finishes_afterwards(found, host, clock):
    ann, first = Person("ann").join(found, "Ann"), puzzles_of(rounds.start(found, clock))[0]
    ann.open(first)
    clock.shift(5)
    ann.mark(
        white=[cell for cell, clue in enumerate(first.grid.clues) if not clue and cell not in first.wall],
        at=4000,
    )
    host.control(found, end="")
    before = host.get(f"{found.get_absolute_url()}stalls/1/").context["stalls"]
    clock.shift(2)
    assert ann.mark(black=sorted(first.wall), at=7000)["result"]
    assert len(before) == 1 and host.get(f"{found.get_absolute_url()}stalls/1/").context["stalls"] == before


def test_the_host_sees_where_each_is_and_who_is_stuck(found, host, clock):
    ann, bo, _ = (Person().join(found, name) for name in ("Ann", "Bo", "Cy"))
    first, second, _ = puzzles_of(rounds.start(found, clock))
    ann.open(first)
    ann.mark(white=sorted(first.wall)[:1])
    bo.open(first)
    clock.shift(3 * MINUTE)
    ann.report()
    bo.open(second)
    text = watched(host, found)
    assert "Stuck 1 Ann Puzzle 1: no move for 3 min. A mark is wrong." in text
    assert "Bo Puzzle 2, 0% marked" in text and "Cy Not at a puzzle" in text
    assert "html" not in state(ann, found)


def test_the_steps_at_which_most_stalled_come_first(found, host, clock):
    pupils, first = [Person().join(found, name) for name in "ABC"], puzzles_of(found)[0]
    path = f"{found.get_absolute_url()}stalls/1/"
    rounds.start(found, clock)
    assert host.get(path).status_code == 404
    for pupil in pupils:
        pupil.open(first)
    steps = telling.tell(first.grid, first.wall, "").steps
    hard = [place for place, step in enumerate(steps) if step["black"]][3]
    for pupil, last in zip(pupils, (len(steps), len(steps), hard), strict=True):
        for place, step in enumerate(steps[:last]):
            pupil.mark(black=step["black"], white=step["white"], at=1000 * place + 60_000 * (place >= hard))
    host.control(found, end="")
    assert "Nobody was seen to stall" in host.get(path.replace("/1/", "/2/")).text
    assert [(each["place"], each["count"]) for each in host.get(path).context["stalls"]] == [(hard, 3)]
    assert pupils[0].get(path).status_code == 404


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


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1", "a;=1", 'a,"=1', "a; -1"])
def test_no_piece_of_a_text_begins_a_formula(text):
    pieces = spreadsheet.as_text(text).replace(";", ",").split(",")
    assert not [piece for piece in pieces if piece.lstrip(' "')[:1] in "=+-@＝"]
    assert spreadsheet.as_text(text).replace("'", "") == text


def test_names_and_titles_stay_text_in_pages_and_in_the_csv(host, clock):
    markup, titled = "<b>Zoë</b>, 花", rounds.made("easy", 1)
    titled.theme = "x;=cmd|<i>"
    found = rounds.round_of(
        rounds.set_of(points=[10, 20], title='"><i>Cup', puzzles=[titled, rounds.made("easy", 2)])
    )
    zoe, formula = Person().join(found, markup), Person().join(found, "=HYPERLINK(1)")
    first, second = puzzles_of(rounds.start(found, clock))
    clock.shift(61)
    zoe.solve(first)
    formula.open(second)
    clock.shift(45 * MINUTE)
    formula.finish(second)
    base = found.get_absolute_url()
    pages = [
        base,
        f"{base}projector/",
        f"{base}players/{zoe.entrant.pk}/",
        f"{base}replays/{zoe.state['attempt']}/",
    ]
    pages += [f"{base}stalls/1/", f"/sets/{found.token}/booklet/", first.get_absolute_url(), "/rounds/"]
    for text in [*(host.get(path).text for path in pages), zoe.get(base).text]:
        assert "&lt;i&gt;Cup" in text and "<i>Cup" not in text and "<b>Zoë" not in text and "|<i>" not in text
    reply = host.get(f"{base}results.csv")
    assert list(csv.reader(reply.content.decode("utf-8-sig").splitlines())) == [
        ["Place", "Name", "Points", "Time", "Solved", "Hints", "Late", "1. x;'=cmd|<i> (10)", "2. Easy (20)"],
        ["1", markup, "10", "0:01:01", "1", "0", "", "0:01:01", ""],
        ["", "'=HYPERLINK(1)", "0", "", "0", "0", "2", "", ""],
    ]
    assert zoe.get(f"{base}results.csv").status_code == 404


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
