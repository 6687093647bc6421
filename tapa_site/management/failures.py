"""Failures that the operator can fix get a line, and no traceback."""

import signal
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import CommandError
from django.db import DatabaseError

from tapa_site.serving import outage


@contextmanager
def in_one_line() -> Iterator[None]:
    # Leaving by an exception deletes what is half made.
    earlier = {
        number: signal.signal(number, lambda number, _: sys.exit(128 + number))
        for number in (signal.SIGTERM, signal.SIGHUP)
        if signal.getsignal(number) == signal.SIG_DFL
    }
    try:
        yield
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise CommandError(outage.explain(error)) from None
    except OSError as error:
        raise CommandError(f"{error.filename or 'A file'}: {error.strerror or error}.") from None
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
