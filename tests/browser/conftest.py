"""A real Chromium on a live server. A test fails if any of its pages logs an error or breaks the CSP."""

import subprocess

import pytest
from django.conf import settings as site
from django.test import override_settings
from whitenoise import WhiteNoise

from benchmarks.rigs.server import CHECKOUT
from tapa_site.serving import static_files

from .pages import LAPTOP, PHONE, PlayPage
from .traffic import Traffic


@pytest.fixture(scope="session")
def collected(tmp_path_factory):
    """The settings under which pages load their files as from `tapa serve`: a few, and each only once."""
    folder, fresh = tmp_path_factory.mktemp("collected"), tmp_path_factory.mktemp("fresh")
    if (CHECKOUT / "node_modules").is_dir():
        for name in ("bundle", "play"):
            bundle = subprocess.check_output(["npm", "run", "--silent", f"{name}:print"], cwd=CHECKOUT)
            (fresh / f"{name}.js").write_bytes(bundle)
    changes = {
        "STATIC_ROOT": folder / "static",
        "STATICFILES_DIRS": [fresh, *site.STATICFILES_DIRS],
        "STORAGES": {"staticfiles": {"BACKEND": "tapa_site.serving.static_files.Storage"}},
    }
    with override_settings(**changes, WHITENOISE_SKIP_COMPRESS_EXTENSIONS=["css", "js", "png", "svg"]):
        static_files.collect()
    return changes


@pytest.fixture(scope="session")
def traffic(live_server, collected):
    server = live_server.thread.httpd
    files = WhiteNoise(server.get_app(), collected["STATIC_ROOT"], site.STATIC_URL, immutable_file_test=".")
    server.set_app(Traffic(files))
    return server.get_app()


@pytest.fixture
def served(live_server, traffic, collected, settings, transactional_db):
    """The live server. It is at rest before the database is emptied, so nothing is left for the next test."""
    for name, value in collected.items():
        setattr(settings, name, value)
    traffic.is_open = True
    yield live_server
    traffic.close()


@pytest.fixture
def device(browser, served):
    """Makes a browser with cookies and storage of its own, and returns its first tab.

    `device()` is a laptop and `device(phone=True)` a 360x640 touch screen; other arguments go to Playwright.
    """
    contexts, errors = [], []

    def note(message):
        # Refused requests are logged too, and many tests provoke them; a missing asset is always a fault.
        is_request = message.text.startswith("Failed to load resource")
        is_missing_asset = "404" in message.text and "/static/" in message.location["url"]
        if message.type == "error" and (not is_request or is_missing_asset):
            errors.append(f"{message.text} ({message.location['url']})")

    def make(phone=False, **options):
        defaults = {"base_url": served.url, "reduced_motion": "reduce"} | (PHONE if phone else LAPTOP)
        # A worker's requests would pass by the tests' routes.
        context = browser.new_context(**defaults | {"service_workers": "block"} | options)
        context.on("console", note)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        # A closing page reports its pause, which could arrive during the next test.
        context.set_offline(True)
        context.close()
    assert errors == []


@pytest.fixture
def page(device):
    return device()


@pytest.fixture
def play(page):
    """The play page on a laptop; `play.open(puzzle)` loads one."""
    return PlayPage(page)


@pytest.fixture
def phone(device):
    """The play page on a small phone."""
    return PlayPage(device(phone=True))
