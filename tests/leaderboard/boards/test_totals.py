from collections import Counter
from datetime import UTC, date, datetime, timedelta
from io import StringIO

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from leaderboard.boards import bands, totals
from leaderboard.models import ALL_TIME, Band, Leaderboard, Time, Total
from puzzles_app.models import Attempt, Puzzle
from puzzles_app.play import attempts
from puzzles_app.play.adoption import adopt
from tests import cast
from tests.cast import Visitor

from ..scenes import play, player, ring, rows, solve, take_off_the_boards, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def medium(clock):
    """An 8x8 with 12 clues, on 20 November."""
    clock.move_to(datetime(2026, 11, 20, tzinfo=UTC))
    grid = ["0 0 0 0 0 0 0 0", "0 0 0 0 . . . .", *[". . . . . . . ."] * 6]
    return cast.store(grid, [*["........"] * 7, ".......#"])


def test_the_worked_table_on_the_boards(medium, clock, client):
    solve("ada", medium, 156)
    solve("bob", medium, hints=2)
    clock.move_to(datetime(2026, 12, 5, tzinfo=UTC))
    solve("bob", medium, 20)
    solve("bob", medium, hints=1)
    assert rows(client.get("/leaderboard/2026-11/")) == ["1 ada 1 406", "2 bob 1 260"]
    assert rows(client.get("/leaderboard/")) == ["1 bob 0 65"]
    assert rows(client.get("/leaderboard/all-time/")) == ["1 ada 1 406", "2 bob 1 325"]


def test_the_boards_turn_at_the_sites_midnight(medium, clock, client, settings):
    settings.TIME_ZONE = settings.TAPA_TIME_ZONE = "Pacific/Auckland"
    clock.move_to(datetime(2026, 11, 30, 10, 59, 59, tzinfo=UTC).timestamp())
    solve("ada", medium, 156)
    assert rows(client.get("/leaderboard/")) == ["1 ada 1 406"]
    clock.shift(2)
    solve("bob", medium, 156)
    assert rows(client.get("/leaderboard/")) == ["1 bob 1 406"]
    assert rows(client.get("/leaderboard/2026-11/")) == ["1 ada 1 406"]


def test_staff_take_a_player_off_the_boards_and_put_them_back(clock, client):
    solve("ada", ring())
    solve("bob", ring(), 48)
    take_off_the_boards("ada")
    solve("ada", ring("medium"), 24)
    assert rows(client.get("/leaderboard/")) == ["1 bob 1 45"]
    assert rows(client.get("/times/easy/2026-03-14/")) == ["1 bob 0:48"]
    take_off_the_boards("ada", off=False)
    assert rows(client.get("/leaderboard/")) == ["1 ada 2 113", "2 bob 1 45"]
    assert rows(client.get("/times/easy/2026-03-14/")) == ["1 ada 0:16", "2 bob 0:48"]


def test_a_new_name_shows_at_once(clock, client):
    user = solve("rude", ring()).player.user
    user.username = "polite"
    user.save()
    assert rows(client.get("/leaderboard/")) == ["1 polite 1 50"]


def test_an_unscored_puzzle_counts_for_nothing(clock):
    daily = ring()
    practice = Puzzle.of(daily.grid, daily.wall, slug="p", kind="practice", level="easy", rung="easy")
    practice.save()
    ada = Visitor("ada")
    attempt = play(ada, practice, clock)
    assert list(totals.audit(mend=False)) == []
    assert not Total.objects.exists() and not Time.objects.exists()
    assert ada.client.get("/profile/").context["profile"] is None
    assert words(ada.client.get("/leaderboard/finish/", {"attempt": attempt}).text) == "Challenge a friend"


