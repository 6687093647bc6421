import io
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection

from puzzles_app import days
from puzzles_app.engine.levels import DAILY_LEVELS, Level
from puzzles_app.models import Order, Puzzle, Secret
from puzzles_app.publishing import (
    generating,
    practice_stock,
    published,
    queue,
    stock,
    weekly_round,
    weeks,
    worker,
)
from puzzles_app.publishing.queue import Slot
from tests import cast

OLD = Slot(date(2025, 5, 5), Level.EASY)
OLDER = Slot(date(2025, 4, 4), Level.EASY)


def publish():
    call_command("publish", stdout=io.StringIO(), stderr=io.StringIO())


def test_publish_stores_30_days_back_and_7_ahead_nearest_first_and_once(db, clock, generator, monkeypatch):
    # The quick generator's grids are all nearly the same.
    monkeypatch.setattr(published, "copied_by", lambda grid: None)
    publish()
    stored = list(Puzzle.objects.filter(kind="daily").order_by("pk").values())
    publish()
    assert list(Puzzle.objects.filter(kind="daily").order_by("pk").values()) == stored
    offsets = [(puzzle["date"] - days.today()).days for puzzle in stored]
    assert sorted(offsets) == sorted([*range(-30, 8)] * 5)
    assert offsets == sorted(offsets, key=abs)
    assert len(set(generator.seeds)) == len(generator.seeds) == Puzzle.objects.count()
    assert queue.days_ahead() == 7 and weekly_round.current().items.count() == 6


def test_publishers_side_by_side_make_each_puzzle_once(transactional_db, settings, generator, monkeypatch):
    settings.TAPA_TIME_ZONE, settings.TAPA_ARCHIVE_START = "UTC", days.today()
    monkeypatch.setattr(weeks, "due", lambda ahead=None: [])
    monkeypatch.setattr(weekly_round, "due", list)
    # Or one might be made again for being like a neighbour that was stored meanwhile.
    monkeypatch.setattr(generating.Used, "allows", lambda used, puzzle: True)

    def run(_):
        try:
            publish()
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(run, range(3)))
    assert Puzzle.objects.count() == len(generator.seeds) == 8 * 5
    assert not Order.objects.exists()


def test_a_puzzle_follows_from_its_date_level_and_the_secret(db):
    def made():
        queue.make(OLD)
        clues = Puzzle.objects.get().clues
        Puzzle.objects.all().delete()
        return clues

    first = made()
    assert made() == first
    Secret.objects.update(value="another site's")
    assert made() != first


def test_a_waiting_visitor_comes_first_then_tomorrow_and_then_what_was_asked_for_once(
    db, clock, generator, monkeypatch
):
    for level in DAILY_LEVELS:
        cast.ring(level)
    queue.ask_for(OLDER)
    clock.shift(1)
    queue.ask_for(OLDER)
    clock.shift(1)
    queue.ask_for(OLD)
    monkeypatch.setattr(practice_stock, "refill", lambda **_: False)
    monkeypatch.setattr(stock, "SIZE", {})
    work = worker.WorkQueue()
    while work.do_one_thing():
        pass
    made = list(Puzzle.objects.filter(kind="daily").order_by("pk").values_list("date", "level"))[5:]
    assert made[:2] == [OLDER, Slot(days.today() + timedelta(1), Level.MEDIUM)]
    assert made[-1] == OLD


def test_publish_leaves_a_crawlers_backlog_alone(db, clock, generator, settings):
    settings.TAPA_ARCHIVE_START = days.today()
    queue.ask_for(OLD)
    publish()
    assert not OLD.puzzle().exists()


def test_a_crawler_gets_a_twentieth_of_the_time_and_holds_up_nobody(db, clock, generator, monkeypatch):
    monkeypatch.setattr(worker.time, "monotonic", lambda: len(generator.seeds) + rested)
    monkeypatch.setattr(practice_stock, "refill", lambda **_: False)
    monkeypatch.setattr(stock, "SIZE", {Level.EASY: 1})
    rested, work = 0, worker.WorkQueue()
    crawled = [Slot(OLD.date + timedelta(n), Level.EASY) for n in range(1, 21)]
    for slot in crawled:
        queue.ask_for(slot)

    def made_for_the_archive():
        while work.do_one_thing():
            pass
        return Puzzle.objects.filter(kind="stock").count() + sum(slot.puzzle().exists() for slot in crawled)

    assert (made_for_the_archive(), queue.due(0)) == (2, [])
    queue.ask_for(OLDER)
    queue.ask_for(OLDER)
    assert (made_for_the_archive(), OLDER.puzzle().exists()) == (2, True)
    rested = 19
    assert made_for_the_archive() == 3


