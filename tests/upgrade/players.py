"""A few players on a fixed day. It uses only routes and released names, so any version can run it.

    python players.py play   fills an empty database, and prints the players' sessions
    python players.py look   reads those sessions, and prints all that the players can see of their play

keep.py runs both with a release's Python.
"""

import json
import os
import re
import sys
from contextlib import redirect_stdout
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from urllib.parse import unquote

import django
import time_machine
from django.conf import settings

DAY = date(2026, 3, 14)
EVE = DAY - timedelta(1)
NOON = datetime(2026, 3, 14, 12, tzinfo=UTC)
# Two of these look alike, which 1.1.0 did not see.
SET_FIELDS = ("slug", "rules", "clues", "date", "title", "byline")
OFFER_FIELDS = ("title", "byline", "clues", "language", "created_at", "declined", "note")
FRIENDS = ("D\u0335uro", "Đuro", "Zoë")
LEVELS = ("easy", "medium", "hard")
PASSWORD = "a long enough password"
RESULT = ("seconds", "hints", "paused", "first", "level", "score", "base", "bonus", "best", "credit")
HINT = ("look", "look_text", "text", "cells", "black", "white")


class Browser:
    def __init__(self, session=None):
        from django.test import Client

        self.client = Client()
        if session:
            self.client.cookies["sessionid"] = session

    def post(self, path, **body):
        reply = self.client.post(path, body, "application/json")
        assert reply.status_code == 200, reply.content
        self.state = reply.json()
        return self.state

    def submit(self, path, **form):
        reply = self.client.post(path, form)
        assert reply.status_code == 302, (path, reply.content)
        return reply.url

    def page(self, path):
        reply = self.client.get(path)
        assert reply.status_code == 200, (path, reply.status_code)
        return b"".join(reply).decode()

    def open(self, slug):
        return self.post("/api/attempts/", puzzle=slug)

    def send(self, kind="mark", **cells):
        count = self.state["count"]
        stroke = {"id": f"s{count}", "kind": kind, "at": self.state["ms"] + 900, **cells}
        self.post(f"/api/attempts/{self.state['attempt']}/", base=count, strokes=[stroke])

    def hint(self):
        self.post(f"/api/attempts/{self.state['attempt']}/hint/", base=self.state["count"])


def generated(level, number):
    made = map(json.loads, (Path(__file__).parents[1] / "puzzles.jsonl").read_text().splitlines())
    return [puzzle for puzzle in made if puzzle["level"] == level][number]


def publish(level, day):
    """Returns its black cells."""
    from puzzles_app.engine.grid import Grid, shading
    from puzzles_app.models import Puzzle

    one = generated(level, (DAY - day).days)
    Puzzle.of(Grid.from_rows(one["grid"]), shading(one["solution"]), date=day, level=level, rung=level).save()
    return sorted(shading(one["solution"]))


def play_with_friends(clock):
    """The day before: ratings, a club, a challenge, a share, an offer, and a sign-in with two grids."""
    from django.core.management import call_command

    clock.shift(timedelta(-1))
    easy, hard = publish("easy", EVE), publish("hard", EVE)
    browsers = {name: Browser() for name in FRIENDS}
    for seconds, (name, browser) in enumerate(browsers.items(), 20):
        browser.submit("/accounts/signup/", username=name, password1=PASSWORD)
        browser.open(f"easy-{EVE}")
        clock.shift(seconds)
        browser.send(black=easy)
    owner, member, other = browsers.values()
    challenge = owner.submit("/challenges/", attempt=owner.state["attempt"])
    member.submit(challenge)
    members = owner.page(owner.submit("/clubs/", name="Çay 会") + "members/")
    member.submit(re.search(r"/clubs/join/[\w-]+/", members)[0])
    for route, number in (("share", 5), ("offer", 6)):
        owner.post(f"/api/editor/{route}/", grid=generated("hard", number)["grid"], title=f"タパ {route}")

    guest = Browser()
    for browser, cells in ((member, hard[:3]), (guest, hard[3:5])):
        browser.open(f"hard-{EVE}")
        browser.send(black=cells)
    guest.submit("/accounts/login/", login=FRIENDS[1], password=PASSWORD)
    other.open(f"hard-{EVE}")
    for _ in range(2):  # only a look
        clock.shift(50)
        other.post(f"/api/attempts/{other.state['attempt']}/", base=0, strokes=[])
    clock.move_to(NOON)
    call_command("ratings", skip_checks=True)
    return browsers


