"""Asking a real server, and keeping it waiting."""

import fcntl
import json
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.rigs.client import Client
from benchmarks.rigs.server import today


def health(server):
    reply = Client(server.port).get("/healthz")
    return reply.status, json.loads(reply.body)["database"]


def opening(client):
    return client.post("/api/attempts/", {"puzzle": f"hard-{today()}"})


def folder(server):
    return Path(server.environment["TAPA_DATA_DIR"])


@contextmanager
def holding(server, *locks):
    with ExitStack() as stack:
        for name in locks:
            fcntl.flock(stack.enter_context((folder(server) / f"{name}.lock").open("ab")), fcntl.LOCK_EX)
        yield
