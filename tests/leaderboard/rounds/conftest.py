import pytest

from tests import rounds
from tests.rounds import Person


@pytest.fixture
def host():
    return Person("host")


@pytest.fixture
def found():
    return rounds.round_of()