def play(clock):
    friends = play_with_friends(clock)
    walls = {level: publish(level, DAY) for level in LEVELS}

    def mark(browser, level, cells, seconds=2):
        browser.open(f"{level}-{DAY}")
        for cell in cells:
            clock.shift(seconds)
            browser.send(black=[cell])

    browsers = {name: Browser() for name in ("ann", "Bo_b", "guest")}
    for seconds, (name, browser) in enumerate(browsers.items(), 2):
        mark(browser, "easy", walls["easy"][:2], seconds)
        browser.send("undo", grey=[walls["easy"][1]])
        mark(browser, "easy", walls["easy"][1:], seconds)
        if name != "guest":
            browser.submit(
                "/accounts/signup/", username=name, password1=PASSWORD, email=f"{seconds}@example.org"
            )
    ann, other, guest = browsers.values()
    mark(ann, "medium", [])
    ann.hint()
    mark(ann, "medium", walls["medium"])
    mark(other, "hard", walls["hard"][:3])
    other.send(white=[walls["hard"][4]])
    other.hint()
    mark(guest, "medium", walls["medium"][:4])
    guest.send("trial")
    guest.hint()
    cookie = settings.SESSION_COOKIE_NAME
    return {name: browser.client.cookies[cookie].value for name, browser in (browsers | friends).items()}


def attempts(browser):
    """From the player's own download, which names every attempt."""
    for stored in json.loads(browser.page("/accounts/export/"))["attempts"]:
        state = browser.open(stored["puzzle"]["id"])
        if stored["status"] == "dropped":
            yield f"{stored['puzzle']['id']}, dropped", {name: stored[name] for name in ("status", "marks")}
            continue
        seen = {name: stored[name] for name in ("status", "marks", "score", "strokes")}
        seen |= {"log": state["strokes"], "hints": state["hints"], "grid": stored["puzzle"]["grid"]}
        seen["hint"] = state["hint"] and {name: state["hint"][name] for name in HINT}
        if state["result"]:
            seen["result"] = {name: state["result"][name] for name in RESULT}
            replay = re.search(
                r'id="replay"[^>]*>(.*?)</script>', browser.page(f"/replays/{state['attempt']}/")
            )
            seen["replay"] = json.loads(replay[1])["strokes"]
        yield stored["puzzle"]["id"], seen


def table(page):
    """Each row's name, and its last figure."""
    rows = (re.sub(r"<[^>]*>", " ", row) for row in re.findall(r"<tr.*?</tr>", page, re.DOTALL))
    return [
        [name[0], re.findall(r"\d[\d,:]*", row)[-1]]
        for row in rows
        if (name := re.search(r"\bann\b|Bo_b", row))
    ]


def with_friends(browser):
    """What the download holds beside attempts, and the names, times and titles on the pages that show it."""
    download = json.loads(browser.page("/accounts/export/"))
    seen = {name: download[name] for name in ("clubs", "challenges", "ratings", "puzzles_set", "offers")}
    # Later versions add fields to these.
    for name, fields in {"puzzles_set": SET_FIELDS, "offers": OFFER_FIELDS}.items():
        seen[name] = [{field: each[field] for field in fields} for each in seen[name]]
    seen["other grid"] = browser.open(f"hard-{EVE}")["offer"] if len(download["attempts"]) > 1 else None
    paths = ["/clubs/", "/editor/mine/", *(f"/puzzles/{each['slug']}/" for each in download["puzzles_set"])]
    paths += sorted(set(re.findall(r"/challenges/[\w-]+/", browser.page("/clubs/"))))
    paths += [f"{club}days/{EVE}/" for club in re.findall(r"/clubs/\d+/", browser.page("/clubs/"))]
    facts = "|".join([*FRIENDS, "Çay 会", r"タパ \w+", r"\b0:2\d\b"])
    for path in paths:
        # A puzzle's page draws its reader's name from a cookie.
        text = browser.page(path) + unquote(str(browser.client.cookies.get("tapa_player", "")))
        seen[path] = sorted(set(re.findall(facts, text)))
    return seen


def look(sessions):
    from django.contrib.auth import authenticate

    seen = {name: dict(attempts(Browser(session))) for name, session in sessions.items()}
    for path in ("/leaderboard/2026-03/", "/leaderboard/all-time/", f"/times/easy/{DAY}/"):
        seen[path] = table(Browser().page(path))
    if friends := [name for name in FRIENDS if name in sessions]:
        seen["friends"] = [with_friends(Browser(sessions[name])) for name in friends]
        seen["sign-ins"] = [str(authenticate(username=name, password=PASSWORD)) for name in friends]
        seen["e-mail"] = json.loads(Browser(sessions["ann"]).page("/accounts/export/"))["account"]["email"]
    seen["password"] = str(authenticate(username="ann", password=PASSWORD))
    return seen


def main(action):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tapa_site.settings"
    django.setup()
    from django.core.management import call_command

    from puzzles_app.signals import upkeep_due

    with time_machine.travel(NOON + timedelta(hours=0 if action == "play" else 3), tick=False) as clock:
        call_command("migrate", verbosity=0, skip_checks=True)
        if action == "play":
            return play(clock)
        sessions = json.load(sys.stdin)
        seen = look(sessions)
        upkeep_due.send(None)
        call_command("totals", stdout=sys.stderr, skip_checks=True)
        return {"at first": seen, "after upkeep": look(sessions)}


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        outcome = main(sys.argv[1])
    print(json.dumps(outcome, ensure_ascii=False))
