"""Finds a Chromium for Playwright."""

import os
import shutil
from typing import Any

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
UNWANTED = [
    # Each new window would load two pages for its address bar, which takes longer than most tests.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # Playwright turns these off too, but our flag replaces its own.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "AvoidCorsURLLoaderRestartOnRedirect", "PaintHolding"),
    *("DestroyProfileOnBrowserClose", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "LensOverlay"),
    *("MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch"),
]


def launch_options(*, whole: bool = True) -> dict[str, Any]:
    """TAPA_CHROMIUM, or else the `chromium` on the PATH, or else Playwright's own.

    The headless shell takes a third less CPU, but only the `whole` browser installs apps or keeps pages.
    """
    named = os.environ.get("TAPA_CHROMIUM") or (None if whole else shutil.which("chromium-headless-shell"))
    flags = [*QUIET, f"--disable-features={','.join(UNWANTED)}"]
    return {"executable_path": shutil.which(named or "chromium") or named, "args": flags}
