"""A round on phones: from the set to the CSV on a real `tapa serve`, and its countdown on a stopped clock."""

import csv
import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from benchmarks.rigs.server import Server
from tests import cast, rounds

from ..pages import PHONE, PlayPage, axe_violations, cut_off, reconnect, shown


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "data", TAPA_WORKERS="1")
    server.stock()
    with server:
        yield server


@pytest.fixture
def new_phone(browser, server):
    contexts, errors = [], []

    def make():
        contexts.append(
            browser.new_context(
                **PHONE, base_url=server.url, reduced_motion="reduce", service_workers="block"
            )
        )
        contexts[-1].on("weberror", lambda error: errors.append(str(error.error)))
        return PlayPage(contexts[-1].new_page())

    yield make
    for context in contexts:
        context.close()
    assert errors == []


def join(phone, link, nickname):
    phone.page.goto(link)
    phone.page.get_by_label("Nickname").fill(nickname)
    phone.button("Join").tap()
    return phone


def is_at(phone, number):
    expect(phone.page.get_by_role("heading", level=1)).to_have_text(f"Puzzle {number}")
    return phone.saved()


def grey_wall(phone, server):
    wall = server.walls()[phone.page.url.split("/")[-2]]
    marks = "".join(phone.rows())
    return [cell for cell in wall if marks[cell] == "."]


def solve(phone, server):
    phone.click(*grey_wall(phone, server))
    expect(phone.page.locator("#finish [data-part=next]")).to_be_visible()


def line_of(phone, name):
    return phone.page.locator(".standings tbody tr").filter(has_text=name)


def test_a_host_and_three_players_from_making_the_set_to_the_csv(new_phone, server):
    host = new_phone()
    page = host.page
    page.goto("/sets/")
    page.locator("main").get_by_role("link", name="Register").tap()
    page.locator("[name=username]").fill("teacher")
    page.locator("[name=password1]").fill(cast.PASSWORD)
    page.locator("main [type=submit]").tap()
    page.get_by_label("Title").fill("Class 5b")
    host.button("Begin a new set").tap()
    page.get_by_label("How many").fill("2")
    host.button("Make them").tap()
    expect(page.get_by_label("Points")).to_have_count(2)
    for field, points in zip(page.get_by_label("Points").all(), ("10", "25"), strict=True):
        field.fill(points)
    host.button("Run a round").tap()
    host.button("Make the round").tap()
    link = page.get_by_label("Link").input_value()

    ann, bo = (join(new_phone(), link, name) for name in ("Ann", "=Bo"))
    expect(ann.page.get_by_text("You are in, as Ann")).to_be_visible()
    expect(page.get_by_text("2 players")).to_be_visible()
    host.button("Start now").tap()
    is_at(ann, 1)
    expect(ann.page.locator("#left")).to_have_text(re.compile(r"^4[45]:\d\d$"))
    expect(ann.grid).to_be_in_viewport(ratio=1)
    for name in ("Pause", "Hint"):
        expect(ann.button(name)).to_be_hidden()
    solve(ann, server)
    ann.saved().page.get_by_role("link", name="Puzzle 2 →").tap()
    is_at(ann, 2).click(*grey_wall(ann, server)[:3])
    marked = ann.saved().rows()
    ann.page.reload()
    assert ann.saved().rows() == marked
    expect(ann.page.get_by_role("link", name="Puzzle 1")).to_have_attribute("data-status", "solved")

    cy = join(new_phone(), link, "Cy")
    cy.page.get_by_role("link", name="Puzzle 2").tap()
    solve(is_at(cy, 2), server)
    expect(line_of(host, "Cy")).to_contain_text("25")

    is_at(bo, 1)
    server.stop()
    expect(page.get_by_text("There is no connection.")).to_be_visible()
    solve(ann, server)
    expect(ann.page.get_by_text("Waiting for a connection.")).to_be_visible()
    server.start()
    expect(line_of(host, "Ann")).to_contain_text("35")

    bo.page.context.set_offline(True)
    solve(bo, server)
    bo.page.get_by_role("link", name="Puzzle 2", exact=True).tap()
    expect(bo.status).to_have_text("The other pages open when the connection is back.")
    page.get_by_text("End now").tap()
    host.button("End the round").tap()
    expect(page.get_by_text("This round has ended.")).to_be_visible()
    bo.page.context.set_offline(False)
    expect(bo.status).to_have_text("This finish arrived after your time was up.")
    host.button("Admit").tap()
    expect(page.get_by_text("You admitted it.")).to_be_visible()

    with page.expect_download() as download:
        page.get_by_role("link", name="Download as CSV").tap()
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row[:3] for row in rows[1:]] == [["1", "Ann", "35"], ["2", "Cy", "25"], ["3", "'=Bo", "10"]]

    bo.page.get_by_role("link", name="All the puzzles →").tap()
    expect(bo.page.get_by_text("Place 3 of 3")).to_be_visible()
    line_of(bo, "Ann").get_by_role("link").first.tap()
    expect(bo.page.get_by_role("heading", level=1)).to_have_text("Ann")
    bo.page.go_back()
    bo.page.get_by_role("link", name="Review").tap()
    expect(bo.page.get_by_role("heading", name="Where your time went")).to_be_visible()
    page.get_by_role("link", name="Puzzle 1 · Easy").tap()
    step = int(shown(page).get_by_role("slider").input_value())
    host.button("Next step").tap()
    expect(page.get_by_role("slider")).to_have_value(str(step + 1))


