"""Finds a Chromium for Playwright."""

import os
import shutil
from typing import Any

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def launch_options() -> dict[str, Any]:
    """TAPA_CHROMIUM, or else the `chromium` on the PATH, or else Playwright's own."""
    named = os.environ.get("TAPA_CHROMIUM")
    return {"executable_path": shutil.which(named or "chromium") or named, "args": QUIET}
