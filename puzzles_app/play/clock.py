"""An attempt's clock: the time for which any window showed its grid. docs/developers/api.md has the rules."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from ..models import Attempt
from .timeline import Span, Timeline, length, moved, union, until

# A window that was heard this recently is still in touch.
LONGEST_SILENCE_MS = 60_000
# A window that shows the grid reports every 10 s.
OVERDUE_MS = 12_000
# The page and the server differ by this much through the network's delay alone.
SLACK_MS = 2000
# No request is this late, so the server's clock has stepped.
STEP_MS = 600_000
LOOK_MS = 20_000
MOST_WINDOWS = 8
EPOCH = datetime.fromtimestamp(0, UTC)


class Presence(StrEnum):
    RUNNING = "running"
    PAUSED = "paused"
    AWAY = "away"


@dataclass(frozen=True)
class Report:
    """What a page says of its grid. One without a `window` keeps no clock, and is timed by the server."""

    presence: Presence = Presence.RUNNING
    window: str = ""
    # The server's time as the page reckons it, and on that clock the spans that are yet to be confirmed.
    now: int | None = None
    shown: Sequence[Span] = ()
    # How long the grid has been showing since a request failed.
    offline: int = 0
    # Pause or Resume has been pressed.
    pause: bool | None = None
    # Other windows of the same browser that stopped showing the grid, and could not say so.
    closed: Sequence[str] = ()
    # A page of the first release kept no spans, but stamped each stroke with its timer. This is the last.
    timer: int = 0


def in_ms(moment: datetime) -> int:
    return (moment - EPOCH) // timedelta(milliseconds=1)


def timeline_of(attempt: Attempt) -> Timeline:
    if attempt.timeline is not None:
        return Timeline(**attempt.timeline)
    heard = in_ms(attempt.heard_at)
    return Timeline([[heard, heard]], {"": heard} if attempt.running else {})


def hear(
    attempt: Attempt, now: datetime, report: Report, marked_at: Sequence[int] = (), *, solved: bool = False
) -> None:
    """Bring the clock up to date. `marked_at` has the `at` of each new stroke that came with the report."""
    line = timeline_of(attempt)
    moment, spans = _allow_for_a_step(attempt, line, in_ms(now), report)
    last = line.windows.pop(report.window, None)
    for window in report.closed:
        line.windows.pop(window, None)
    if last is not None and moment - last > LONGEST_SILENCE_MS:
        last = None
    if marked_at and attempt.stroke_count <= len(marked_at) and not line.looked_ms:
        line.looked_ms = min(LOOK_MS, max(attempt.ms, marked_at[0] - 1))

    if report.window:
        _count_spans(attempt, line, moment, last, report, spans, bool(marked_at))
    else:
        _count_silence(attempt, line, moment, last, report, marked_at)
    _hear_pause(attempt, line, moment, report, spans)
    if solved:
        # A page stops its clock at the finishing stroke.
        has_stopped = spans and report.presence is not Presence.RUNNING
        _end_at(attempt, line, moment, spans[-1][1] if has_stopped else moment)
    if marked_at:
        _count_timer(attempt, line, moment, report.timer)

    windows = [
        (window, heard) for window, heard in line.windows.items() if moment - heard <= LONGEST_SILENCE_MS
    ]
    if report.presence is Presence.RUNNING:
        windows.append((report.window, moment))
    line.windows = dict(windows[-MOST_WINDOWS:]) if line.paused_at is None else {}
    attempt.away_ms += line.shorten(attempt.ms)
    attempt.heard_at = EPOCH + timedelta(milliseconds=moment)
    attempt.running = bool(line.windows)
    attempt.timeline = vars(line)
    if attempt.begun_at is None and (attempt.cells_changed or attempt.hints):
        attempt.begun_at = now


def _allow_for_a_step(attempt: Attempt, line: Timeline, now: int, report: Report) -> tuple[int, list[Span]]:
    """The time and the page's spans, on one clock with the timeline, though the server's may have stepped."""
    heard, spans = in_ms(attempt.heard_at), union(report.shown)
    went_back = heard - now > SLACK_MS
    if not went_back:
        now = max(now, heard)
    if report.now is None:
        if went_back:
            attempt.time_known &= not line.windows
            line.move(now - heard)
    elif went_back or now - report.now > STEP_MS:
        step = now - report.now
        spans = moved(spans, step)
        # Unless another window has already told of this step.
        if went_back or heard <= report.now + SLACK_MS:
            line.move(min(step, now - heard))
    if spans and spans[-1][1] - now > SLACK_MS:
        # More time than has passed: either clock may be the wrong one.
        attempt.time_known = False
    return now, until(spans, now)


def _count_spans(
    attempt: Attempt,
    line: Timeline,
    now: int,
    last: int | None,
    report: Report,
    spans: list[Span],
    marked: bool,
) -> None:
    if line.paused_at is not None and report.pause is None and not marked:
        # This window had not yet heard of the pause.
        spans = until(spans, line.paused_at)
    doubt = 0
    if last is not None:
        since = [[max(start, last), end] for start, end in spans if end >= last]
        is_running = report.presence is Presence.RUNNING
        # A page that is still showing the grid will report the time for which this request was on its way.
        end = spans[-1][1] if is_running and spans else now
        doubt = max(end - last - length(since), min(report.offline, now - last))
        is_measured = is_running and doubt + now - end <= SLACK_MS
        attempt.ms += line.add([[last, now]] if is_measured else since)
    added = line.add(spans)
    attempt.ms += added
    if doubt + added > SLACK_MS:
        attempt.reported_ms += doubt + added


def _count_silence(
    attempt: Attempt, line: Timeline, now: int, last: int | None, report: Report, marked_at: Sequence[int]
) -> None:
    if last is not None:
        attempt.ms += line.add([[last, now]])
    elif marked_at and not marked_at[-1]:
        # Strokes show that the grid was showing, and nothing says for how long.
        attempt.ms += line.add([[min(now, in_ms(attempt.heard_at)), now]])
    elif report.presence is Presence.RUNNING:
        line.add([[now, now]])


def _count_timer(attempt: Attempt, line: Timeline, now: int, timer: int) -> None:
    if timer - attempt.ms > SLACK_MS:
        added = line.fill(timer - attempt.ms, now)
        attempt.ms += added
        attempt.reported_ms += added


def _hear_pause(attempt: Attempt, line: Timeline, now: int, report: Report, spans: list[Span]) -> None:
    pause = report.pause
    # Resume tells of a pause too, if both were pressed offline.
    attempt.paused |= pause is not None or report.presence is Presence.PAUSED
    if not report.window and report.presence is not Presence.AWAY:
        pause = report.presence is Presence.PAUSED
    pressed = spans[-1][1] if spans else now
    # A press that arrives late gives way to whatever another window has done since.
    if pause:
        if not line.shown or line.shown[-1][1] <= pressed + SLACK_MS:
            line.paused_at = pressed
    elif pause is not None and (report.presence is Presence.RUNNING or pressed >= (line.paused_at or 0)):
        line.paused_at = None


def _end_at(attempt: Attempt, line: Timeline, now: int, end: int) -> None:
    """Other windows count up to the finishing stroke, even if they have yet to report, and no further."""
    attempt.ms += line.add([heard, now] for heard in line.windows.values() if now - heard <= OVERDUE_MS)
    attempt.ms = max(0, attempt.ms - line.cut(end))


def stop(attempt: Attempt) -> None:
    """Keep only the sums. A guest's spans stay, for a sign-in to set against the account's."""
    line = timeline_of(attempt)
    attempt.away_ms += sum(line.breaks(attempt.ms))
    attempt.running = False
    spans = Timeline(line.shown, looked_ms=line.looked_ms)
    attempt.timeline = None if attempt.player.user_id else vars(spans)


def join(attempt: Attempt, other: Attempt) -> None:
    """Give an attempt the time for which either it or an unfinished other was showing, up to its finish."""
    line, theirs, extra = timeline_of(attempt), timeline_of(other), other.ms
    counted_breaks = sum(line.breaks(attempt.ms))
    if attempt.finished_at:
        if other.opened_at >= attempt.finished_at:
            return
        extra -= theirs.cut(in_ms(attempt.finished_at))
    looked = sum(
        spans.looked_ms if each.stroke_count else each.ms
        for each, spans in ((attempt, line), (other, theirs))
    )
    overlap = length(theirs.shown) - line.add(theirs.shown)
    attempt.ms = max(attempt.ms, extra, attempt.ms + extra - overlap)
    attempt.paused |= other.paused
    attempt.time_known &= other.time_known
    attempt.reported_ms += other.reported_ms
    attempt.away_ms += other.away_ms
    if attempt.stroke_count:
        line.looked_ms = min(LOOK_MS, looked)
    if attempt.is_open:
        attempt.away_ms += line.shorten(attempt.ms)
        attempt.timeline = vars(line)
    else:
        attempt.away_ms = max(0, attempt.away_ms - counted_breaks) + sum(line.breaks(attempt.ms))


def advance(attempt: Attempt, now: datetime, spells: Collection[int] = ()) -> None:
    """Bring the clock up to `now` between reports, as for a hint. `spells` is no longer read."""
    is_timed_here = "" in timeline_of(attempt).windows
    hear(attempt, now, Report(Presence.RUNNING if is_timed_here else Presence.AWAY))
