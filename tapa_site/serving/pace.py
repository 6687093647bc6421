"""Tells the pages to save less often while the worker is busy. docs/developers/api.md has their side."""

HEADER = "Tapa-Save-Interval"
USUAL_SECONDS = 2.0
LONGEST_SECONDS = 10.0
# The share of the time for which a request is in hand. A higher one lets queues form.
TARGET = 0.4
# At full load the interval grows by a second a second. Much faster, and it would swing, as pages lag behind.
GAIN = 2.5


class Pace:
    interval = USUAL_SECONDS
    _was_busy = False
    _noted_at = 0.0

    def note(self, is_busy: bool, now: float) -> None:
        """Call it whenever the worker may have become busy or idle."""
        moved = self.interval + (self._was_busy - TARGET) * GAIN * (now - self._noted_at)
        self.interval = min(max(moved, USUAL_SECONDS), LONGEST_SECONDS)
        self._was_busy, self._noted_at = is_busy, now

    def headers(self) -> list[tuple[str, str]]:
        return [(HEADER, str(int(self.interval)))] if self.interval >= USUAL_SECONDS + 1 else []
