from collections import Counter
from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles_app import days
from puzzles_app.engine.levels import DAILY_LEVELS, Level
from puzzles_app.models import Attempt, Player, Puzzle
from puzzles_app.play.thumbnails import thumbnail
from puzzles_app.publishing import practice_stock, queue, stock, worker
from tapa_site.offline import copies
from tests.cast import Visitor

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("generator")]


def fill(up_to):
    while practice_stock.refill(up_to, among=practice_stock.DAILY_SORTS):
        pass


def drawn(visitor, path="/practice/easy/"):
    return visitor.client.get(path, follow=True).context["puzzle"]


def test_the_pool_is_filled_evenly_and_looking_does_not_drain_it():
    assert not practice_stock.refill(0)
    fill(2)
    for _ in range(5):
        drawn(Visitor())
    assert not practice_stock.refill(2, among=practice_stock.DAILY_SORTS)
    assert Counter(Puzzle.objects.values_list("level", flat=True)) == dict.fromkeys(DAILY_LEVELS, 2)


def test_a_player_never_gets_the_same_puzzle_twice_and_waits_when_the_pool_is_dry():
    guest, seen = Visitor("solver"), set()
    for _ in range(3):
        assert guest.client.get("/practice/easy/").status_code == 202
        fill(1)
        puzzle = drawn(guest)
        result = guest.solve(puzzle, hints=1)
        assert (result["score"], result["next"]["url"]) == (None, "/practice/easy/")
        seen.add(puzzle.clues)
    assert len(seen) == 3
    assert not Attempt.objects.exclude(month_points=0, month=None).exists()
    assert guest.client.get("/api/practice/").json()["solved"] == {"easy": 3}


def test_an_unfinished_puzzle_comes_back_until_it_is_skipped():
    fill(2)
    guest = Visitor()
    first = drawn(guest)
    guest.open(first)
    assert drawn(guest) == first
    second = drawn(guest, "/practice/easy/new/")
    guest.open(second)
    assert drawn(guest) == second != first


def test_every_puzzle_that_was_skipped_half_done_is_listed_until_it_is_solved():
    fill(3)
    guest, begun = Visitor(), []
    for _ in range(3):
        begun.append(drawn(guest, "/practice/easy/new/"))
        guest.open(begun[-1])
        guest.mark(black=[min(begun[-1].wall)])
    guest.solve(begun[1])
    for path in ("/api/practice/", "/api/today/"):
        listed = [card["url"] for card in guest.client.get(path).json()["unfinished"]]
        assert listed == [begun[2].get_absolute_url(), begun[0].get_absolute_url()]
        assert Visitor().client.get(path).json()["unfinished"] == []


def test_the_preview_is_the_puzzle_that_opens():
    fill(2)
    guest = Visitor()
    assert thumbnail(drawn(guest), numbers=True) in guest.client.get("/practice/").text
    for _ in range(2):
        preview, puzzle = guest.client.get("/api/practice/").json()["previews"]["easy"], drawn(guest)
        assert preview["picture"] == thumbnail(puzzle, numbers=True)
        guest.solve(puzzle)


@pytest.mark.parametrize(
    "path", ["easy/none/", "giant/", "hard/?size=big", "hard/?technique=luck", "order/?level="]
)
def test_a_sort_that_practice_lacks_is_a_404(client, path):
    assert client.get(f"/practice/{path}").status_code == 404


def test_a_grid_that_is_a_daily_never_enters_the_pool(generator):
    fill(1)
    daily = drawn(Visitor())
    Puzzle.objects.exclude(pk=daily.pk).delete()
    Puzzle.objects.update(kind="daily", date=days.today())
    generator.seeds.clear()
    fill(1)
    assert drawn(Visitor()).clues != daily.clues
    assert Puzzle.objects.filter(clues=daily.clues).count() == 1


def test_expert_and_every_variation_have_puzzles_of_their_own():
    while practice_stock.refill(1):
        pass
    guest = Visitor()
    menu = guest.client.get("/practice/").text
    variations = product(("easy", "medium", "hard"), ("line", "pata", "knapp-daneben", "yin-yang"))
    for level, rules in [("expert", "classic"), *variations]:
        path = f"/practice/{level}/{rules}/".replace("classic/", "")
        puzzle = drawn(guest, path)
        assert f'href="{path}"' in menu
        assert (puzzle.level, puzzle.grid.rules.code) == (level, rules)
        assert guest.solve(puzzle)["next"]["url"] == path


def test_what_is_fetched_ahead_is_released_and_unopened_and_asking_changes_nothing(clock, monkeypatch):
    monkeypatch.setattr(queue, "DAYS_AHEAD", 1)
    monkeypatch.setattr(stock, "SIZE", {Level.EASY: 1})
    work, guest = worker.WorkQueue(), Visitor()
    while work.do_one_thing():
        pass
    opened = Puzzle.objects.filter(kind="practice").first()
    guest.open(opened)
    with CaptureQueriesContext(connection) as queries:
        listed = copies.to_fetch_ahead(Player.objects.get())
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert len(queries) <= 5, "None is made for each puzzle."
    puzzles = [guest.client.get(url).context["puzzle"] for url in [*listed["specials"], *listed["practice"]]]
    assert [puzzle.kind for puzzle in puzzles[:5]] == [*["special"] * 4, "practice"]
    assert set(listed["practice"].values()) == set(listed["sorts"]), "Every level and variation has one."
    assert list(listed["practice"].values()).count("/practice/hard/") == 3
    assert opened not in puzzles
    assert Attempt.objects.count() == 1
