"""Leaves the binding of values to PostgreSQL, which can then plan a statement once for all requests."""

from typing import Any, Self

import psycopg

# PostgreSQL binds no more, and a large sign-in or rebuild can have more.
MOST_VALUES = 65_535


class Cursor(psycopg.Cursor[Any]):
    def execute(self, query: Any, params: Any = None, **options: Any) -> Self:
        if params and len(params) > MOST_VALUES:
            query, params = psycopg.ClientCursor(self.connection).mogrify(query, params), None
        return super().execute(query, params, **options)
