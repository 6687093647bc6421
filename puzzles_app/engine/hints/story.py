"""The story of a solve: the three to six moments on which it turns, and what leads from one to the next."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

from ..grid import Grid
from ..language import gettext, join_sentences, ngettext
from ..levels import Level
from ..logic import OutOfTime
from ..logic import techniques as t
from ..logic.board import Board, Position
from ..logic.solving import WEIGHTS
from . import reveal, solve_path
from .patterns import PATTERNS
from .showing import Hint

FEWEST, MOST = 3, 6
SECONDS = 16
# A pattern that is needed this often is the puzzle's idea.
OFTEN = 3
# The last obstacle, or a breakthrough, is a moment if it holds back this share of the grid.
WORTH_TELLING = 0.08
TIER = {each.name: place for place, tier in enumerate((*t.TIERS, (t.REVEAL,))) for each in tier}


@dataclass(frozen=True)
class Moment:
    """`step` is its place in the path. `lead` comes before the step's own reason, and `outcome` after it."""

    step: int
    heading: str
    lead: str
    outcome: str


def whole_path(grid: Grid, solution: Set[int] | None, seconds: float = SECONDS) -> list[Hint]:
    """When half of the time left is spent, a cell is revealed. It may end early on a very hard grid."""
    path: list[Hint] = []
    while (seconds := seconds / 2) > 0.05:
        with suppress(OutOfTime):
            for step in solve_path(grid, *_marks(path), seconds=seconds, solution=solution):
                path.append(step)
            break
        if not solution or not (shown := reveal(grid, *_marks(path), solution)):
            break
        path.append(shown)
    return path


def _marks(path: Sequence[Hint]) -> tuple[set[int], set[int]]:
    return {cell for step in path for cell in step.black}, {cell for step in path for cell in step.white}


def moments(grid: Grid, path: Sequence[Hint], idea: str = "") -> list[Moment]:
    """`idea` is the generator's code, if it made the puzzle."""
    if not path:
        return []
    story = _Story(grid, path)
    story.way_in(idea)
    if story.obstacles:
        story.hardest()
        story.breakthrough()
        story.idea(idea)
        story.first_and_last()
        story.other_hard_steps()
    story.easy_turns()
    steps = sorted(story.headings)
    return [
        Moment(step, story.headings[step], story.lead(step, before), story.outcome(step))
        for before, step in zip([-1, *steps], steps, strict=False)
    ]


def reason(grid: Grid, step: Hint) -> str:
    """Both stages of a hint as one text, which names its place once."""
    is_named = any(grid.place(cell) in step.text and grid.place(cell) in step.look_text for cell in step.look)
    return step.text if is_named else join_sentences(step.look_text, step.text)


def _size(steps: Sequence[Hint]) -> int:
    return sum(len(step.black + step.white) for step in steps)


