from datetime import date, timedelta

import pytest
from django.utils import translation

from leaderboard.boards import totals
from leaderboard.boards.spread import Spread
from leaderboard.models import DayTotal, Rating, Total
from leaderboard.ratings import update
from leaderboard.templatetags.standings import as_time, nth
from leaderboard.times.tables import pace
from puzzles_app.models import Attempt, Puzzle
from tests.cast import Visitor

from ..scenes import browser, club_of, play, player, ring, rows, solve, take_off_the_boards, words

TIMES = "/times/easy/2026-03-14/"


@pytest.fixture
def puzzle(db, clock):
    return ring()


def panel(visitor, attempt):
    return words(visitor.client.get("/leaderboard/finish/", {"attempt": attempt}).text)


def test_the_table_holds_accounts_first_attempts_without_hints(puzzle, client):
    solve("steady", puzzle, 75)
    solve("quick", puzzle, 9)
    solve("equal", puzzle, ms=9900)
    solve("rested", puzzle, 20, paused=True)
    solve("wandered", puzzle, 21, away_ms=60_000)
    solve("commuter", puzzle, 22, reported_ms=5001)
    solve("unknown", puzzle, 5, time_known=False)
    solve("helped", puzzle, 5, hints=1)
    solve("inked", puzzle, 5, on_paper=True)
    solve("robot", puzzle, ms=1124)
    solve(player(), puzzle, 5)
    assert rows(client.get(TIMES)) == [
        "1 quick 0:09",
        "1 equal 0:09",
        "3 rested paused 0:20",
        "4 wandered paused 0:21",
        "5 commuter offline 0:22",
        "6 steady 1:15",
    ]


def test_retyping_a_known_answer_earns_no_bonus_and_no_place(puzzle, clock, client):
    ada = Visitor("ada")
    play(ada, puzzle, clock, 48)
    again = play(ada, puzzle, clock, 3)
    assert ada.state["result"]["bonus"] == 0
    assert rows(client.get(TIMES)) == ["1 ada 0:48"]
    assert "Only a first try has a place" in panel(ada, again)


def test_a_guests_tap_does_not_take_away_the_accounts_time(puzzle, clock, client):
    guest = Visitor()
    guest.open(puzzle)
    guest.mark(black=[0])
    clock.shift(5)
    play(Visitor("ada"), puzzle, clock, 20)
    guest.sign_in("ada")
    assert rows(client.get(TIMES)) == ["1 ada 0:20"]
    play(guest, puzzle, clock, 2)
    assert rows(client.get(TIMES)) == ["1 ada 0:20"]


def test_a_special_has_times_and_replays_and_earns_no_points(puzzle, clock, client):
    giant = Puzzle.of(puzzle.grid, puzzle.wall, special="giant", week=date(2026, 3, 9), rung="hard")
    giant.save()
    ada, guest = Visitor("ada"), Visitor()
    first = play(ada, giant, clock, 30)
    play(ada, giant, clock, 5)
    assert guest.client.get(f"/replays/{first}/").status_code == 403
    assert "Nobody has been faster" in panel(guest, play(guest, giant, clock, 20))
    guest.sign_in("bob")
    assert rows(guest.client.get(giant.times_url)) == ["> 1 bob 0:20 Watch", "2 ada 0:30 Watch"]
    assert guest.client.get(f"/replays/{first}/").status_code == 200
    assert not Total.objects.exists() and not DayTotal.objects.exists()
    assert list(totals.audit(mend=False)) == []
    Puzzle.of(puzzle.grid, puzzle.wall, special="giant", week=date(2026, 3, 16), rung="hard").save()
    assert client.get("/times/giant/2026-03-16/").status_code == 404
    assert "2026-03-16" not in client.get(giant.times_url).text


def test_a_setter_sees_the_times_and_has_no_place_or_rating(puzzle, clock):
    Puzzle.objects.update(setter=player("setter"))
    puzzle.refresh_from_db()
    club = club_of("setter", "ada", "bob")
    for name in ("setter", "ada", "bob"):
        solve(name, puzzle)
    setter = Visitor("setter").client
    assert rows(setter.get(TIMES)) == ["1 ada 0:16 Watch", "1 bob 0:16 Watch"]
    assert "You set this puzzle" in setter.get(TIMES).text
    assert not any("setter" in row for row in rows(setter.get(club.get_absolute_url())))
    clock.shift(timedelta(days=1))
    update.catch_up()
    assert {str(rating.player) for rating in Rating.objects.all()} == {"ada", "bob"}
    assert list(totals.audit(mend=False)) == []


def test_catching_up_on_an_old_day_compares_the_time_with_everyone_elses(puzzle, clock):
    for number in range(10):
        solve(f"p{number}", puzzle, 10 + 5 * number)
    clock.shift(timedelta(days=200))
    for late in (Visitor(), Visitor("ada")):
        shown = panel(late, play(late, puzzle, clock, 22))
        assert "You 0:22" in shown and "Faster than 70% of 10 players" in shown


