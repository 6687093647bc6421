"""Bad values, and the names of the fields that take them."""

import copy
import json
import re

from benchmarks.rigs.server import CHECKOUT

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


def query_names():
    """Whatever the site's own code reads from a query, and what Django and allauth do."""
    sources = (
        path for app in ("leaderboard", "puzzles_app", "tapa_site") for path in (CHECKOUT / app).rglob("*.py")
    )
    own = {name for path in sources for name in re.findall(r'GET(?:\.get\w*\(|\[)"(\w+)"', path.read_text())}
    return sorted(own | {"next", "p"})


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