class _Story:
    """Each method adds a moment, or a sentence to one that is chosen. The first gives it its heading."""

    def __init__(self, grid: Grid, path: Sequence[Hint]) -> None:
        self.grid, self.path = grid, path
        self.obstacles = [place for place, step in enumerate(path) if step.rung is not Level.EASY]
        self.headings: dict[int, str] = {}
        self.remarks: dict[int, list[str]] = defaultdict(list)

    def add(self, step: int, heading: str, remark: str = "") -> None:
        if step in self.headings or len(self.headings) < MOST:
            self.headings.setdefault(step, heading)
            self.remarks[step].append(remark)

    def freed(self, step: int) -> int:
        """The cells that Easy steps settle after it."""
        return _size(list(takewhile(lambda each: each.rung is Level.EASY, self.path[step + 1 :])))

    def difficulty(self, step: int) -> tuple[int, int, int]:
        hint = self.path[step]
        moves = len(hint.chain) + sum(1 + len(each.then_black + each.then_white) for each in hint.pictures)
        return TIER[hint.technique], moves, self.freed(step)

    def way_in(self, idea: str) -> None:
        board = Board.of(self.grid)
        starts = len(list(t.ONE_CLUE.find(Position(board, board.start))))
        if self.path[0].rung is not Level.EASY:
            remark = gettext(
                "No clue gives a cell away by itself, so even the first step takes some thought."
            )
        elif starts > 1:
            remark = ngettext(
                "%(count)d clue gives cells away on the empty grid. This one gives the most.",
                "%(count)d clues give cells away on the empty grid. This one gives the most.",
                starts,
            ) % {"count": starts}
        else:
            remark = gettext("Only one clue gives a cell away on the empty grid.")
        is_the_idea = idea == "break-in" and gettext("Finding it is this puzzle’s idea.")
        self.add(0, gettext("The way in"), join_sentences(remark, is_the_idea or ""))

    def hardest(self) -> None:
        step = max(self.obstacles, key=self.difficulty)
        rung = self.path[step].rung
        count = sum(each.rung is rung for each in self.path)
        if self.path[step].technique == t.REVEAL.name:
            remark = gettext("No reason was found here. A solver would have to try a colour and see.")
        elif count == 1:
            remark = gettext("This is the one %(level)s step of the solve.")
        else:
            remark = gettext("The solve has %(count)d %(level)s steps, and this one takes the most thought.")
        self.add(step, gettext("The hardest step"), remark % {"count": count, "level": rung.label})

    def idea(self, idea: str) -> None:
        joins = [place for place, step in enumerate(self.path) if step.pattern in ("bridge", "corridor")]
        joins = joins or [place for place, step in enumerate(self.path) if step.pattern == "one-way-out"]
        if idea == "long-way" and joins:
            step = max(joins, key=lambda place: (place not in self.headings, len(self.path[place].black)))
            remark = gettext("The wall of this puzzle has to go a long way round to join up.")
            self.add(step, gettext("Its idea"), remark)
            return
        used = Counter(self.path[step].pattern for step in self.obstacles if self.path[step].pattern)
        often = [PATTERNS[code] for code, count in used.items() if count >= OFTEN]
        often = [each for each in often if each.rung is not Level.EXPERT and t.WHAT_IF not in each.techniques]
        if pattern := max(often, key=lambda each: used[each.code] * WEIGHTS[each.rung], default=None):
            uses = [step for step in self.obstacles if self.path[step].pattern == pattern.code]
            remark = gettext("Learn this pattern, as the solve needs it %(count)d times.")
            self.add(
                uses[0],
                gettext("Its idea") if idea in ("", "echo") else gettext("A pattern that returns"),
                join_sentences(
                    remark % {"count": len(uses)}, "" if pattern.opens_hints else pattern.sentence
                ),
            )

    def first_and_last(self) -> None:
        first, last = self.obstacles[0], self.obstacles[-1]
        self.add(first, gettext("The first obstacle"))
        if _size(self.path[last:]) >= WORTH_TELLING * _size(self.path):
            self.add(last, gettext("The last obstacle"))

    def breakthrough(self) -> None:
        step = max(self.obstacles, key=self.freed)
        if len(self.obstacles) > 2 and self.freed(step) >= WORTH_TELLING * _size(self.path):
            self.add(
                step,
                gettext("The breakthrough"),
                gettext("This step opens up more of the grid than any other."),
            )

    def other_hard_steps(self) -> None:
        """Those that are as hard as the hardest, and show another pattern."""
        ordered = sorted(self.obstacles, key=self.difficulty, reverse=True)
        for step in ordered:
            hint, shown = self.path[step], {self.path[each].pattern for each in self.headings}
            if (
                hint.rung is self.path[ordered[0]].rung
                and hint.pattern not in shown
                and len(self.headings) < MOST - 1
            ):
                remark = gettext("This is one of the %(level)s steps of the solve.")
                self.add(step, gettext("Another obstacle"), remark % {"level": hint.rung.label})

    def easy_turns(self) -> None:
        """A solve with few obstacles turns where each rule first decides a cell."""
        turns: list[tuple[Callable[[Hint], object], str, str]] = [
            (
                lambda step: step.technique in (t.ONE_WAY_OUT.name, t.POCKET.name),
                gettext("Keeping it joined"),
                gettext("Here the rule of joining decides a cell for the first time."),
            ),
            (
                lambda step: step.technique == t.NO_SQUARE.name,
                gettext("A shape to avoid"),
                gettext("Here a forbidden shape decides a cell for the first time."),
            ),
            (
                lambda step: step.technique == t.ONE_CLUE.name and step.black and self.was_silent(step),
                gettext("One clue helps another"),
                gettext("This clue gave nothing away at the start. The marks beside it have changed that."),
            ),
            (lambda step: step is self.path[-1], gettext("The last step"), ""),
            (lambda step: step is self.path[len(self.path) // 2], gettext("Halfway"), ""),
        ]
        for place, (fits, heading, remark) in enumerate(turns):
            step = next((at for at, hint in enumerate(self.path) if fits(hint)), None)
            if step is not None and step not in self.headings and len(self.headings) < FEWEST + (place < 3):
                self.add(step, heading, remark)

    def was_silent(self, step: Hint) -> bool:
        board = Board.of(self.grid)
        clue = board.layout.bit(step.cells[0])
        return not any(t.ONE_CLUE.find(Position(board, board.start, clue)))

    def lead(self, step: int, before: int) -> str:
        count = sum(before < each < step for each in self.obstacles)
        if count:
            arrival = ngettext(
                "After %(count)d more obstacle, %(percent)d%% of the grid is settled.",
                "After %(count)d more obstacles, %(percent)d%% of the grid is settled.",
                count,
            )
        elif step == before + 1:
            arrival = ""
        elif step not in self.obstacles:
            arrival = gettext("By now %(percent)d%% of the grid is settled.")
        elif step == self.obstacles[0]:
            arrival = gettext("With %(percent)d%% of the grid settled, the Easy steps run out.")
        else:
            arrival = gettext("The Easy steps run out again, with %(percent)d%% of the grid settled.")
        percent = max(1, 100 * _size(self.path[:step]) // self.grid.clues.count(""))
        return join_sentences(arrival % {"count": count, "percent": percent}, *self.remarks[step])

    def outcome(self, step: int) -> str:
        freed, is_last = self.freed(step), all(each <= step for each in self.obstacles)
        if is_last and _size(self.path) < self.grid.clues.count(""):
            return self._settled(freed) if freed else gettext("No further step was found.")
        if step == len(self.path) - 1:
            return gettext("That finishes the grid.")
        if step and step not in self.obstacles:
            return ""
        if not self.obstacles:
            return gettext(
                "Every step of this puzzle is Easy. The skill lies in seeing where the next one is."
            )
        if is_last:
            return gettext("From here, Easy steps finish the grid.")
        if freed:
            return self._settled(freed)
        if self.path[step + 1].title == self.path[step].title:
            return gettext("The same pattern is needed again at once.")
        return gettext("No Easy step follows yet. Next comes “%(pattern)s”.") % {
            "pattern": self.path[step + 1].title
        }

    def _settled(self, cells: int) -> str:
        return ngettext(
            "Easy steps then settle %(count)d more cell.",
            "Easy steps then settle %(count)d more cells.",
            cells,
        ) % {"count": cells}
