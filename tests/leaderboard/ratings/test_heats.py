import random
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.rigs.simulated_players import Population
from leaderboard.ratings import heats
from leaderboard.ratings.heats import Skill


def test_two_weeks_rank_a_thousand_players_by_speed_however_much_they_play():
    population, skills = Population(1000), defaultdict(Skill)
    for day in range(14):
        for player, skill in skills.items():
            skills[player] = skill.after(1)
        for level, seconds in enumerate(population.day()):
            heats.rate(skills, {player: (time,) for player, time in seconds.items()}, 5 * day + level)
    ratings = {player: skill.mu for player, skill in skills.items()}
    assert min(population.correlations(ratings).values()) > 0.9
    assert max(skill.sigma for skill in skills.values()) < 65


@settings(max_examples=20)
@given(st.integers(), st.integers(2, 20) | st.just(heats.LARGEST_SINGLE_HEAT + 1))
def test_a_worse_outcome_never_gives_a_higher_rating(seed, size):
    chance = random.Random(seed)
    before = {player: Skill(chance.gauss(1500, 200), chance.uniform(25, 100)) for player in range(size)}
    others = {player: chance.choice([(0, chance.randrange(5)), (1, 1, 0), (2,)]) for player in before}
    after = []
    for own in [(0, 0), (0, 4), (0, 9000), (1, 1, 0), (1, 2, 0), (2,)]:
        heats.rate(skills := dict(before), others | {0: own}, seed)
        after.append(round(skills[0].mu, 6))
    assert after == sorted(after, reverse=True)


def test_among_friends_who_start_level_the_faster_is_rated_higher():
    heats.rate(skills := defaultdict(Skill), {player: (player,) for player in range(27)}, 1)
    ratings = [skills[player].mu for player in range(27)]
    assert ratings == sorted(set(ratings), reverse=True)
    heats.rate(few := defaultdict(Skill), {player: (player,) for player in range(heats.HEAT)}, 1)
    assert skills[0] == pytest.approx(few[0])


def test_a_tie_draws_two_ratings_together():
    """OpenSkill means to average the changes of tied players, which would leave these two as they were."""
    skills = {0: Skill(1600), 1: Skill(1400)}
    heats.rate(skills, {0: (5,), 1: (5,)}, 1)
    assert [round(skill.mu, 1) for skill in skills.values()] == [1588.4, 1411.6]
