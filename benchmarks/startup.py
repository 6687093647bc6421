"""How soon `tapa serve` has a playable page: in the checkout, and installed from a wheel and from git."""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from .rigs import installs
from .rigs.client import Client
from .rigs.report import Report
from .rigs.server import CHECKOUT, TAPA, Server, today

PAGES = ["/", "/how-to-play/", "/archive/", "/leaderboard/", "/accounts/signup/", "/admin/login/"]


def until_playable(server: Server) -> float:
    start = time.monotonic()
    server.start()
    client = Client(server.port)
    assert client.get("/").body.count(b'role="gridcell"') == 64
    client.open("medium", today())
    return time.monotonic() - start


def measure(report: Report, data_dir: Path, command: Sequence[str]) -> dict[str, int]:
    server = Server(data_dir, 0, command)
    for name, target in (("first start", 15), ("later start", 3)):
        try:
            took = until_playable(server)
            served = installs.fingerprint(server.port, PAGES)
        finally:
            server.stop()
        report.check(f"{name}, to an open attempt", f"{took:.1f} s", f"within {target} s", took <= target)
    report.confirm("Ctrl-C leaves no process behind", not server.processes())
    report.confirm(f"all of {len(served)} pages and files are served", set(served.values()) == {200})
    return served


def main() -> None:
    report = Report()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        report.heading("The checkout")
        expected = measure(report, folder / "data", TAPA)
        sources = {"wheel": str(installs.wheel(folder)), "git": f"git+{CHECKOUT.as_uri()}"}
        for name, source in sources.items():
            report.heading(
                f"Installed from {'a wheel' if name == 'wheel' else 'a git URL (the last commit)'}"
            )
            command = installs.install(folder / name, source)
            before = installs.files(folder / name)
            served = measure(report, folder / f"{name}-data", command)
            report.confirm("the same pages and files as the checkout's", served == expected)
            report.confirm(
                "nothing is written into the installation", installs.files(folder / name) == before
            )
    report.end()


if __name__ == "__main__":
    main()
