"""Each page with and without anything on it. The states of play are tested apart."""

import pytest

from tests import cast

from . import tour
from .pages import axe_violations, sign_in


def faults(page, paths):
    found = []
    for path in paths:
        assert page.goto(path).status == 200, path
        found += [f"{path} {violation}" for violation in axe_violations(page)]
        if page.locator("h1").count() != 1:
            found.append(f"{path} has not one h1")
        if page.evaluate("() => document.documentElement.scrollWidth") > page.viewport_size["width"]:
            found.append(f"{path} is wider than the screen")
    return found


def test_a_new_sites_pages_fit_a_phone_and_pass_axe(device):
    assert faults(device(phone=True), tour.new_site()) == []


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "laptop"])
def test_a_busy_sites_pages_fit_and_pass_axe(device, phone):
    paths, page = tour.busy_site(), device(phone=phone)
    sign_in(page, tour.LONG_NAME)
    assert faults(page, paths) == []


def test_a_sponsor_neither_moves_the_grid_nor_covers_it(play, phone, settings):
    puzzle = cast.publish("medium")
    before = [screen.open(puzzle).grid.bounding_box() for screen in (play, phone)]
    tour.sponsor()
    for screen, box in zip((play, phone), before, strict=True):
        screen.page.goto("about:blank")
        assert screen.open(puzzle).grid.bounding_box() == box
        slot = screen.page.locator(".sponsor").bounding_box()
        assert slot["y"] >= box["y"] + box["height"] or slot["x"] >= box["x"] + box["width"]
