"""`tapa serve` itself, on real gunicorn."""

import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from urllib.parse import quote
from urllib.request import urlopen

import pytest

from benchmarks.rigs import stock
from benchmarks.rigs.client import Client
from benchmarks.rigs.server import TAPA, Server, environment, today
from tests.waiting import wait_for

from .probes import folder, health, holding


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
    assert "Traceback" not in server.output() and "SIGKILL" not in server.output()

    # Killed outright, it still takes its workers and its publisher with it.
    with server:
        wait_for(lambda: publishers(server) and health(server))
        server.process.kill()
        wait_for(lambda: not server.processes())


WITH_SLOW_FORKS = """import os, time
os.register_at_fork(after_in_child=lambda: time.sleep(1))
import tapa_site.__main__"""


def test_an_interrupt_of_the_supervisor_alone_before_its_workers_have_booted_is_an_orderly_stop(stocked):
    server = stocked(TAPA_WORKERS="2")
    server.command = (sys.executable, "-c", WITH_SLOW_FORKS)
    server.start()
    server.process.send_signal(signal.SIGINT)
    assert (server.process.wait(60), server.processes()) == (0, {})
    assert "SIGKILL" not in server.output() and "Traceback" not in server.output()


def test_a_request_that_is_in_hand_at_a_stop_is_answered(stocked):
    draft = {"grid": stock.puzzle("hard", today())[0].rows()}
    with stocked() as server, ThreadPoolExecutor() as visitors, holding(server, "runner-0"):
        with holding(server, "runner-1"):
            sent = visitors.submit(Client(server.port).post, "/api/editor/analyse/", draft)
            wait_for(lambda: any(folder(server).glob("queue/*-*")))
            with socket.create_connection(("127.0.0.1", server.port), timeout=60) as idle:
                server.process.terminate()
                with suppress(ConnectionError):
                    idle.recv(1)
        assert b"published puzzles" in sent.result().body


def test_closing_the_terminal_stops_the_site_unless_it_runs_under_nohup(stocked):
    server = stocked()
    server.command = ("env", "--default-signal=HUP", *server.command)
    with server:
        server.stop(signal.SIGHUP)
        assert (server.process.returncode, server.processes()) == (0, {})
    server.command = ("nohup", *server.command[2:])
    with server:
        assert health(server) == (200, "ok")
        os.killpg(server.process.pid, signal.SIGHUP)
        time.sleep(0.5)
        assert health(server) == (200, "ok")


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


def test_a_malformed_setting_stops_any_command_with_one_line(tmp_path):
    assert "Set it to a time zone" in refusal(tmp_path, "serve", "--port", "0", TAPA_TIME_ZONE="Mars/Olympus")


@pytest.mark.parametrize("command", ["publish", "migrate"])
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
