"""Seeded bad input on every route of the URLconf. A new route is taken in by itself.

FUZZ_TRIES=50 tries far more of the combinations than a usual run has time for.
"""

import json
import os
from itertools import product
from random import Random
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction

from puzzles_app.engine.generator.sorts import Sort
from puzzles_app.engine.levels import Level
from puzzles_app.practice import making
from tests import cast
from tests.trainees import right_marks

from . import inputs
from .routes import routes
from .world import World, path_of

pytestmark = pytest.mark.django_db

TRIES = int(os.environ.get("FUZZ_TRIES", "2"))
SITE = [route for route in routes() if not route.template.startswith("/admin/")]
ADMIN = [route for route in routes() if route not in SITE]
ADMIN_QUERIES = "q o p all player puzzle status__exact seen_on__gte _popup _to_field".split()  # noqa: SIM905
DRAFT = {"grid": ["1 ."]}
# A body that each JSON route accepts.
BODIES = {
    "/api/attempts/": {"puzzle": "practice-1", "again": False},
    "/api/attempts/<attempt_id>/": {
        "base": 0,
        "clock": "running",
        "strokes": [{"id": "a", "kind": "mark", "black": [], "white": [], "grey": [], "notes": {}, "at": 0}],
    },
    "/api/attempts/<attempt_id>/hint/": {"base": 0},
    "/api/practice/make/": {"search": making.new_search(Sort(Level.EASY))},
    "/api/settings/": {"account": "", "theme": "dark", "mouse": "penpa", "dots": True},
    "/api/training/": {"account": "", "mode": "pattern", "topic": "pocket", "seed": "a", "begin": False},
    "/api/training/<exercise_id>/": {"black": [], "white": []},
    "/api/training/<exercise_id>/help/": {"stage": 2},
    "/api/training/lessons/": {"lessons": ["ring"]},
    "/api/editor/analyse/": DRAFT | {"rules": "classic", "level": "hard", "black": [1], "white": []},
    "/api/editor/grade/": DRAFT,
    "/api/editor/path/": DRAFT,
    "/api/editor/finish/": DRAFT | {"symmetry": "none", "level": "easy", "choices": ["1"], "seed": 0},
    "/api/editor/suggest/": DRAFT | {"cell": 0},
    "/api/drafts/save/": {
        "id": "a",
        "draft": {"width": 2, "cells": ["1", "#"], "outside": {"0,2": "1"}, "title": "A"},
        "stamp": "b",
        "after": ["c"],
    },
    "/api/sets/<set_token>/make/": {"item": 1},
    "/api/shared/<slug>/like/": {"liked": True},
    "/api/editor/export/": DRAFT | {"title": "A", "solution": [1]},
    "/api/editor/share/": DRAFT | {"title": "A"},
    "/api/editor/offer/": DRAFT | {"byline": "A"},
}
BODIES |= {
    path.replace("/api/", "/api/rounds/"): body for path, body in BODIES.items() if "/attempts/" in path
}
# What a form is filled with around its one bad field, so that the bad one is reached.
FILLING = {
    **dict.fromkeys(["password", "password1", "password2", "oldpassword"], cast.PASSWORD),
    **{
        "username": "newcomer",
        "login": "victim",
        "email": "someone@example.org",
        "text": ". . .\n. 8 .\n. . .",
    },
    **{"link": "https://example.org/", "first_day": "2026-01-01", "date": "2030-01-01", "level": "easy"},
    **{"once": "0" * 16, "start": "window", "opens_at": "", "ends_at": "2026-03-15T12:00", "club": ""},
    **{"size": "", "rules": "classic", "then": "add"},
}


@pytest.fixture
def world(clock, settings):
    settings.TAPA_HAS_MAIL = True
    return World()


