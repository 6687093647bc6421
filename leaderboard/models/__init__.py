from .boards import ALL_TIME, Band, DayTotal, Leaderboard, Time, Total
from .challenges import Challenge, ChallengeEntry
from .clubs import Club, Membership
from .ratings import Rating, RatingProgress

__all__ = [
    "ALL_TIME",
    "Band",
    "Challenge",
    "ChallengeEntry",
    "Club",
    "DayTotal",
    "Leaderboard",
    "Membership",
    "Rating",
    "RatingProgress",
    "Time",
    "Total",
]
