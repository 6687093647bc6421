"""A hint as it is shown: its words in the reader's language, its pictures, and the moves within them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..grid import Grid
from ..language import gettext, join_sentences
from ..language import gettext_noop as _
from ..levels import Level
from ..logic import Step
from ..logic import techniques as t
from ..variations import Colour
from .data import Case, Data, Reasoning, Window, to_json
from .patterns import PATTERNS
from .sentences import MOVES, about, broken, forced, result_of_move, say, spoken
from .wording import WORDING

MOST_MEANINGS = 4


@dataclass(frozen=True)
class Move:
    """One line of a what-if or a case: it rests on `cells`, and would make `black` and `white` so.

    A move that has cases of its own has `pictures`.
    """

    text: str
    cells: tuple[int, ...]
    black: tuple[int, ...]
    white: tuple[int, ...]
    spoken: str = ""
    pictures: tuple["Picture", ...] = ()


@dataclass(frozen=True)
class Picture:
    """A case: `black` and `white` are tried, they force `then_black` and `then_white`, and `fault` fails.

    `text` is its caption, which the pictures of one group share, and which speaks of the piece in `look`.
    `spoken` says what it shows. `chain` has each forced move, and then any rule that breaks.
    """

    text: str
    spoken: str
    fails: bool
    black: tuple[int, ...]
    white: tuple[int, ...]
    then_black: tuple[int, ...]
    then_white: tuple[int, ...]
    fault: tuple[int, ...]
    look: tuple[int, ...]
    window: Window
    chain: tuple[Move, ...]


@dataclass(frozen=True)
class Hint:
    """`look` and `look_text` say where to look; the rest gives the step away.

    `text` calls the cells in `black` and `white` "marked", so show them with it; `spoken` names them.
    `technique` is in English, for programs, and `title` is for the player. `window` holds those of all the
    `pictures`. The step comes after the moves in `dots`. Store `data`, which has no words.
    """

    technique: str
    rung: Level
    look: tuple[int, ...]
    look_text: str
    text: str
    cells: tuple[int, ...]
    black: tuple[int, ...]
    white: tuple[int, ...]
    chain: tuple[Move, ...]
    title: str
    pattern: str
    spoken: str
    pictures: tuple[Picture, ...]
    window: Window
    dots: tuple[Move, ...]
    data: Data = field(compare=False)


def show(grid: Grid, reasoning: Reasoning) -> Hint:
    step = reasoning.step
    look, look_text, text = WORDING[step.technique](grid, step)
    more = gettext("The pictures show the main cases.") if reasoning.more else ""
    pattern = PATTERNS.get(reasoning.pattern)
    opening = pattern.sentence if pattern and pattern.opens_hints else _what_the_clue_means(grid, reasoning)
    pictures = _pictures(grid, step, reasoning.cases)
    return Hint(
        step.technique.name,
        step.technique.rung,
        look,
        look_text,
        join_sentences(opening, text, more),
        step.cells,
        step.black,
        step.white,
        _what_if(grid, reasoning) if step.is_what_if else (),
        pattern.name if pattern else gettext("Reveal"),
        reasoning.pattern,
        spoken(grid, step.black, step.white),
        pictures,
        _holding([picture.window for picture in pictures]),
        tuple(_move(grid, dot) for dot in reasoning.dots),
        to_json(reasoning),
    )


def _what_the_clue_means(grid: Grid, reasoning: Reasoning) -> str:
    """A reminder, where the rules change that."""
    cell, meanings = reasoning.step.clue, reasoning.meanings
    if cell is None:
        return ""
    if grid.rules.counts is Colour.WHITE:
        return say(_("The %(clue)s counts white cells, and other clues are white."), grid, cell)
    if not meanings:
        return ""
    if len(meanings) > MOST_MEANINGS:
        return say(_("Each number of the %(clue)s is one too high or one too low."), grid, cell)
    if len(meanings) == 1:
        sentence = gettext("Here the %(clue)s can only stand for %(meanings)s.")
    else:
        sentence = gettext("Here the %(clue)s stands for one of these: %(meanings)s.")
    return sentence % (about(grid, cell) | {"meanings": " / ".join(map(" ".join, meanings))})


def _what_if(grid: Grid, reasoning: Reasoning) -> tuple[Move, ...]:
    step = reasoning.step
    cell = step.black + step.white
    if step.black:
        supposition = _("Suppose that the cell in row %(row)d, column %(column)d is white.")
    else:
        supposition = _("Suppose that the cell in row %(row)d, column %(column)d is black.")
    return (
        Move(say(supposition, grid, cell[0]), cell, step.white, step.black),
        *(_move(grid, move) for move in reasoning.chain),
        _contradiction(grid, step, step, reasoning.ending),
    )


def _contradiction(grid: Grid, step: Step, end: Step | Case, ending: Sequence[Case]) -> Move:
    return Move(broken(grid, end)[0], end.broken_at, (), (), pictures=_pictures(grid, step, ending))


def _move(grid: Grid, move: Reasoning) -> Move:
    step = move.step
    meaning = _what_the_clue_means(grid, move)
    if (step.technique, step.rule) in MOVES:
        text = join_sentences(forced(grid, step)[0], meaning, result_of_move(step))
    else:
        _look, look_text, reason = WORDING[step.technique](grid, step)
        text = join_sentences(look_text, meaning, reason)
    said = spoken(grid, step.black, step.white)
    return Move(text, step.cells, step.black, step.white, said, _pictures(grid, step, move.cases))


def _pictures(grid: Grid, step: Step, cases: Sequence[Case]) -> tuple[Picture, ...]:
    """Those that fail first, and those with one caption together."""
    pictures = [_picture(grid, step, case) for case in cases]
    captions = [picture.text for picture in pictures]
    return tuple(sorted(pictures, key=lambda picture: (not picture.fails, captions.index(picture.text))))


def _picture(grid: Grid, step: Step, case: Case) -> Picture:
    steps = [move.step for move in case.chain]
    chain = [_move(grid, move) for move in case.chain]
    captions = list(dict.fromkeys(forced(grid, move)[1] for move in steps))
    look = {cell for move in steps if move.technique in (t.ONE_WAY_OUT, t.BRIDGE) for cell in move.cells}
    if len(captions) > 1:
        captions, look = [gettext("The lettered moves are then forced, in order from a.")], set()
    said = [spoken(grid, case.black, case.white)]
    for move, told in zip(steps, chain, strict=True):
        said += forced(grid, move)[0], told.spoken
    if case.broken:
        chain.append(_contradiction(grid, step, case, case.ending))
        said.append(chain[-1].text)
        captions.append(broken(grid, case)[1])
    elif case.meaning:
        sentence = gettext("The ways to place this %(clue)s if it stands for %(meaning)s.")
        captions.append(sentence % (about(grid, step.cells[0]) | {"meaning": " ".join(case.meaning)}))
    elif step.technique.rung is Level.EASY:
        # The step weighs no other rule, so some of these may break one.
        captions.append(say(_("The ways to place this %(clue)s."), grid, step.cells[0]))
    else:
        captions.insert(0, gettext("This fits."))
    return Picture(
        join_sentences(*captions),
        join_sentences(*said),
        bool(case.broken),
        case.black,
        case.white,
        tuple(cell for move in steps for cell in move.black),
        tuple(cell for move in steps for cell in move.white),
        case.broken_at,
        tuple(sorted(look)),
        case.window or (0, 0, grid.height, grid.width),
        tuple(chain),
    )


def _holding(windows: Sequence[Window]) -> Window:
    top, left = (min((window[side] for window in windows), default=0) for side in (0, 1))
    bottom, right = (max((each[side] + each[side + 2] for each in windows), default=0) for side in (0, 1))
    return top, left, bottom - top, right - left
