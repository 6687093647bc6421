"""Bad values, and the names of the fields that take them."""

import copy
import json
import re
from contextlib import contextmanager
from unittest.mock import patch

from django.http import QueryDict

MARKUP = "\"'><script>alert(7)</script>"
TEXTS = [
    *("", " ", "0", "-1", "1e9", "NaN", "9" * 19, "9" * 40, "9" * 5000, "٣", "²", "a" * 3000),
    *("\0", "a\0b", "\r\nX-Evil: 1", MARKUP, "' OR 1=1 --", "%s{0}{{7*7}}", "../..", "‮😀İ"),
    *("0000-00-00", "0001-01-01", "9999-12-31", "2026-02-30", "0001-01", "9999-12", "9999"),
    *("//example.invalid/", "javascript:alert(7)", "http://[", "[" * 500),
]
JSON_VALUES = [
    *(None, True, -1, 0.5, 2**31, 2**63, 10**400, float("nan"), float("inf")),
    *([], {}, [[]], [None], [-1], [2**63], {"": {}}, "\ud800", *TEXTS),
]
BODIES = [
    b"",
    b"{",
    b"null",
    b"[]",
    b"\xff\xfe\x00",
    b"[" * 100_000,
    b'{"base":' * 20_000,
    b"1" * 5000,
    b"&" * 5000,
]
CONTENT_TYPES = [
    *("application/json", "application/x-www-form-urlencoded", "multipart/form-data"),
    *("multipart/form-data; boundary=x", "application/x-www-form-urlencoded; charset=utf-16"),
]
HEADERS = ["Accept", "Accept-Encoding", "Origin", "Referer", "User-Agent", "X-Forwarded-For", "If-None-Match"]


@contextmanager
def names_read():
    """Collects the names that are looked for in a query."""
    names = set()

    def noting(method):
        return lambda query, name, *rest: names.add(name) or method(query, name, *rest)

    methods = {name: noting(getattr(QueryDict, name)) for name in ("__getitem__", "__contains__", "getlist")}
    with patch.multiple(QueryDict, **methods):
        yield names


def form_names(page):
    return sorted(
        set(re.findall(r'<(?:input|textarea|select|button)\b[^>]* name="([^"]+)"', page))
        - {"csrfmiddlewaretoken"}
    )


def places(value, path=()):
    """The path to every part of a JSON value."""
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in parts:
        yield (*path, key)
        yield from places(part, (*path, key))


def with_part(body, path, value):
    changed = holder = copy.deepcopy(body)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return json.dumps(changed)
