"""A hint as it is shown: its words in the reader's language, its pictures, and the moves of a what-if."""

from dataclasses import dataclass, field

from ..grid import Grid
from ..language import gettext, join_sentences
from ..language import gettext_noop as _
from ..levels import Level
from ..logic import Step
from ..variations import JOINING, Colour
from .data import Case, Data, Reasoning, to_json
from .patterns import PATTERNS
from .sentences import MOVES, about, broken, forced, result, say, spoken
from .wording import WORDING

LONGEST_SIDE = 7
MOST_MEANINGS = 4


@dataclass(frozen=True)
class Move:
    """One line of a what-if: it rests on `cells`, and would make `black` and `white` so."""

    text: str
    cells: tuple[int, ...]
    black: tuple[int, ...]
    white: tuple[int, ...]
    spoken: str = ""


@dataclass(frozen=True)
class Picture:
    """A case: `black` and `white` are tried, they force `then_black` and `then_white`, and `fault` fails.

    `text` is its caption, which the pictures of one group share. `spoken` says all that it shows.
    """

    text: str
    spoken: str
    fails: bool
    black: tuple[int, ...]
    white: tuple[int, ...]
    then_black: tuple[int, ...]
    then_white: tuple[int, ...]
    fault: tuple[int, ...]


@dataclass(frozen=True)
class Hint:
    """`look` and `look_text` say where to look; the rest gives the step away.

    `text` calls the cells in `black` and `white` "marked", so show them with it; `spoken` names them.
    `technique` is in English, for programs, and `title` is for the player. The `pictures` show the part of
    the grid in `window`: its top row, left column, height and width. Store `data`, which has no words.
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
    window: tuple[int, int, int, int]
    data: Data = field(compare=False)


def show(grid: Grid, reasoning: Reasoning) -> Hint:
    step = reasoning.step
    look, look_text, text = WORDING[step.technique](grid, step)
    more = gettext("The pictures show the main cases.") if reasoning.more else ""
    pattern = PATTERNS.get(reasoning.pattern)
    opening = pattern.sentence if pattern and pattern.opens_hints else _what_the_clue_means(grid, reasoning)
    pictures = [_picture(grid, step, case) for case in reasoning.cases]
    captions = [picture.text for picture in pictures]
    pictures.sort(key=lambda picture: (not picture.fails, captions.index(picture.text)))
    return Hint(
        step.technique.name,
        step.technique.rung,
        look,
        look_text,
        join_sentences(opening, text, more),
        step.cells,
        step.black,
        step.white,
        _chain(grid, step) if step.is_what_if else (),
        pattern.name if pattern else gettext("Reveal"),
        reasoning.pattern,
        spoken(grid, step.black, step.white),
        tuple(pictures),
        _window(grid, reasoning, pictures),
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


def _chain(grid: Grid, step: Step) -> tuple[Move, ...]:
    cell = step.black + step.white
    if step.black:
        supposition = _("Suppose that the cell in row %(row)d, column %(column)d is white.")
    else:
        supposition = _("Suppose that the cell in row %(row)d, column %(column)d is black.")
    return (
        Move(say(supposition, grid, cell[0]), cell, step.white, step.black),
        *(_move(grid, move) for move in step.chain),
        Move(broken(grid, step)[0], step.broken_at, (), ()),
    )


def _move(grid: Grid, move: Step) -> Move:
    if (move.technique, move.rule) in MOVES:
        text = join_sentences(forced(grid, move)[0], result(move))
    else:
        text = join_sentences(*WORDING[move.technique](grid, move)[1:])
    return Move(text, move.cells, move.black, move.white, spoken(grid, move.black, move.white))


def _picture(grid: Grid, step: Step, case: Case) -> Picture:
    reasons = [forced(grid, move) for move in case.chain]
    captions = list(dict.fromkeys(caption for _placed, caption in reasons))
    if len(captions) > 1:
        captions = [gettext("Several moves are then forced.")]
    said = [spoken(grid, case.black, case.white)]
    for move, (placed, _caption) in zip(case.chain, reasons, strict=True):
        said += placed, spoken(grid, move.black, move.white)
    if case.broken:
        placed, caption = broken(grid, case)
        said.append(placed)
        captions.append(caption)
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
        tuple(cell for move in case.chain for cell in move.black),
        tuple(cell for move in case.chain for cell in move.white),
        case.broken_at,
    )


def _window(grid: Grid, reasoning: Reasoning, pictures: list[Picture]) -> tuple[int, int, int, int]:
    """All that the pictures change, and what they rest on if a phone has room for it."""
    if not pictures:
        return 0, 0, 0, 0
    step = reasoning.step
    moves = [move for case in reasoning.cases for move in case.chain]
    needed = [*step.black, *step.white, *(cell for cell in step.cells if grid.clues[cell])]
    wanted = [*step.cells, *(cell for move in moves for cell in move.cells)]
    for picture in pictures:
        needed += *picture.black, *picture.white, *picture.then_black, *picture.then_white
        wanted += picture.fault
    # A clue needs its ring, and a piece that is cut off needs what encloses it.
    enclosed = [
        cell for case in reasoning.cases if case.broken in JOINING.values() for cell in case.broken_at
    ]
    for cell in {*enclosed, *(cell for cell in needed + wanted if grid.clues[cell])}:
        wanted += (near for near in grid.ring(cell) if near is not None)
    top, height = _span([cell // grid.width for cell in needed], [cell // grid.width for cell in wanted])
    left, width = _span([cell % grid.width for cell in needed], [cell % grid.width for cell in wanted])
    return top, left, height, width


def _span(needed: list[int], wanted: list[int]) -> tuple[int, int]:
    first, last = min(needed + wanted), max(needed + wanted)
    if last - first >= LONGEST_SIDE:
        first, last = max(first, min(needed) - 1), min(last, max(needed) + 1)
    return first, last - first + 1
