import re
from datetime import UTC, date, datetime, timedelta
from urllib.parse import urljoin

import pytest

from leaderboard.boards import solves, stars, streaks
from puzzles_app.play.adoption import adopt
from tests import cast
from tests.cast import Visitor

from ..scenes import play, player, ring, rows, solve, take_off_the_boards, words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
DAY = timedelta(days=1)


def streak_of(name):
    return streaks.of(solves.of_player(player(name)))


def live(diary, clock):
    """A character a day, ending today: a digit solves the puzzle of that many days before."""
    clock.shift(-len(diary) * DAY)
    for entry in diary:
        clock.shift(DAY)
        if entry != ".":
            solve("ada", ring(days_ago=int(entry)))


@pytest.mark.parametrize(
    ("diary", "current", "longest", "made_up"),
    [
        ("...", 0, 0, None),
        ("000", 3, 3, None),
        ("000.", 3, 3, None),
        ("000..", 0, 3, 4),
        ("000.0", 1, 3, 5),
        ("000.00", 2, 3, 6),
        ("000...", 0, 3, 5),
        ("000.000", 3, 3, None),
        ("000....", 0, 3, None),
        ("0.222", 0, 3, 4),
        ("0.111", 4, 4, None),
        ("0...3", 0, 1, None),
    ],
)
def test_streaks(clock, diary, current, longest, made_up):
    live(diary, clock)
    streak = streak_of("ada")
    assert (streak.current, streak.longest, streak.gap and streak.gap.streak) == (current, longest, made_up)


def test_a_missed_day_is_made_up_within_two_days(clock):
    clock.move_to(datetime(2026, 3, 2, 12, tzinfo=UTC))
    live("000.00", clock)
    ada = Visitor("ada")
    assert "a puzzle of 28 February today to bring your streak back to 6 days" in words(
        ada.client.get("/profile/").text
    )
    attempt = play(ada, ring("hard", days_ago=2), clock)
    assert "6 days" in ada.client.get("/leaderboard/finish/", {"attempt": attempt}).text
    assert "Current streak 6 days" in words(ada.client.get("/profile/").text)


@pytest.mark.parametrize(
    ("zone", "last_second"),
    [
        ("Pacific/Auckland", datetime(2026, 3, 9, 10, 59, 59, tzinfo=UTC)),
        # The clocks go forward on 8 March, so the grace is an hour shorter.
        ("America/Los_Angeles", datetime(2026, 3, 10, 6, 59, 59, tzinfo=UTC)),
    ],
)
def test_the_grace_ends_at_the_sites_midnight(clock, settings, zone, last_second):
    settings.TIME_ZONE = settings.TAPA_TIME_ZONE = zone
    puzzle = cast.ring(day=date(2026, 3, 7))
    clock.move_to(last_second.timestamp())
    solve("ada", puzzle)
    clock.shift(2)
    solve("bob", puzzle)
    assert (streak_of("ada").longest, streak_of("bob").longest) == (1, 0)


def test_adoption_joins_streaks_and_counts_a_shared_puzzle_once(clock, client):
    guest = player()
    for solvers in (["ada"], [guest], ["ada", guest], [guest], ["ada"]):
        clock.shift(DAY)
        for who in solvers:
            solve(who, ring())
    assert streak_of("ada").current == 1
    adopt(player("ada"), guest.pk)
    profile = client.get("/profile/@ada/").context["profile"]
    assert (profile.streak.current, profile.all_time.solved) == (5, 5)
    assert rows(client.get("/leaderboard/")) == ["1 ada ★ 5 250"]


def test_a_star_comes_at_each_milestone():
    gained = [solved for solved in range(1, 3000) if stars.earned(solved) > stars.earned(solved - 1)]
    assert gained == [5, 10, 25, 50, 100, 250, 500, 1000]


def test_the_finish_panel_announces_a_new_star_once(clock):
    guest, announced = Visitor(), []
    for days_ago in (0, 1, 2, 3, 4, 4, 5):
        attempt = play(guest, ring(days_ago=days_ago), clock)
        announced.append("new star" in guest.client.get("/leaderboard/finish/", {"attempt": attempt}).text)
    assert announced == [False, False, False, False, True, False, False]


def test_a_profile_has_best_and_median_times_and_monthly_places(clock, client):
    for days_ago, seconds in enumerate([48, 16, 144]):
        solve("ada", ring(days_ago=days_ago), seconds)
    solve("ada", ring(), 2)
    solve("ada", ring("hard"), hints=1)
    clock.shift(31 * DAY)
    solve("ada", ring("tough"), on_paper=True)
    solve("bob", ring("tough"))
    assert rows(client.get("/profile/@ada/")) == [
        "Easy 3 0:16 0:48",
        "Medium 0 – –",
        "Hard 1 – –",
        "Tough 1 – –",
        "Mixed 0 – –",
        "April 2026 80 2nd of 2",
        "March 2026 191 1st of 1",
    ]


def test_the_calendar_counts_each_puzzle_once_on_its_own_date(client):
    for level, days_ago in [("easy", 0), ("easy", 0), ("hard", 0), ("easy", 14), ("easy", 400)]:
        solve("ada", ring(level, days_ago))

    def marked(query):
        return re.findall(r"<title>([^<]*: [1-5]) solved", client.get(f"/profile/@ada/{query}").text)

    assert marked("") == marked("?year=2026") == ["28 February: 1", "14 March: 2"]
    assert marked("?year=2025") == ["7 February: 1"]


def test_a_guest_sees_their_own_profile_and_nobody_else_does(clock, client):
    guest = Visitor()
    play(guest, ring(), clock)
    own = guest.client.get("/profile/")
    assert "Current streak 1 day" in words(own.text) and rows(own)[-1] == "March 2026 50 1st of 1"
    assert client.get("/profile/").context["profile"] is None


@pytest.mark.parametrize("name", [".", "..", "a@b+c", "@", "Mixed.Case", "Gülce", "مريم"])
def test_any_name_leads_from_the_board_to_its_profile(client, name):
    solve(name, ring())
    link = re.search(r'<th scope="row">\s*<a href="([^"]+)"', client.get("/leaderboard/").text)[1]
    for path in (link, link.lower()):
        assert f"<h1>{name}</h1>" in client.get(urljoin("/leaderboard/", path)).text


def test_off_the_boards_a_profile_is_private(client):
    solve("ada", ring())
    ada = Visitor("ada")
    take_off_the_boards("ada")
    assert client.get("/profile/@ada/").status_code == 404
    assert rows(ada.client.get("/profile/@ada/"))[-1] == "March 2026 50 –"


def test_only_its_owner_sees_the_walls_on_a_profile(client):
    solve("ada", ring())
    assert 'class="wall"' in Visitor("ada").client.get("/profile/@ada/").text
    assert not any(
        'class="wall"' in other.get("/profile/@ada/").text for other in (client, Visitor("bob").client)
    )
