import pytest

from puzzles_app.models import Attempt, Player, Stroke
from puzzles_app.publishing import lookup
from puzzles_app.web import limits
from tests import cast
from tests.cast import Visitor, stroke

pytestmark = pytest.mark.django_db

ALL_BUT_ONE = [0, 1, 2, 3, 5, 6, 7]


@pytest.fixture
def puzzle():
    return cast.ring()


def stored():
    return list(Attempt.objects.values()), list(Stroke.objects.values())


def test_strokes_come_back_on_opening_again(guest, puzzle):
    guest.mark(black=[0, 1])
    guest.mark(kind="undo", grey=[0, 1])
    log = guest.open(puzzle)["strokes"]
    assert [(entry["kind"], entry["black"], entry["grey"]) for entry in log] == [
        ("mark", [0, 1], []),
        ("undo", [], [0, 1]),
    ]
    assert Attempt.objects.count() == Player.objects.count() == 1


def test_a_stroke_sent_twice_is_stored_once(guest):
    first, second = stroke(black=[0]), stroke(black=[1])
    guest.send(first, base=0)
    guest.send(first, base=0)
    guest.send(first, second, base=0)
    assert [entry["id"] for entry in guest.state["strokes"]] == [first["id"], second["id"]]
    assert Attempt.objects.get().marks == "##......."


def test_a_stale_page_is_told_what_it_missed_and_overwrites_nothing(guest):
    guest.mark(black=[0])
    guest.send(stroke(white=[0]), base=0)
    assert [entry["black"] for entry in guest.state["strokes"]] == [[0]]
    assert Attempt.objects.get().marks == "#........"


def test_there_is_no_result_until_the_last_cell_and_grey_counts_as_white():
    puzzle = cast.store(["1 . .", ". . .", ". . 1"], ["...", ".#.", "..."], "easy")
    guest = Visitor()
    guest.open(puzzle)
    assert guest.mark(black=[4, 2])["result"] is None
    assert guest.mark(white=[2])["result"]["score"] > 0


def test_a_full_wrong_grid_earns_nothing_and_is_told_why(guest):
    state = guest.mark(black=ALL_BUT_ONE, white=[8])
    assert state["result"] is None
    assert state["fault"] == "The 8 at row 2, column 2 is not met."
    assert Attempt.objects.get().score is None


def test_strokes_after_the_finishing_one_are_dropped(guest):
    guest.send(stroke(black=[*ALL_BUT_ONE, 8]), stroke(white=[8]))
    assert guest.state["count"] == 1
    assert guest.state["result"]


def test_finishing_twice_scores_once(guest, puzzle, clock):
    result = guest.finish(puzzle)
    before = stored()
    clock.shift(100)
    assert guest.finish(puzzle) == result
    assert stored() == before


def test_a_finished_puzzle_opens_finished_until_played_again(guest, puzzle):
    guest.finish(puzzle)
    assert guest.open(puzzle)["result"]
    again = guest.open(puzzle, again=True)
    assert (again["result"], again["strokes"]) == (None, [])
    assert guest.open(puzzle, again=True)["attempt"] == again["attempt"]


def test_an_attempt_is_begun_by_its_first_mark(clock, guest):
    clock.shift(50)
    guest.mark(kind="trial")
    assert Attempt.objects.get().begun_at is None
    clock.shift(1)
    guest.mark(black=[0])
    attempt = Attempt.objects.get()
    assert ((attempt.begun_at - attempt.opened_at).seconds, attempt.seconds) == (51, 51)


@pytest.mark.parametrize(("name", "save", "finish"), [(None, 4, 7), ("ann", 5, 14)])
def test_a_save_and_a_finish_make_few_queries(
    clock, puzzle, name, save, finish, settings, django_assert_num_queries
):
    visitor, savepoints = Visitor(name), 2
    visitor.open(puzzle)
    settings.TAPA_SERVING = True
    lookup._cached.cache_clear()
    visitor.report()
    with django_assert_num_queries(save + savepoints):
        visitor.mark(black=[0])
    clock.shift(30)
    with django_assert_num_queries(finish + savepoints):
        visitor.finish(puzzle)


