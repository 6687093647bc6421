"""Copying every model's rows between databases, as they are: no signal fires and no default applies."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import Any

import psycopg
from django.apps.registry import Apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import AutoField, Model

Progress = Callable[[str], None]

BATCH = 5000
MOST_VALUES = 999  # in one statement, for every SQLite
# For each kind of column, how PostgreSQL gives a value in the form that Django stores in SQLite. It reads
# that form back too. A table with any other kind goes through the ORM, which takes five times as long.
AS_IN_SQLITE = {
    "boolean": "{}::int",
    "date": "to_char({}, 'YYYY-MM-DD')",
    "jsonb": "{}::text",
    "timestamp with time zone": (
        "replace(to_char({} AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS.US'), '.000000', '')"
    ),
} | dict.fromkeys(["bigint", "bytea", "double precision", "integer", "smallint", "text", "varchar"], "{}")


def _models(database: Database) -> list[type[Model]]:
    """As this database has them, which before an upgrade is not as the source does."""
    loader = MigrationLoader(database)
    apps: Apps = loader.project_state(list(loader.applied_migrations)).apps
    every = apps.get_models(include_auto_created=True)
    return [model for model in every if model._meta.managed and not model._meta.proxy]


def create_like(source: Database, target: Database) -> None:
    """Give an empty database the tables of `source`, at its version."""
    with target.schema_editor() as editor:
        for model in _models(source):
            if not model._meta.auto_created:
                editor.create_model(model)
    call_command("createcachetable", database=target.alias, verbosity=0)
    for migration in MigrationRecorder(source).migration_qs.order_by("pk"):
        MigrationRecorder(target).record_applied(migration.app, migration.name)


def set_aside(database: Database) -> str:
    """Move the tables of every app that has had a migration here to a new schema, and return its name."""
    apps = {app for app, _ in MigrationRecorder(database).applied_migrations()}
    prefixes = (*(f"{name}_" for name in apps), "django_", str(settings.CACHES["default"]["LOCATION"]))
    schema, cursor = time.strftime("later_%Y%m%d_%H%M%S"), database.cursor()
    cursor.execute(f"CREATE SCHEMA {schema}")
    for table in database.introspection.table_names():
        if table.startswith(prefixes):
            cursor.execute(f"ALTER TABLE {database.ops.quote_name(table)} SET SCHEMA {schema}")
    return schema


def copy(source: Database, target: Database, progress: Progress) -> None:
    """Replace all that `target` holds with what `source` held at one moment, or else change nothing."""
    models = _models(source)
    names = [model._meta.db_table for model in models]
    with (
        transaction.atomic(source.alias),
        transaction.atomic(target.alias),
        _checked_afterwards(target, names),
    ):
        if source.vendor == "postgresql":
            source.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        # Resetting the sequences also makes setting them, below, part of the transaction.
        for statement in target.ops.sql_flush(no_style(), names, reset_sequences=True):
            target.cursor().execute(statement)
        for model in models:
            if count := model._base_manager.using(source.alias).count():
                progress(f"{model._meta.label}: {count:,}")
                _write(target, model, _rows(source, target, model))
            if isinstance(model._meta.pk, AutoField):
                # Not the highest id that is left: a deleted guest's may still be in somebody's session.
                _set_last_id(target, model, _last_id(source, model))


@contextmanager
def _checked_afterwards(target: Database, tables: list[str]) -> Iterator[None]:
    """PostgreSQL checks a foreign key for a whole table many times faster than row by row."""
    keys = []
    cursor = target.cursor()
    if target.vendor == "postgresql":
        cursor.execute(
            "SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid)"
            " FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])",
            [tables],
        )
        keys = cursor.fetchall()
    for table, name, _ in keys:
        cursor.execute(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
    yield
    for table, name, definition in keys:
        cursor.execute(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")


def _rows(source: Database, target: Database, model: type[Model]) -> Iterator[Sequence[Any]]:
    fields = model._meta.local_concrete_fields
    postgres = source if source.vendor == "postgresql" else target
    forms = [AS_IN_SQLITE.get(str(field.db_type(postgres)).partition("(")[0], "") for field in fields]
    if all(forms) and source.vendor != target.vendor:
        return chain.from_iterable(_stored_rows(source, model, forms))
    stored = model._base_manager.using(source.alias).order_by("pk")
    return (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator()
    )


def _stored_rows(source: Database, model: type[Model], forms: list[str]) -> Iterator[list[Any]]:
    columns = [source.ops.quote_name(str(field.column)) for field in model._meta.local_concrete_fields]
    if source.vendor == "postgresql":
        columns = [form.format(column) for form, column in zip(forms, columns, strict=True)]
        cursor = psycopg.ServerCursor(source.connection, "backup")
    else:
        # The sign changes no value, but keeps Django from turning text into dates.
        columns = [f"+{column}" for column in columns]
        cursor = source.connection.cursor()
    with closing(cursor), source.wrap_database_errors:
        cursor.execute(f"SELECT {', '.join(columns)} FROM {source.ops.quote_name(model._meta.db_table)}")
        while batch := cursor.fetchmany(BATCH):
            yield batch


def _write(target: Database, model: type[Model], rows: Iterator[Sequence[Any]]) -> None:
    columns = [target.ops.quote_name(str(field.column)) for field in model._meta.local_concrete_fields]
    table = f"{target.ops.quote_name(model._meta.db_table)} ({', '.join(columns)})"
    with target.cursor() as cursor, target.wrap_database_errors:
        if target.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as stream:
                for row in rows:
                    stream.write_row(row)
        else:
            slots = f"({','.join('?' * len(columns))})"
            while batch := list(islice(rows, MOST_VALUES // len(columns))):
                statement = f"INSERT INTO {table} VALUES {','.join([slots] * len(batch))}"
                target.connection.execute(statement, list(chain.from_iterable(batch)))


def _last_id(database: Database, model: type[Model]) -> int:
    table, column = model._meta.db_table, model._meta.pk.column
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", [table, column])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        return int(cursor.fetchone()[0] or 0)


def _set_last_id(database: Database, model: type[Model], last: int) -> None:
    table, column = model._meta.db_table, model._meta.pk.column
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s, %s)", [table, column, last or 1, last > 0]
            )
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