def at_first_puzzle(phone, minutes=45, **fields):
    now = timezone.now()
    found = rounds.round_of(minutes=minutes, opens_at=now, ends_at=now + timedelta(minutes=minutes), **fields)
    join(phone, f"/join/?code={found.code}", "Ann")
    expect(phone.page.get_by_role("heading", name="Time left")).to_be_visible()
    return phone.open(rounds.puzzles_of(found)[0]).puzzle


def test_without_a_connection_the_countdown_runs_out_and_locks_the_grid_and_the_marks_arrive(phone, clock):
    puzzle = at_first_puzzle(phone.stop_time(clock), minutes=1)
    first, second = sorted(puzzle.wall)[:2]
    cut_off(phone.page)
    phone.click(first)
    phone.press("p")
    expect(phone.wait(50).page.locator("#left")).to_have_text("0:10")
    expect(phone.wait(10.5).page.get_by_role("heading", name="Time is up")).to_be_visible()
    phone.cells.nth(second).focus()
    phone.press("b")
    assert "".join(phone.rows()).count("#") == 1
    reconnect(phone.page)
    phone.saved()
    assert puzzle.attempts.get().cells("#") == {first}
    phone.page.get_by_role("link", name="See how it went").tap()
    phone.page.get_by_role("link", name="Puzzle 1").tap()
    phone.saved().wait(1).click(second)
    assert "".join(phone.rows()).count("#") == 2


def test_the_next_pupil_on_a_device_gets_none_of_the_last_ones_marks(phone):
    puzzle = at_first_puzzle(phone)
    phone.click(min(puzzle.wall))
    left_open = PlayPage(phone.saved().page.context.new_page()).open(puzzle)
    phone.page.get_by_role("link", name="Spring cup").tap()
    phone.page.get_by_text("Is it somebody else’s turn").tap()
    phone.button("Join as somebody else").tap()
    phone.page.get_by_label("Nickname").fill("Bo")
    phone.button("Join").tap()
    phone.page.get_by_role("link", name="Puzzle 1").tap()
    assert "#" not in "".join(is_at(phone, 1).rows())
    with left_open.page.expect_navigation():
        left_open.page.evaluate("() => dispatchEvent(new Event('focus'))")
    assert "#" not in "".join(left_open.saved().rows())
    assert sorted(puzzle.attempts.values_list("stroke_count", flat=True)) == [0, 1]


@pytest.mark.parametrize("allows_checking", [True, False])
def test_a_host_can_turn_live_checking_off(phone, allows_checking):
    puzzle = at_first_puzzle(phone, allows_checking=allows_checking, allows_hints=True)
    phone.click(*(cell for cell, clue in enumerate(puzzle.grid.clues) if not clue))
    assert bool(phone.saved().having("error")) == allows_checking
    expect(phone.button("Hint")).to_be_visible()
    phone.button("Settings").tap()
    expect(phone.page.get_by_label("Show broken rules as I go")).to_have_count(int(allows_checking))
    assert axe_violations(phone.page) == []
