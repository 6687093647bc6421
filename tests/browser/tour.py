"""Every page of the site, on a new site and on a busy one. Users' text has no Latin letter."""

from datetime import timedelta

import time_machine
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.utils import timezone

from benchmarks.rigs.server import CHECKOUT
from leaderboard.challenges import contests
from leaderboard.ratings import update
from puzzles_app import days
from puzzles_app.daily.specials.examples import EXAMPLES
from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.levels import DAILY_LEVELS
from puzzles_app.engine.variations import RULES
from puzzles_app.models import Puzzle, Repeat
from puzzles_app.publishing import published
from puzzles_app.studio import sharing
from puzzles_app.web.limits import Requester
from tapa_site.models import Sponsor
from tests import cast, rounds
from tests.leaderboard import scenes
from tests.trainees import Learner

LONG_NAME = "Ж" * 30
OTHERS = ["Άννα", "Βάσω", "Γιώργος", "Δήμητρα", "Ζωή", "Θάνος", "Λίνα"]
RESULTS = [
    *("/today/", "/archive/", "/specials/", "/practice/", "/profile/", "/clubs/", "/editor/mine/"),
    *("/sets/", "/rounds/"),
    *("/leaderboard/", "/leaderboard/today/", "/leaderboard/ratings/", "/accounts/"),
]


def sponsor():
    image = (CHECKOUT / "static/img/preview.png").read_bytes()
    Sponsor.objects.create(text="Μολύβια για γρίφους. " * 7, link="https://example.org/", image=image)


def _stored(level, number, /, **fields):
    made = cast.generated(level)[number]
    puzzle = Puzzle.of(Grid.from_rows(made["grid"]), shading(made["solution"]), rung=made["rung"], **fields)
    puzzle.save()
    return puzzle


def new_site():
    """The paths that a guest can open on the first day."""
    today = days.today()
    for level in DAILY_LEVELS:
        cast.publish(level)
    return [
        *("/", *RESULTS, f"/times/easy/{today}/"),
        *(
            "/how-to-play/",
            "/patterns/",
            "/patterns/pocket/",
            "/training/",
            "/training/course/ways-out/",
            "/privacy/",
            "/import/",
            "/editor/",
            "/join/",
            "/language/",
            "/offline/",
        ),
        *(f"/print/{today}/", f"/print/easy/{today}/", f"/key/easy/{today}/"),
        *("/accounts/login/", "/accounts/signup/"),
    ]


def _sets_and_rounds(club):
    """`LONG_NAME` hosts a round that has ended and one that waits, and plays in one that runs."""
    easies = (rounds.made("easy", number) for number in range(10, 20))
    puzzles = list(filter(published.is_unlike_all, easies))[:2]
    own = rounds.set_of(LONG_NAME, [10, 20], "Κύπελλο", puzzles)
    with time_machine.travel(timezone.now() - timedelta(hours=1)) as clock:
        ended = rounds.round_of(own, opens_at=timezone.now(), ends_at=timezone.now() + timedelta(minutes=45))
        pupils = [rounds.Person().join(ended, name) for name in ("Ω" * 30, "Ζωή")]
        for pupil, minutes in zip(pupils, (5, 42), strict=True):
            clock.shift(60 * minutes)
            pupil.solve(rounds.puzzles_of(ended)[0])
    waiting = rounds.round_of(
        own, opens_at=timezone.now() + timedelta(2), ends_at=timezone.now() + timedelta(3)
    )
    theirs = rounds.set_of(OTHERS[0], [10], "Αγώνας", [rounds.made("medium", 17)])
    running = rounds.round_of(
        theirs, club, opens_at=timezone.now(), ends_at=timezone.now() + timedelta(minutes=45)
    )
    rounds.Person(LONG_NAME).submit(f"{running.get_absolute_url()}enter/")
    (in_round,) = rounds.puzzles_of(running)
    weekly = rounds.weekly(days.this_week() - timedelta(9))
    return [
        *(
            f"/sets/{own.token}/{page}"
            for page in ("", "edit/", "add/", "add/own/", "round/", "booklet/?solutions=on")
        ),
        *(each.get_absolute_url() for each in (ended, waiting, running, weekly, in_round)),
        *(f"{ended.get_absolute_url()}{page}/" for page in ("stalls/1", f"players/{pupil.entrant.pk}")),
        *(f"{waiting.get_absolute_url()}projector/", in_round.key_url),
    ]