def test_a_finish_that_fails_leaves_no_points(clock, monkeypatch):
    ada = Visitor("ada")
    monkeypatch.setattr(bands, "shift", lambda moves: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play(ada, ring(), clock)
    assert not Total.objects.exists() and Attempt.objects.get().is_open


def totals_command(*arguments):
    call_command("totals", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


DAMAGE = {
    "points": lambda: Total.objects.filter(level="easy").update(points=9000),
    "solved": lambda: Total.objects.update(solved=7),
    "lost lines": lambda: Total.objects.filter(month=ALL_TIME).delete(),
    "a guest's line": lambda: Total.objects.create(player=player(), month=ALL_TIME, points=5, solved=1),
    "a time": lambda: Time.objects.update(seconds=1),
    "lost times": lambda: Time.objects.all().delete(),
    "head counts": lambda: Band.objects.all().delete(),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_command_finds_damage_and_rebuilds(clock, client, damage):
    def pages():
        paths = ("/leaderboard/?level=easy", "/leaderboard/all-time/", "/times/easy/2026-03-14/")
        return [rows(client.get(path)) for path in paths]

    solve("ada", ring())
    solve("bob", ring(), 48)
    before = pages()
    DAMAGE[damage]()
    for _ in range(2):
        with pytest.raises(CommandError, match="tapa totals --rebuild") as refusal:
            totals_command()
    assert refusal.value.returncode == 1
    assert "Fixed" in totals_command("--rebuild")
    assert totals_command() == "The totals and times agree with the attempts.\n"
    assert pages() == before


def test_a_finish_in_the_middle_of_a_check_is_no_difference(clock, monkeypatch):
    solve("ada", ring())
    due, waiting = totals._due, [ring("medium")]

    def finish_then_count(players):
        while waiting:
            solve("ada", waiting.pop())
        return due(players)

    monkeypatch.setattr(totals, "_due", finish_then_count)
    assert "agree" in totals_command() and not waiting


NAMES = st.sampled_from(["ada", "bob"])
ANYONE = NAMES | st.none()
PUZZLES = st.integers(0, 2)
SOLVES = st.tuples(
    st.just("solve"), ANYONE, PUZZLES, st.sampled_from([0, 16, 90]), st.sampled_from([0, 0, 1, 4])
)
EVENTS = st.one_of(
    SOLVES,
    st.tuples(st.just("solve"), st.none(), PUZZLES, st.just(30), st.integers(0, 3)),
    st.tuples(st.just("begin"), ANYONE, PUZZLES),
    st.tuples(st.just("adopt"), NAMES),
    st.tuples(st.sampled_from(["delete", "toggle"]), NAMES),
    st.tuples(st.just("month")),
)


def plain_recount():
    """By (name, month, level). A month holds what the best scores gained between its start and its end."""
    points, solved = Counter(), Counter()
    finished = Attempt.objects.filter(status="finished", player__user__on_boards=True)
    everything = list(finished.select_related("puzzle", "player__user"))
    for name, puzzle in {(each.player.user.username, each.puzzle) for each in everything}:
        own = [each for each in everything if (each.player.user.username, each.puzzle) == (name, puzzle)]
        scores = [(each.finished_at.date().replace(day=1), each.score) for each in own]
        for level in ("", puzzle.level):
            points[name, ALL_TIME, level] += max(score for _, score in scores)
            solved[name, ALL_TIME, level] += 1
            solved[name, min(scores)[0], level] += 1
            for month in {month for month, _ in scores}:
                at_end = max(score for when, score in scores if when <= month)
                points[name, month, level] += at_end - max(
                    (s for when, s in scores if when < month), default=0
                )
    return {key: (points[key], solved[key]) for key in +points}


def happen(events, clock):
    puzzles, guest = [ring("easy"), ring("tough"), ring("tough", 1)], player()
    for kind, *details in events:
        clock.shift(timedelta(days=31) if kind == "month" else 1)
        who = player(details[0]) if details and details[0] else guest
        if kind == "solve":
            solve(who, puzzles[details[1]], details[2], hints=details[3])
        elif kind == "begin":
            begun = attempts.open_attempt(who, puzzles[details[1]], again=True)
            Attempt.objects.filter(pk=begun.pk).update(stroke_count=begun.stroke_count + 1)
        elif kind == "adopt":
            adopt(who, guest.pk)
            guest = player()
        elif kind == "delete":
            who.user.delete()
        elif kind == "toggle":
            who.user.on_boards = not who.user.on_boards
            who.user.save()


@settings(max_examples=30)
@given(st.lists(EVENTS, min_size=10, max_size=22))
def test_after_any_history_each_total_is_a_plain_recount(events):
    with (
        time_machine.travel(datetime(2026, 3, 14, tzinfo=UTC), tick=False) as clock,
        transaction.atomic(),
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(bands, "WIDTH", 30)
        happen(events, clock)
        stored = {(row.name, row.month, row.level): (row.points, row.solved) for row in Total.objects.all()}
        assert stored == plain_recount()
        for (name, month, level), whole in stored.items():
            if month == ALL_TIME:
                parts = [
                    sums for key, sums in stored.items() if key[::2] == (name, level) and key[1] > date.min
                ]
                assert tuple(map(sum, zip(*parts, strict=True))) == whole
        lines = [(Leaderboard(month, level), points) for (_, month, level), (points, _) in stored.items()]
        for (board, points), place in zip(lines, bands.places(lines), strict=True):
            rivals = [theirs for their_board, theirs in lines if their_board == board]
            assert place == (1 + sum(theirs > points for theirs in rivals), len(rivals))
        assert list(totals.audit(mend=False)) == []
        transaction.set_rollback(True)