def test_the_first_times_on_a_puzzle_are_put_in_words(puzzle, clock):
    said = [
        (None, 20, "No registered player has a time"),
        ("ada", 20, "Yours is the first time"),
        ("bob", 30, "2nd fastest of 2"),
        (None, 25, "2nd fastest of 3"),
        ("cy", 10, "Nobody has been faster"),
        ("robot", 0, "too fast"),
    ]
    for name, seconds, verdict in said:
        visitor = Visitor(name)
        assert verdict in panel(visitor, play(visitor, puzzle, clock, seconds))


def test_a_straggler_does_not_squeeze_the_spread():
    spread = Spread([*range(30, 70), 90_000], [*range(42)])
    chart = spread.chart(own=90_000)
    assert (spread.fastest, spread.median, chart.ticks) == (30, 50, [0, 60, 120, 180, 240])
    assert [(bar.height, bar.is_own) for bar in chart.bars] == [*[(64, False)] * 4, (6, True)]


def test_times_and_places_are_spelt_out():
    assert [as_time(seconds) for seconds in (0, 61, 3599, 3661)] == ["0:00", "1:01", "59:59", "1:01:01"]
    assert " ".join(map(nth, (1, 2, 3, 4, 11, 112, 1021))) == "1st 2nd 3rd 4th 11th 112th 1,021st"
    with translation.override("ja"):
        assert nth(1021) == "1,021位"


def test_a_replay_is_the_stroke_log(puzzle, clock):
    ada, watcher = Visitor("ada"), Visitor()
    ada.open(puzzle)
    ada.mark(white=[0], at=2000)
    ada.mark(kind="undo", grey=[0], at=5000)
    clock.shift(10)
    ada.mark(black=sorted(puzzle.wall), at=10_000)
    watcher.solve(puzzle)
    assert rows(watcher.client.get(TIMES)) == ["1 ada 0:10 Watch"]
    assert watcher.client.get(f"/replays/{ada.state['attempt']}/").context["config"]["strokes"] == [
        {"kind": "mark", "white": [0], "at": 2000},
        {"kind": "undo", "grey": [0], "at": 5000},
        {"kind": "mark", "black": [0, 1, 2, 3, 5, 6, 7, 8], "at": 10_000},
    ]


@pytest.mark.parametrize(
    ("claimed", "paced"),
    [([], []), ([0, 0], [500, 1000]), ([6, 2, 10], [600, 600, 1000]), ([2**51, 2**52], [500, 1000])],
)
def test_a_replay_keeps_to_the_servers_time_whatever_the_page_claimed(claimed, paced):
    assert pace(claimed, 1000) == paced


def test_no_route_gives_strokes_to_someone_who_has_not_solved_that_puzzle(puzzle):
    attempt = solve("ada", puzzle).pk
    stranger, begun, elsewhere, signed_out = Visitor(), Visitor("bob"), Visitor(), Visitor("ada")
    begun.open(puzzle)
    begun.mark(black=[0])
    elsewhere.solve(ring("hard"))
    elsewhere.solve(ring(days_ago=1))
    signed_out.client.logout()
    signed_out.client.cookies["csrftoken"] = "t" * 32
    for visitor in (stranger, begun, elsewhere, signed_out):
        refusal = visitor.client.get(f"/replays/{attempt}/")
        assert refusal.status_code == 403 and "Solve it first" in refusal.text
        replies = [
            refusal,
            *map(visitor.client.get, (TIMES, "/profile/@ada/", f"/leaderboard/finish/?attempt={attempt}")),
            *(visitor.post(f"/api/attempts/{attempt}/{route}", {"base": 0}) for route in ("", "hint/")),
        ]
        assert [reply.status_code for reply in replies] == [403, 200, 200, 404, 404, 404]
        assert not any('"black"' in reply.text or "Watch" in reply.text for reply in replies)


def test_an_unlisted_attempt_is_replayed_only_to_its_player(puzzle):
    watcher = Visitor("bob")
    watcher.solve(puzzle)
    helped, on_paper = solve("ada", puzzle, hints=1), solve("ada", puzzle, on_paper=True)
    owner = Visitor("ada")
    unfinished = Attempt.objects.get(pk=owner.open(puzzle, again=True)["attempt"])
    struck_off = solve("cy", puzzle)
    take_off_the_boards("cy")
    unlisted = (helped, on_paper, unfinished, struck_off, solve(player(), puzzle))
    assert [watcher.client.get(f"/replays/{each.pk}/").status_code for each in unlisted] == [404] * 5
    assert [owner.client.get(f"/replays/{each.pk}/").status_code for each in unlisted] == [200, *[404] * 4]


def test_a_future_puzzle_has_no_table(puzzle, client):
    ring(days_ago=-2)
    assert client.get("/times/easy/2026-03-16/").status_code == 404


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("tries", "is_plotted"), [([{}], True), ([{"hints": 1}], False), ([{"on_paper": True}, {}], False)]
)
def test_only_a_time_that_could_be_listed_is_plotted_among_the_listed(tries, is_plotted):
    for place in range(10):
        solve(f"player{place}", ring(), 30)
    last = [solve("bob", ring(), 10, **fields) for fields in tries][-1]
    for page in (ring().times_url, f"/leaderboard/finish/?attempt={last.pk}"):
        html = browser("bob").get(page).text
        assert ('class="spread"' in html, "You 0:10" in html) == (True, is_plotted)
