import pytest
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles_app.models import Attempt, Stroke, notes, packed_logs
from puzzles_app.play import attempts, packing
from puzzles_app.signals import upkeep_due
from tests import cast
from tests.cast import Visitor, stroke

cells = st.lists(st.integers(0, 2499), min_size=1, max_size=5)
places = st.builds(
    lambda cell, step: notes.place_of(cell, cell + step), st.integers(0, 2448), st.integers(0, 51)
)
written = st.dictionaries(places, st.sampled_from(notes.ALL), min_size=1, max_size=3)
entries = st.tuples(
    st.sampled_from(Stroke.Kind.values),
    st.fixed_dictionaries({}, optional={"black": cells, "white": cells, "grey": cells, "notes": written}),
    st.integers(0, 2**53),
)


@settings(max_examples=60)
@given(st.lists(entries, max_size=12))
def test_any_log_unpacks_as_it_was(log):
    assert packed_logs.unpack(packed_logs.pack(log)) == log


def test_a_stored_log_still_unpacks():
    assert packed_logs.unpack(bytes.fromhex("016262606762606060640448889f410020711e802cec010300")) == [
        ("mark", {"black": [9, 1]}, 1500),
        ("drop", {"white": [1], "grey": [9]}, 700),
    ]


def without_ids(strokes):
    return [{**entry, "id": None} for entry in strokes]


@pytest.mark.django_db
def test_a_finished_attempt_keeps_its_log_and_no_rows():
    puzzle, guest = cast.publish("hard"), Visitor()
    guest.open(puzzle)
    order = sorted(
        (cell for cell, clue in enumerate(puzzle.grid.clues) if not clue), key=puzzle.wall.__contains__
    )
    guest.send(
        *(stroke(**{"black" if cell in puzzle.wall else "white": [cell]}, at=997 * cell) for cell in order)
    )
    sent = guest.state["strokes"]
    assert guest.state["result"]
    assert not Stroke.objects.exists()
    assert len(Attempt.objects.get().packed_log) < 1000
    assert without_ids(guest.open(puzzle)["strokes"]) == without_ids(sent)
    assert without_ids(guest.send(base=5).json()["strokes"]) == without_ids(sent[5:])


@pytest.mark.django_db
def test_upkeep_packs_older_finished_logs_and_leaves_unfinished_ones(monkeypatch):
    puzzle, busy = cast.ring(), Visitor()
    busy.open(puzzle)
    busy.mark(black=[0])
    for cell in range(3):
        guest = Visitor()
        guest.open(puzzle)
        guest.send(stroke(white=[cell], at=cell), stroke(black=[8]))
        Attempt.objects.filter(pk=guest.state["attempt"]).update(
            status="finished", finished_at=timezone.now()
        )

    def logs():
        return [without_ids(entry.as_json() for entry in one.log()) for one in Attempt.objects.order_by("pk")]

    before = logs()
    monkeypatch.setattr(packing, "STROKES_AT_ONCE", 3)
    for _ in range(2):
        upkeep_due.send(None)
        assert (logs(), Stroke.objects.count()) == (before, 1)


@pytest.mark.django_db
def test_the_cells_of_a_log_are_bounded_but_the_finish_is_taken(monkeypatch):
    monkeypatch.setattr(attempts, "CELLS_PER_ATTEMPT", 5)
    puzzle, guest = cast.ring(), Visitor()
    guest.open(puzzle)
    guest.mark(white=[0, 1, 2])
    assert guest.send(stroke(grey=[0, 1, 2])).json()["error"] == "log_full"
    assert Stroke.objects.count() == 1
    assert guest.finish(puzzle)


def test_a_query_may_name_more_values_than_postgresql_can_bind(db):
    assert not Attempt.objects.filter(pk__in=range(70_000)).exists()
