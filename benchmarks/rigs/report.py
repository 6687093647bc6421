"""A benchmark's table: each figure beside its target."""

import sys
import time
from typing import NoReturn


class Report:
    def __init__(self) -> None:
        self.started = time.monotonic()
        self.missed = 0

    def heading(self, text: str) -> None:
        print(f"\n{text}", flush=True)

    def figure(self, name: str, figure: object) -> None:
        print(f"  {name:<52}{figure!s:>16}", flush=True)

    def check(self, name: str, figure: object, target: str, met: bool) -> None:
        self.missed += not met
        print(f"  {name:<52}{figure!s:>16}   {target:<16}{'met' if met else 'MISSED'}", flush=True)

    def confirm(self, name: str, holds: bool) -> None:
        self.check(name, "yes" if holds else "no", "yes", holds)

    def end(self) -> NoReturn:
        outcome = f"{self.missed} MISSED" if self.missed else "All met"
        print(f"\n{outcome}, in {time.monotonic() - self.started:.0f} s.")
        sys.exit(bool(self.missed))
