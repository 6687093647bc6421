"""Sets and rounds for tests, and those who host and play them."""

import secrets

from django.db import transaction

from leaderboard.rounds import hosting
from puzzles_app.engine.grid import Grid, shading
from puzzles_app.models import Entrant, Item, Puzzle, PuzzleSet, Round
from puzzles_app.publishing import weekly_round
from puzzles_app.web.limits import Requester
from tests import cast
from tests.leaderboard import scenes


def made(level, number=0):
    """An unsaved puzzle. On some dates, `cast.publish` gives the same grid."""
    found = cast.generated(level)[number]
    grid = Grid.from_rows(found["grid"])
    return Puzzle.of(grid, shading(found["solution"]), rung=found["rung"], work=20, key_rows=[0, 2, 3, 5])


@transaction.atomic
def set_of(owner="host", points=(10, 20, 30), title="Spring cup", puzzles=None):
    found = PuzzleSet.objects.create(owner=scenes.player(owner), title=title)
    for number, worth in enumerate(points, 1):
        puzzle = puzzles[number - 1] if puzzles else made("easy", number)
        Item(set=found, number=number, name=puzzle.fingerprint, points=worth).take(puzzle, Puzzle.Kind.SET)
    return found


def round_of(source=None, club=None, **fields):
    source = source or set_of()
    new = Round(**{"title": source.title, "minutes": 45} | fields)
    return hosting.create(source.owner, source.token, new, club, secrets.token_hex(8), Requester("", ""))


def weekly(saturday):
    return weekly_round.store(saturday, [made("easy", 5), made("medium", 5)])


def puzzles_of(found):
    return [puzzle for _, puzzle in found.made()]


class Person(cast.Visitor):
    """A visitor who also sends forms."""

    def get(self, path, **query):
        return self.client.get(path, query)

    def submit(self, path, **fields):
        return self.client.post(path, fields, headers={"X-CSRFToken": self.client.cookies["csrftoken"].value})

    def join(self, found, nickname):
        reply = self.submit("/join/", code=found.code, nickname=nickname)
        assert reply.status_code == 302, scenes.words(reply.text)
        self.entrant = Entrant.objects.get(round=found, nickname=nickname)
        return self

    def control(self, found, **button):
        assert self.submit(f"{found.get_absolute_url()}control/", **button).status_code == 302
        found.refresh_from_db()


def start(found, clock):
    hosting.start(found)
    clock.shift(hosting.NOTICE)
    found.refresh_from_db()
    return found
