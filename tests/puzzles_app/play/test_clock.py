from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles_app import days
from puzzles_app.models import Attempt, Player
from puzzles_app.play import timeline
from puzzles_app.play.api.parse import LONGEST_SPAN_MS
from puzzles_app.play.clock import Presence, Report, hear, stop
from tests import cast
from tests.cast import Visitor, stroke

pytestmark = pytest.mark.django_db


@pytest.fixture
def puzzle(clock):
    return cast.ring()


def outcome(guest, puzzle):
    result = guest.finish(puzzle)
    return result["seconds"], result["paused"]


class Window:
    """A page that reports its spans. Times are seconds since it opened, on its own clock."""

    def __init__(self, visitor, puzzle, name="w"):
        self.visitor, self.puzzle, self.name = visitor, puzzle, name
        self.zero = visitor.post("/api/attempts/", {"puzzle": puzzle.slug, "window": name}).json()["now"]

    def report(self, now, *spans, strokes=(), **fields):
        shown = [[self.zero + round(1000 * moment) for moment in span] for span in spans]
        now = self.zero + round(1000 * now)
        return self.visitor.send(*strokes, window=self.name, now=now, shown=shown, **fields).json()

    def finish(self, now, *spans):
        last = stroke(black=sorted(self.puzzle.wall))
        result = self.report(now, *spans, strokes=[last], clock="away")["result"]
        return result["seconds"], result["offline"], Attempt.objects.get().time_known


@pytest.fixture
def window(puzzle):
    return Window(Visitor(), puzzle)


def test_while_in_touch_the_server_measures_the_time(clock, window):
    for start in range(0, 20, 2):
        clock.shift(2)
        state = window.report(start + 1, (start, start + 1))
    assert state["ms"] == 20_000
    assert not Attempt.objects.get().was_offline


def test_a_page_that_claims_less_than_the_server_saw_is_marked(clock, window):
    clock.shift(30)
    assert window.finish(30, (0, 3)) == (3, True, True)


def test_a_page_cannot_claim_more_than_the_gap(clock, window):
    clock.shift(10)
    assert window.finish(500, (0, 500)) == (10, False, False)


def test_a_span_that_is_sent_twice_counts_once(clock, window):
    clock.shift(100)
    assert [window.report(100, (0, 40), clock="away")["ms"] for _ in range(2)] == [40_000] * 2


def test_a_request_that_is_slow_to_arrive_loses_and_adds_nothing(clock, window):
    clock.shift(9)
    window.report(5, (0, 5))
    clock.shift(7)
    assert window.finish(15, (5, 15)) == (15, False, True)


@pytest.mark.parametrize("step", [3600, -3600, -86400 * 700])
def test_a_step_of_the_servers_clock_is_no_time_and_no_pause(clock, window, step):
    clock.shift(9)
    window.report(9, (0, 9), strokes=[stroke(black=[0])])
    clock.shift(12 + step)
    assert window.finish(21, (9, 21)) == (21, False, True)
    assert not Attempt.objects.get().was_paused


def test_two_windows_tell_of_one_step_once(clock, window, puzzle):
    other = Window(window.visitor, puzzle, "other")
    clock.shift(3600 + 5)
    window.report(5, (0, 5))
    clock.shift(3)
    assert other.finish(8, (0, 8)) == (8, False, True)


def test_a_step_back_that_no_page_can_measure_leaves_the_time_unknown(clock, guest, puzzle):
    clock.shift(9)
    guest.report()
    clock.shift(12 - 3600)
    assert outcome(guest, puzzle) == (9, False)
    assert not Attempt.objects.get().time_known


def test_the_timeline_stays_short_and_its_pauses_are_remembered(clock, window):
    window.report(0, strokes=[stroke(black=[0])])
    clock.shift(2000)
    window.report(2000, *((10 * start, 10 * start + 1) for start in range(200)), clock="away")
    assert len(Attempt.objects.get().timeline["shown"]) == timeline.MOST_SPANS
    assert window.finish(2000, (2000, 2000))[0] == 200
    attempt = Attempt.objects.get()
    assert attempt.away_ms == 1_800_000
    window.visitor.sign_in("ann")
    assert Attempt.objects.get().timeline is None


moments = st.sampled_from([0, 1, 5000, 2**53 - 1]) | st.integers(0, 2**53 - 1)
spans = st.tuples(moments, st.integers(0, LONGEST_SPAN_MS)).map(lambda span: [span[0], span[0] + span[1]])
reports = st.builds(
    Report,
    presence=st.sampled_from(Presence),
    window=st.sampled_from(["", "a", "b"]),
    now=st.none() | moments,
    shown=st.lists(spans, max_size=3),
    offline=moments,
    pause=st.none() | st.booleans(),
    timer=moments,
)


