from .coach import GivenHint, Review
from .offers import Offer
from .play import BLACK, GREY, WHITE, Attempt, Player, Stroke
from .puzzles import Puzzle
from .training import Exercise, Repeat, Sprint, Trainee, TrainingPosition
from .upkeep import Order, Secret, Tally

__all__ = [
    "BLACK",
    "GREY",
    "WHITE",
    "Attempt",
    "Exercise",
    "GivenHint",
    "Offer",
    "Order",
    "Player",
    "Puzzle",
    "Repeat",
    "Review",
    "Secret",
    "Sprint",
    "Stroke",
    "Tally",
    "Trainee",
    "TrainingPosition",
]
