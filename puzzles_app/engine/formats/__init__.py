"""The forms in which puzzles are exchanged: puzz.link URLs, pzprv3, plain grids and JSON."""

from .json_form import as_json
from .puzzlink import find_links, puzzlink_url
from .reading import Entry, read_puzzle, read_puzzles

__all__ = ["Entry", "as_json", "find_links", "puzzlink_url", "read_puzzle", "read_puzzles"]