def busy_site(days_played=6):
    """The paths of a site that is played, for the account `LONG_NAME`."""
    today, names = days.today(), [LONG_NAME, *OTHERS]
    five = {level: cast.publish(level) for level in DAILY_LEVELS}
    sponsor()
    for ago in range(days_played, 0, -1):
        with time_machine.travel(timezone.now() - timedelta(ago)):
            puzzle = cast.publish(DAILY_LEVELS[ago % 5])
            for place, name in enumerate(names[: 8 if ago < 7 else 1]):
                scenes.solve(name, puzzle, 100 + ago % 9 + 11 * place)
    attempts = [scenes.solve(name, five["easy"], 30 + 9 * n) for n, name in enumerate(reversed(names))]
    for number in range(3):  # enough for the finish to chart them
        scenes.solve(f"Ηλίας{number}", five["easy"], 200)
    update.rebuild()
    learner = Learner(LONG_NAME)
    learner.train(True, True, False)
    Repeat.objects.update(due_on=today)
    club = scenes.club_of(*names, called="Ο Φάρος")
    member = club.memberships.get(player=scenes.player(OTHERS[0])).pk
    invitation = scenes.club_of(OTHERS[0], called="Το Γραφείο").invitation
    challenge = contests.create(scenes.player(OTHERS[0]), five["easy"])
    address = EmailAddress.objects.create(user=cast.account(LONG_NAME), email="ζωή@παράδειγμα.ελ")
    practice = _stored("medium", 19, kind="practice", level="medium", slug="practice-1")
    pata = EXAMPLES[RULES["pata"]]
    variation = Puzzle.of(
        pata.grid, shading([pata.marks]), special="variation", week=days.this_week(), rung="hard"
    )
    variation.save()
    _stored("tough", 19, special="giant", week=days.this_week())
    own = sharing.share(
        scenes.player(LONG_NAME),
        Grid.from_rows([". . .", ". 8 .", ". . ."]),
        "Φανάρι",
        "Ζωή",
        Requester("127.0.0.1", ""),
    )
    Puzzle.objects.filter(pk=own.pk).update(is_listed=True)
    for name in OTHERS[:5]:
        player = cast.Visitor(name)
        player.open(own)
        player.mark(black=[0], white=[1])
        player.finish(own)
    return [
        *RESULTS,
        *_sets_and_rounds(club),
        *(f"/setters/@{LONG_NAME}/", f"/editor/mine/{own.slug}/"),
        *("/play/easy/", "/play/hard/", f"/times/easy/{today}/", f"/replays/{attempts[0].pk}/"),
        *(f"/{page}/{attempts[-1].pk}/" for page in ("reviews", "walkthroughs")),
        *("/training/", "/training/due/", "/training/sprint/", "/training/course/rules/"),
        *("/leaderboard/all-time/", f"/profile/@{OTHERS[0]}/", f"/challenges/{challenge.token}/"),
        *(f"/clubs/{club.pk}/", f"/clubs/{club.pk}/members/", f"/clubs/join/{invitation}/"),
        *(f"/clubs/{club.pk}/members/{change}/?member={member}" for change in ("remove", "hand-over")),
        *(puzzle.get_absolute_url() for puzzle in (practice, variation, own)),
        *("/accounts/email/", "/accounts/password/change/", "/accounts/delete/", "/accounts/logout/"),
        f"/accounts/confirm-email/{EmailConfirmationHMAC(address).key}/",
    ]
