"""Grids as HTML, styled by css/grid/grid.css. js/grid/mount.js makes a `{% grid %}` playable."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext

from ..engine.grid import MAX_SIDE, Grid
from ..engine.variations import CLASSIC

register = template.Library()

STATES = {"#": "black", "o": "white", ".": "grey"}


def _size_classes(grid: Grid) -> str:
    """Each side as a sum of powers of two, for the style sheet to add up: the CSP bars style attributes."""
    powers = [1 << place for place in range(MAX_SIDE.bit_length())]
    sides = {"w": grid.width, "h": grid.height}
    return " ".join(f"{name}{power}" for name, side in sides.items() for power in powers if side & power)


def _numbers(clue: str) -> str:
    return " ".join(f"<b>{escape(number)}</b>" for number in clue)


def _rows(grid: Grid, opening: str, draw: Callable[[int], str]) -> SafeString:
    starts = range(0, grid.size, grid.width)
    rows = ("".join(map(draw, range(start, start + grid.width))) for start in starts)
    return mark_safe("".join(f"{opening}{row}</div>" for row in rows))


@register.simple_tag(name="grid")
def playable(grid: Grid, label: str = "") -> SafeString:
    """An empty grid with the ARIA roles, as wide as its parent allows."""
    return _playable(grid, str(label) or gettext("Tapa puzzle"), get_language())


@lru_cache(maxsize=128)
def _playable(grid: Grid, label: str, language: str) -> SafeString:
    def draw(cell: int) -> str:
        clue = grid.clues[cell]
        name = gettext("clue %(clue)s") % {"clue": " ".join(clue)} if clue else gettext("grey")
        return (
            f'<div role="gridcell" data-state="{"clue" if clue else "grey"}" tabindex="{-1 if cell else 0}"'
            f' aria-label="{escape(name)}, {escape(grid.place(cell))}">{_numbers(clue)}</div>'
        )

    return format_html(
        '<div class="board"><div class="grid {}" role="grid" aria-label="{}"{} translate="no">{}</div></div>',
        _size_classes(grid),
        label,
        "" if grid.rules == CLASSIC else format_html(' data-rules="{}"', json.dumps(grid.rules.as_json())),
        _rows(grid, '<div role="row">', draw),
    )


@register.simple_tag
def picture(
    grid: Grid,
    marks: str = "",
    label: str = "",
    look: Iterable[int] = (),
    heat: Mapping[int, int] | None = None,
) -> SafeString:
    """A still grid. `marks` has `#`, `o` or `.` a cell (spaces are skipped); `look` is cells to tint.

    `heat` gives cells a `data-heat`.
    """
    marks = "".join(marks.split()) or "." * grid.size
    if len(marks) != grid.size or set(marks) - set(STATES):
        raise ValueError(f"marks must be one of # o . for each of the {grid.size} cells, not {marks!r}.")
    tinted = set(look)

    def draw(cell: int) -> str:
        clue = grid.clues[cell]
        tint = ' class="look"' if cell in tinted else ""
        tint += f' data-heat="{heat[cell]:d}"' if heat and cell in heat else ""
        return f'<div data-state="{"clue" if clue else STATES[marks[cell]]}"{tint}>{_numbers(clue)}</div>'

    return format_html(
        '<div class="board"><div class="grid {}" role="img" aria-label="{}" translate="no">{}</div></div>',
        _size_classes(grid),
        label
        or gettext("A Tapa grid, %(width)s by %(height)s") % {"width": grid.width, "height": grid.height},
        _rows(grid, "<div>", draw),
    )
