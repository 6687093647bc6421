"""Penpa+ links. Their `p` is lines of text, in raw deflate and base64, and their `a` is the answer.

Line 0 holds the kind of grid, its size, how it is turned, the title, the author, the source and the rules;
line 3 what the setter drew; line 5 the cells, each as its distance from the last; line 17 the tags. Cells are
numbered in row order on a sheet that is two cells larger on every side.
"""

from .export import penpa_url
from .reading import has_penpa_link, penpa_entries

__all__ = ["has_penpa_link", "penpa_entries", "penpa_url"]