class Prober:
    """Sends requests as one visitor, and notes each reply that is wrong."""

    def __init__(self, world, role):
        self.world, self.role = world, role
        self.visitor = world.visitor(role)
        self.good = world.good_values(self.visitor)
        self.faults = []

    def body(self, route):
        body = BODIES[str(route)]
        if "exercise_id" in route.parameters and "black" in body and self.visitor.exercise:
            return body | {
                colour: list(cells) for colour, cells in right_marks(self.visitor.exercise).items()
            }
        return body | {"account": (self.visitor.state or {}).get("player", "")} if "account" in body else body

    def paths(self, route):
        return [
            path_of(route, dict(zip(route.parameters, values, strict=True)))
            for values in product(*(self.good[name] for name in route.parameters))
        ]

    def send(self, method, path, *arguments, headers=None, **options):
        client = self.visitor.client
        cookies = {name: morsel.value for name, morsel in client.cookies.items()}
        headers = {"X-CSRFToken": cookies["csrftoken"]} | (headers or {})
        with transaction.atomic(), connection.execute_wrapper(self.note_write):
            self.has_written = False
            send = client.generic if method.isupper() else getattr(client, method)
            response = send(*[method] * method.isupper(), path, *arguments, headers=headers, **options)
            text = response.getvalue().decode(errors="replace")
            fault = self.judge(response, text)
            if not fault and self.has_written and self.role != "boss":
                fault = self.world.guarded() != self.world.before and "changed what is not theirs"
            if fault:
                self.faults.append(
                    f"{self.role}: {method} {path[:120]} {str((arguments, headers))[:200]}: {fault}"
                )
            # Whatever it did, even signing out, the next request meets the same site.
            transaction.set_rollback(True)
        client.cookies.clear()
        client.cookies.load(cookies)
        return response, text

    def note_write(self, execute, sql, *rest):
        self.has_written |= not sql.startswith(("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK"))
        return execute(sql, *rest)

    def judge(self, response, text):
        if response.status_code >= 500 and "being_made" not in text:
            return f"{response.status_code} {response.exc_info and repr(response.exc_info[1])[:200]}"
        if "<script>alert(7)" in text and "html" in response["Content-Type"]:
            return "markup came back alive"
        if response.get("Location", "/").startswith(("//", "javascript:", "http://example.invalid")):
            return f"redirects to {response['Location']}"
        if self.role != "boss" and (leaks := self.world.leaks(text)):
            return f"shows {leaks}"
        return None

    def attack(self, route, random):
        def some(values):
            return random.sample(values, min(TRIES, len(values)))

        paths = self.paths(route)
        for name in route.parameters:
            for bad in some(inputs.TEXTS):
                values = {other: good[0] for other, good in self.good.items()} | {name: bad}
                self.send(random.choice(["get", "post"]), path_of(route, values))
        with inputs.names_read() as read:
            page = self.send("get", paths[0])[1]
        for name in ADMIN_QUERIES if route in ADMIN else sorted(read):
            for bad in some(inputs.TEXTS):
                self.send("get", f"{paths[0]}?{urlencode({name: bad})}")
        for bad in some(inputs.TEXTS):
            self.send(
                "get", paths[0], headers={random.choice(inputs.HEADERS): bad.encode().decode("latin-1")}
            )
        self.send(random.choice(["PUT", "DELETE", "OPTIONS", "PATCH", "HEAD"]), paths[0])
        if self.send("post", paths[0])[0].status_code == 405:
            return
        for body in some(inputs.BODIES):
            self.send("POST", paths[0], body, random.choice(inputs.CONTENT_TYPES))
        fields = inputs.form_names(page)
        filled = {name: FILLING.get(name, "1") for name in fields if name not in ("file", "upload")}
        for name in fields:
            for bad in some([*inputs.TEXTS, *inputs.BODIES]):
                value = SimpleUploadedFile("a.png", bad) if isinstance(bad, bytes) else bad
                self.send("post", paths[0], filled | {name: value})


