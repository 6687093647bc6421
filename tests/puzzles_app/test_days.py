from datetime import UTC, datetime

import pytest

from puzzles_app import days


@pytest.mark.parametrize(
    ("midnight", "hours"),
    [(datetime(2026, 3, 29, tzinfo=UTC), 23), (datetime(2026, 10, 24, 23, tzinfo=UTC), 25)],
)
def test_the_countdown_knows_daylight_saving(clock, settings, midnight, hours):
    settings.TIME_ZONE = settings.TAPA_TIME_ZONE = "Europe/London"
    clock.move_to(midnight.timestamp())
    assert days.seconds_to_next_day() == hours * 3600
