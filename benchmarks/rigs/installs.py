"""The project installed outside the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

from .client import Client
from .server import CHECKOUT


def uv(*arguments: str | Path, cwd: Path = CHECKOUT) -> None:
    program = shutil.which("uv", path=Path(sys.executable).parent) or "uv"
    subprocess.run([program, "--quiet", *arguments], cwd=cwd, check=True)


def wheel(folder: Path) -> Path:
    uv("build", "--wheel", "--out-dir", folder)
    return next(folder.glob("*.whl"))


def install(folder: Path, requirement: str | Path) -> list[str]:
    """Make a virtual environment with the project and its dependencies in it. Returns the `tapa` command."""
    uv("venv", "--python", sys.executable, folder)
    uv("pip", "install", "--compile-bytecode", "--python", folder, requirement)
    return [str(folder / "bin/tapa")]


def files(folder: Path) -> dict[Path, int]:
    """When each file was last written. Python's own compiled files are not the site's doing."""
    found = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path: path.stat().st_mtime_ns for path in found}


def fingerprint(port: int, paths: list[str]) -> dict[str, int]:
    """The status of some pages, and of each static file that they name. Those are named by their content."""
    client = Client(port)
    statuses = {}
    for path in paths:
        reply = client.get(path)
        statuses[path] = reply.status
        for part in reply.body.decode().split('"'):
            if part.startswith("/static/") and part not in statuses:
                statuses[part] = client.get(part).status
    return statuses
