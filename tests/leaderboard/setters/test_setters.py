from datetime import timedelta

import pytest
from django.utils.html import escape

from puzzles_app import days
from puzzles_app.models import Attempt, Puzzle
from tapa_site.accounts.models import User
from tests import cast
from tests.puzzles_app.studio.setters import MARKUP, Setter

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

PAGE = "/setters/@ann/"


def test_the_page_has_what_its_setter_lists_and_nothing_else(client):
    setter = Setter("ann")
    listed, unlisted = setter.share(title=MARKUP, byline="Ann A."), setter.share(["1 ."], title="Unlisted")
    Setter("bob").submit(list=listed.slug)
    assert "No puzzles yet" in client.get(PAGE).text
    assert PAGE not in client.get(listed.get_absolute_url()).text
    setter.submit(list=listed.slug)
    page = client.get("/setters/@ANN/").text
    assert (escape(MARKUP) in page, MARKUP in page, unlisted.slug in page) == (True, False, False)
    assert f'by <a href="{PAGE}">Ann A.</a>' in client.get(listed.get_absolute_url()).text
    setter.submit(unlist=listed.slug)
    assert listed.slug not in client.get(PAGE).text
    setter.submit(list=listed.slug)
    setter.reply("offer")
    assert listed.slug not in client.get(PAGE).text


def test_a_daily_is_there_from_its_day_and_its_byline_leads_there(client, clock):
    Setter("ann").share()
    daily = cast.publish("mixed", days.today() + timedelta(1))
    Puzzle.objects.filter(pk=daily.pk).update(
        setter=cast.account("ann").player, author="<Ann>", theme="Lantern"
    )
    assert "Lantern" not in client.get(PAGE).text
    clock.shift(24 * 3600)
    assert "Lantern" in client.get(PAGE).text
    assert f'Set by <a href="{PAGE}">&lt;Ann&gt;</a>' in client.get(daily.get_absolute_url()).text


def test_an_account_that_is_off_the_boards_has_no_page(client):
    setter = Setter("ann")
    puzzle = setter.share(byline="Ann")
    setter.submit(list=puzzle.slug)
    User.objects.update(on_boards=False)
    assert [client.get(path).status_code for path in (PAGE, "/setters/@nobody/")] == [404, 404]
    assert PAGE not in client.get(puzzle.get_absolute_url()).text


class Scene:
    def __init__(self, clock):
        self.clock, self.setter = clock, Setter()
        self.puzzle = self.setter.share(title="Mine")
        self.wall = sorted(self.puzzle.wall)
        self.white = [c for c, clue in enumerate(self.puzzle.grid.clues) if not clue and c not in self.wall]
        self.path = f"/editor/mine/{self.puzzle.slug}/"

    def play(self, seconds, slips, finishes=True):
        """With wrong marks, and a long pause before the wall's second cell."""
        player = cast.Visitor()
        attempt = player.open(self.puzzle)["attempt"]
        player.mark(black=self.wall[:1] + slips, at=1000)
        player.mark(black=self.wall[1:2], at=40_000)
        if finishes:
            player.finish(self.puzzle)
        Attempt.objects.filter(pk=attempt).update(ms=seconds * 1000)
        self.clock.shift(1)

    def seen(self):
        found = self.setter.client.get(self.path).context
        spread = found["spread"] and found["spread"].seconds
        return found["solvers"], spread, found["mapped"], [each["heat"] for each in found["maps"]]


def test_times_and_maps_come_five_players_at_a_time_and_show_no_cell_of_one(clock):
    scene = Scene(clock)
    scene.setter.solve(scene.puzzle)
    for seconds in 60, 70, 80, 90:
        scene.play(seconds, scene.white[: 1 + (seconds == 60)] if seconds < 80 else [])
    assert scene.seen() == (4, None, 0, [{}, {}])
    scene.play(100, [])
    five = [60, 70, 80, 90, 100], 5, [{scene.wall[1]: 4}, {scene.white[0]: 2}]
    assert scene.seen() == (5, *five)
    scene.play(5, scene.white[:2])
    assert scene.seen() == (6, *five)
    assert {visitor.client.get(scene.path).status_code for visitor in (Setter(), Setter("bob"))} == {404}


def test_players_who_left_are_on_the_maps_once_they_have_been_away_for_an_hour(clock):
    scene = Scene(clock)
    for _ in range(5):
        scene.play(50, scene.white[:1], finishes=False)
    assert scene.seen() == (0, None, 0, [{}, {}])
    clock.shift(3601)
    assert scene.seen() == (0, None, 5, [{scene.wall[1]: 4}, {scene.white[0]: 4}])
