"""A small site with things that must be neither seen nor changed, and visitors who try."""

import re
from datetime import timedelta
from urllib.parse import quote

from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command

from leaderboard.challenges import contests
from leaderboard.clubs import members
from leaderboard.models import Club, Membership
from puzzles_app import days
from puzzles_app.engine.grid import Grid
from puzzles_app.models import Attempt, Entrant, Exercise, Item, Player, Puzzle, Round, Secret, Stroke
from tapa_site.accounts.models import User
from tapa_site.models import Sponsor
from tests import cast, rounds
from tests.trainees import Learner

from .inputs import MARKUP

SECRET_AUTHOR = "A setter of a day to come"
RING = Grid.from_rows([". . .", ". 8 .", ". . ."])
PNG = b"\x89PNG\r\n\x1a\n"


def _forms_of(wall, grid):
    """The ways in which a set of cells could be written down, with the separators taken out."""
    rows = "".join(grid.shading_rows(wall))
    digits = rows.replace("#", "1").replace(".", "0")
    return [rows, digits, "".join(map(str, sorted(wall)))]


class World:
    def __init__(self):
        self.today, self.not_out = days.today(), days.latest() + timedelta(1)
        self.puzzle = cast.publish("medium")
        self.future = cast.publish("medium", self.not_out)
        Puzzle.objects.filter(pk=self.future.pk).update(author=SECRET_AUTHOR)
        made = cast.generated("easy")[0]
        self.practice = cast.store(made["grid"], made["solution"], "easy")
        Puzzle.objects.filter(pk=self.practice.pk).update(kind="practice", date=None, slug="practice-1")
        self.sponsor = Sponsor.objects.create(text=MARKUP, link="https://example.org/", image=PNG)

        self.victim = Learner("victim")
        self.exercise = self.victim.deal()["exercise"]["id"]
        self.victim.open(self.puzzle)
        # Slow enough to be listed among the times, and so to have a replay.
        Attempt.objects.update(ms=200_000)
        self.victim.finish(self.puzzle)
        self.finished = self.victim.state["attempt"]
        player = Player.objects.get(user=self.victim.user)
        self.club = members.create(player, "A secret club")
        self.challenge = contests.create(player, self.puzzle)
        self.unfinished = self.victim.open(self.puzzle, again=True)["attempt"]
        self.victim.mark(black=sorted(self.puzzle.wall)[:-1])

        self.shared = Puzzle.of(RING, {0, 1, 2, 3, 5, 6, 7, 8}, kind="pasted", slug="shared-1", setter=player)
        self.shared.save()

        self.round = rounds.round_of(
            rounds.set_of("victim", [10], "A secret round", [rounds.made("medium", 7)])
        )
        self.entrant = rounds.Person().join(self.round, "A secret pupil").entrant
        (self.in_round,) = rounds.puzzles_of(self.round)
        self.in_pack = rounds.puzzles_of(self.round.source)[0]

        self.secrets = [Secret.read(), SECRET_AUTHOR, self.future.puzzlink_url.rsplit("/", 1)[1]]
        self.secrets += [self.club.name, self.club.invitation, self.round.code, self.entrant.nickname]
        self.hidden = _forms_of(self.puzzle.wall, self.puzzle.grid)
        self.hidden += ["".join(map(str, sorted(self.puzzle.wall)[:-1]))]
        self.hidden += [*_forms_of(self.future.wall, self.future.grid), _squeeze(self.future.clues)]
        self.hidden += [*_forms_of(self.in_round.wall, self.in_round.grid), _squeeze(self.in_round.clues)]
        self.before = self.guarded()

    def visitor(self, role):
        visitor = Learner(None if role in ("stranger", "guest") else role)
        visitor.client.raise_request_exception = False
        if role in ("staff", "boss"):
            User.objects.filter(username=role).update(is_staff=True, is_superuser=role == "boss")
        if role != "stranger":
            visitor.solve(self.shared)
            visitor.deal()
            visitor.open(self.puzzle)
        if role == "member":
            visitor.set = rounds.set_of(role, [10], MARKUP, [rounds.made("easy", 8)])
            visitor.round = rounds.round_of(visitor.set)
            visitor.pupil = rounds.Person().join(visitor.round, "<script>alert(7)</script>").entrant
        return visitor

    def good_values(self, visitor):
        """For each route parameter: a value that works, then well-formed ones that are not the visitor's."""
        own = [visitor.state["attempt"]] if visitor.state else []
        own_exercise = [visitor.exercise.pk] if visitor.exercise else []
        hosts = hasattr(visitor, "round")
        return {
            "set_token": [*([visitor.set.token] if hosts else []), self.round.source.token, self.round.token],
            "round_token": [*([visitor.round.token] if hosts else []), self.round.token],
            "entrant_id": [*([visitor.pupil.pk] if hosts else []), self.entrant.pk],
            "number": [1],
            "level": ["medium"],
            "day": [self.today, self.not_out],
            "kind": ["giant", "variation"],
            "rules": ["pata"],
            "language": ["en"],
            "club_id": [self.club.pk],
            "token": [self.challenge.token, "0" * 24],
            "code": ["pocket"],
            "chapter": ["rules"],
            "exercise_id": [*own_exercise, self.exercise],
            "month": [f"{self.today:%Y-%m}"],
            "period": ["all-time", f"{self.today:%Y-%m}"],
            "attempt_id": [*own, self.finished, self.unfinished],
            "slug": [
                "shared-1",
                "practice-1",
                self.puzzle.slug,
                self.future.slug,
                self.in_round.slug,
                self.in_pack.slug,
            ],
            "name": ["victim"],
            "digest": [self.sponsor.image_digest],
            "uidb36": [self.victim.user.pk],
            "key": ["set-password"],
            "id": [self.victim.user.pk],
            "object_id": [self.puzzle.pk, self.finished, self.sponsor.pk],
            "content_type_id": [ContentType.objects.get_for_model(Puzzle).pk],
            "app_label": ["puzzles_app"],
            "url": ["nothing/"],
        }

    def guarded(self):
        player = Player.objects.filter(user=self.victim.user)
        return [
            list(rows.order_by("pk").values())
            for rows in (
                User.objects.filter(pk=self.victim.user.pk),
                player,
                Attempt.objects.filter(player__in=player),
                Stroke.objects.filter(attempt__player__in=player),
                Puzzle.objects.filter(kind="daily"),
                Attempt.objects.exclude(score=None),
                Exercise.objects.filter(player__in=player),
                Sponsor.objects.all(),
                Round.objects.filter(owner__in=player),
                Item.objects.filter(set__owner__in=player),
                Entrant.objects.filter(round=self.round),
                Secret.objects.all(),
                Club.objects.filter(pk=self.club.pk),
                Membership.objects.filter(club=self.club),
            )
        ]

    def assert_unharmed(self):
        assert self.guarded() == self.before
        call_command("totals")

    def leaks(self, text):
        states = re.findall(r'data-state="(\w+)"', text)
        drawn = "".join("#" if state == "black" else "." for state in states)
        # A grid is drawn with a clue's numbers in <b>, and its other cells empty.
        cells = re.findall(r'data-state="\w+"[^>]*>(.*?)</div>', text)
        clues = "".join(re.sub(r"\D", "", cell) or "." for cell in cells)
        written = _squeeze(text)
        return [secret for secret in self.secrets if secret in text] + [
            form for form in self.hidden if form in written or form in drawn or form in clues
        ]


def _squeeze(text):
    return re.sub(r'\\n|[\s",]', "", text)


def path_of(route, values):
    return route.template % {name: quote(str(values[name]), safe="") for name in route.parameters}