@given(st.lists(st.tuples(reports, st.integers(-4000, 4000), st.booleans()), max_size=6))
def test_no_report_breaks_the_clock_or_turns_it_back(heard):
    now = datetime(2026, 3, 14, tzinfo=UTC)
    attempt = Attempt(player=Player(), heard_at=now, timeline={})
    for report, seconds, is_marked in heard:
        now, before = now + timedelta(seconds=seconds), attempt.ms
        hear(attempt, now, report, [report.timer] * is_marked)
        assert before <= attempt.ms < 2**62
    stop(attempt)
    assert 0 <= attempt.away_ms + attempt.reported_ms < 2**62


def test_an_attempt_is_begun_by_its_first_mark(clock, guest):
    for _ in range(2):
        clock.shift(50)
        guest.report()
    guest.mark(kind="trial")
    assert Attempt.objects.get().begun_at is None
    clock.shift(1)
    guest.mark(black=[0])
    attempt = Attempt.objects.get()
    assert (attempt.begun_at - attempt.opened_at).seconds == 101


# Pages of the first release, and other programs, report no spans.


def test_time_is_the_servers_whatever_the_strokes_say(clock, guest, puzzle):
    clock.shift(30)
    guest.mark(black=[0], at=1, spell=0)
    clock.shift(12)
    guest.mark(black=[1], at=999_000, spell=0)
    assert outcome(guest, puzzle) == (42, False)


@pytest.mark.parametrize("how", ["paused", "away"])
def test_a_pause_is_not_counted_but_is_marked(clock, guest, puzzle, how):
    guest.mark(black=[0])
    clock.shift(10)
    guest.report(how)
    clock.shift(5000)
    guest.report()
    clock.shift(5)
    assert outcome(guest, puzzle) == (15, True)


@pytest.mark.parametrize(("look", "is_marked"), [(20, False), (21, True)])
def test_a_short_look_before_the_first_mark_is_no_pause(clock, guest, puzzle, look, is_marked):
    clock.shift(look)
    guest.report("away")
    clock.shift(300)
    guest.open(puzzle)
    clock.shift(5)
    assert outcome(guest, puzzle) == (look + 5, is_marked)


def test_reloads_are_not_marked_as_a_pause(clock, guest, puzzle):
    guest.mark(black=[0])
    for _ in range(4):
        clock.shift(2)
        guest.report("away")
        clock.shift(1)
        assert guest.open(puzzle)["running"]
    assert outcome(guest, puzzle) == (8, False)


def test_a_silence_ended_by_strokes_without_a_time_counts_in_full(clock, guest, puzzle):
    clock.shift(300)
    assert outcome(guest, puzzle) == (300, False)


@pytest.mark.parametrize("reopens", [False, True])
def test_after_a_silence_a_released_pages_own_timer_counts(clock, guest, puzzle, reopens):
    clock.shift(3600)
    if reopens:
        guest.open(puzzle)
    result = guest.mark(black=sorted(puzzle.wall), at=14_000, spell=0)["result"]
    assert (result["seconds"], result["offline"]) == (14, True)


def test_an_attempt_that_the_first_release_left_running_goes_on(clock, guest, puzzle):
    Attempt.objects.update(timeline=None, ms=50_000, running=True)
    clock.shift(7)
    assert outcome(guest, puzzle) == (57, False)


def test_a_finish_after_midnight_counts_for_the_puzzle_that_was_opened(clock, puzzle):
    clock.move_to(datetime(2026, 3, 14, 23, 59, 50, tzinfo=UTC))
    guest = Visitor()
    guest.open(puzzle)
    clock.shift(20)
    tomorrows = cast.ring()
    assert outcome(guest, puzzle) == (20, False)
    assert Attempt.objects.get().puzzle.date == date(2026, 3, 14)
    assert guest.open(tomorrows)["result"] is None


@pytest.mark.parametrize(
    ("midnight", "hours"),
    [(datetime(2026, 3, 29, tzinfo=UTC), 23), (datetime(2026, 10, 24, 23, tzinfo=UTC), 25)],
)
def test_the_countdown_knows_daylight_saving(clock, settings, midnight, hours):
    settings.TIME_ZONE = "Europe/London"
    clock.move_to(midnight.timestamp())
    assert days.seconds_to_next_day() == hours * 3600
