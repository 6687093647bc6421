from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import IntegerField

from leaderboard.boards import paging, totals
from leaderboard.models import DayTotal
from tests.cast import Visitor

from ..scenes import browser, club_of, play, player, ring, rows, solve, take_off_the_boards, words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
TODAY = "/leaderboard/today/"


def test_today_has_the_five_together_and_no_archive(client):
    solve("ada", ring(), 16)
    solve("ada", ring("mixed"), 32)
    solve("bob", ring(), 48)
    solve("bob", ring("hard"), 20, hints=1)
    solve("bob", ring("tough", days_ago=1))
    assert rows(client.get(TODAY)) == ["1 ada 0:16 fastest – – – 0:32 fastest 125", "2 bob 0:48 – – – 99"]
    assert "/replays/" not in client.get(TODAY).text
    assert client.get("/leaderboard/days/2026-03-16/").status_code == 404


def test_points_count_for_a_day_until_its_grace_ends(clock, client):
    puzzle = ring()
    solve("ada", puzzle, hints=5)
    clock.shift(timedelta(days=2))
    solve("ada", puzzle, hints=1)
    clock.shift(timedelta(days=1))
    solve("ada", puzzle)
    assert rows(client.get("/leaderboard/days/2026-03-14/")) == ["1 ada – – – – 36"]
    assert list(totals.audit(mend=False)) == []


def test_a_guests_day_is_listed_once_they_sign_in(clock):
    guest = Visitor()
    play(guest, ring(), clock)
    assert "As a guest you have 50 points here" in words(guest.client.get(TODAY).text)
    guest.sign_in("ada")
    assert rows(guest.client.get(TODAY)) == ["> 1 ada 0:16 fastest – – – – 50"]


def test_the_migration_fills_the_days_as_play_would(clock):
    for name in ("ada", "bob", player()):
        solve(name, ring(), hints=2)
        solve(name, ring())
        solve(name, ring("hard", days_ago=2))
        solve(name, ring(days_ago=3))
    take_off_the_boards("bob")
    DayTotal.objects.all().delete()
    assert len(list(totals.audit(mend=False))) == 3
    then = MigrationLoader(connection).project_state(("leaderboard", "0003_fill_day_totals"))
    fields = then.models["puzzles_app", "attempt"].fields
    fields["credit"] = IntegerField(db_column="month_points")
    fill = import_module("leaderboard.migrations.0003_fill_day_totals").fill
    fill(then.apps, SimpleNamespace(connection=connection))
    assert list(totals.audit(mend=False)) == []


def test_today_gets_the_streak_and_friends_results():
    def day(name):
        return browser(name).get("/api/today/").json()

    assert (day(None)["streak"], day(None)["html"]["friends"]) == ({"length": 0, "days": []}, None)
    club_of("ada", "bob")
    solve("ada", ring(days_ago=1))
    solve("outsider", ring())
    assert day("ada")["streak"] == {"length": 1, "days": ["2026-03-13"]}
    assert "Set the time to beat" in day("ada")["html"]["friends"]
    solve("bob", ring(), 20)
    table = words(day("ada")["html"]["friends"])
    assert "1 bob 0:20" in table and "outsider" not in table


def test_the_viewers_line_is_shown_below_a_page_that_lacks_it(monkeypatch):
    monkeypatch.setattr(paging, "LINES", 1)
    for name, seconds in [("ada", 5), ("bob", 16), ("cy", 16)]:
        solve(name, ring(), seconds)
    assert rows(browser("cy").get(TODAY)) == ["1 ada 0:05 fastest – – – – 55", "> 2 cy 0:16 – – – – 50"]
