"""The forms in which puzzles are exchanged: puzz.link, Penpa+, text, tables, JSON and pictures."""

from .entry import PuzzleEntry
from .grandmaster import grandmaster_text
from .images import svg
from .json_form import as_json
from .penpa import penpa_url
from .puzzlink import puzzlink_url
from .reading import has_link, read_entry, read_puzzle, read_puzzles

__all__ = [
    "PuzzleEntry",
    "as_json",
    "grandmaster_text",
    "has_link",
    "penpa_url",
    "puzzlink_url",
    "read_entry",
    "read_puzzle",
    "read_puzzles",
    "svg",
]
