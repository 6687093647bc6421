from .play import BLACK, GREY, WHITE, Attempt, Player, Stroke
from .puzzles import Puzzle
from .upkeep import Order, Secret, Tally

__all__ = ["BLACK", "GREY", "WHITE", "Attempt", "Order", "Player", "Puzzle", "Secret", "Stroke", "Tally"]
