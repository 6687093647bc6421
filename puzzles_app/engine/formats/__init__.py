"""The forms in which puzzles are exchanged: puzz.link, Penpa+, text, tables, JSON and pictures."""

from .entry import PuzzleEntry
from .grandmaster import grandmaster_text
from .images import svg
from .json_form import as_json
from .penpa import penpa_url
from .puzzlink import find_links, puzzlink_url
from .reading import read_entry, read_puzzle, read_puzzles

__all__ = [
    "PuzzleEntry",
    "as_json",
    "find_links",
    "grandmaster_text",
    "penpa_url",
    "puzzlink_url",
    "read_entry",
    "read_puzzle",
    "read_puzzles",
    "svg",
]
