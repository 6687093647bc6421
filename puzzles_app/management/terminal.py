"""What `generate` and `solve` show in a terminal: grids, progress, and a quiet end."""

import os
import sys
from collections.abc import Iterator, Set
from contextlib import contextmanager
from time import monotonic

from django.core.management.base import OutputWrapper

from puzzles_app.engine.grid import Grid


def draw(grid: Grid, black: Set[int] = frozenset()) -> str:
    room = max(3, *map(len, grid.clues))
    cells = ["█" * room if cell in black else clue.center(room) for cell, clue in enumerate(grid.clues)]
    rows = [f"│{'│'.join(cells[cell] for cell in row)}│" for row in grid.row_cells()]
    top, between, bottom = (
        left + join.join(["─" * room] * grid.width) + right for left, join, right in ("┌┬┐", "├┼┤", "└┴┘")
    )
    return "\n".join([top, f"\n{between}\n".join(rows), bottom])


def emit(stdout: OutputWrapper, text: str) -> None:
    """Print at once, so that a pipe gets each puzzle as it is done."""
    stdout.write(text)
    stdout.flush()


class ProgressLine:
    """Silent on a short run. On a long one, it rewrites one line in a terminal, or adds lines to a log."""

    QUIET_SECONDS = 2.0

    def __init__(self, stderr: OutputWrapper) -> None:
        self._stderr = stderr
        self._started = monotonic()
        self._due = self.QUIET_SECONDS
        self._shown = False

    def show(self, status: str) -> None:
        elapsed = monotonic() - self._started
        if elapsed < self._due:
            return
        line = f"{status} ({elapsed:.0f} s)"
        self._shown = self._stderr.isatty()
        self._due = elapsed + (0.25 if self._shown else 5)
        self._write(f"\r{line}\x1b[K" if self._shown else f"{line}\n")

    def clear(self) -> None:
        if self._shown:
            self._write("\r\x1b[K")
            self._shown = False

    def _write(self, text: str) -> None:
        self._stderr.write(text, style_func=str, ending="")
        self._stderr.flush()


@contextmanager
def running(stderr: OutputWrapper) -> Iterator[ProgressLine]:
    """Ends without a traceback on Ctrl-C or a closed pipe, with the status that a shell would give."""
    progress = ProgressLine(stderr)
    try:
        yield progress
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    finally:
        progress.clear()
