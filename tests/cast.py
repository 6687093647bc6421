"""The puzzles and the players that the tests share."""

import itertools
import json
import secrets
from urllib.parse import unquote

from allauth.account.models import EmailAddress
from django.contrib.auth import get_user_model
from django.test import Client

from benchmarks.rigs.stock import generated
from puzzles_app import days
from puzzles_app.engine.grid import Grid, shading
from puzzles_app.models import Puzzle

PASSWORD = "a long enough password"
stroke_ids = (f"s{number}" for number in itertools.count())


def store(grid, solution, level="medium", day=None, rung=None):
    """Publish a puzzle that is drawn as text, by default as today's."""
    puzzle = Puzzle.of(
        Grid.from_rows(grid), shading(solution), date=day or days.today(), level=level, rung=rung or level
    )
    puzzle.save()
    return puzzle


def publish(level="medium", day=None):
    """Publish a generated puzzle, by default as today's."""
    day = day or days.today()
    made = generated(level)[day.toordinal() % len(generated(level))]
    return store(made["grid"], made["solution"], level, day, made["rung"])


def ring(level="easy", day=None):
    """Publish the smallest puzzle: every cell but 4 is black."""
    rung = "hard" if level == "mixed" else level
    return store([". . .", ". 8 .", ". . ."], ["###", "#.#", "###"], level, day, rung)


def account(name):
    return get_user_model().objects.get_or_create(username=name)[0]


def confirm_email(user, address):
    user.email = address
    user.save()
    EmailAddress.objects.update_or_create(user=user, email=address, defaults={"verified": True})
    return user


def notices(client):
    """The messages that a public page is to show."""
    return " ".join(text for _, text in json.loads(unquote(client.cookies["tapa_notices"].value)))


def stroke(**fields):
    return {"id": next(stroke_ids), "kind": "mark", "at": 0, **fields}


class Visitor:
    """A browser on the play API, with CSRF enforced. `state` is the server's last good reply."""

    def __init__(self, name=None):
        self.client = Client(enforce_csrf_checks=True)
        self.client.cookies["csrftoken"] = secrets.token_hex(16)
        self.state = None
        if name:
            self.sign_in(name)

    def sign_in(self, name):
        self.user = account(name)
        self.client.force_login(self.user)

    def move_to(self, zone):
        self.client.cookies["tapa_zone"] = zone
        return self

    def post(self, path, body):
        token = self.client.cookies["csrftoken"].value
        data = body if isinstance(body, bytes) else json.dumps(body)
        response = self.client.post(path, data, "application/json", headers={"X-CSRFToken": token})
        if response.status_code == 200:
            self.state = response.json()
        return response

    def open(self, puzzle, again=False):
        return self._accepted(self.post("/api/attempts/", {"puzzle": puzzle.slug, "again": again}))

    def send(self, *strokes, **fields):
        body = {"base": self.state["count"], "strokes": strokes, **fields}
        return self.post(f"/api/attempts/{self.state['attempt']}/", body)

    def report(self, clock="running"):
        return self._accepted(self.send(clock=clock))

    def mark(self, **fields):
        return self._accepted(self.send(stroke(**fields)))

    def ask_for_hint(self):
        return self.post(f"/api/attempts/{self.state['attempt']}/hint/", {"base": self.state["count"]})

    def take_hints(self, count):
        """Pay for some hints, marking what each decides."""
        for _ in range(count):
            hint = self._accepted(self.ask_for_hint())["hint"]
            self.mark(black=hint["black"], white=hint["white"])

    def finish(self, puzzle):
        """Mark the open attempt's whole solution in one stroke, and return the result."""
        others = [cell for cell, clue in enumerate(puzzle.grid.clues) if not clue and cell not in puzzle.wall]
        return self.mark(black=sorted(puzzle.wall), grey=others)["result"]

    def solve(self, puzzle, hints=0):
        self.open(puzzle, again=True)
        self.take_hints(hints)
        return self.finish(puzzle)

    def _accepted(self, response):
        assert response.status_code == 200, response.content
        return self.state
