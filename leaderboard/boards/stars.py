"""A star for each milestone of puzzles solved."""

from bisect import bisect_right

MILESTONES = (5, 10, 25, 50, 100, 250, 500, 1000)


def earned(solved: int) -> int:
    return bisect_right(MILESTONES, solved)


def next_milestone(solved: int) -> int | None:
    return next((milestone for milestone in MILESTONES if milestone > solved), None)
