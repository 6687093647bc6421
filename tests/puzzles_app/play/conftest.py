import shutil

import pytest
from django.utils import translation

from . import devices


@pytest.fixture(scope="module")
def node():
    if not shutil.which("node"):
        pytest.skip("The page's saver needs Node to run.")
    with devices.node() as process:
        yield process


@pytest.fixture
def world(node, clock, db):
    yield devices.World(node, clock)
    translation.deactivate()  # a request leaves its language on
