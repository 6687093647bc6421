"""Django's admin for puzzles, players and attempts. Importing a module registers its pages."""

from . import play, puzzles

__all__ = ["play", "puzzles"]
