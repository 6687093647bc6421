"""The last release's engine, loaded beside this one so that both are timed in one run."""

import importlib
import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Sequence
from functools import cache
from itertools import product
from time import process_time
from types import ModuleType

from .server import CHECKOUT

RELEASE = "dcdbe15"


@cache
def _unpacked() -> "tempfile.TemporaryDirectory[str]":
    folder = tempfile.TemporaryDirectory()
    command = ["git", "archive", "--prefix=released_engine/", f"{RELEASE}:puzzles_app/engine"]
    archive = subprocess.run(command, cwd=CHECKOUT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder.name)
    sys.path.append(folder.name)
    return folder


def module(name: str) -> ModuleType:
    """A module of its engine, such as "exact"."""
    _unpacked()
    return importlib.import_module(f"released_engine.{name}")


def seconds_a_day(days: int, levels: Sequence[str]) -> float:
    """The mean CPU time that its generator takes for a puzzle of each level."""
    generate, level_named = module("generator").generate, module("levels").Level
    start = process_time()
    for day, level in product(range(days), levels):
        generate(level_named(level), f"day {day}")
    return (process_time() - start) / days
