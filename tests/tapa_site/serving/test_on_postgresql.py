"""A real server whose PostgreSQL fails or is scarce."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from benchmarks.rigs import postgres
from benchmarks.rigs.client import Client
from tests.cast import PASSWORD
from tests.waiting import wait_for

from .probes import folder, health, holding, opening


@pytest.fixture(scope="module")
def database():
    if not postgres.programs():
        pytest.skip("PostgreSQL's server is not installed")
    with postgres.Postgres("fsync=off") as database:
        yield database


@pytest.fixture(scope="module")
def running(stocked, database):
    server = stocked(DATABASE_URL=database.url)
    server.stock()
    with server:
        yield server


@pytest.fixture
def server(running):
    """It must recover from whatever the test does."""
    yield running
    wait_for(lambda: health(running) == (200, "ok"))
    assert opening(Client(running.port)).status == 200
    assert "Traceback" not in running.output()


def test_while_it_is_read_only_health_fails_and_saves_wait(server, database):
    def set_read_only(value):
        with psycopg.connect(database.url, autocommit=True) as admin:
            admin.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
            admin.execute("SELECT pg_reload_conf()")
        wait_for(lambda: server.rows("SHOW default_transaction_read_only") == [(value,)])

    before = server.output().count("Cannot use the database")
    set_read_only("on")
    assert health(server) == (503, "unwritable")
    assert {opening(Client(server.port)).status for _ in range(10)} == {503}
    assert Client(server.port).get("/").status == 200
    assert 1 <= server.output().count("Cannot use the database") <= before + 1
    set_read_only("off")


def test_with_a_table_locked_health_fails_and_saves_are_answered(server, database):
    with psycopg.connect(database.url) as other:
        other.execute("LOCK TABLE puzzles_app_attempt IN SHARE MODE")
        with ThreadPoolExecutor() as visitors:
            save = visitors.submit(opening, Client(server.port))
            wait_for(lambda: server.rows("SELECT 1 FROM pg_locks WHERE NOT granted"))
            assert (health(server), save.result().status) == ((503, "unwritable"), 503)
        assert Client(server.port).get("/").status == 200


def test_while_it_is_frozen_everything_is_answered_and_the_log_says_why(server, database):
    player = Client(server.port)
    assert opening(player).status == 200
    with database.frozen(), ThreadPoolExecutor() as visitors:
        save, page = (
            visitors.submit(opening, player),
            visitors.submit(Client(server.port).get, "/leaderboard/"),
        )
        assert health(server) == (503, "unreachable")
        assert (save.result().status, page.result().status) == (503, 503)
    assert "The health check fails: the database is" in server.output()


def test_a_slow_deletion_is_not_taken_for_a_frozen_database(server, database):
    with psycopg.connect(database.url) as admin:
        admin.execute("CREATE RULE slow AS ON DELETE TO accounts_user DO ALSO SELECT pg_sleep(4.2)")
    ann = Client(server.port)
    ann.submit("/accounts/signup/", username="ann", password1=PASSWORD)
    assert ann.submit("/accounts/delete/", password=PASSWORD).status == 302
    assert server.rows("SELECT * FROM accounts_user") == []


def test_heavy_work_that_waits_takes_no_connection_and_no_thread_from_players(server):
    asks = [
        lambda client: client.post("/api/editor/analyse/", {"grid": ["1 ."]}),
        lambda client: client.submit("/import/", text=". . .\n. 8 .\n. . ."),
        lambda client: client.post("/api/editor/grade/", {"grid": [". . .", ". 8 .", ". . ."]}),
    ] * 8
    with ThreadPoolExecutor(len(asks)) as visitors, holding(server, "runner-0", "runner-1"):
        sent = [visitors.submit(ask, Client(server.port)) for ask in asks]
        wait_for(lambda: len(list(folder(server).glob("queue/*-*"))) == len(asks))
        player = Client(server.port)
        assert (player.get("/").status, opening(player).status) == (200, 200)
        # One thread for pages, three for saves, and the publisher.
        connections = "SELECT pid FROM pg_stat_activity WHERE application_name LIKE 'tapa%'"
        wait_for(lambda: len(server.rows(connections)) <= 5)
        assert not any(each.done() for each in sent)
    assert {each.result().status for each in sent} == {200, 302}
