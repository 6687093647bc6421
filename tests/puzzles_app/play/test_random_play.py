"""Random play on two devices, through the real saver, beside a model of what the player should have."""

import random

import pytest
from django.db.models import Max

from leaderboard.models import Time, Total
from puzzles_app.coach.hints import standing_hint
from puzzles_app.models import BLACK, WHITE, Attempt
from tests import cast

STEPS = 45


class Game:
    """Each device plays one puzzle in at most one tab. Every mark is right, and on a cell of its own."""

    def __init__(self, world, seed):
        self.world, self.random = world, random.Random(seed)
        self.puzzle, self.side_puzzle = cast.publish("medium"), cast.ring("easy")
        self.devices = [world.device("ann"), world.device("ann")]
        # The last is kept back, so that the puzzle is finished only when the test says so.
        self.free = self.random.sample(sorted(self.puzzle.wall), len(self.puzzle.wall))[1:]
        self.marks, self.seconds, self.told, self.timers = set(), 0, [], {}
        self.devices[0].open(self.puzzle)

    @property
    def tabs(self):
        return [tab for device in self.devices for tab in device.tabs]

    def pick(self, choices):
        return self.random.choice(choices) if choices else None

    def showing(self):
        return [tab for tab in self.tabs if tab.is_visible and not tab["isPaused"]]

    def wait(self):
        for _ in range(self.random.choice([1, 3, 4, 4, 7, 13, 13, 65])):
            self.seconds += bool(self.showing())
            self.world.wait(1)

    def mark(self):
        if (tab := self.pick(self.showing())) and self.free:
            self.marks.add(self.free[-1])
            tab.mark([self.free.pop()])

    def change_network(self):
        self.pick(self.devices).connect(self.pick(["up", "up", "down", "deaf"]))

    def open_or_close(self):
        device = self.pick(self.devices)
        if device.tabs:
            device.tabs[0].close()
        # A device that has not heard of a pause would show a grid that the server does not count.
        elif device.network == "up" or not self.is_paused():
            device.open(self.puzzle)

    def pass_a_tunnel(self):
        """Play on without a network, and perhaps close the page there."""
        if tab := self.pick(self.showing()):
            tab.device.connect(self.pick(["down", "down", "deaf"]))
            for other in self.tabs:
                if other is not tab and self.random.random() < 0.5:
                    other.close()
            self.wait()
            self.mark()
            if self.random.random() < 0.7:
                tab.close()

    def hide_or_show(self):
        if (tab := self.pick(self.tabs)) and (tab.device.network == "up" or not self.is_paused()):
            tab.show(not tab.is_visible)

    def is_paused(self):
        return self.attempt().timeline["paused_at"] is not None

    def pause(self):
        """Alone, whatever the network does; with another window, once that can hear of it."""
        tab = self.pick(self.showing())
        if tab is None:
            return
        others = [other for other in self.tabs if other is not tab]
        if others:
            self.reconnect()
        tab.call("pause", True)
        if self.random.random() < 0.5:
            tab.close()
            tab = tab.device.open(self.puzzle)
        assert tab["isPaused"]
        if not others:
            tab.device.connect(self.pick(["up", "down"]))
        self.world.wait(self.random.choice([12, 30]))
        assert not self.showing()
        tab.call("pause", False)
        tab.device.connect()
        for other in others:
            other.call("sync")

    def ask_for_hint(self):
        tab = self.pick(self.showing())
        if tab is None:
            return
        before = self.attempt()
        tab.call("askForHint")
        after = self.attempt()
        if after.hints > before.hints:
            hint = standing_hint(after)
            cells = {*hint["black"], *hint["white"]}
            assert after.hints == before.hints + 1
            assert not cells <= set(self.told), "a hint was sold twice"
            self.told += cells

    def play_as_a_guest(self):
        """Sign out, play a little of both puzzles, and sign in again."""
        device = self.pick(self.devices)
        for tab in list(device.tabs):
            tab.close()
        device.connect()
        device.sign_out()
        assert device.storage == {}
        if len(self.attempt().cells(BLACK)) >= 1 and self.free:
            tab = device.open(self.puzzle)
            tab.mark([self.free[0]])
            tab.close()
        tab = device.open(self.side_puzzle)
        if self.random.random() < 0.7:
            tab.solve()
        else:
            tab.mark([0])
        tab.close()
        totals, times = self.boards()
        device.sign_in("ann")
        new_totals, new_times = self.boards()
        assert all(new_totals[board] >= points for board, points in totals.items())
        assert times <= new_times
        best = Attempt.objects.aggregate(best=Max("score"))["best"]
        assert set(new_totals.values()) == ({best} if best else set())

    def lend_the_device(self):
        """Her session ends, perhaps with marks unsent, and Bob plays there in another language."""
        device = self.pick(self.devices)
        for tab in list(device.tabs):
            tab.close()
        before, waiting = self.attempt(), device.unsent_cells(self.puzzle)
        device.lose_session()
        device.connect()
        device.visitor.client.cookies["django_language"] = self.pick(["de", "tr", "ja"])
        device.sign_in("bob")
        device.send_waiting()
        tab = device.open(self.puzzle)
        assert tab["black"] == []
        tab.close()
        device.sign_out()
        device.sign_in("ann")
        assert Attempt.objects.get(player__user__username="bob").is_untouched
        assert (self.attempt().marks, device.unsent_cells(self.puzzle)) == (before.marks, waiting)

    def boards(self):
        totals = {(row.month, row.level): row.points for row in Total.objects.all()}
        return totals, set(Time.objects.values_list("attempt", "seconds"))

    def attempt(self):
        return Attempt.objects.exclude(status="dropped").get(puzzle=self.puzzle, player__user__username="ann")

    def reconnect(self):
        for device in self.devices:
            device.connect()
            device.send_waiting()
        for tab in self.tabs:
            tab.call("sync")

    def check_that_nothing_is_lost(self):
        """What the server lacks, a device still holds."""
        held = set(self.attempt().cells(BLACK))
        for device in self.devices:
            held |= device.unsent_cells(self.puzzle)
        assert held == self.marks
        assert self.attempt().seconds <= self.seconds + 2
        for tab in self.tabs:
            assert tab["ms"] >= self.timers.get(tab.name, 0)
            self.timers[tab.name] = tab["ms"]
        if all(device.network == "up" for device in self.devices):
            self.check_that_all_agree()

    def check_that_all_agree(self):
        self.reconnect()
        attempt = self.attempt()
        assert (attempt.cells(BLACK), attempt.cells(WHITE)) == (self.marks, set())
        assert attempt.seconds == pytest.approx(self.seconds, abs=2)
        for tab in self.tabs:
            assert set(tab["black"]) == self.marks
            # One that was late to hear of a pause is ahead, and waits.
            assert -2 <= tab.seconds - self.seconds <= 12


@pytest.mark.parametrize("seed", (0, 1, 2, 3, 13, 17))
def test_random_play_loses_no_mark_no_time_and_no_points(world, seed):
    game = Game(world, seed)
    moves = [
        game.wait,
        game.mark,
        game.change_network,
        game.open_or_close,
        game.open_or_close,
        game.pass_a_tunnel,
    ] * 2
    moves += [game.hide_or_show, game.pause, game.ask_for_hint, game.ask_for_hint, game.play_as_a_guest]
    moves += [game.lend_the_device] * 2
    for _ in range(STEPS):
        move = game.pick(moves)
        print(move.__name__)
        move()
        game.check_that_nothing_is_lost()
    game.check_that_all_agree()

    last = game.devices[0].open(game.puzzle)
    last.solve()
    attempt = game.attempt()
    assert attempt.seconds == pytest.approx(game.seconds, abs=2)
    assert (attempt.is_first, attempt.time_known, attempt.score) == (
        True,
        True,
        last["state"]["result"]["score"],
    )
