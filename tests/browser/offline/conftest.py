import pytest


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """The tests of bad lines are long and mostly wait. Begun last, they would leave the other cores idle."""
    yield
    items.sort(key=lambda item: item.path.name != "test_bad_line.py")
