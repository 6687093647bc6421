"""The play page on a real `tapa serve`: weight, layout shift, the time to draw a mark, and Lighthouse.

Lighthouse is fetched by npx when first needed; --no-lighthouse leaves it out.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, Request, ViewportSize, sync_playwright

from .rigs.chromium import QUIET, launch_options
from .rigs.report import Report
from .rigs.server import Server

LIGHTHOUSE = "lighthouse@12"
AUDITED = ("/", "/today/", "/archive/", "/leaderboard/")
FRAME_MS = 1000 / 60
STORE_15X15 = """
from puzzles_app import days
from puzzles_app.models import Puzzle
from tests.browser.boards import largest

Puzzle.objects.filter(date=days.today(), level="mixed").delete()
largest()
"""
WATCH_SHIFTS = """window.shift = 0;
new PerformanceObserver(list => list.getEntries().forEach(entry => { shift += entry.value; }))
    .observe({type: "layout-shift"})"""


def phone(browser: Browser, locale: str = "en") -> Page:
    """With nothing fetched ahead."""
    size: ViewportSize = {"width": 360, "height": 640}
    return browser.new_page(
        viewport=size, has_touch=True, is_mobile=True, service_workers="block", locale=locale
    )


def load(page: Page, url: str) -> None:
    page.goto(url, wait_until="networkidle")
    page.wait_for_selector("[data-saved=true]")


def first_visit(browser: Browser, url: str, locale: str) -> tuple[float, float, int, float]:
    """The kB of all bodies and of all headers, the number of responses, and the layout shift."""
    page = phone(browser, locale)
    page.add_init_script(WATCH_SHIFTS)
    requests: list[Request] = []
    page.on("requestfinished", lambda request: requests.append(request))
    load(page, url)
    sizes = [request.sizes() for request in requests]
    shift = page.evaluate("() => shift")
    page.close()
    bodies = sum(size["responseBodySize"] for size in sizes)
    return bodies / 1000, sum(size["responseHeadersSize"] for size in sizes) / 1000, len(sizes), shift


def mark_times(browser: Browser, url: str) -> list[float]:
    """For each press on a cell, the main thread's ms from the event to the end of the frame's paint.

    The CPU is slowed fourfold, with checking, fading and tinting on. The wait for the display is left out.
    """
    page = phone(browser)
    page.add_init_script("""localStorage.setItem("tapa:settings", '{"tint": true}')""")
    load(page, url)
    points = page.locator("[data-state=grey]").evaluate_all(
        "cells => cells.map(cell => cell.getBoundingClientRect()).map(box => ({x: box.x + 9, y: box.y + 9}))"
    )
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    browser.start_tracing(page=page, categories=["devtools.timeline", "toplevel"])
    for point in points[::3]:
        for kind, touches in (("touchStart", [point]), ("touchEnd", [])):
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
            page.wait_for_timeout(120)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    page.close()
    return work_until_painted(events)


def work_until_painted(events: list[dict[str, Any]]) -> list[float]:
    def named(name: str) -> list[dict[str, Any]]:
        return sorted((e for e in events if e["name"] == name and "dur" in e), key=lambda e: e["ts"])

    tasks, paints, times = named("ThreadControllerImpl::RunTask"), named("Paint"), []
    for press in (e for e in named("EventDispatch") if e["args"]["data"]["type"] == "pointerdown"):
        paint = next(e for e in paints if e["ts"] > press["ts"])
        between = (
            e for e in tasks if e["tid"] == press["tid"] and press["ts"] - e["dur"] <= e["ts"] <= paint["ts"]
        )
        # The slowing spins on this thread, so thread time includes it but not a busy machine's other work.
        times.append(sum(task.get("tdur", task["dur"]) for task in between) / 1000)
    return times


def lighthouse(url: str, chromium: str) -> dict[str, int]:
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    flags = " ".join(["--headless", *QUIET, *as_root])
    options = ["--quiet", "--output=json", "--no-enable-error-reporting", f"--chrome-flags={flags}"]
    report = subprocess.check_output(
        ["npx", "--yes", LIGHTHOUSE, url, *options], env=os.environ | {"CHROME_PATH": chromium}, timeout=300
    )
    return {part["title"]: round(100 * part["score"]) for part in json.loads(report)["categories"].values()}


def measure(url: str, report: Report, with_lighthouse: bool) -> None:
    largest = f"{url}/play/mixed/"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        for name, address, locale in (
            ("Medium", url, "en"),
            ("Medium in Turkish", url, "tr"),
            ("15x15", largest, "en"),
        ):
            bodies, headers, count, shift = first_visit(browser, address, locale)
            report.heading(f"A first visit to a {name}: {count} responses")
            report.check("Compressed", f"{bodies:.1f} kB", "under 70 kB", bodies < 70)
            report.check("With headers", f"{bodies + headers:.1f} kB", "under 70 kB", bodies + headers < 70)
            report.check("Layout shift", f"{shift:g}", "0", shift == 0)
        times = mark_times(browser, largest)
        report.heading(f"Drawing a mark on a 15x15, CPU slowed fourfold: {len(times)} marks")
        for name, ms in (
            ("Median", statistics.median(times)),
            ("p95", statistics.quantiles(times, n=20)[-1]),
        ):
            report.check(name, f"{ms:.1f} ms", "under 16.7 ms", ms < FRAME_MS)
        browser.close()
        chromium = launch_options()["executable_path"] or playwright.chromium.executable_path
    for path in AUDITED if with_lighthouse else ():
        report.heading(f"Lighthouse, mobile: {path}")
        for name, score in lighthouse(url + path, chromium).items():
            report.check(name, score, "95 or more", score >= 95)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-lighthouse", action="store_true")
    arguments = parser.parse_args()
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        server.stock()
        server.tapa("shell", "-c", STORE_15X15).check_returncode()
        with server:
            measure(server.url, report, not arguments.no_lighthouse)
    report.end()


if __name__ == "__main__":
    main()
