"""The state of the database, for commands and logs."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def cause(error: BaseException) -> str:
    """A driver's message, which may run to several lines, in one."""
    return " ".join(str(error).split())
