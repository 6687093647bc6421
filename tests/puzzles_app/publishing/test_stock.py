from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from itertools import count
from random import Random

import pytest
from django.db import connection

from puzzles_app.engine.grid import Grid
from puzzles_app.engine.levels import Level
from puzzles_app.engine.symmetry import layout_key
from puzzles_app.models import Order, Puzzle, Secret
from puzzles_app.publishing import generating, queue, stock
from puzzles_app.publishing.queue import Slot
from tests import cast

DAY = date(2025, 6, 15)
# The same places, turned.
CORNER, TURNED, SIDE = ["3 . .", ". . ."], [". .", ". .", "2 ."], [". 5 .", ". . ."]


def put(rows, level="hard", idea="", day=None):
    """Store a daily, or without `day` a puzzle of the stock."""
    fields = {"date": day} if day else {"kind": "stock", "slug": f"stock-{Puzzle.objects.count()}"}
    puzzle = Puzzle.of(Grid.from_rows(rows), {5}, level=level, rung=level, idea=idea, key_rows=[0], **fields)
    puzzle.save()
    return puzzle


def test_an_old_day_is_dealt_when_first_opened_and_then_stays(db, client):
    first, second = put(CORNER), put(SIDE)
    queue.ask_for(Slot(DAY, Level.HARD))
    assert [client.get("/play/hard/2025-06-15/").context["puzzle"].pk for _ in range(2)] == [first.pk] * 2
    assert client.get("/api/puzzles/hard/2025-06-15/").json()["id"] == "hard-2025-06-15"
    assert Puzzle.objects.get(kind="stock") == second
    assert not Order.objects.exists()


def test_a_dealt_puzzle_is_scored_and_has_its_key_rows(db, client):
    made = cast.publish("easy", DAY)
    Puzzle.objects.all().delete()
    Puzzle.of(made.grid, made.wall, kind="stock", slug="stock-1", level="easy", rung="easy").save()
    dealt = stock.deal(DAY, Level.EASY)
    assert len(dealt.key_rows) == 4
    assert cast.Visitor().solve(dealt)["score"] > 0


def test_a_day_that_is_not_out_is_not_dealt(db, client, clock):
    put(CORNER)
    assert client.get("/play/hard/2026-03-16/").status_code == 404
    assert Puzzle.objects.get().kind == "stock"


@pytest.mark.parametrize("direction", [-1, 1])
@pytest.mark.parametrize(("level", "gap"), [(Level.HARD, 30), (Level.EASY, 10)])
def test_a_layout_is_not_dealt_near_a_day_that_has_it_turned(db, level, gap, direction):
    put(CORNER, level, day=DAY)
    put(TURNED, level)
    assert stock.deal(DAY + timedelta(gap * direction), level) is None
    assert stock.deal(DAY + timedelta((gap + 1) * direction), level)


@pytest.mark.parametrize("direction", [-1, 1])
def test_an_idea_is_not_dealt_beside_a_day_that_has_it(db, direction):
    put(CORNER, idea="twins", day=DAY)
    put(SIDE, idea="twins")
    assert stock.deal(DAY + timedelta(direction), Level.HARD) is None
    assert stock.deal(DAY + timedelta(2 * direction), Level.HARD)


def test_where_nothing_in_stock_fits_the_puzzle_is_ordered(db, client):
    put(CORNER, day=DAY)
    put(TURNED)
    assert client.get("/play/hard/2025-06-16/").status_code == 202
    assert Order.objects.get().date == date(2025, 6, 16)


def test_days_opened_side_by_side_never_share_a_puzzle_or_a_layout(transactional_db):
    for rows in (CORNER, TURNED, SIDE):
        put(rows)

    def deal(offset):
        try:
            return stock.deal(DAY + timedelta(offset % 3), Level.HARD)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        dealt = set(filter(None, threads.map(deal, range(6))))
    assert sorted(puzzle.clues.splitlines() for puzzle in dealt) == sorted([CORNER, SIDE])
    assert Puzzle.objects.filter(kind="daily").count() == 2


def test_a_puzzle_is_made_again_if_a_neighbour_got_its_layout_meanwhile(db, generator):
    queue.make(Slot(DAY, Level.HARD))
    rival = Puzzle.objects.get()
    Puzzle.objects.all().delete()
    generator.seeds.clear()
    generator.before = lambda *_: rival.save()
    assert queue.make(Slot(DAY + timedelta(1), Level.HARD))
    assert len({puzzle.clues for puzzle in Puzzle.objects.all()}) == 2


def test_real_puzzles_dealt_and_made_in_any_order_keep_their_layouts_apart(db, monkeypatch):
    numbers = count()
    Secret.objects.create(value="seeded")
    monkeypatch.setattr(generating.secrets, "token_hex", lambda length: str(next(numbers)))
    monkeypatch.setattr(stock, "SIZE", {Level.EASY: 4})
    offsets = Random(1).sample(range(12), 12)
    for offset in offsets:
        while stock.refill(lambda: None):
            pass
        slot = Slot(DAY + timedelta(offset), Level.EASY)
        assert (offset % 2 and stock.deal(*slot)) or queue.make(slot)
    layouts = [layout_key(puzzle.grid) for puzzle in Puzzle.objects.filter(kind="daily").order_by("date")]
    assert len(set(layouts[:11])) == len(set(layouts[1:])) == 11


def test_the_generator_is_told_the_ideas_of_both_neighbours(db, generator):
    for offset, idea in ((-2, "sparse"), (-1, "twins"), (1, "odd")):
        put(CORNER, idea=idea, day=DAY + timedelta(offset))
    queue.make(Slot(DAY, Level.HARD))
    assert generator.options["avoid"].ideas == {"twins", "odd"}


def test_an_idea_is_not_dealt_a_third_time_in_14_days(db):
    for offset in (-6, 6):
        put(CORNER, idea="odd", day=DAY + timedelta(offset))
    put(SIDE, idea="odd")
    assert stock.deal(DAY, Level.HARD) is None
    assert stock.deal(DAY + timedelta(8), Level.HARD)