def test_the_result_leads_to_the_next_unsolved_level(clock):
    guest = Visitor()
    guest.solve(cast.ring("hard"))
    assert guest.solve(cast.ring("medium"))["next"] == {
        "label": "Today’s Tough",
        "url": "/play/tough/2026-03-14/",
        "level": "tough",
        "is_today": True,
    }
    assert guest.solve(cast.ring("mixed"))["next"]["url"] == "/play/easy/2026-03-14/"
    guest.solve(cast.ring("tough"))
    assert guest.solve(cast.ring("easy"))["next"]["url"] == "/today/"


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"{", 400, "not valid JSON"),
        (b"\xff\xfe\x00", 400, "not valid JSON"),
        (b"[" * 100_000, 400, "not valid JSON"),
        (b" " * 300_000, 413, "larger than 256 kB"),
        ([], 400, "must be a JSON object"),
        ({"base": 1, "score": 999}, 400, "unknown field 'score'"),
        ({"base": 1, "strokes": [stroke(spell=0)]}, 400, "Stroke 1 has an unknown field 'spell'"),
        ({"base": 1, "strokes": [stroke(), 7]}, 400, "Stroke 2 must be a JSON object"),
        ({}, 400, "base must be a whole number"),
        ({"base": "1"}, 400, "base must be a whole number"),
        ({"base": 7}, 409, "the log holds 1 strokes"),
        ({"base": 1, "clock": "slow"}, 400, "clock must be one of"),
        ({"base": 1, "window": ""}, 400, "window must be"),
        ({"base": 1, "closed": [[]]}, 400, "closed must be a list of at most 8 windows"),
        ({"base": 1, "pause": 1}, 400, "pause must be true or false"),
        ({"base": 1, "shown": [[0, 1]] * 201}, 400, "at most 200 spans"),
        ({"base": 1, "shown": [[1]]}, 400, "a start and an end"),
        ({"base": 1, "shown": [[2, 1]]}, 400, "end after it starts"),
        ({"base": 1, "shown": [[0, 2**52]]}, 400, "within a week"),
        ({"base": 1, "strokes": [stroke()] * 501}, 413, "500 strokes"),
        ({"base": 1, "strokes": [stroke(id="<b>")]}, 400, "id must be"),
        ({"base": 1, "strokes": [stroke(black=[True])]}, 400, "Stroke 1: black must be a list of cells"),
        ({"base": 1, "strokes": [stroke(black=[-1])]}, 400, "Stroke 1: black must be a list of cells"),
        (
            {"base": 1, "strokes": [stroke(black=[1]), stroke(black=[9])]},
            400,
            "Stroke 2: cell 9 is outside this 3x3",
        ),
        ({"base": 1, "strokes": [stroke(black=[4])]}, 400, "clue at row 2, column 2 cannot be marked black"),
        ({"base": 1, "strokes": [stroke(black=[1], white=[1])]}, 400, "changed twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_save_names_its_cause_and_changes_nothing(guest, body, status, cause):
    guest.mark(black=[0])
    before = stored()
    response = guest.post(f"/api/attempts/{guest.state['attempt']}/", body)
    assert response.status_code == status
    assert cause in response.json()["message"]
    assert stored() == before


@pytest.mark.parametrize("name", [None, "other"])
@pytest.mark.parametrize("has_played", [False, True])
def test_someone_elses_attempt_is_refused(guest, puzzle, name, has_played):
    other = Visitor(name)
    if has_played:
        other.open(puzzle)
    other.state = guest.state
    before = stored()
    for response in (other.send(stroke(black=[0])), other.ask_for_hint()):
        assert (response.status_code, response.json()["error"]) == (404, "no_attempt")
    assert stored() == before


def test_a_write_without_the_csrf_token_is_refused(guest):
    response = guest.client.post(f"/api/attempts/{guest.state['attempt']}/", {"base": 0}, "application/json")
    assert (response.status_code, response.json()["error"]) == (403, "csrf")


def test_a_full_log_still_takes_the_finishing_stroke(guest, puzzle, monkeypatch):
    monkeypatch.setattr(limits, "STROKES_PER_ATTEMPT", 2)
    guest.send(stroke(black=[0]), stroke(black=[1]))
    refused = guest.send(stroke(black=[2]))
    assert (refused.status_code, refused.json()["error"]) == (413, "log_full")
    assert guest.finish(puzzle)


def test_saving_too_fast_is_refused_for_a_while(clock, guest, monkeypatch):
    monkeypatch.setattr(limits, "SAVES", limits.Rate("saves", 2, 10))
    guest.mark(black=[0])
    guest.mark(black=[1])
    refused = guest.send(stroke(black=[2]))
    assert (refused.status_code, refused["Retry-After"]) == (429, "10")
    clock.shift(10)
    assert guest.mark(black=[2])["count"] == 3


def test_new_guests_are_limited_by_address(clock, puzzle, monkeypatch):
    monkeypatch.setattr(limits, "NEW_GUESTS", limits.Rate("new players", 1, 600))

    def arrive(address):
        visitor = Visitor()
        visitor.client.defaults["REMOTE_ADDR"] = address
        return visitor.post("/api/attempts/", {"puzzle": puzzle.slug}).status_code

    assert [arrive(ip) for ip in ("192.0.2.1", "192.0.2.1", "192.0.2.2")] == [200, 429, 200]
    assert [arrive(ip) for ip in ("2001:db8::1", "2001:db8::2")] == [200, 429]
    clock.shift(600)
    assert arrive("192.0.2.1") == 200
