"""A real server under slow clients and long queues."""

import os
import re
import signal
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from benchmarks import rush, slow_clients
from benchmarks.rigs.client import Client, stroke
from benchmarks.rigs.server import today
from tapa_site.serving import balance
from tapa_site.serving.pace import Pace
from tests.waiting import wait_for

from .probes import folder, health, holding, opening

STAFF_SESSION = """
from django.contrib.auth import get_user_model
from django.test import Client
client = Client()
client.force_login(get_user_model().objects.create_superuser("staff"))
print(client.cookies["tapa_session"].value)
"""


@pytest.fixture(scope="module")
def site(stocked):
    with stocked() as server:
        yield server
    assert "Traceback" not in server.output()


def connect(site, text):
    connection = socket.create_connection(("127.0.0.1", site.port), timeout=30)
    connection.sendall(text.encode())
    return connection


def test_slow_clients_hold_no_thread_and_are_dropped(site):
    idle = "GET /robots.txt HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
    with ExitStack() as stack:
        texts = [*slow_clients.KINDS.values(), idle, ""] * 24
        slow = [stack.enter_context(connect(site, text)) for text in texts]
        assert Client(site.port).open("easy", today())["count"] == 0
        # The first of them is still there, so nobody had to wait for it to go.
        assert not slow_clients.is_closed_by(slow[0], 0)
        deadline = time.monotonic() + 25
        assert all(slow_clients.is_closed_by(connection, deadline) for connection in slow)


def test_a_worker_that_holds_far_more_connections_than_another_lets_some_go(stocked):
    with stocked(TAPA_WORKERS="2") as site, ExitStack() as stack:
        wait_for(lambda: len(site.workers()) == 2)
        resting = site.workers()[0]
        os.kill(resting, signal.SIGSTOP)
        stack.callback(os.kill, resting, signal.SIGCONT)
        clients = [Client(site.port) for _ in range(balance.SLACK + 5)]
        for client in clients:
            stack.callback(client.connection.close)
        # After a POST, a connection may stay for longer than this test takes.
        endings = [client.post("/api/attempts/", {}).headers["Connection"] for client in clients]
    assert endings == [None] * balance.SLACK + ["close"] * 5


def test_an_endless_head_or_address_is_cut_off(site):
    assert Client(site.port).get("/" + "a" * 9000).status == 414
    with connect(site, "GET / HTTP/1.1\r\n") as connection, pytest.raises(ConnectionError):
        for _ in range(10_000):
            connection.sendall(b"Filler: " + b"a" * 9000 + b"\r\n")


@pytest.mark.parametrize(
    ("header", "scheme"), [("X-Forwarded-Proto", "https"), ("X_Forwarded_Proto", "http")]
)
def test_a_proxy_on_this_machine_is_believed_but_not_a_header_that_only_looks_like_its_own(
    site, header, scheme
):
    with connect(site, f"GET /robots.txt HTTP/1.0\r\nHost: 127.0.0.1\r\n{header}: https\r\n\r\n") as asked:
        assert f"Sitemap: {scheme}://".encode() in asked.makefile("rb").read()


def test_a_body_may_come_in_chunks_and_a_large_one_gets_its_refusal(site):
    client = Client(site.port)
    headers = client.headers() | {"Content-Type": "application/json", "Accept-Encoding": "identity"}
    client.connection.request(
        "POST", "/api/attempts/", [b'{"puzzle": ', f'"easy-{today()}"}}'.encode()], headers
    )
    assert b'"attempt"' in client.connection.getresponse().read()
    assert client.post("/api/attempts/", "a" * 3_000_000).status == 413
    assert client.get("/accounts/export/").json()["attempts"] == []


def test_what_was_typed_around_a_photo_of_several_megabytes_stays_in_its_form(stocked):
    photo = SimpleUploadedFile("photo.jpg", b"x" * 8_000_000)
    sponsor = {
        "text": "Kalem ağacı",
        "link": "https://example.org/",
        "upload": photo,
        "last_day": "2031-04-30",
    }
    with stocked() as site:
        made = site.tapa("shell", "--no-imports", "--command", STAFF_SESSION)
        client = Client(site.port, made.stdout.strip())

        def send(path, fields):
            photo.seek(0)
            body = encode_multipart(BOUNDARY, fields).decode()
            return client.request("POST", path, body, **{"Content-Type": MULTIPART_CONTENT}).body.decode()

        booking = send("/admin/tapa_site/sponsor/add/", sponsor)
        pasting = send("/import/", {"text": "My own words", "file": photo, "rules": "pata"})
    assert "larger than 200 kB" in booking
    assert all(sponsor[name] in booking for name in ("text", "link", "last_day"))
    assert "My own words" in pasting and '<option value="pata" selected>' in pasting