def test_a_first_start_makes_today_and_a_stock_but_no_old_day(db, clock, generator):
    work = worker.WorkQueue()
    while work.do_one_thing():
        pass
    stored = list(Puzzle.objects.order_by("pk"))
    assert [puzzle.date for puzzle in stored[:5]] == [days.today()] * 5
    assert min(puzzle.date for puzzle in stored if puzzle.date) == days.today()
    assert Counter(puzzle.level for puzzle in stored if puzzle.kind == "stock") == stock.SIZE
    assert queue.days_ahead() == 7


def test_a_long_search_is_set_aside_for_a_waiting_visitor(db, generator):
    def slow(level, seed, tick):
        if level == Level.TOUGH:
            queue.ask_for(OLD)
            queue.ask_for(OLD)
            time.sleep(0.5)
            tick()

    generator.before = slow
    queue.make(Slot(OLDER.date, Level.TOUGH))
    assert list(Puzzle.objects.order_by("pk").values_list("level", flat=True)) == ["easy", "tough"]


def test_a_seed_on_which_the_generator_fails_is_replaced_by_another(db, generator, caplog):
    bad = generating.seed(f"{OLD.date} {OLD.level}")
    generator.before = lambda level, seed, tick: 1 / (seed != bad)
    assert queue.make(OLD)
    assert "The generator failed on 2025-05-05 easy" in caplog.text


def test_a_level_that_always_fails_stops_no_other_and_is_tried_again_later(
    db, clock, generator, settings, monkeypatch
):
    settings.TAPA_ARCHIVE_START = days.today()
    generator.before = lambda level, seed, tick: 1 / (level != Level.MEDIUM)
    with pytest.raises(CommandError, match="The generator failed"):
        publish()
    assert {slot.level for slot in queue.due()} == {Level.MEDIUM}
    generator.before = None
    assert queue.make_first(queue.due()) is None
    monkeypatch.setattr(generating, "REST_SECONDS", 0)
    assert queue.make_first(queue.due()) == Slot(days.today(), Level.MEDIUM)


def test_the_lease_of_a_process_that_died_runs_out(db, clock, generator):
    queue.ask_for(OLD)
    Order.objects.update(leased_until=Order.objects.get().asked_at + queue.LEASE)
    assert not queue.make(OLD)
    clock.shift(queue.LEASE + timedelta(seconds=1))
    assert queue.make(OLD)


def test_without_a_publisher_a_missing_puzzle_is_made_by_a_thread(
    transactional_db, client, settings, monkeypatch
):
    monkeypatch.setattr(practice_stock, "refill", lambda up_to: False)
    monkeypatch.setattr(weeks, "due", lambda ahead=None: [])
    settings.TAPA_HAS_PUBLISHER = False
    url = "/api/puzzles/easy/2025-05-05/"
    assert client.get(url)["Retry-After"] == "1"
    deadline = time.monotonic() + 60
    while (response := client.get(url)).status_code == 503 and time.monotonic() < deadline:
        time.sleep(0.1)
    assert response.json()["width"] == 6
    with worker._thread_is_making:
        assert not Order.objects.exists()


def test_a_publisher_told_to_stop_does_so_even_if_the_database_fails_on_the_way(monkeypatch):
    handlers = []

    def interrupted(work):
        try:
            handlers.pop()()
        finally:
            raise OperationalError

    monkeypatch.setattr(worker.os, "nice", lambda step: None)
    monkeypatch.setattr(worker.signal, "signal", lambda number, handler: handlers.append(handler))
    monkeypatch.setattr(worker, "_follow_parent", lambda parent: None)
    monkeypatch.setattr(worker.time, "sleep", lambda seconds: pytest.fail("It went on."))
    monkeypatch.setattr(worker.WorkQueue, "do_one_thing", interrupted)
    worker.watch(parent=0)
    assert handlers == []
