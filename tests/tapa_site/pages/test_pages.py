"""Health, the pages about the site, and what holds for every reply."""

import gzip
import re
from datetime import date, timedelta

import pytest
from django.db import OperationalError

from puzzles_app import days
from puzzles_app.engine.levels import DAILY_LEVELS
from puzzles_app.models import Order
from puzzles_app.publishing import queue
from tapa_site.serving import zones
from tests import cast

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def test_health_counts_the_whole_days_that_are_ready(client):
    for ahead in range(3):
        for level in DAILY_LEVELS:
            cast.ring(level, days.today() + timedelta(ahead))
    cast.ring("easy", days.today() + timedelta(3))
    assert client.get("/healthz").json() == {"status": "ok", "database": "ok", "days_ahead": 2}


def test_health_says_when_the_database_is_away(client, monkeypatch):
    def away():
        raise OperationalError

    monkeypatch.setattr(queue, "days_ahead", away)
    response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (503, "unreachable")


def test_the_sitemap_lists_pages_that_exist_and_orders_no_puzzle(client):
    for level in DAILY_LEVELS:
        cast.ring(level)
    past, future = cast.ring("hard", date(2026, 1, 2)), cast.ring("hard", date(2026, 3, 15))
    paths = re.findall(r"<loc>http://testserver(.*?)</loc>", client.get("/sitemap.xml").text)
    assert past.get_absolute_url() in paths and future.get_absolute_url() not in paths
    assert {client.get(path).status_code for path in paths} == {200}
    assert not Order.objects.exists()


def test_robots_are_kept_out_of_what_is_personal_and_shown_the_sitemap(client):
    lines = client.get("/robots.txt").text.splitlines()
    assert {f"Disallow: /{path}/" for path in ("accounts", "admin", "api", "replays")} <= set(lines)
    assert "Sitemap: http://testserver/sitemap.xml" in lines


def test_the_privacy_page_names_every_cookie_and_the_contact(client, settings):
    settings.TAPA_CONTACT = "host@example.org"
    client.get("/accounts/signup/")
    client.post("/accounts/signup/", {"username": "newcomer", "password1": cast.PASSWORD})
    client.post("/language/", {"language": "en"})
    client.post("/accounts/logout/")
    client.cookies["tapa_session"] = "lost" * 8
    client.post("/accounts/signup/", {"username": "another", "password1": cast.PASSWORD}, follow=True)
    page, cookies = client.get("/privacy/").text, {*client.cookies, zones.COOKIE}
    assert cookies == set(re.findall(r"<code>(\w+)</code>", page))
    assert 'href="mailto:host@example.org"' in page


@pytest.mark.parametrize("path", ["/api/attempts/", "/accounts/login/", "/accounts/signup/"])
def test_an_oversized_body_gets_a_413_that_gives_the_limit(client, path):
    response = client.post(path, b"x" * (256 * 1024 + 1), "application/json")
    assert (response.status_code, "256 kB" in response.text) == (413, True)


def test_a_form_sent_to_the_api_is_told_that_it_is_not_json(client):
    response = client.post("/api/attempts/", {"puzzle": "easy-2026-03-14"})
    assert (response.status_code, response.json()["message"]) == (400, "The body is not valid JSON.")


def test_a_page_is_compressed_only_for_a_browser_that_asks(client):
    plain, packed = client.get("/privacy/"), client.get("/privacy/", headers={"Accept-Encoding": "gzip"})
    assert "Content-Encoding" not in plain
    assert gzip.decompress(packed.content) == plain.content
    assert "Accept-Encoding" in packed["Vary"]
