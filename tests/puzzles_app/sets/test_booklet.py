"""A set on paper, and the keys that come back from it."""

import pytest

from puzzles_app.engine import exact
from puzzles_app.engine.answer_key import answer_key
from puzzles_app.engine.grid import shading
from puzzles_app.models import Attempt, Entrant
from puzzles_app.sets import booklet, example, versions
from tests import cast, rounds
from tests.rounds import Person

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def key_of(puzzle, letter="A"):
    printed = versions.printed(puzzle, letter)
    return answer_key(printed.grid, printed.wall, printed.key_rows)


def printed_by(person, found, **options):
    reply = person.get(f"/sets/{found.token}/booklet/", **options)
    assert reply.status_code == 200
    return reply


def solved_in(reply):
    return [place["item"].number for _, page in reply.context["solutions"] for place in page["places"]]


def test_each_version_is_the_same_puzzle_with_the_same_cells_in_its_key():
    puzzle = rounds.made("mixed")
    printed = [versions.printed(puzzle, letter) for letter in versions.VERSIONS]
    assert len({each.clues for each in printed}) == 4 and printed[0].clues == puzzle.clues
    for each in printed:
        assert exact.solve(each.grid).solution == each.wall
        marked = {min(row, row[::-1]) for row in (each.solution.splitlines()[row] for row in each.key_rows)}
        assert marked == {
            min(row, row[::-1]) for row in (puzzle.solution.splitlines()[row] for row in puzzle.key_rows)
        }


def test_the_worked_example_has_one_solution_and_every_stage_keeps_to_it():
    wall = exact.solve(example.GRID).solution
    assert wall == shading(example.STAGES[-1].split())
    for stage in example.STAGES:
        assert all(
            (mark == "#") == (cell in wall) for cell, mark in enumerate(stage.replace(" ", "")) if mark != "."
        )


def test_solutions_are_for_the_owner_alone_and_only_when_asked_for():
    found = rounds.set_of()
    key = key_of(rounds.puzzles_of(found)[0], "B").replace(",", ", ")
    own = printed_by(Person("host"), found, solutions="on", versions=2)
    assert solved_in(own) == [1, 2, 3] * 2 and key in own.text
    for reply in (
        printed_by(Person("host"), found),
        printed_by(Person("ann"), found, solutions="on", versions=2),
    ):
        assert solved_in(reply) == [] and key not in reply.text


def test_a_puzzle_that_has_become_a_daily_is_printed_without_its_solution():
    found = rounds.set_of()
    turned = versions.printed(rounds.puzzles_of(found)[1], "C")
    cast.store(turned.clues.splitlines(), turned.solution.splitlines(), "easy")
    reply = printed_by(Person("host"), found, solutions="on")
    assert solved_in(reply) == [1, 3] and "left out: 2." in reply.text


def test_a_page_takes_fewer_puzzles_rather_than_cells_too_small_to_write_in():
    made = [(None, rounds.made(level)) for level in ["easy"] * 7 + ["tough"] * 2]
    assert [len(page["places"]) for page in booklet.pages(made[:7], 6)] == [6, 1]
    assert [len(page["places"]) for page in booklet.pages(made, 1)] == [1] * 9
    giant = rounds.made("easy")
    giant.clues = "\n".join([" ".join("." * 25)] * 25)
    assert [len(page["places"]) for page in booklet.pages([*made[:2], (None, giant)], 6)] == [2, 1]


def test_bad_options_print_the_usual_booklet_and_say_so():
    reply = printed_by(Person(), rounds.set_of(), per_page="9")
    assert [len(page["places"]) for page in reply.context["copies"][0][1]] == [2, 1]
    assert "9 is not one of the available choices" in reply.text


def test_a_key_finishes_a_packs_puzzle_in_the_version_that_was_printed():
    puzzle, ann = rounds.puzzles_of(rounds.set_of())[0], Person()
    assert ann.submit(puzzle.key_url, key=key_of(puzzle, "B"), version="A").status_code == 400
    assert ann.submit(puzzle.key_url, key=key_of(puzzle, "B"), version="B").status_code == 302
    assert Attempt.objects.get().on_paper


def test_in_a_round_a_key_is_a_finish_and_wrong_ones_run_out_for_good(clock):
    found = rounds.round_of(minutes=200)
    ann, (first, second, _) = Person().join(found, "Ann"), rounds.puzzles_of(found)
    assert ann.submit(first.key_url, key=key_of(first), version="A").status_code == 404
    rounds.start(found, clock)
    clock.shift(60)
    for _ in range(2):
        assert ann.submit(second.key_url, key=key_of(second, "D"), version="D").status_code == 302
    assert 'value="D" selected' in ann.get(first.key_url).text
    assert 'value="D" selected' not in ann.get(rounds.set_of("other").made()[0][1].key_url).text
    assert "is neither" in ann.submit(first.key_url, key="1, 2, x, 4", version="A").text
    for left in (4, 4, 3, 3, 2, 1, 0):
        assert f"You have {left} tr" in ann.submit(first.key_url, key=f"9, 9, 9, {left}", version="A").text
    clock.shift(2 * 3600)
    assert "no tries left" in ann.submit(first.key_url, key=key_of(first), version="A").text
    assert Entrant.objects.values_list("points", "ms").get() == (20, 60_000)
