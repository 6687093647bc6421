import re

import pytest
from django.template import Context, Template

from puzzles_app.engine.grid import Grid

GRID = Grid.from_rows([". 13 .", ". . ?"])


def render(tag, grid=GRID, **context):
    return Template(f"{{% load grids %}}{{% {tag} %}}").render(Context({"puzzle": grid, **context}))


def states(html):
    return re.findall(r'data-state="(\w+)"', html)


def test_a_grid_has_labelled_cells_in_row_order_and_one_tab_stop():
    html = render("grid puzzle")
    assert states(html) == ["grey", "clue", "grey", "grey", "grey", "clue"]
    assert 'aria-label="clue 1 3, row 1, column 2"' in html
    assert (html.count('role="grid"'), html.count('role="row"'), html.count('tabindex="0"')) == (1, 2, 1)


def test_a_picture_shows_marks_and_is_no_grid():
    html = render('picture puzzle "#.o .#."')
    assert states(html) == ["black", "clue", "white", "grey", "black", "clue"]
    assert re.findall(r'role="(\w+)"', html) == ["img"]


@pytest.mark.parametrize("marks", ["###", "#####x"])
def test_marks_that_do_not_fit_are_refused(marks):
    with pytest.raises(ValueError, match="each of the 6 cells"):
        render("picture puzzle marks", marks=marks)


@pytest.mark.parametrize("tag", ["grid", "picture"])
def test_a_label_stays_text(tag):
    assert 'aria-label="&quot;&lt;b&gt;"' in render(f"{tag} puzzle label=name", name='"<b>')


def test_every_size_is_spelled_in_classes_without_a_style_attribute():
    for width in range(1, 51):
        html = render("grid puzzle", Grid(width, 51 - width, ("",) * width * (51 - width)))
        sides = [sum(map(int, re.findall(rf" {side}(\d+)", html))) for side in "wh"]
        assert sides == [width, 51 - width]
        assert "style" not in html
