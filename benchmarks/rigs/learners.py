"""Simulated learners of known strength and weak patterns. Training knows only their answers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import correlation

from puzzles_app.engine.training import library
from puzzles_app.training import choosing
from puzzles_app.training.chapters import TAUGHT
from puzzles_app.training.skill import POSITION_SIGMA, Estimate, Skill

# A position is truly this much harder or easier than the library guesses, as a standard deviation.
MISJUDGED = 120
# The odds of a solve grow e-fold for each so many points.
SCALE = 170
WEAKER_BY = 400
WEAK_PATTERNS = 3


@dataclass
class Learner:
    strength: float
    weak: Sequence[str]
    skill: Skill = field(default_factory=Skill)
    given: list[tuple[str, bool]] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)


class School:
    def __init__(self, learners: int, seed: int = 0) -> None:
        self.chance = Random(seed)
        self.ratings: dict[str, Estimate] = {}
        self.learners = [self._learner() for _ in range(learners)]

    def _learner(self) -> Learner:
        """Weak at patterns that they would otherwise manage, from the easiest to those of their own level."""
        strength, positions = self.chance.uniform(650, 2100), library.positions()
        usual = {code: sum(each.rating for each in positions[code]) / len(positions[code]) for code in TAUGHT}
        near = sorted(TAUGHT, key=lambda code: abs(usual[code] - (strength - 250)))[:10]
        return Learner(strength, self.chance.sample(near, WEAK_PATTERNS))

    def train(self, positions: int) -> None:
        for _ in range(positions):
            for learner in self.learners:
                self._give(learner)

    def _give(self, learner: Learner) -> None:
        skill, last = learner.skill, learner.given[-1][0] if learner.given else ""
        code = choosing.rated_pattern(skill, last, self.chance)
        known = {
            each.key: self.ratings[each.key].mu
            for each in library.positions()[code]
            if each.key in self.ratings
        }
        position = choosing.ranked(code, skill.wanted_rating(code), known, learner.seen, (), self.chance)[0]
        hardness = Random(position.key).gauss(position.rating, MISJUDGED) + WEAKER_BY * (code in learner.weak)
        is_solved = self.chance.random() < 1 / (1 + math.exp((hardness - learner.strength) / SCALE))
        before = self.ratings.get(position.key, Estimate(position.rating, POSITION_SIGMA))
        self.ratings[position.key] = skill.rate(code, "solved" if is_solved else "missed", before)
        learner.given.append((code, is_solved))
        learner.seen.add(position.key)

    def rank_correlation(self) -> float:
        def ranks(values: list[float]) -> list[int]:
            return [sorted(values).index(value) for value in values]

        return correlation(
            ranks([each.strength for each in self.learners]), ranks([each.skill.mu for each in self.learners])
        )

    def share_solved(self, after: int = 0) -> float:
        outcomes = [is_solved for each in self.learners for _, is_solved in each.given[after:]]
        return sum(outcomes) / len(outcomes)

    def weak_among_most_given(self) -> float:
        """The share of learners' weak patterns that are among the five that each was given most."""
        found = 0
        for each in self.learners:
            codes = [code for code, _ in each.given]
            found += len(set(each.weak) & set(sorted(TAUGHT, key=codes.count)[-5:]))
        return found / (WEAK_PATTERNS * len(self.learners))

    def weak_to_other(self) -> float:
        """How many times as often a weak pattern was given as another that was given at all."""
        weak = other = kinds = 0
        for each in self.learners:
            codes = [code for code, _ in each.given]
            weak += sum(code in each.weak for code in codes)
            other += sum(code not in each.weak for code in codes)
            kinds += len(set(codes) - set(each.weak))
        return weak / (WEAK_PATTERNS * len(self.learners)) / (other / kinds)
