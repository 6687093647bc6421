import pytest

from tests.trainees import Learner


@pytest.fixture
def ann(clock, db):
    return Learner()
