"""What each level asks for: a size, a rung, a number of clues, and a range of effort."""

from collections.abc import Collection
from dataclasses import replace
from math import inf
from random import Random
from typing import Any

from ..levels import Level
from ..variations import Colour
from .sorts import USUAL_SIZES, Size, Sort
from .standards import Plan
from .variety import MIXED_RUNGS


def _usual(rung: Level, **fields: Any) -> Plan:
    return Plan(*USUAL_SIZES[rung], rung, **fields)


USUAL = {
    plan.rung: plan
    for plan in (
        _usual(Level.EASY, clues=range(6, 9), effort=range(11, 23)),
        _usual(Level.MEDIUM, clues=range(8, 12), effort=range(26, 52), most_ways=6),
        _usual(Level.HARD, clues=range(12, 17), effort=range(58, 116)),
        _usual(Level.TOUGH, clues=range(19, 25), effort=range(120, 240)),
        _usual(Level.EXPERT, clues=range(12, 17), effort=range(100, 400), spread=False),
    )
}
# An easier rung gets more ground, so that every Mixed puzzle is about as much work.
MIXED_AREAS = {Level.MEDIUM: range(156, 226), Level.HARD: range(96, 183), Level.TOUGH: range(64, 121)}
MIXED_EFFORT = range(80, 161)

# A Hard's first step above Easy comes by this share of its cells, if its idea leaves room for that.
WAY_IN = 0.15


def plan_for(sort: Sort, random: Random, avoid_rungs: Collection[str] = ()) -> Plan:
    """A sort's plan, before any idea."""
    rung, rules = sort.level, sort.rules
    if rung is Level.MIXED:
        rung = random.choice([rung for rung in MIXED_RUNGS if rung not in avoid_rungs])
    if sort.size:
        plan = _resized(USUAL[rung], sort.size)
    elif sort.level is Level.MIXED:
        sides = range(8, 16)
        width, height = random.choice([(w, h) for w in sides for h in sides if w * h in MIXED_AREAS[rung]])
        plan = Plan(width, height, rung, _clues(width * height), MIXED_EFFORT)
    else:
        plan = USUAL[rung]
    if sort == Sort(Level.HARD):
        plan = replace(plan, longest_opening=WAY_IN)
    plan = replace(plan, rules=rules, technique=sort.technique)
    if len(rules.errors) > 1:
        # A clue that can stand for several says less, so it takes more of them.
        plan = replace(plan, clues=_scaled(plan.clues, 1.4), most_ways=inf)
    if min(plan.width, plan.height) >= 8 or plan.width * plan.height > 144:
        # Groups of places that keep apart seldom come closer than this.
        densest = plan.width * plan.height * 18 // 100
        plan = replace(plan, clues=range(min(plan.clues.start, densest), plan.clues.stop))
    if plan.is_tight:
        # The further rules decide many cells, and so leave fewer hard steps.
        effort = range(plan.effort.start * 3 // 4, plan.effort.stop)
        plan = replace(plan, effort=effort, blind=0.03, spread=False)
    if Colour.WHITE in rules.joined and (plan.rung is not Level.EASY or plan.width * plan.height > 36):
        # The edge can have only one stretch of white, which symmetric clues on it would make very long.
        plan = replace(plan, margin=1, blind=0.06)
    return plan


def _resized(usual: Plan, size: Size) -> Plan:
    scale = size.area / (usual.width * usual.height)
    effort = range(
        int(usual.effort.start * scale * (0.8 if scale > 1 else 1)), int(usual.effort.stop * scale) + 1
    )
    if usual.rung is Level.EASY:
        clues = range(size.area * 19 // 100, size.area * 23 // 100 + 1)
    else:
        clues = _clues(size.area, 0.155 if size.area > 225 else 0.135 if size.area <= 100 else 0.145)
    return replace(usual, width=size.width, height=size.height, clues=clues, effort=effort)


def _clues(size: int, least: float = 0.145) -> range:
    return range(round(size * least), int(size * 0.18) + 1)


def _scaled(clues: range, factor: float) -> range:
    return range(round(clues.start * factor), round(clues[-1] * factor) + 1)
