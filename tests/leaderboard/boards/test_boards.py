from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from leaderboard.boards import paging
from leaderboard.clubs import members
from leaderboard.models import Total
from leaderboard.templatetags import standings
from tests import cast
from tests.cast import Visitor

from ..scenes import club_of, play, player, ring, rows, solve, take_off_the_boards, words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

RANKED = ["1 a 1 55", "2 b 1 50", "2 c 1 50", "2 d 1 50", "2 e 1 50", "6 f 1 45", "6 g 1 45"]


@pytest.fixture
def seven(monkeypatch):
    """The players of RANKED, on pages of two lines."""
    monkeypatch.setattr(paging, "LINES", 2)
    for name, seconds in zip("abcdefg", [5, 16, 16, 16, 16, 48, 48], strict=True):
        solve(name, ring(), seconds)


def top_ten(client):
    section = client.get("/play/easy/")
    section.content = section.text.partition('class="top-ten"')[2].partition("</section>")[0]
    return rows(section, "li")


def test_equal_points_share_a_rank_across_pages(seven, client):
    pages = [rows(client.get("/leaderboard/", {"page": number})) for number in range(1, 5)]
    assert pages == [RANKED[:2], RANKED[2:4], RANKED[4:6], RANKED[6:]]


def test_the_viewers_row_is_shown_wherever_it_falls(seven):
    client = Visitor("e").client
    assert rows(client.get("/leaderboard/")) == ["1 a 1 55", "2 b 1 50", "> 2 e 1 50"]
    assert rows(client.get("/leaderboard/?page=2")) == ["2 c 1 50", "2 d 1 50", "> 2 e 1 50"]
    assert rows(client.get("/leaderboard/?page=mine")) == ["> 2 e 1 50", "6 f 1 45"]
    assert rows(client.get("/leaderboard/?page=4")) == ["> 2 e 1 50", "6 g 1 45"]


def test_each_level_has_its_own_board(client):
    solve("ada", ring("easy"))
    solve("ada", ring("mixed"), 32)
    solve("bob", ring("hard"), 32)
    for period in ("", "2026-03/", "all-time/"):
        assert rows(client.get(f"/leaderboard/{period}")) == ["1 ada 2 125", "2 bob 1 75"]
        assert rows(client.get(f"/leaderboard/{period}?level=hard")) == ["1 bob 1 75"]
        assert rows(client.get(f"/leaderboard/{period}?level=mixed")) == ["1 ada 1 75"]


def test_stars_on_any_board_count_every_puzzle_ever_solved(client, clock):
    for days_ago in range(4):
        solve("ada", ring(days_ago=days_ago))
    solve("ada", ring())
    assert rows(client.get("/leaderboard/")) == ["1 ada 4 200"]
    clock.shift(timedelta(days=31))
    solve("ada", ring("hard"), 32)
    assert rows(client.get("/leaderboard/?level=hard")) == ["1 ada ★ 1 75"]


def test_a_guest_is_told_the_rank_that_registering_would_give(seven, clock):
    guest = Visitor()
    attempt = play(guest, ring(), clock, 30)
    assert "47 points here. Registering would put you 6th" in words(guest.client.get("/leaderboard/").text)
    panel = words(guest.client.get("/leaderboard/finish/", {"attempt": attempt}).text)
    assert "6th in March, if you register" in panel
    guest.sign_in("h")
    assert rows(guest.client.get("/leaderboard/"))[-1] == "> 6 h 1 47"
    assert rows(guest.client.get("/times/easy/2026-03-14/"))[-1] == "> 6 h 0:30 Watch"


def test_the_finish_panel_shows_the_new_rank(seven, clock):
    last = Visitor("g")
    attempt = play(last, ring(days_ago=1), clock)
    assert "1st in March, up 5" in words(last.client.get("/leaderboard/finish/", {"attempt": attempt}).text)
    clock.shift(timedelta(days=31))
    assert "1st of all time" in words(last.client.get("/leaderboard/finish/", {"attempt": attempt}).text)


def test_the_finish_panel_is_only_for_ones_own_finished_attempt(clock, client):
    ada, bob = Visitor("ada"), Visitor("bob")
    finished, unfinished = play(ada, ring(), clock), bob.open(ring())["attempt"]
    for viewer, attempt in [(client, finished), (bob.client, finished), (bob.client, unfinished)]:
        assert viewer.get("/leaderboard/finish/", {"attempt": attempt}).status_code == 404


def test_a_player_who_is_off_the_boards_is_given_no_rank(clock):
    ada = Visitor("ada")
    take_off_the_boards("ada")
    panel = ada.client.get("/leaderboard/finish/", {"attempt": play(ada, ring(), clock)})
    assert "1 day" in panel.text and "data-rank" not in panel.text
    assert "taken you off the boards" in ada.client.get("/leaderboard/").text


