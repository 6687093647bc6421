from .coach import GivenHint, Review
from .offers import Closure, Offer
from .play import BLACK, GREY, WHITE, Attempt, Player, Stroke
from .puzzles import Puzzle
from .rounds import Entrant, Round
from .sets import Item, PuzzleSet
from .studio import Like, SavedDraft, TakenDown
from .training import Exercise, Repeat, Sprint, Trainee, TrainingPosition
from .upkeep import Order, Secret, Tally

__all__ = [
    "BLACK",
    "GREY",
    "WHITE",
    "Attempt",
    "Closure",
    "Entrant",
    "Exercise",
    "GivenHint",
    "Item",
    "Like",
    "Offer",
    "Order",
    "Player",
    "Puzzle",
    "PuzzleSet",
    "Repeat",
    "Review",
    "Round",
    "SavedDraft",
    "Secret",
    "Sprint",
    "Stroke",
    "TakenDown",
    "Tally",
    "Trainee",
    "TrainingPosition",
]
