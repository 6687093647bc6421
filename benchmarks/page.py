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
LAPTOP: ViewportSize = {"width": 1366, "height": 768}
STORE_LARGE = """
from puzzles_app import days
from puzzles_app.models import Puzzle
from tests.browser.boards import largest

Puzzle.objects.filter(date=days.today(), level__in=["mixed", "tough"]).delete()
largest()
largest(25, "tough")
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


def write_notes(page: Page, count: int) -> None:
    """By the keyboard, of every kind in turn, and spread over the grid."""
    page.keyboard.press("n")
    free = page.locator("[data-state=grey]:has(+ [data-state=grey])")
    for number in range(count):
        free.nth(number * free.count() // count).focus()
        page.keyboard.press(str(number % 7 + 1))
        page.keyboard.press("Shift+ArrowRight" if number % 7 < 4 else "Space")
    page.keyboard.press("n")
    assert page.locator("[data-note]").count() == count


def mark_times(browser: Browser, url: str, notes: int = 0) -> dict[str, list[float]]:
    """For each press on a cell and each release, the main thread's ms from the event to the frame's end.

    The press draws the mark, and the release checks the rules and saves. The CPU is slowed fourfold, with
    checking, fading and tinting on. With notes it is a laptop in the focus view, and otherwise a phone.
    """
    page = browser.new_page(viewport=LAPTOP, service_workers="block") if notes else phone(browser)
    page.add_init_script("""localStorage.setItem("tapa:settings", '{"tint": true}')""")
    load(page, url)
    if notes:
        write_notes(page, notes)
        page.keyboard.press("f")
    points = page.locator("[data-state=grey]").evaluate_all(
        "cells => cells.map(cell => cell.getBoundingClientRect()).map(box => ({x: box.x + 9, y: box.y + 9}))"
    )
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    browser.start_tracing(page=page, categories=["devtools.timeline", "toplevel"])
    for point in points[:: len(points) // 60]:
        if notes:
            page.mouse.move(**point)
            page.wait_for_timeout(120)
        for is_down in (True, False):
            if notes:
                (page.mouse.down if is_down else page.mouse.up)()
            else:
                touch = {"type": "touchStart" if is_down else "touchEnd", "touchPoints": [point] * is_down}
                session.send("Input.dispatchTouchEvent", touch)
            page.wait_for_timeout(120)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    page.close()
    return {kind: work_until_drawn(events, f"pointer{kind}") for kind in ("down", "up")}


def work_until_drawn(events: list[dict[str, Any]], kind: str) -> list[float]:
    def named(name: str) -> list[dict[str, Any]]:
        return sorted((e for e in events if e["name"] == name and "dur" in e), key=lambda e: e["ts"])

    tasks, frames, times = named("ThreadControllerImpl::RunTask"), named("Paint"), []
    for event in (e for e in named("EventDispatch") if e["args"]["data"]["type"] == kind):
        # A release often changes nothing that is painted.
        end = next(
            (e["ts"] for e in frames if 0 < e["ts"] - event["ts"] < 100_000), event["ts"] + event["dur"]
        )
        between = (e for e in tasks if e["tid"] == event["tid"] and event["ts"] - e["dur"] <= e["ts"] <= end)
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
        for name, address, notes in (
            ("15x15", largest, 0),
            ("25x25 with 50 notes", f"{url}/play/tough/", 50),
        ):
            times = mark_times(browser, address, notes)
            report.heading(f"Drawing a mark on a {name}, CPU slowed fourfold: {len(times['down'])} marks")
            median, p95 = statistics.median(times["down"]), statistics.quantiles(times["down"], n=20)[-1]
            report.check("Median", f"{median:.1f} ms", "under 16.7 ms", median < FRAME_MS)
            if notes:
                report.figure("p95", f"{p95:.1f} ms")
            else:
                report.check("p95", f"{p95:.1f} ms", "under 16.7 ms", p95 < FRAME_MS)
            report.figure("The release after it, median", f"{statistics.median(times['up']):.1f} ms")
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
        server.tapa("shell", "-c", STORE_LARGE).check_returncode()
        with server:
            measure(server.url, report, not arguments.no_lighthouse)
    report.end()


if __name__ == "__main__":
    main()
