"""Quick ways to fill the boards, and to read them back from their pages."""

import html
import re
from datetime import timedelta

from django.db import transaction
from django.test import Client
from django.utils import timezone

from leaderboard.clubs import members
from puzzles_app import days
from puzzles_app.models import Player, Puzzle, Stroke
from puzzles_app.play import attempts
from tests import cast


def player(name=None):
    """An account's player, or a new guest."""
    return Player.objects.get_or_create(user=cast.account(name))[0] if name else Player.objects.create()


def ring(level="easy", days_ago=0):
    """The 3x3 of that day and level. As an Easy it has a base of 40 points and a par of 16 s."""
    day = days.today() - timedelta(days=days_ago)
    return Puzzle.objects.filter(date=day, level=level).first() or cast.ring(level, day)


@transaction.atomic
def solve(who, puzzle, seconds=16, **fields):
    """Finish an attempt as the site does, but with this time on its clock and with any other fields."""
    attempt = attempts.open_attempt(player(who) if isinstance(who, str) else who, puzzle, again=True)
    wall = attempts.append(
        attempt, [Stroke(uid="a", kind="mark", changes={"black": sorted(puzzle.wall)}, at=0)]
    )
    for name, value in {"ms": seconds * 1000, **fields}.items():
        setattr(attempt, name, value)
    attempts.finish(attempt, timezone.now(), wall)
    return attempt


def play(visitor, puzzle, clock, seconds=16):
    """Solve through the API, and return the attempt's id."""
    visitor.open(puzzle, again=True)
    clock.shift(seconds)
    visitor.finish(puzzle)
    return visitor.state["attempt"]


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", re.sub(r"</(t[dh]|dt)>", " ", markup))).split())


def rows(response, tag="tr"):
    """A page's table as text, with `>` before the viewer's own row."""
    assert response.status_code == 200
    found = re.findall(rf"<{tag}\b([^>]*)>(.*?)</{tag}>", response.text, re.DOTALL)
    return ["> " * ("aria-current" in own) + words(row) for own, row in found if 'scope="col"' not in row]


def club_of(*names, called="The Lighthouse"):
    """A club whose owner is the first of these."""
    club = members.create(player(names[0]), called)
    for name in names[1:]:
        members.join(player(name), club.invitation)
    return club


def browser(name=None):
    """A client without CSRF checks, for forms."""
    client = Client()
    if name:
        client.force_login(cast.account(name))
    return client


def take_off_the_boards(name, off=True):
    user = cast.account(name)
    user.on_boards = not off
    user.save()
