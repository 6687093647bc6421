"""Django's admin for puzzles, players and attempts. Importing a module registers its pages."""

from . import offers, play, puzzles, sets

__all__ = ["offers", "play", "puzzles", "sets"]
