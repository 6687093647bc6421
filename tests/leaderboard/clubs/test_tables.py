import re
from datetime import timedelta

import pytest

from leaderboard.clubs import members
from leaderboard.finish import friends_times

from ..scenes import browser, club_of, player, ring, rows, solve, take_off_the_boards, words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
DAY = timedelta(days=1)


def friends_times_after(attempt):
    panel = browser(str(attempt.player)).get("/leaderboard/finish/", {"attempt": attempt.pk})
    panel.content = panel.text[: panel.text.index('data-fragment="standing"')]
    return rows(panel, "li")


def test_a_clubs_day_has_its_members_times_and_nobody_elses():
    club = club_of("ada", "bob", "cy", "dee")
    solve("outsider", ring(), 5)
    solve("ada", ring(), 16)
    solve("ada", ring("hard"), 32, paused=True)
    solve("bob", ring(), 9, hints=2)
    solve("cy", ring("hard"), on_paper=True)
    page = browser("bob").get(club.get_absolute_url())
    assert rows(page)[:3] == [
        "1 ada 0:16 fastest – 0:32 fastest paused – – 125",
        "2 cy – – on paper – – 60",
        "> 3 bob 0:09 2 hints – – – – 32",
    ]
    assert "Yet to play dee" in words(page.text) and "outsider" not in page.text


def test_the_month_goes_by_daily_places(clock):
    club = club_of("ada", "bob", "cy")
    for level in ("easy", "medium", "hard", "tough"):
        solve("ada", ring(level))
    solve("bob", ring())
    for _ in range(2):
        clock.shift(DAY)
        solve("bob", ring(), 10)
        solve("ada", ring(), 30)
        solve("cy", ring(), 30)
    solve("cy", ring("tough", days_ago=5))
    month = f"/clubs/{club.pk}/months/2026-03/"
    assert rows(browser("cy").get(month)) == ["1 bob 3 2 28", "2 ada 3 1 26", "> 3 cy 2 0 16"]
    assert (
        rows(browser("cy").get(f"/clubs/{club.pk}/days/2026-03-11/"))[0] == "> cy – – – 0:16 fastest late – 0"
    )
    assert rows(browser("cy").get(f"/clubs/{club.pk}/months/2026-02/")) == []


def test_a_member_watches_only_what_they_have_solved():
    club = club_of("ada", "bob")
    easy, hard = solve("ada", ring(), hints=1), solve("ada", ring("hard"))
    again = solve("ada", ring())
    own, bob = solve("bob", ring()), browser("bob")
    solve("outsider", ring())

    def statuses(client):
        return [client.get(f"/replays/{each.pk}/").status_code for each in (easy, hard, again)]

    assert set(re.findall(r"/replays/(\d+)/", bob.get(club.get_absolute_url()).text)) == {
        str(easy.pk),
        str(own.pk),
    }
    assert statuses(bob) == [200, 403, 404]
    assert statuses(browser("outsider")) == [404, 403, 404]
    members.leave(player("bob"), club.pk)
    assert statuses(bob) == [404, 403, 404]


def test_off_the_boards_a_member_has_no_times_in_the_club():
    club = club_of("ada", "bob")
    fast, own = solve("ada", ring(), 5), solve("bob", ring())
    take_off_the_boards("ada")
    assert rows(browser("bob").get(club.get_absolute_url())) == [
        "> 1 bob 0:16 fastest – – – – 50",
        "> 1 bob 1 10",
    ]
    page = browser("bob").get(club.get_absolute_url()).text
    assert ("2 members" in page, "Yet to play" in page) == (True, False)
    assert friends_times_after(own) == []
    assert browser("bob").get(f"/replays/{fast.pk}/").status_code == 404


def test_the_finish_panel_has_friends_times_once_there_are_any(monkeypatch):
    monkeypatch.setattr(friends_times, "SHOWN_AT_THE_FINISH", 2)
    club_of("ada", "bob", "cy")
    club_of("dee", "ada", "bob", called="Another")
    solve("outsider", ring(), 5)
    own = solve("ada", ring(), 9, hints=1)
    assert friends_times_after(own) == []
    for name, seconds in [("bob", 30), ("cy", 40), ("dee", 20)]:
        solve(name, ring(), seconds)
    assert friends_times_after(own) == ["1 dee 0:20", "2 bob 0:30", "> 4 ada 1 hint 0:09"]
    assert browser("bob").get("/leaderboard/finish/", {"attempt": own.pk}).status_code == 404


def test_the_list_of_clubs_says_who_leads_today():
    club_of("ada", "bob", "cy")
    club_of("ada", called="Alone")
    for name, seconds in [("outsider", 5), ("bob", 30), ("cy", 10)]:
        solve(name, ring(), seconds)
    page = words(browser("ada").get("/clubs/").text)
    assert "Alone 0 of 1 has played today The Lighthouse 2 of 3 have played today cy leads" in page
    solve("ada", ring(), 10)
    page = words(browser("ada").get("/clubs/").text)
    assert "1 has played today ada leads The Lighthouse 3 of 3 have played today The lead is shared" in page
