"""A player's notes. A place is a cell, such as "9", or two that touch, such as "9-10", the lower first."""

from collections.abc import Iterable

Notes = dict[str, str]  # by place

# In a stroke, this takes a note away.
NONE = ""
LINKS = ("not-both", "at-least-one", "same", "different")
COLOURS = ("colour-1", "colour-2", "colour-3")
# Packed logs rest on this order: only add at the end.
ALL = (NONE, *LINKS, *COLOURS)
PLACE = r"^(0|[1-9][0-9]{0,3})(-[1-9][0-9]{0,3})?$"


def cells_of(place: str) -> list[int]:
    return [int(cell) for cell in place.split("-")]


def place_of(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}-{last}"


def after(changes: Iterable[Notes]) -> Notes:
    """The notes that stand after these changes."""
    last = {place: note for each in changes for place, note in each.items()}
    return {place: note for place, note in last.items() if note}
