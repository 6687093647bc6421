"""Things that meet in a round, on whichever database the tests have."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from django.db import connection
from django.test.utils import CaptureQueriesContext

from leaderboard.rounds import entering
from puzzles_app.models import Entrant
from tests import rounds
from tests.rounds import Person


def test_those_who_join_at_once_get_no_nickname_twice_and_no_place_too_many(transactional_db, monkeypatch):
    monkeypatch.setattr(entering, "MOST_PLAYERS", 3)
    found = rounds.round_of()

    def join(nickname):
        with closing(connection):
            return Person().submit("/join/", code=found.code, nickname=nickname).status_code

    with ThreadPoolExecutor(8) as threads:
        assert sorted(threads.map(join, "AABBCCDE")) == [302] * 3 + [409] * 5
    assert len(set(Entrant.objects.values_list("nickname", flat=True))) == 3


def test_a_round_is_deleted_in_the_order_in_which_a_finish_locks_its_rows(db, clock):
    found = rounds.round_of()
    Person().join(found, "Ann").open(rounds.puzzles_of(rounds.start(found, clock))[0])
    with CaptureQueriesContext(connection) as queries:
        found.owner.delete()
    tables = [query["sql"].split('"')[1] for query in queries if query["sql"].startswith("DELETE")]
    assert tables.index("puzzles_app_attempt") < tables.index("puzzles_app_entrant")