def test_every_parameter_and_json_route_is_known_here(world):
    prober = Prober(world, "member")
    assert {name for route in routes() for name in route.parameters} <= set(prober.good)
    for route in SITE:
        if (
            route.template.startswith("/api/")
            and prober.send("post", prober.paths(route)[0])[0].status_code != 405
        ):
            body = json.dumps(prober.body(route))
            assert prober.send("POST", prober.paths(route)[0], body, "application/json")[0].status_code == 200


def test_a_leak_a_change_and_a_query_would_be_noticed(world):
    owner = Prober(world, "member")
    owner.visitor = world.victim
    owner.send("post", f"/clubs/{world.club.pk}/rename/", {"name": "Another"})
    assert "changed what is not theirs" in owner.faults[0]
    with inputs.names_read() as read:
        owner.send("get", "/leaderboard/")
    assert {"level", "page"} <= read
    boss = Prober(world, "boss")
    for puzzle in (world.puzzle, world.future):
        assert world.leaks(boss.send("get", f"/admin/puzzles_app/puzzle/{puzzle.pk}/change/")[1])
    assert world.leaks(world.victim.client.get(f"/replays/{world.finished}/").text)
    assert world.leaks(json.dumps({"grid": world.future.grid.rows()}))


@pytest.mark.parametrize("role", ["stranger", "guest", "member", "staff"])
def test_no_route_shows_a_solution_or_a_future_puzzle_or_lets_anything_personal_be_cached(world, role):
    prober = Prober(world, role)
    for route in routes() if role == "staff" else SITE:
        for path in prober.paths(route):
            response, _ = prober.send("get", path, {"attempt": world.finished})
            is_public = path in ("/robots.txt", "/sitemap.xml") or path.startswith("/sponsor/")
            assert ("public" if is_public else "private") in response["Cache-Control"], path
            assert not (is_public and response.cookies), path
            assert path == "/healthz" or "default-src 'self'" in response["Content-Security-Policy"], path
            if str(route) in BODIES:
                for puzzle in ({}, {"puzzle": world.future.slug}):
                    prober.send("POST", path, json.dumps(prober.body(route) | puzzle), "application/json")
    assert not prober.faults, "\n".join(prober.faults)


def test_every_write_needs_the_csrf_token(world):
    prober = Prober(world, "boss")
    for route in routes():
        response = prober.visitor.client.post(prober.paths(route)[0])
        assert response.status_code == 403 or (str(route) == "/healthz" and response.status_code == 405), (
            route
        )


@pytest.mark.parametrize("role", ["guest", "member"])
def test_bad_input_on_the_site_gets_no_500_and_harms_nobody(world, role):
    prober, random = Prober(world, role), Random(role)
    for route in SITE:
        prober.attack(route, random)
    assert not prober.faults, "\n".join(prober.faults)
    world.assert_unharmed()


def test_bad_input_in_the_admin_gets_no_500(world):
    prober, random = Prober(world, "boss"), Random(0)
    for route in ADMIN if TRIES > 2 else random.sample(ADMIN, 6):
        prober.attack(route, random)
    assert not prober.faults, "\n".join(prober.faults)


@pytest.mark.parametrize(
    "path", [f"/admin/puzzles_app/attempt/?player={'9' * 19}", "/admin/accounts/user/1/change/?_to_field="]
)
def test_what_the_admin_itself_does_not_check_gets_no_500(world, path):
    assert Prober(world, "boss").send("get", path)[0].status_code in (200, 400)


def test_bad_values_in_every_json_field_get_no_500_and_harm_nobody(world):
    prober = Prober(world, "member")
    for route in (route for route in SITE if str(route) in BODIES):
        body = prober.body(route)
        # The editor's routes read their grid with one function, so a usual run tries it on one of them.
        skips_grid = TRIES <= 2 and not str(route).endswith("/analyse/")
        places = [place for place in inputs.places(body) if not (skips_grid and place[0] == "grid")]
        for place, bad in product(places, inputs.JSON_VALUES):
            prober.send(
                "POST", prober.paths(route)[0], inputs.with_part(body, place, bad), "application/json"
            )
    assert not prober.faults, "\n".join(prober.faults)
