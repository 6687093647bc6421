"""A hint as data: codes, cells and numbers, and no words. Its JSON is stored, so it may only gain keys."""

from dataclasses import dataclass
from typing import Any

from ..logic import TECHNIQUES, Step
from ..logic.techniques import REVEAL
from ..variations import Rule

Data = dict[str, Any]
# A part of the grid: its top row, left column, height and width.
Window = tuple[int, int, int, int]

_BY_CODE = {technique.code: technique for technique in (*TECHNIQUES, REVEAL)}


@dataclass(frozen=True)
class Case:
    """Marks that some of a step's cases share, the moves that they force, and the rule that then breaks.

    With `barred`, the clue at `broken_at` has placements left, and `ending` shows how each breaks one of
    those rules. `meaning` is what the clue stands for, under rules that make its numbers wrong.
    """

    black: tuple[int, ...]
    white: tuple[int, ...]
    chain: tuple["Reasoning", ...] = ()
    broken: Rule | None = None
    broken_at: tuple[int, ...] = ()
    barred: tuple[Rule, ...] = ()
    ending: tuple["Case", ...] = ()
    window: Window | None = None
    meaning: str = ""


@dataclass(frozen=True)
class Reasoning:
    """A step with its pattern's code and its `cases`. A what-if has a `chain` and an `ending`, as a case has.

    `meanings` has what the step's clue can still stand for. `dots` are Easy steps that only add white cells,
    and come before it. Only a stored hint can have `more` cases than it holds.
    """

    step: Step
    pattern: str
    cases: tuple[Case, ...] = ()
    meanings: tuple[str, ...] = ()
    chain: tuple["Reasoning", ...] = ()
    ending: tuple[Case, ...] = ()
    dots: tuple["Reasoning", ...] = ()
    more: bool = False


def to_json(reasoning: Reasoning) -> Data:
    step = reasoning.step
    return _shared_json(step, reasoning) | {
        "code": step.technique.code,
        "cells": list(step.cells),
        "clue": step.clue,
        "other": step.other,
        "ways": step.ways,
        "kept": step.kept,
        "rule": step.rule and step.rule.value,
        "rung": step.technique.rung.value,
        "pattern": reasoning.pattern,
        "cases": [_case_json(case) for case in reasoning.cases],
        "meanings": list(reasoning.meanings),
        "dots": [to_json(dot) for dot in reasoning.dots],
        "more": reasoning.more,
    }


def from_json(data: Data) -> Reasoning:
    chain = tuple(map(from_json, data["chain"]))
    step = Step(
        _BY_CODE[data["code"]],
        tuple(data["cells"]),
        clue=data["clue"],
        other=data["other"],
        ways=data["ways"],
        kept=data["kept"],
        rule=data["rule"] and Rule(data["rule"]),
        chain=tuple(move.step for move in chain),
        **_shared(data),
    )
    return Reasoning(
        step,
        data.get("pattern", ""),
        tuple(map(_case, data.get("cases", ()))),
        tuple(data.get("meanings", ())),
        chain,
        tuple(map(_case, data.get("ending", ()))),
        tuple(map(from_json, data.get("dots", ()))),
        data.get("more", False),
    )


def _case_json(case: Case) -> Data:
    return _shared_json(case, case) | {"window": list(case.window or ()), "meaning": case.meaning}


def _case(data: Data) -> Case:
    return Case(
        chain=tuple(map(from_json, data["chain"])),
        ending=tuple(map(_case, data.get("ending", ()))),
        window=tuple(data.get("window", ())) or None,
        meaning=data.get("meaning", ""),
        **_shared(data),
    )


def _shared_json(part: Step | Case, reasons: Reasoning | Case) -> Data:
    return {
        "black": list(part.black),
        "white": list(part.white),
        "chain": [to_json(move) for move in reasons.chain],
        "broken": part.broken and part.broken.value,
        "broken_at": list(part.broken_at),
        "barred": [rule.value for rule in part.barred],
        "ending": [_case_json(case) for case in reasons.ending],
    }


def _shared(data: Data) -> Data:
    return {
        "black": tuple(data["black"]),
        "white": tuple(data["white"]),
        "broken": data["broken"] and Rule(data["broken"]),
        "broken_at": tuple(data["broken_at"]),
        "barred": tuple(map(Rule, data["barred"])),
    }
