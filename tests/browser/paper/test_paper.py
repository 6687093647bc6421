import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from puzzles_app import days
from puzzles_app.engine.answer_key import answer_key
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.levels import DAILY_LEVELS, Level
from puzzles_app.models import Puzzle
from tests import cast

from ..pages import axe_violations

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="reading a PDF needs poppler-utils")
POINTS_PER_MM = 72 / 25.4


def printed(page, path, paper, folder):
    """Per sheet of the rendered PDF: its words, and its ink as rows of grey values, a pixel a point."""
    page.goto(path)
    page.emulate_media(color_scheme="dark")
    pdf = folder / "sheet.pdf"
    page.pdf(path=pdf, format=paper, print_background=True)
    boxes = ElementTree.fromstring(subprocess.check_output(["pdftotext", "-bbox", pdf, "-"]))
    sheets = []
    for number, sheet in enumerate(boxes.iterfind(".//{*}page"), 1):
        image = subprocess.check_output(
            ["pdftoppm", "-gray", "-r", "72", "-f", str(number), "-l", str(number), pdf]
        )
        _, size, _, pixels = image.split(b"\n", 3)
        width = int(size.split()[0])
        rows = [pixels[start : start + width] for start in range(0, len(pixels), width)]
        sheets.append(([word.text for word in sheet], rows))
    return sheets


def assert_clean(rows):
    """Dark on white whatever the screen's theme, with 10 mm clear at every edge."""
    edge = int(10 * POINTS_PER_MM)
    margins = rows[:edge] + rows[-edge:] + [row[:edge] + row[-edge:] for row in rows]
    assert min(min(row) for row in margins) > 250
    inked = sum(value < 250 for row in rows for value in row) / (len(rows) * len(rows[0]))
    assert 0.005 < inked < 0.2
    assert min(min(row) for row in rows) < 40


def clue_digits(puzzles):
    return sorted("".join(clue for puzzle in puzzles for clue in puzzle.grid.clues))


@needs_poppler
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_days_five_print_on_two_clean_sheets_with_every_clue(page, paper, tmp_path):
    puzzles = [cast.publish(level) for level in DAILY_LEVELS if level != Level.MIXED]
    tallest = max(cast.generated("mixed"), key=lambda puzzle: (puzzle["height"], puzzle["width"]))
    puzzles.append(cast.store(tallest["grid"], tallest["solution"], "mixed", rung=tallest["rung"]))
    first, second = printed(page, f"/print/{days.today()}/", paper, tmp_path)
    assert {"Easy", "Medium", "Hard"} <= set(first[0])
    assert {"Tough", "Mixed"} <= set(second[0])
    assert "Leaderboard" not in first[0]
    assert sorted("".join(word for word in second[0] if word.isdigit())) == clue_digits(puzzles[3:])
    assert_clean(first[1])
    assert_clean(second[1])


@needs_poppler
@pytest.mark.parametrize(("width", "height", "paper"), [(50, 20, "A4"), (20, 50, "Letter")])
def test_the_largest_puzzles_fit_one_sheet(page, width, height, paper, tmp_path):
    grid = Grid(width, height, ("3",) + ("",) * (width * height - 1))
    puzzle = Puzzle.of(grid, None, slug="large", kind="pasted", verdict="several")
    puzzle.save()
    ((_, rows),) = printed(page, puzzle.print_url, paper, tmp_path)
    assert_clean(rows)


def test_a_paper_solver_prints_and_hands_in_the_key(play, page):
    puzzle = cast.publish("medium")
    play.open(puzzle)
    page.get_by_role("heading", name="More").click()
    page.get_by_role("link", name="Print").click()
    expect(page.get_by_role("img", name="marked")).to_be_visible()
    assert page.locator(".arrows").get_attribute("d").count("z") == 4

    page.get_by_role("link", name=puzzle.key_url).click()
    page.get_by_label("Answer key").fill("9, 9, 9, 9")
    play.button("Hand in").click()
    expect(page.get_by_text("That is not the key")).to_be_visible()
    assert axe_violations(page) == []
    page.get_by_label("Answer key").fill(
        answer_key(puzzle.grid, puzzle.wall, puzzle.key_rows).replace(",", " ")
    )
    play.button("Hand in").click()
    expect(play.score).to_have_attribute("data-score", str(int(puzzle.free_cells * 6.25 + 0.5)))
    expect(page.locator("#finish")).to_contain_text("on paper")
