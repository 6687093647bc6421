"""Simulated players. Each saves a stroke every 2 s, looks at a board on finishing, and plays on."""

import json
import threading
import time
from collections import defaultdict
from datetime import date, timedelta
from itertools import count
from random import Random
from typing import Any, Self

from . import stock
from .client import FAILURES, Client, Reply, stroke

STROKE_SECONDS = 2
LEVELS = ("easy", "medium", "medium", "hard", "tough", "mixed")
BOARDS = ("/leaderboard/", "/leaderboard/all-time/", "/leaderboard/?level=medium")


class Stopped(Exception):
    pass


class Crowd:
    def __init__(self, port: int, today: date, sessions: list[str], guests: int) -> None:
        self.today = today
        self.stopping = threading.Event()
        # When each request was sent, and the seconds that its reply took.
        self.timings: dict[str, list[tuple[float, float]]] = defaultdict(list)
        self.errors: list[str] = []
        # What the server has acknowledged, by attempt.
        self.strokes: dict[int, list[str]] = defaultdict(list)
        self.scores: dict[int, int] = {}
        self.saved_at: dict[int, float] = {}
        self.threads = [
            threading.Thread(target=self._visit, args=[seat, Client(port, session)], daemon=True)
            for seat, session in enumerate(sessions + [""] * guests)
        ]

    def __enter__(self) -> Self:
        for thread in self.threads:
            thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stopping.set()
        for thread in self.threads:
            thread.join()

    def wait_until_all_save(self, seconds: float = 120) -> float | None:
        """How long it takes for every player to have another save acknowledged."""
        start = time.monotonic()
        while time.monotonic() < start + seconds:
            if sum(moment > start for moment in list(self.saved_at.values())) == len(self.threads):
                return time.monotonic() - start
            time.sleep(0.1)
        return None

    def _rest(self, seconds: float) -> None:
        if self.stopping.wait(max(0, seconds)):
            raise Stopped

    def _ask(self, client: Client, kind: str, path: str, body: object = None) -> Reply:
        """Like the page, a player keeps trying."""
        while True:
            start = time.monotonic()
            try:
                reply = client.get(path) if body is None else client.post(path, body)
            except FAILURES as error:
                self.errors.append(f"{kind}: {type(error).__name__}")
            else:
                if reply.status == 200:
                    self.timings[kind].append((start, time.monotonic() - start))
                    return reply
                self.errors.append(f"{kind}: {reply.status}")
            self._rest(STROKE_SECONDS)

    def _visit(self, seat: int, client: Client) -> None:
        random = Random(seat)
        try:
            # Arrivals are spread over a few beats, and everyone keeps a beat of their own.
            self._rest(random.uniform(0, 3 * STROKE_SECONDS))
            for played in count():
                day = self.today - timedelta(played % 30)
                self._play(seat, client, random, day, midway=played == 0)
        except Stopped:
            client.connection.close()

    def _play(self, seat: int, client: Client, random: Random, day: date, midway: bool) -> None:
        level = random.choice(LEVELS)
        self._ask(client, "play page", f"/play/{level}/{day}/")
        opening = {"puzzle": f"{level}-{day}", "again": True}
        state = json.loads(self._ask(client, "open", "/api/attempts/", opening).body)
        wall = sorted(stock.puzzle(level, day)[1])
        # The first puzzle is joined at some point of its solve, so that finishes come from the start.
        done = random.randrange(1, len(wall)) if midway else 1
        beat = time.monotonic()
        for cells in [wall[:done], *([cell] for cell in wall[done:])]:
            beat = max(beat + STROKE_SECONDS, time.monotonic())
            self._rest(beat - time.monotonic())
            state = self._save(client, state, stroke(black=cells), "finish" if wall[-1] in cells else "save")
            self.saved_at[seat] = time.monotonic()
        self.scores[state["attempt"]] = state["result"]["score"]
        self._ask(client, "board", f"/leaderboard/finish/?attempt={state['attempt']}")
        self._rest(STROKE_SECONDS / 2)
        self._ask(client, "board", random.choice(BOARDS))
        self._rest(STROKE_SECONDS / 2)

    def _save(self, client: Client, state: Any, sent: dict[str, Any], kind: str) -> Any:
        body = {"base": state["count"], "strokes": [sent]}
        state = json.loads(self._ask(client, kind, f"/api/attempts/{state['attempt']}/", body).body)
        self.strokes[state["attempt"]].append(sent["id"])
        return state
