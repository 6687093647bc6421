"""The site's own round. The clock stands at noon on a Saturday."""

from datetime import date, timedelta

import pytest

from leaderboard.models import Total
from puzzles_app.engine.generator.sorts import Sort
from puzzles_app.engine.levels import Level
from puzzles_app.models import Round
from puzzles_app.publishing import generating, weekly_round
from tests import cast, rounds
from tests.leaderboard import scenes
from tests.rounds import Person, puzzles_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

SATURDAY = date(2026, 3, 14)


@pytest.fixture
def weekly():
    return rounds.weekly(SATURDAY)


def play(person, weekly, clock, seconds, count=1):
    assert person.submit(f"{weekly.get_absolute_url()}enter/").status_code == 302
    clock.shift(seconds)
    for puzzle in puzzles_of(weekly)[:count]:
        person.solve(puzzle)
    return person


def seen_by(person, weekly):
    return scenes.words(person.get(weekly.get_absolute_url()).text)


def test_it_has_six_from_a_sprint_to_an_expert_and_is_made_once(monkeypatch):
    assert [len(weekly_round.SORTS), *weekly_round.SORTS[::5]] == [6, Sort(Level.EASY), Sort(Level.EXPERT)]
    monkeypatch.setattr(weekly_round, "SORTS", (Sort(Level.EASY), Sort(Level.MEDIUM)))
    assert [weekly_round.make_next(lambda: None) for _ in range(2)] == [SATURDAY, None]
    made = Round.objects.get()
    assert [puzzle.rung for puzzle in puzzles_of(made)] == ["easy", "medium"] and made.minutes == 30
    assert 0 < made.items.first().points < made.items.last().points


def test_a_puzzle_that_comes_out_as_a_daily_is_made_again(monkeypatch):
    daily = cast.publish("easy")
    made = iter([daily, rounds.made("medium", 3)])
    monkeypatch.setattr(weekly_round, "SORTS", (Sort(Level.EASY),))
    monkeypatch.setattr(generating, "new_puzzle", lambda *_: next(made))
    weekly_round.make_next(lambda: None)
    assert puzzles_of(Round.objects.get())[0].rung == "medium"


def test_it_opens_on_the_players_own_saturday_and_today_leads_to_it(weekly, clock):
    clock.shift(-timedelta(hours=20))
    london, tokyo = Person("ann"), Person("aki").move_to("Asia/Tokyo")
    assert "It opens on Saturday" in london.get("/today/").text
    assert weekly.get_absolute_url() in tokyo.get("/today/").text
    for person, status in ((london, 404), (tokyo, 200)):
        person.submit(f"{weekly.get_absolute_url()}enter/")
        assert person.get(puzzles_of(weekly)[0].get_absolute_url()).status_code == status


def test_its_table_names_accounts_and_adds_nothing_to_the_month(weekly, clock):
    ann, guest = play(Person("ann"), weekly, clock, 100), play(Person(), weekly, clock, 50)
    play(Person("hidden"), weekly, clock, 10)
    scenes.take_off_the_boards("hidden")
    assert scenes.rows(Person().get(weekly.get_absolute_url())) == ["1 ann12 20 1:40"]
    assert "That would be place 1" in seen_by(guest, weekly)
    guest.sign_in("bo")
    assert "Place 2 of 2" in seen_by(ann, weekly) and not Total.objects.exists()


def test_a_sign_in_never_lowers_an_accounts_result(weekly, clock):
    guest = play(Person(), weekly, clock, 3 * 3600, count=0)
    play(Person("ann"), weekly, clock, 100)
    guest.sign_in("ann")
    assert "20 points · 1:40 · Place 1 of 1" in seen_by(guest, weekly)


def test_an_earlier_one_gives_the_place_that_one_would_have_had(weekly, clock):
    ann = play(Person("ann"), weekly, clock, 100, count=2)
    play(Person("bo"), weekly, clock, 200)
    clock.shift(timedelta(days=7))
    cy, replay = Person("cy"), f"{weekly.get_absolute_url()}replays/{ann.state['attempt']}/"
    assert weekly.get_absolute_url() in cy.get("/rounds/").text and cy.get(replay).status_code == 404
    play(cy, weekly, clock, 150)
    assert cy.state["round"]["left"] == (1800 - 150) * 1000
    clock.shift(1800)
    cy.solve(puzzles_of(weekly)[1])
    assert "20 points · 2:30 · That would be place 2" in seen_by(cy, weekly)
    assert len(scenes.rows(cy.get(weekly.get_absolute_url()))) == 2 and cy.get(replay).status_code == 200
