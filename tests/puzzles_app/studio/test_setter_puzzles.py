from datetime import date

import pytest
from django.contrib.auth.models import Permission

from puzzles_app.engine import logic
from puzzles_app.engine.formats import penpa_url, read_puzzle
from puzzles_app.engine.levels import Level
from puzzles_app.models import Puzzle
from puzzles_app.publishing import queue
from tests import cast

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

# The 15th has begun at UTC+14.
NOT_OUT = date(2026, 3, 16)
HARD = "\n".join(cast.generated("hard")[0]["grid"])


def schedule(client, text=HARD, **fields):
    form = {"text": text, "author": "<b>A setter</b>", "date": NOT_OUT, "level": "hard"} | fields
    return client.post("/admin/puzzles_app/puzzle/add/", form, follow=True)


def warnings(response):
    return [str(message) for message in response.context["messages"] if message.level_tag == "warning"]


@pytest.mark.parametrize("already_made", [True, False])
def test_a_setters_puzzle_takes_the_place_of_the_generated_one(clock, admin_client, client, already_made):
    if already_made:
        cast.ring("hard", NOT_OUT)
    assert warnings(schedule(admin_client)) == []
    assert not queue.make(queue.Slot(NOT_OUT, Level.HARD))
    puzzle = Puzzle.objects.get()
    assert (puzzle.clues, puzzle.rung, len(puzzle.key_rows)) == (HARD, "hard", 4)
    assert client.get(puzzle.get_absolute_url()).status_code == 404
    clock.shift(22 * 3600 - 1)
    assert client.get(puzzle.get_absolute_url()).status_code == 404
    clock.shift(1)
    for path in (puzzle.get_absolute_url(), puzzle.print_url):
        assert "&lt;b&gt;A setter&lt;/b&gt;" in client.get(path).text
    assert cast.Visitor().solve(puzzle)["score"]


def test_the_staff_are_told_when_it_comes_out_by_their_own_clock(admin_client):
    admin_client.cookies["tapa_zone"] = "America/Los_Angeles"
    moment = "03:00 on 2026-03-15 (America/Los_Angeles)"
    assert f"Nobody sees it before {moment}" in schedule(admin_client).text
    assert moment in admin_client.get(f"/admin/puzzles_app/puzzle/{Puzzle.objects.get().pk}/change/").text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (
            {"date": date(2026, 3, 15)},
            "Choose a date after 2026-03-15, which came out at 10:00 on 2026-03-14",
        ),
        ({"text": "8 .\n. ."}, "has no solution"),
        ({"text": "? .\n. ."}, "more than one solution"),
        ({"text": ". 55 ."}, "column 2"),
        ({"text": '{"grid": ["1 ."], "rules": "line"}'}, "has the classic rules"),
        ({"author": ""}, "required"),
    ],
)
def test_an_unfit_puzzle_is_refused_and_the_generated_one_stays(admin_client, fields, cause):
    cast.ring("hard")
    cast.ring("hard", NOT_OUT)
    before = list(Puzzle.objects.values())
    assert cause in schedule(admin_client, **fields).text
    assert list(Puzzle.objects.values()) == before


def test_an_odd_shape_is_scheduled_with_warnings(admin_client):
    assert warnings(schedule(admin_client, "3 . 2 0 0\n. . 2 0 0")) == [
        "The clues are not placed symmetrically.",
        "A side of 2 is under 8.",
        "The shape, 5x2, is beyond 2:1.",
        "It stands as Hard, but is graded and scored as Easy.",
    ]
    assert Puzzle.objects.get().width == 5


def test_staff_need_the_permission_to_add_puzzles(client):
    staff = cast.account("staff")
    staff.is_staff = True
    staff.save()
    staff.user_permissions.add(Permission.objects.get(codename="view_puzzle"))
    client.force_login(staff)
    assert schedule(client).status_code == 403
    assert not Puzzle.objects.exists()


def test_another_setters_puzzle_is_replaced_only_when_that_is_asked_for(admin_client):
    other = "\n".join(cast.generated("hard")[1]["grid"])
    schedule(admin_client, author="First")
    assert "is a puzzle by First" in schedule(admin_client, other, author="Second").text
    assert Puzzle.objects.values_list("clues", "author").get() == (HARD, "First")
    schedule(admin_client, other, author="Second", replace="on")
    assert Puzzle.objects.values_list("clues", "author").get() == (other, "Second")


def test_a_penpa_link_brings_its_title_and_author(admin_client):
    schedule(admin_client, penpa_url(read_puzzle(HARD), "Lantern", "A. Setter"), author="")
    assert Puzzle.objects.values_list("theme", "author").get() == ("Lantern", "A. Setter")


@pytest.mark.parametrize("runs_out", [False, True])
def test_a_puzzle_beyond_tough_is_scheduled_and_scored_as_expert(clock, admin_client, monkeypatch, runs_out):
    def grade(grid, *, seconds, top=Level.EXPERT):
        if runs_out and top is Level.EXPERT:
            raise logic.OutOfTime
        return logic.Grade(None, ())

    monkeypatch.setattr(logic, "grade", grade)
    assert warnings(schedule(admin_client)) == ["It stands as Hard, but is graded and scored as Expert."]
    clock.shift(24 * 3600)
    assert cast.Visitor().solve(Puzzle.objects.get(rung="expert"))["score"]
