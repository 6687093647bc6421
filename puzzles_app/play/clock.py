"""An attempt's clock: the time for which any window showed its grid. docs/developers/api.md has the report.

It knows no database. All times are milliseconds on the server's clock.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, Self

Span = Sequence[int]  # a start and an end
# Spans are kept, and not just their sum, so that a moment counts once however often it is reported.
ShownSpans = Sequence[Span]
Presence = Literal["running", "paused", "away"]

# A window that was heard this recently is still in touch.
LONGEST_SILENCE_MS = 60_000
# A window that shows the grid reports every 10 s.
OVERDUE_MS = 12_000
# The page and the server differ by this much through the network's delay alone.
SLACK_MS = 2000
# No request is this late, so the server's clock has stepped.
STEP_MS = 600_000
# A reload hides the grid for a moment, which nobody would call a pause.
SHORTEST_BREAK_MS = 3000
LOOK_MS = 20_000
MOST_WINDOWS = 8
MOST_SPANS = 40


def _length(spans: Iterable[Span]) -> int:
    return sum(end - start for start, end in spans)


def _union(spans: Iterable[Span]) -> ShownSpans:
    joined: list[list[int]] = []
    for start, end in sorted(map(tuple, spans)):
        if joined and start <= joined[-1][1]:
            joined[-1][1] = max(joined[-1][1], end)
        else:
            joined.append([start, end])
    return joined


def _until(spans: ShownSpans, limit: int) -> ShownSpans:
    return [[start, min(end, limit)] for start, end in spans if start <= limit]


def _moved(spans: ShownSpans, by: int) -> ShownSpans:
    return [[start + by, end + by] for start, end in spans]


@dataclass(frozen=True)
class Report:
    """What a page says of its grid. One without a `window` keeps no clock, and is timed by the server."""

    presence: Presence = "running"
    window: str = ""
    now: int | None = None
    shown: ShownSpans = ()
    offline: int = 0
    pause: bool | None = None
    closed: Sequence[str] = ()


@dataclass(frozen=True)
class Clock:
    heard: int
    ms: int = 0
    paused: bool = False
    away_ms: int = 0
    reported_ms: int = 0
    time_known: bool = True
    shown: ShownSpans = ()
    # When each window that is showing the grid was last heard.
    windows: Mapping[str, int] = field(default_factory=dict)
    # When the pause that is in force began.
    paused_at: int | None = None
    # Breaks this early on the attempt's clock came before the first mark, and are no pause.
    looked_ms: int = 0

    def apply_report(
        self, report: Report, now: int, marked_at: Sequence[int] = (), *, solved: bool = False
    ) -> Self:
        """`marked_at` has the `at` of each new stroke that came with the report."""
        clock, spans = self._allow_for_a_step(report, now)
        now = clock.heard
        windows = {name: heard for name, heard in clock.windows.items() if now - heard <= LONGEST_SILENCE_MS}
        last = windows.pop(report.window, None)
        windows = {name: heard for name, heard in windows.items() if name not in report.closed}
        is_running = report.presence == "running"
        if report.window:
            clock = clock._count_spans(report, spans, last, bool(marked_at))
        elif last is not None:
            clock = clock._add([[last, now]])
        elif marked_at and not marked_at[-1]:
            # Strokes show that the grid was showing, and nothing says for how long.
            clock = clock._add([[min(now, self.heard), now]])
        elif is_running:
            clock = clock._add([[now, now]])
        clock = clock._apply_pause(report, spans[-1][1] if spans else now)
        if solved:
            # Other windows count up to the finishing stroke, at which a page stops its clock, and no further.
            clock = clock._add([heard, now] for heard in windows.values() if now - heard <= OVERDUE_MS)
            clock = clock.cut(spans[-1][1] if spans and not is_running else now)
        showing = [*windows.items(), *[(report.window, now)] * is_running] if clock.paused_at is None else []
        return replace(clock, windows=dict(showing[-MOST_WINDOWS:]))._shortened()

    def advance(self, now: int) -> Self:
        """Between reports, as for a hint."""
        return self.apply_report(Report("running" if "" in self.windows else "away"), now)

    def note_first_stroke(self, at: int) -> Self:
        return replace(self, looked_ms=self.looked_ms or min(LOOK_MS, max(self.ms, at - 1)))

    def stop(self) -> Self:
        return replace(self, away_ms=self.away_ms + sum(self._breaks()), windows={}, paused_at=None)

    def cut(self, limit: int) -> Self:
        """Without what came after `limit`."""
        shown = _until(self.shown, limit)
        return replace(self, shown=shown, ms=max(0, self.ms - _length(self.shown) + _length(shown)))

    def join(self, other: Self, looked_ms: int, *, is_stopped: bool) -> Self:
        """The time for which either clock ran. `other` has not been stopped."""
        both = self._add(other.shown)
        both = replace(
            both,
            ms=max(self.ms, other.ms, both.ms + other.ms - _length(other.shown)),
            paused=self.paused or other.paused,
            time_known=self.time_known and other.time_known,
            reported_ms=self.reported_ms + other.reported_ms,
            away_ms=max(0, self.away_ms + other.away_ms - is_stopped * sum(self._breaks())),
            looked_ms=min(LOOK_MS, looked_ms),
        )
        return both.stop() if is_stopped else both._shortened()

    def _add(self, spans: Iterable[Span]) -> Self:
        shown = _union([*self.shown, *spans])
        return replace(self, shown=shown, ms=self.ms + _length(shown) - _length(self.shown))

    def _allow_for_a_step(self, report: Report, now: int) -> tuple[Self, ShownSpans]:
        """This clock at `now` and the page's spans, in one time, though the server's may have stepped."""
        spans, is_known, by = _union(report.shown), self.time_known, 0
        went_back = self.heard - now > SLACK_MS
        if not went_back:
            now = max(now, self.heard)
        if report.now is None:
            if went_back:
                is_known, by = is_known and not self.windows, now - self.heard
        elif went_back or now - report.now > STEP_MS:
            spans = _moved(spans, now - report.now)
            # Unless another window has already told of this step.
            if went_back or self.heard <= report.now + SLACK_MS:
                by = now - max(report.now, self.heard)
        clock = replace(
            self,
            heard=now,
            # With more time than has passed, either clock may be the wrong one.
            time_known=is_known and not (spans and spans[-1][1] - now > SLACK_MS),
            shown=_moved(self.shown, by),
            windows={name: heard + by for name, heard in self.windows.items()},
            paused_at=None if self.paused_at is None else self.paused_at + by,
        )
        return clock, _until(spans, now)

    def _count_spans(self, report: Report, spans: ShownSpans, last: int | None, is_marked: bool) -> Self:
        if self.paused_at is not None and report.pause is None and not is_marked:
            # This window had not yet heard of the pause.
            spans = _until(spans, self.paused_at)
        checked, now, doubt = self, self.heard, 0
        if last is not None:
            since = [[max(start, last), end] for start, end in spans if end >= last]
            is_running = report.presence == "running"
            # A page that still shows the grid will report the time for which this request was on its way.
            end = spans[-1][1] if is_running and spans else now
            doubt = max(end - last - _length(since), min(report.offline, now - last))
            checked = self._add([[last, now]] if is_running and doubt + now - end <= SLACK_MS else since)
        clock = checked._add(spans)
        doubt += clock.ms - checked.ms
        return replace(clock, reported_ms=clock.reported_ms + doubt) if doubt > SLACK_MS else clock

    def _apply_pause(self, report: Report, pressed: int) -> Self:
        pause, paused_at = report.pause, self.paused_at
        # Resume tells of a pause too, if both were pressed offline.
        paused = self.paused or pause is not None or report.presence == "paused"
        if not report.window and report.presence != "away":
            pause = report.presence == "paused"
        # A press that arrives late gives way to whatever another window has done since.
        if pause and (not self.shown or self.shown[-1][1] <= pressed + SLACK_MS):
            paused_at = pressed
        elif pause is False and (report.presence == "running" or pressed >= (paused_at or 0)):
            paused_at = None
        return replace(self, paused=paused, paused_at=paused_at)

    def _breaks(self) -> Iterable[int]:
        """The length of each break between spans, or 0 if it is no pause."""
        ms = self.ms - _length(self.shown)
        for (start, end), (next_start, _) in pairwise(self.shown):
            ms += end - start
            yield next_start - end if next_start - end > SHORTEST_BREAK_MS and ms > self.looked_ms else 0

    def _shortened(self) -> Self:
        """With MOST_SPANS at most, as the oldest breaks are closed up uncounted."""
        extra = len(self.shown) - MOST_SPANS
        if extra <= 0:
            return self
        shown = [[self.shown[0][0], self.shown[extra][1]], *self.shown[extra + 1 :]]
        return replace(self, shown=shown, away_ms=self.away_ms + sum(list(self._breaks())[:extra]))
