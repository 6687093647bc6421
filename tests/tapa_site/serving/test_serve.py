"""`tapa serve` itself, on real gunicorn."""

import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.parse import quote
from urllib.request import urlopen

import pytest

from benchmarks.rigs.client import Client
from benchmarks.rigs.server import TAPA, Server, environment
from tests.waiting import wait_for


def publishers(server):
    return {pid for pid, command in server.processes().items() if "publish" in command}


def test_it_serves_restarts_its_publisher_and_leaves_nothing_behind(tmp_path):
    with Server(tmp_path / "data") as server:
        page = urlopen(server.url).read().decode()
        assert page.count('role="gridcell"') == 64
        script = urlopen(server.url + re.search(r'src="(/static/[^"]+\.js)"', page)[1])
        assert "immutable" in script.headers["Cache-Control"]
        assert urlopen(f"{server.url}/healthz").status == 200

        (first,) = wait_for(lambda: publishers(server))
        os.kill(first, signal.SIGKILL)
        wait_for(lambda: publishers(server) - {first})
    assert server.processes() == {}
    assert server.process.returncode == 0
    assert "Traceback" not in server.output()

    # Killed outright, it still takes its workers and its publisher with it.
    with server:
        wait_for(lambda: publishers(server))
        server.process.kill()
        wait_for(lambda: not server.processes())


def test_a_stop_the_moment_that_the_site_is_ready_is_an_orderly_one(stocked):
    server = stocked()
    server.start()
    server.stop(signal.SIGTERM)
    assert server.process.returncode == 0, server.output()


def test_ctrl_c_amid_requests_stops_every_worker_without_a_kill(tmp_path):
    server = Server(tmp_path)
    server.stock()
    # The fault is a race, which a fresh worker that has just been sent requests often loses.
    for _ in range(6):
        with server:
            visitors = [Client(server.port) for _ in range(4)]
            for visitor in visitors:
                visitor.get("/")
            for visitor in visitors:
                visitor.connection.close()
        assert "SIGKILL" not in server.output()


def refusal(tmp_path, *arguments, **settings):
    done = subprocess.run(
        [*TAPA, *arguments], env=environment(tmp_path, **settings), capture_output=True, text=True
    )
    assert done.returncode == 1
    (line,) = (done.stdout + done.stderr).splitlines()
    return line


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(tmp_path, "serve", "--port", str(port))


@pytest.mark.parametrize("arguments", [("serve", "--port", "0"), ("migrate",)])
def test_a_malformed_setting_stops_any_command_with_one_line(tmp_path, arguments):
    assert "Set it to a time zone" in refusal(tmp_path, *arguments, TAPA_TIME_ZONE="Mars/Olympus")


@pytest.mark.parametrize("command", ["publish", "totals", "migrate"])
def test_a_database_that_is_away_stops_any_command_with_one_line(tmp_path, command):
    # An empty folder, where PostgreSQL's socket should be.
    url = f"postgres://tapa@{quote(str(tmp_path), safe='')}/tapa"
    assert "Cannot use the database" in refusal(tmp_path, command, DATABASE_URL=url)


def test_another_server_can_load_the_site_while_the_database_is_away_but_not_on_later_data(stocked, tmp_path):
    def load(**settings):
        command = [sys.executable, "-c", "import tapa_site.wsgi"]
        return subprocess.run(command, env=server.environment | settings, capture_output=True, text=True)

    server = stocked()
    with (
        closing(sqlite3.connect(f"{server.environment['TAPA_DATA_DIR']}/tapa.sqlite3")) as database,
        database,
    ):
        database.execute("INSERT INTO django_migrations VALUES (NULL, 'leaderboard', '9999', '2030-01-01')")
    assert "later version" in load().stderr
    assert load(DATABASE_URL=f"postgres://tapa@{quote(str(tmp_path), safe='')}/tapa").returncode == 0
