"""/healthz, for load balancers and uptime monitors. It fails when a save would."""

import logging
import shutil

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection, transaction
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from puzzles_app.models import Attempt, Player, Stroke, Tally
from puzzles_app.publishing import queue

from . import outage, versions
from .errors import RETRY_SECONDS

logger = logging.getLogger(__name__)

# SQLite can go on for a while in the space that its log already has.
LEAST_FREE_BYTES = 256 * 1024


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    if outage.data_is_lost():
        return _down("missing")
    if outage.was_full() or _disk_is_full():
        return _down("full")
    if outage.is_on():
        return _down("unreachable")
    if outage.stops_writing():
        return _down("unwritable")
    try:
        # Another server on this database may have been upgraded.
        if versions.unknown(versions.applied()):
            return _down("newer")
        days_ahead = queue.days_ahead()
    except (DatabaseError, InterfaceError) as error:
        outage.note(error)
        return _down("unreachable")
    try:
        probe = Tally(key="healthz", expires_at=timezone.now())
        Tally.objects.bulk_create(
            [probe], update_conflicts=True, unique_fields=["key"], update_fields=["expires_at"]
        )
        if connection.vendor == "postgresql":
            _lock_as_a_save_does()
    except (DatabaseError, InterfaceError) as error:
        outage.note(error)
        return _down("unwritable")
    return JsonResponse({"status": "ok", "database": "ok", "days_ahead": days_ahead})


@transaction.atomic
def _lock_as_a_save_does() -> None:
    """PostgreSQL locks each table on its own. The wait is short, as other checks queue behind this one."""
    tables = ", ".join(model._meta.db_table for model in (Player, Attempt, Stroke))
    with connection.cursor() as cursor:
        cursor.execute(f"SET LOCAL lock_timeout = '500ms'; LOCK TABLE {tables} IN ROW EXCLUSIVE MODE")


def _disk_is_full() -> bool:
    return connection.vendor == "sqlite" and shutil.disk_usage(settings.TAPA_DATA_DIR).free < LEAST_FREE_BYTES


def _down(database: str) -> JsonResponse:
    logger.error("The health check fails: the database is %s.", database, extra={"is_seldom": True})
    report = {"status": "down", "database": database}
    return JsonResponse(report, status=503, headers={"Retry-After": str(RETRY_SECONDS)})
