"""Keeps the log to what its reader can act on."""

import logging
import time

from puzzles_app.web import database

from . import outage

# Worth knowing of, but a script can cause thousands.
NOTABLE = {403, 413, 429}
REPEAT_AFTER = 60


class Quiet(logging.Filter):
    """Drops routine refusals. Each notable kind, and the database being away, gets a line a minute.

    So does a message that is logged with `extra={"is_seldom": True}`.
    """

    def __init__(self) -> None:
        super().__init__()
        self.last_said: dict[tuple[str, object], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if hasattr(record, "is_seldom"):
            return self._is_due((record.name, record.msg))
        if record.name == "uvicorn.error":
            return record.levelno >= logging.ERROR  # its warnings are of malformed requests
        status = getattr(record, "status_code", None)
        if status is None or record.name == "django.server":
            return True
        error = record.exc_info[1] if record.exc_info else None
        if error and outage.is_outage(error):
            record.msg, record.args = "Cannot use the database: %s", (database.cause(error),)
        elif status == 500:
            return True
        elif status not in NOTABLE and not record.name.startswith("django.security"):
            return False
        record.exc_info = record.exc_text = None
        return self._is_due((record.name, status))

    def _is_due(self, kind: tuple[str, object]) -> bool:
        now = time.monotonic()
        if kind in self.last_said and now < self.last_said[kind] + REPEAT_AFTER:
            return False
        self.last_said[kind] = now
        return True
