import gc
from datetime import UTC, datetime

import pytest
import time_machine
from django.core.cache import caches
from django.utils import translation
from hypothesis import settings
from playwright.sync_api import expect

from benchmarks.rigs.chromium import launch_options
from tapa_site import settings as site_settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Collecting garbage as often as by default slows the tests.
gc.set_threshold(50_000)
expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | launch_options(whole=False)


@pytest.fixture(autouse=True)
def in_english():
    """A request of an earlier test leaves its language active."""
    translation.deactivate()


@pytest.fixture
def clock():
    """Stops the server's clock at noon on 14 March 2026. Move it with `shift` or `move_to`."""
    with time_machine.travel(datetime(2026, 3, 14, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def page_cache(settings):
    """Public pages are cached, as on a real server."""
    settings.CACHES = site_settings.CACHES
    yield
    caches["pages"].clear()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        uses_database = item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(
            item.fixturenames
        )
        if uses_database and "browser" not in item.path.parts:
            item.add_marker("database")
