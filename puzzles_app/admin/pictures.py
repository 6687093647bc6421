"""Grids on the admin's pages."""

from django.utils.html import format_html

from ..engine.grid import Grid
from ..templatetags import grids

STYLES = ["css/site/theme.css", "css/grid/grid.css", "css/site/admin.css"]


def large(grid: Grid, marks: str = "", label: str = "") -> str:
    return format_html('<div class="picture">{}</div>', grids.picture(grid, marks, label))


def thumbnail(grid: Grid) -> str:
    return format_html('<div class="picture thumbnail">{}</div>', grids.picture(grid))
