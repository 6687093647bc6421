"""The clock as a value. Times are in seconds since the grid was opened."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles_app.play.api.parse import LONGEST_SPAN_MS
from puzzles_app.play.clock import MOST_SPANS, Clock, Report

ZERO = 10**12


def report(clock, now, *spans, presence="running", window="w", late=0, **more):
    """A page's report at its own `now`, which the server gets when its clock is `late` ahead of that."""
    shown = [[ZERO + 1000 * moment for moment in span] for span in spans]
    sent = Report(presence, window, ZERO + 1000 * now if window else None, shown)
    return clock.apply_report(sent, ZERO + 1000 * (now + late), **more)


def finish(clock, now, *spans, **more):
    clock = report(clock, now, *spans, presence="away", marked_at=[0], solved=True, **more).stop()
    return clock.ms / 1000, clock.away_ms / 1000, clock.reported_ms / 1000, clock.time_known


OPENED = report(Clock(ZERO), 0)
WITHOUT_WINDOW = report(Clock(ZERO), 0, window="")


def test_while_in_touch_the_server_measures_the_time():
    clock = OPENED
    for start in range(0, 20, 2):
        clock = report(clock, start + 1, (start, start + 1), late=1)
    assert (clock.ms, clock.reported_ms) == (20_000, 0)


def test_a_page_that_claims_less_than_the_server_saw_is_marked():
    assert finish(OPENED, 30, (0, 3)) == (3, 0, 27, True)


def test_a_page_cannot_claim_more_than_the_gap():
    assert finish(OPENED, 500, (0, 500), late=-490) == (10, 0, 0, False)


def test_a_span_that_is_sent_twice_counts_once():
    once = report(OPENED, 100, (0, 40), presence="away")
    assert once.ms == report(once, 100, (0, 40), presence="away").ms == 40_000


def test_a_request_that_is_slow_to_arrive_loses_and_adds_nothing():
    assert finish(report(OPENED, 5, (0, 5), late=4), 15, (5, 15), late=1) == (15, 0, 5, True)


@pytest.mark.parametrize("step", [3600, -3600, -86400 * 700])
def test_a_step_of_the_servers_clock_is_no_time_and_no_pause(step):
    assert finish(report(OPENED, 9, (0, 9)), 21, (9, 21), late=step) == (21, 0, 0, True)


def test_two_windows_tell_of_one_step_once():
    clock = report(report(OPENED, 0, window="other"), 5, (0, 5), late=3600)
    assert finish(clock, 8, (0, 8), window="other", late=3600) == (8, 0, 0, True)


def test_a_step_back_that_no_page_can_measure_leaves_the_time_unknown():
    assert finish(report(WITHOUT_WINDOW, 9, window=""), 21, window="", late=-3600) == (9, 0, 0, False)


def test_the_spans_stay_few_and_their_pauses_are_remembered():
    clock = report(OPENED, 2000, *((10 * start, 10 * start + 1) for start in range(200)), presence="away")
    assert len(clock.shown) == MOST_SPANS
    assert finish(clock, 2000, (2000, 2000))[:2] == (200, 1800)


moments = st.sampled_from([0, 1, 5000, 2**53 - 1]) | st.integers(0, 2**53 - 1)
spans = st.tuples(moments, st.integers(0, LONGEST_SPAN_MS)).map(lambda span: [span[0], span[0] + span[1]])
reports = st.builds(
    Report,
    presence=st.sampled_from(["running", "paused", "away"]),
    window=st.sampled_from(["", "a", "b"]),
    now=st.none() | moments,
    shown=st.lists(spans, max_size=3),
    offline=moments,
    pause=st.none() | st.booleans(),
)


@given(st.lists(st.tuples(reports, st.integers(-4000, 4000), st.lists(moments, max_size=1)), max_size=6))
def test_no_report_breaks_the_clock_turns_it_back_or_changes_the_one_before(heard):
    clock, now = Clock(ZERO), ZERO
    for sent, seconds, marked_at in heard:
        now, before, as_it_was = now + 1000 * seconds, clock, repr(clock)
        clock = clock.apply_report(sent, now, marked_at)
        assert before.ms <= clock.ms < 2**62
        assert repr(before) == as_it_was
    assert 0 <= clock.stop().away_ms + clock.reported_ms < 2**62


def without_window(*reports):
    """Each is a time and a presence."""
    clock = WITHOUT_WINDOW
    for now, presence in reports:
        clock = report(clock, now, presence=presence, window="")
    return clock


def test_without_a_window_the_time_is_the_servers_whatever_the_strokes_say():
    clock = report(WITHOUT_WINDOW, 30, window="", marked_at=[1])
    assert report(clock, 42, window="", marked_at=[999_000]).ms == 42_000


@pytest.mark.parametrize(("at", "ms"), [(0, 300_000), (14_000, 0)])
def test_a_long_silence_counts_only_if_strokes_without_a_time_end_it(at, ms):
    assert report(WITHOUT_WINDOW, 300, window="", marked_at=[at]).ms == ms


@pytest.mark.parametrize("how", ["paused", "away"])
def test_a_pause_is_not_counted_but_is_marked(how):
    clock = without_window((10, how), (5010, "running"))
    assert (*finish(clock, 5015, window="")[:2], clock.paused) == (15, 5000, how == "paused")


@pytest.mark.parametrize(("look", "pause"), [(20, 0), (21, 300)])
def test_a_short_look_before_the_first_mark_is_no_pause(look, pause):
    clock = without_window((look, "away"), (look + 300, "running")).note_first_stroke(0)
    assert finish(clock, look + 305, window="")[:2] == (look + 5, pause)


def test_reloads_are_not_marked_as_a_pause():
    clock = without_window(
        *((3 * n + 2 + back, ["away", "running"][back]) for n in range(4) for back in (0, 1))
    )
    assert finish(clock, 12, window="")[:2] == (8, 0)
