"""What a host does and sees."""

from leaderboard.rounds import standings
from tests.leaderboard import scenes

MINUTE = 60


def table(found):
    found.refresh_from_db()
    lines = standings.lines(found, standings.in_order(found))
    return [(line.place, line.name, line.entrant.points, line.entrant.seconds) for line in lines]


def state(person, found):
    return person.get(f"/api/rounds/{found.token}/state/").json()


def watched(host, found):
    return scenes.words(state(host, found)["html"])


def about(host, pupil, **button):
    entrant = pupil.entrant
    return host.submit(f"{entrant.round.get_absolute_url()}players/{entrant.pk}/", **button)


def plan(host, source, **fields):
    usual = {"title": "Heat 1", "minutes": 45, "start": "together", "once": "a" * 16, "allows_checking": "on"}
    return host.submit(f"/sets/{source.token}/round/", **usual | fields)
