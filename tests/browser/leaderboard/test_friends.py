"""Clubs and challenges, as friends meet them."""

import re
from datetime import timedelta

import time_machine
from django.utils import timezone
from playwright.sync_api import expect

from puzzles_app.models import Attempt
from puzzles_app.signals import upkeep_due
from tests import cast
from tests.leaderboard.scenes import ring

from ..pages import PlayPage, axe_violations, sign_in


def finish(play, puzzle, seconds):
    """Solve the open puzzle by clicking, in this time give or take a few seconds."""
    play.saved()
    Attempt.objects.filter(status="open").update(ms=1000 * seconds)
    play.page.reload()  # so that every stroke is stamped with that time
    play.saved().solve(puzzle)
    return play.page.locator("#finish")


def test_three_players_from_the_invitation_to_the_next_mornings_table(device):
    puzzle = ring()
    ada, bob, cy = PlayPage(device()), PlayPage(device(phone=True)), PlayPage(device())

    sign_in(ada.page, "ada")
    ada.page.goto("/clubs/")
    ada.page.get_by_label("Club name").fill("<b>Wall</b> & Co")
    ada.button("Start the club").click()
    link = ada.page.get_by_label("Invitation link").input_value()

    finish(bob.open(puzzle), puzzle, 80)
    bob.page.goto(link)
    bob.page.get_by_role("link", name="Register and join").tap()
    bob.page.locator("[name=username]").fill("bob")
    bob.page.locator("[name=password1]").fill(cast.PASSWORD)
    bob.button("Register").tap()
    expect(bob.page.get_by_role("heading", level=1)).to_have_text("<b>Wall</b> & Co")
    expect(bob.page.locator("#you")).to_contain_text(re.compile(r"bob\s*1:"))

    sign_in(cy.page, "cy")
    cy.page.goto(link)
    cy.button("Join the club").click()
    expect(cy.page.locator(".waiting li")).to_have_text(["ada", "cy"])
    expect(cy.page.get_by_title("Watch the replay")).to_have_count(0)
    cy.page.get_by_role("link", name="Easy").click()
    finish(cy, puzzle, 300)

    panel = finish(ada.open(puzzle), puzzle, 15)
    expect(panel.locator(".friends li")).to_have_text(
        [re.compile(line) for line in (r"1\s+ada", r"2\s+bob", r"3\s+cy")]
    )
    times, button = (panel.locator(part).bounding_box() for part in (".friends", "[data-part=next]"))
    assert times["y"] < button["y"]
    assert axe_violations(ada.page) == []

    # At noon in UTC, the day before has ended everywhere.
    with time_machine.travel(timezone.now().replace(hour=12) + timedelta(days=1)):
        upkeep_due.send(None)
        page = bob.page
        page.reload()
        expect(page.get_by_role("heading", name="Set the time to beat")).to_be_visible()
        page.get_by_role("link", name="Previous day").tap()
        expect(page.locator("#day tbody th")).to_have_text(["ada", "bob", "cy"])
        expect(page.locator("#month tbody td:last-child")).to_have_text(["10", "8", "6"])
        assert page.evaluate("() => document.documentElement.scrollWidth") == 360
        assert axe_violations(page) == []
        page.get_by_title("Watch the replay").first.tap()
        expect(page.get_by_role("heading", name="ada’s replay")).to_be_visible()
        page.goto("/leaderboard/ratings/")
        expect(page.locator("tbody th")).to_have_text(["ada", "bob", "cy"])

        ada.page.goto(link)
        ada.page.get_by_role("link", name="3 members").click()
        ada.page.get_by_text("Manage cy").click()
        ada.button("Remove from the club").click()
        expect(ada.page.get_by_role("heading", name="Remove cy?")).to_be_visible()
        ada.button("Remove from the club").click()
        expect(ada.page.get_by_text("cy was removed")).to_be_visible()
        assert cy.page.goto(link).status == 404


def test_a_guest_on_a_phone_answers_a_challenge(play, phone):
    puzzle = ring()
    sign_in(play.page, "ada")
    finish(play.open(puzzle), puzzle, 620).get_by_role("button", name="Challenge a friend").click()
    link = play.page.get_by_label("Challenge link").input_value()

    page = phone.page
    page.goto(link)
    expect(page.get_by_role("heading", name="ada challenges you")).to_be_visible()
    phone.button("Accept and play").tap()
    marker = page.get_by_role("progressbar", name="ada")
    expect(marker).to_have_js_property("value", 0)
    phone.saved()
    assert axe_violations(page) == []
    Attempt.objects.filter(status="open").update(ms=900_000)
    page.reload()
    expect(marker).to_have_js_property("value", 10)
    expect(finish(phone, puzzle, 920)).to_contain_text("ada wins, in 10:")

    play.page.reload()
    expect(play.page.locator(".race li")).to_have_text(
        [re.compile("You.*10:", re.S), re.compile("Guest.*15:", re.S)]
    )
    assert axe_violations(play.page) == []
