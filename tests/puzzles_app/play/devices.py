"""Devices that run the page's real saver in Node, against the real server and on one simulated clock."""

import itertools
import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests import cast

SCRIPT = Path(__file__).parents[2] / "js" / "play" / "remote.js"
names = (f"n{number}" for number in itertools.count())


@contextmanager
def node():
    with subprocess.Popen(
        ["node", SCRIPT], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        process.stdout.readline()
        yield process


class World:
    def __init__(self, process, clock):
        self.process, self.clock = process, clock
        self.devices, self.views = {}, {}
        self.order("reset")

    def order(self, order, **fields):
        """Carries requests to the server until every page is at rest."""
        message = {"order": order, **fields}
        while True:
            print(json.dumps(message), file=self.process.stdin, flush=True)
            answer = json.loads(self.process.stdout.readline())
            if "request" not in answer:
                self.views = answer["tabs"]
                return answer
            request = answer["request"]
            message = self.devices[request["device"]].carry(request["path"], request["body"])

    def wait(self, seconds):
        for _ in range(seconds):
            self.clock.shift(1)
            self.order("pass", ms=1000)

    def device(self, name=None):
        return Device(self, name)


class Device:
    """`network` is "up", "down", or "deaf": requests arrive, but their replies are lost."""

    def __init__(self, world, name):
        self.world, self.name, self.visitor = world, next(names), cast.Visitor(name)
        self.account = f"account-{self.visitor.user.pk}" if name else ""
        self.network, self.tabs = "up", []
        world.devices[self.name] = self

    def order(self, order, **fields):
        return self.world.order(order, device=self.name, **fields)

    def carry(self, path, body):
        if self.network != "down":
            reply = self.visitor.post(f"/api/attempts/{path}", body).json()
            assert reply.get("error") in (None, "behind", "no_attempt", "no_hint", "signed_out"), reply
            if self.network == "up":
                return reply
        return {"error": "offline", "message": ""}

    def connect(self, network="up"):
        self.network = network
        for tab in self.tabs if network == "up" else ():
            tab.call("sync")

    def load(self, cookie=""):
        """Any page. Says whether it tells of a lost session."""
        return self.order("boot", account=self.account, cookie=cookie)["value"]

    def open(self, puzzle):
        self.load()
        tab = Tab(self, puzzle)
        self.tabs.append(tab)
        self.order("open", tab=tab.name, account=self.account, slug=puzzle.slug)
        return tab

    def send_waiting(self):
        self.order("sendWaiting", account=self.account)

    def sleep(self, seconds, ticks):
        """`ticks`: whether the monotonic clock runs meanwhile."""
        self.world.clock.shift(seconds)
        self.order("sleep", ms=1000 * seconds, ticks=ticks)
        self.world.order("pass", ms=0)

    def sign_in(self, name):
        assert self.visitor.client.get("/accounts/login/").status_code in (200, 302)
        self.visitor.sign_in(name)
        self.account = f"account-{self.visitor.user.pk}"
        self.load()

    def sign_out(self):
        self.send_waiting()
        # Its form is lost. The session ends with the next request.
        self.visitor.client.cookies["tapa_player"], self.account = "leaving", ""
        self.load("signed_out=1")

    def lose_session(self):
        self.load()
        self.visitor, self.account = cast.Visitor(), ""
        assert self.load()

    def unsent_cells(self, puzzle):
        left = [json.loads(value) for key, value in self.storage.items() if f":unsent:{puzzle.slug}:" in key]
        return {cell for unsent in left for stroke in unsent["strokes"] for cell in stroke["black"]}

    @property
    def storage(self):
        return self.order("setDate", by=0)["storage"]


class Tab:
    def __init__(self, device, puzzle):
        self.device, self.puzzle, self.name = device, puzzle, next(names)
        self.is_visible = True

    def __getitem__(self, field):
        return self.device.world.views[self.name][field]

    @property
    def seconds(self):
        return self["ms"] // 1000

    def call(self, method, *args):
        self.device.order("call", tab=self.name, method=method, args=args)

    def mark(self, black=(), white=()):
        assert self.is_visible and not self["isPaused"] and not self["isSolved"]
        solves = set(self["black"]) - set(white) | set(black) == self.puzzle.wall
        self.call("add", {"kind": "mark", "black": black, "white": white}, solves)

    def solve(self):
        self.mark(
            sorted(self.puzzle.wall - set(self["black"])), sorted(set(self["black"]) - self.puzzle.wall)
        )

    def show(self, is_visible):
        self.is_visible = is_visible
        self.call("setVisible", is_visible)

    def close(self):
        self.device.tabs.remove(self)
        self.device.order("close", tab=self.name)
