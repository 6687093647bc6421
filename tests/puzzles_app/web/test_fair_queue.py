import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from puzzles_app.web import fair_queue
from puzzles_app.web.limits import Requester
from puzzles_app.web.refusals import Busy
from tests.waiting import wait_for

from .busy_queue import runner_taken


@pytest.fixture(autouse=True)
def one_runner(monkeypatch):
    """So that jobs end in the order in which they start."""
    monkeypatch.setattr(fair_queue, "RUNNERS", 1)


def work(job, done=None):
    """A job is an address, a person and perhaps a kind."""
    address, person, kind = [*job.split(), "search"][:3]
    with fair_queue.turn(Requester(address, person), kind):
        if done is not None:
            done.append(job)


def join(threads, job, done=None):
    before = len(fair_queue.tickets())
    sent = threads.submit(work, job, done)
    wait_for(lambda: len(fair_queue.tickets()) > before or sent.done())
    return sent


def served(jobs):
    done = []
    with ThreadPoolExecutor(len(jobs)) as threads, runner_taken():
        for job in jobs:
            join(threads, job, done)
    assert sorted(done) == sorted(jobs)
    return done


def test_a_player_with_many_jobs_holds_up_nobody_in_their_room():
    assert served(["room ann"] * 6 + ["room bob"]).index("room bob") == 2


def test_an_address_that_invents_players_holds_up_no_other():
    assert served([f"script {number}" for number in range(12)] + ["home ann"]).index("home ann") == 3


def test_a_check_does_not_wait_for_all_the_searches_of_its_room():
    jobs = [f"room {number}" for number in range(12)] + ["room 0 check"]
    assert served(jobs).index("room 0 check") == 3


def test_a_later_round_is_reached_however_many_newcomers_there_are():
    done, numbers = [], count()

    def keep_asking():
        while done.count("room ann") < 3:
            number = next(numbers)
            assert number < 1000
            work(f"{number} {number}")

    with ThreadPoolExecutor(7) as threads:
        with runner_taken():
            for _ in range(3):
                join(threads, "room ann", done)
            askers = [threads.submit(keep_asking) for _ in range(4)]
            wait_for(lambda: len(fair_queue.tickets()) == 7)
        assert [asker.exception() for asker in askers] == [None] * 4


def test_neither_a_player_nor_an_address_can_take_every_place(monkeypatch):
    monkeypatch.setattr(fair_queue, "PLACES", 9)
    jobs = ["room ann"] * 4 + ["room bob", "room cy", "room dee", "home eve"]
    with ThreadPoolExecutor(8) as threads, runner_taken():
        sent = [join(threads, job) for job in jobs]
        assert fair_queue.place(Requester("room", "bob")) == 3
    assert [place for place, job in enumerate(sent) if isinstance(job.exception(), Busy)] == [3, 6]


def test_a_long_wait_is_refused(monkeypatch):
    monkeypatch.setattr(fair_queue, "WAIT_SECONDS", 0.01)
    with runner_taken(), pytest.raises(Busy):
        work("home ann")
    assert fair_queue.tickets() == []


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_queue_holds_across_workers_and_outlives_one_that_dies():
    forking = multiprocessing.get_context("fork")
    may_go = forking.Event()
    worker = forking.Process(target=lambda: may_go.wait() and work("room ann"), daemon=True)
    worker.start()
    with ThreadPoolExecutor(1) as threads, runner_taken():
        may_go.set()
        wait_for(fair_queue.tickets)
        sent = join(threads, "room bob")
        assert fair_queue.place(Requester("room", "bob")) == 2
        worker.kill()
        wait_for(lambda: fair_queue.place(Requester("room", "bob")) == 1)
    assert (sent.exception(), fair_queue.tickets()) == (None, [])
