import pytest

from tests.cast import Visitor


@pytest.fixture
def guest(puzzle):
    """A guest who has opened the test module's `puzzle`."""
    visitor = Visitor()
    visitor.open(puzzle)
    return visitor
