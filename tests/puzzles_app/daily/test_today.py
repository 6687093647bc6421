import re
from datetime import date
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles_app.engine.levels import DAILY_LEVELS, Level
from puzzles_app.models import Attempt, Player, Puzzle
from puzzles_app.publishing import queue, stock, worker
from tapa_site.offline import copies
from tests import cast

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def cards(visitor):
    """By colour: its state, and its words."""
    found = re.findall(
        r'<li data-level="(\w+)" data-status="(\w+)".*?>(.*?)</li>', visitor.client.get("/today/").text, re.S
    )
    return {level: (status, " ".join(re.sub("<.*?>", " ", body).split())) for level, status, body in found}


@pytest.fixture
def ann(clock):
    """She has solved Easy in 12 s and Hard with a hint, and begun Medium."""
    ann, (easy, medium, hard, *_) = cast.Visitor("ann"), [cast.ring(level) for level in DAILY_LEVELS]
    ann.open(easy)
    clock.shift(12)
    ann.finish(easy)
    ann.open(hard)
    ann.ask_for_hint()
    ann.finish(hard)
    ann.open(medium)
    ann.mark(black=[0, 1])
    return ann


def test_each_card_has_this_players_state_and_time(ann):
    shown = cards(ann)
    assert shown["easy"] == ("solved", "Easy 51 points Solved 0:12")
    assert shown["medium"] == ("begun", "Medium 0:00 so far Continue")
    assert shown["tough"] == ("unplayed", "Tough 3×3 Play")
    assert {status for status, _ in cards(cast.Visitor()).values()} == {"unplayed"}


def test_a_second_solve_does_not_replace_the_first_time(ann):
    ann.solve(Puzzle.objects.get(level="easy"))
    assert cards(ann)["easy"][1].endswith("0:12")


def test_the_shared_text_has_the_five_and_no_wall(ann):
    text = re.search(r'<textarea id="shared".*?>(.*?)</textarea>', ann.client.get("/today/").text, re.S)[1]
    assert unescape(text).splitlines()[:6] == [
        "Tapa · 14 March 2026",
        *("🟩 Easy 0:12", "⬜ Medium", "🟧 Hard 0:00 · 1 hint", "⬜ Tough", "⬜ Mixed"),
    ]
    assert text.endswith("http://testserver/today/")


def test_a_visitor_sees_neither_a_wall_nor_a_number_and_becomes_no_player(ann, client):
    page = client.get("/today/").text
    assert set(re.findall(r'class="wall" d="(.*?)"', page)) == {""}
    assert "<text " not in page
    assert Player.objects.count() == 1


def test_after_midnight_yesterdays_half_done_puzzle_is_listed_as_unfinished(ann, clock):
    assert ann.client.get("/today/").context["unfinished"] == []
    clock.shift(24 * 3600)
    response = ann.client.get("/today/")
    assert [card.puzzle.slug for card in response.context["unfinished"]] == ["medium-2026-03-14"]
    assert response.text.count("It is being made") == 7


def test_what_is_fetched_ahead_is_released_and_unopened_and_asking_changes_nothing(generator, monkeypatch):
    monkeypatch.setattr(queue, "DAYS_AHEAD", 1)
    monkeypatch.setattr(stock, "SIZE", {Level.EASY: 1})
    work, guest = worker.WorkQueue(), cast.Visitor()
    while work.do_one_thing():
        pass
    opened = Puzzle.objects.filter(kind="practice").first()
    guest.open(opened)
    with CaptureQueriesContext(connection) as queries:
        puzzles = copies.puzzles_to_fetch_ahead(Player.objects.get())
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert [guest.client.get(puzzle.get_absolute_url()).context["puzzle"] for puzzle in puzzles] == puzzles
    assert {puzzle.released_on for puzzle in puzzles[:5]} == {date(2026, 3, 14)}
    assert [puzzle.kind for puzzle in puzzles[5:]] == ["special"] * 2 + ["practice"] * 10
    assert opened not in puzzles and len(set(puzzles)) == len(puzzles)
    assert Attempt.objects.count() == 1


def test_the_streak_is_shown_and_shared(ann, clock):
    clock.shift(24 * 3600)
    ann.solve(cast.ring())
    assert "🔥 2-day streak\nhttp" in (page := ann.client.get("/today/").text)
    assert "<h2>2-day streak</h2>" in page