def test_a_first_visit_takes_at_most_eight_requests(site):
    assert len(["the page", *rush.assets(site.port), "the attempt"]) <= 8


def test_every_script_and_sheet_that_the_play_page_names_is_compressed(site):
    client = Client(site.port)
    named = set(re.findall(r'"(/static/[^"]+\.(?:css|js))"', client.get("/").body.decode()))
    assert {client.get(path).headers["Content-Encoding"] for path in named} == {"gzip"}


def test_while_another_program_holds_the_lock_reads_go_on_and_saves_get_a_503(site):
    players = [Client(site.port) for _ in range(12)]
    states = [player.open("hard", today()) for player in players]
    cell = site.walls()[f"hard-{today()}"][0]

    def save(player, state):
        return player.post(
            f"/api/attempts/{state['attempt']}/", {"base": 0, "strokes": [stroke(black=[cell])]}
        )

    path = folder(site) / "tapa.sqlite3"
    with closing(sqlite3.connect(path, timeout=20)) as other, ThreadPoolExecutor(16) as threads:
        other.execute("BEGIN IMMEDIATE")
        saves = [threads.submit(save, *pair) for pair in zip(players, states, strict=True)]
        checks = [threads.submit(Client(site.port).get, "/healthz") for _ in range(4)]
        reader = Client(site.port)
        sheet = re.search(r'"(/static/[^"]+\.css)"', reader.get("/").body.decode())[1]
        assert reader.get(sheet).status == 200
        assert not any(sent.done() for sent in saves)
        replies = [sent.result() for sent in saves + checks]
        assert {(reply.status, "Retry-After" in reply.headers) for reply in replies} == {(503, True)}
    wait_for(lambda: save(players[0], states[0]).status == 200)


def test_behind_a_long_queue_of_saves_a_save_gets_a_503_and_a_page_is_served_but_not_one_fetched_ahead(site):
    with ThreadPoolExecutor(100) as threads, holding(site, "saving"):
        sent, ahead = [], []

        def one_is_answered():
            sent.append(threads.submit(opening, Client(site.port)))
            time.sleep(0.3)
            if len(sent) == 5:
                ahead.append(threads.submit(Client(site.port).request, "GET", "/", **{"Tapa-Ahead": "1"}))
            return next((each.result() for each in sent if each.done()), None)

        refused = wait_for(one_is_answered)
        assert (refused.status, b'"busy"' in refused.body) == (503, True)
        assert int(refused.headers["Retry-After"]) >= 5 and int(refused.headers["Tapa-Save-Interval"]) > 2
        assert Client(site.port).get("/").status == 200
        assert not ahead[0].done()
    assert ahead[0].result().status == 200
    wait_for(lambda: health(site) == (200, "ok"))


def test_past_its_connections_the_site_answers_503_and_then_recovers(stocked):
    server = stocked()
    server.command = ("sh", "-c", 'ulimit -n 120; exec "$@"', "sh", *server.command)
    with server:
        assert Client(server.port).get("/healthz").status == 200
        with ExitStack() as stack:
            for _ in range(65):
                stack.enter_context(connect(server, ""))
            page, save = Client(server.port).get("/"), Client(server.port).post("/api/attempts/", {})
        assert (page.status, page.headers["Refresh"]) == (503, page.headers["Retry-After"])
        assert (save.status, b'"busy"' in save.body) == (503, True)
        wait_for(lambda: Client(server.port).get("/").status == 200)


def test_pages_are_told_to_batch_only_while_the_worker_is_busy():
    pace = Pace()
    for second in range(10):
        pace.note(True, second)
        pace.note(False, second + 0.3)
    assert pace.headers() == []
    for now, is_busy, interval in [(10, True, None), (14, True, "8"), (60, False, "10"), (80, True, None)]:
        pace.note(is_busy, now)
        assert dict(pace.headers()).get("Tapa-Save-Interval") == interval