def test_the_play_page_has_the_months_top_ten(client, clock):
    ring()
    assert "First place is open" in client.get("/play/easy/").text
    for number in range(11):
        solve(f"p{number}", ring(), 16 if number else 5)
    assert top_ten(client) == ["1 p0 55", *(f"2 p{number} 50" for number in range(1, 10))]
    solve("p10", ring("hard"), 32)
    assert top_ten(client)[:2] == ["1 p10 125", "2 p0 55"]
    cast.account("p10").delete()
    assert top_ten(client)[0] == "1 p0 55"
    clock.shift(timedelta(days=31))
    ring()
    assert top_ten(client) == []


@pytest.mark.parametrize(
    ("path", "advice"),
    [
        ("/leaderboard/", "Play today’s Medium"),
        ("/leaderboard/all-time/?level=tough", "Play today’s Tough"),
        ("/leaderboard/2026-01/", "Play January’s puzzles"),
        ("/times/hard/2026-03-01/", "Play this puzzle"),
        ("/profile/", "Play today’s Medium"),
    ],
)
def test_an_empty_page_says_what_to_do_next(client, path, advice):
    assert advice in client.get(path).text


def test_month_links_stop_at_the_ends_of_the_archive(client):
    first, last = client.get("/leaderboard/2025-01/").text, client.get("/leaderboard/?level=easy").text
    assert "/leaderboard/2025-02/" in first and "2024-12" not in first
    assert "/leaderboard/2026-02/?level=easy" in last and "2026-04" not in last


def test_bad_addresses_get_a_page_or_a_refusal(seven):
    client = Visitor("a").client
    for odd in ["-1", "0", "9" * 5000, "1e9", "%C2%B2", "%D9%A3", "<b>", "%ff"]:
        for path in ("/leaderboard/", "/times/easy/2026-03-14/"):
            assert rows(client.get(f"{path}?page={odd}")), odd
        for path in ("/leaderboard/?level=", "/leaderboard/finish/?attempt=", "/profile/?year="):
            assert client.get(path + odd).status_code == 404, path + odd
        for path in ("/leaderboard/{}/", "/times/{}/2026-03-14/", "/replays/{}/", "/profile/@{}/"):
            assert client.get(path.format(odd)).status_code == 404, path + odd
    for path in ("/leaderboard/?level=%00", "/leaderboard/?page=%00", "/profile/@a%00/"):
        assert client.get(path).status_code == 400
    for path in ("/leaderboard/2026-04/", "/leaderboard/0001-01/", f"/replays/{'9' * 30}/"):
        assert client.get(path).status_code == 404


def pages_of(attempt):
    return [
        *("/play/easy/", "/leaderboard/", "/leaderboard/all-time/?page=2"),
        *("/times/easy/2026-03-14/", "/profile/", "/profile/@bob/"),
        *(f"/leaderboard/finish/?attempt={attempt}", f"/replays/{attempt}/"),
    ]


def test_no_shared_cache_may_keep_a_page():
    solve("bob", ring())
    client = Visitor("ada").client
    for path in pages_of(solve("ada", ring()).pk):
        assert "private" in client.get(path)["Cache-Control"], path


def test_no_page_makes_more_queries_for_more_rows(clock):
    def queries():
        counts = {}
        for path in [*pages_of(attempt), "/clubs/", *club_pages]:
            client.get(path)
            with CaptureQueriesContext(connection) as captured:
                assert client.get(path).status_code == 200
            counts[path] = len(captured)
        return counts

    solve("bob", ring())
    attempt, client = solve("ada", ring()).pk, Visitor("ada").client
    club = club_of("ada", "bob")
    club_pages = [f"/clubs/{club.pk}/{part}" for part in ("", "members/", "months/2026-03/")]
    few = queries()
    for months_ago in range(1, 4):
        clock.shift(timedelta(days=-31))
        for name in ("ada", "bob", f"p{months_ago}"):
            solve(name, ring("hard"))
    clock.shift(timedelta(days=93))
    for number in range(8):
        solve(f"q{number}", ring(), 10 + number)
        members.join(player(f"q{number}"), club.invitation)
        solve(f"q{number}", ring("hard", days_ago=number % 2))
    assert queries() == few


def test_what_is_kept_drawn_is_kept_by_language():
    solve("ada", ring())
    Total.objects.update(points=1234)
    line = {"rank": 1, "name": "ada", "ever_solved": 1000, "solved": 1, "points": 1234}
    for language, mark in [("en", ","), ("de", ".")]:
        with translation.override(language):
            assert f"1{mark}234" in standings.board_cells(line)
            assert f"1{mark}000" in standings.star_badge(1000)
