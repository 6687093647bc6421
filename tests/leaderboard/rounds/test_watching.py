"""What the host learns, during a round and after it."""

import csv

import pytest

from leaderboard.rounds import spreadsheet
from puzzles_app.coach.walkthroughs import telling
from tests import rounds
from tests.leaderboard.rounds.steps import MINUTE, state, watched
from tests.rounds import Person, puzzles_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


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
