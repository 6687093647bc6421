"""What each speed trick saves on its request. One stays only for 15% or more."""

import io
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import nullcontext
from statistics import median
from typing import Any
from unittest.mock import patch

import django

from .rigs import stock
from .rigs.report import Report

ROUNDS, REQUESTS = 12, 25


def measure(report: Report) -> None:
    from django.contrib.auth.backends import ModelBackend
    from django.contrib.sessions.backends import db
    from django.core.handlers.wsgi import WSGIHandler
    from django.test import RequestFactory

    from puzzles_app.templatetags.kept import Kept
    from tapa_site.accounts import sessions
    from tapa_site.serving import static_files

    (session,) = stock.fill(1)
    static_files.collect()
    site = WSGIHandler()
    cookies = f"tapa_session={session}; csrftoken={'t' * 32}"
    request = RequestFactory().get("/", HTTP_COOKIE=cookies, HTTP_ACCEPT_ENCODING="gzip").environ
    plain: dict[str, Callable[[], Any]] = {
        "": nullcontext,
        "{% kept %}": lambda: patch.object(
            Kept, "render", lambda node, context: node.nodelist.render(context)
        ),
        "the session store": lambda: patch.object(sessions.SessionStore, "load", db.SessionStore.load),
        "the sign-in backend": lambda: patch.object(sessions.Backend, "get_user", ModelBackend.get_user),
    }
    took: dict[str, list[float]] = {name: [] for name in plain}
    for _ in range(ROUNDS):
        for name, without in plain.items():
            with without():
                start = time.process_time()
                for _ in range(REQUESTS):
                    reply: Any = site(request | {"wsgi.input": io.BytesIO()}, lambda *head: None)  # type: ignore[arg-type]
                    assert reply.status_code == 200
                    reply.close()
                took[name].append(1000 * (time.process_time() - start) / REQUESTS)
    fast = median(took.pop(""))
    report.figure("a signed-in play page, in CPU time", f"{fast:.2f} ms")
    for name, times in took.items():
        saved = 1 - fast / median(times)
        report.check(f"{name} saves", f"{saved:.0%}", "at least 15%", saved >= 0.15)


def main() -> None:
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            TAPA_DATA_DIR=folder,
            TAPA_SERVING="1",
            DATABASE_URL="",
            DJANGO_SETTINGS_MODULE="tapa_site.settings",
        )
        django.setup()
        measure(report)
    report.end()


if __name__ == "__main__":
    main()
