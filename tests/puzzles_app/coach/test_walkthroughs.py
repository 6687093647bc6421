import pytest
from django.core.cache import caches

from leaderboard.challenges import contests
from puzzles_app import days
from puzzles_app.daily.specials.examples import EXAMPLES
from puzzles_app.engine.grid import shading
from puzzles_app.engine.hints import solve_path
from puzzles_app.engine.variations import RULES
from puzzles_app.models import Attempt, Puzzle
from puzzles_app.play import cards
from puzzles_app.web import heavy_work
from tests import cast
from tests.cast import Visitor
from tests.leaderboard import scenes

from .solves import solve_slowly

pytestmark = pytest.mark.django_db


@pytest.fixture
def puzzle(clock):
    caches["walkthroughs"].clear()
    return cast.publish("medium")


def become(puzzle, **fields):
    Puzzle.objects.filter(pk=puzzle.pk).update(date=None, **fields)
    puzzle.refresh_from_db()
    return puzzle


@pytest.fixture
def practice(puzzle):
    return become(puzzle, kind="practice", slug="practice-1")


def walkthrough(visitor, attempt=None):
    return visitor.client.get(f"/walkthroughs/{attempt or visitor.state['attempt']}/")


def give_up(visitor):
    url = f"/walkthroughs/{visitor.state['attempt']}/"
    return visitor.client.post(
        url, {"csrfmiddlewaretoken": visitor.client.cookies["csrftoken"].value}, follow=True
    )


def shows_steps(response):
    return "walkthrough-data" in response.text or 'data-state="black"' in response.text


def routes(visitor):
    return [moment["own"] for moment in walkthrough(visitor).context["moments"]]


@pytest.mark.parametrize("is_special", [False, True], ids=["daily", "special"])
def test_a_daily_or_a_special_opens_only_to_the_player_who_solved_it(puzzle, is_special):
    if is_special:
        become(puzzle, kind="special", level="", special="giant", week=days.this_week(), slug="giant-1")
    guest, other = Visitor(), Visitor("bob")
    guest.open(puzzle)
    for refused in (walkthrough(guest), give_up(guest)):
        assert refused.status_code == 403 and not shows_steps(refused)
    assert not Attempt.objects.get().gave_up
    shown = guest.client.get(guest.finish(puzzle)["walkthrough_url"])
    assert shows_steps(shown) and "no-store" in shown["Cache-Control"]
    assert {cell for step in shown.context["data"]["steps"] for cell in step["black"]} == puzzle.wall
    other.solve(puzzle)
    assert [walkthrough(each, guest.state["attempt"]).status_code for each in (other, Visitor())] == [
        404,
        404,
    ]


def test_a_grid_that_was_dropped_at_a_sign_in_opens_nothing(guest, puzzle):
    ann, dropped = Visitor("ann"), guest.state["attempt"]
    ann.open(puzzle)
    for visitor in (ann, guest):
        visitor.mark(black=[min(puzzle.wall)])
    guest.sign_in("ann")
    assert walkthrough(guest, dropped).status_code == 404


def test_a_pasted_copy_of_a_daily_cannot_be_given_up(puzzle):
    guest = Visitor()
    text = "\n".join(puzzle.grid.rows()[::-1])
    guest.open(scenes.browser().post("/import/", {"text": text}, follow=True).context["puzzle"])
    refused = give_up(guest)
    assert (
        refused.status_code == 403 and "one of the daily puzzles" in refused.text and not shows_steps(refused)
    )


def test_giving_up_is_asked_first_keeps_the_marks_and_costs_the_time(practice, clock):
    ann = Visitor("ann")
    ann.open(practice)
    ann.mark(black=[min(practice.wall)])
    asked = walkthrough(ann)
    assert "Give up?" in asked.text and not shows_steps(asked) and not Attempt.objects.get().gave_up
    assert shows_steps(give_up(ann)) and shows_steps(give_up(ann)) and shows_steps(walkthrough(ann))
    assert not cards.begun(scenes.player("ann")).exists()
    assert routes(ann)[-1].text == "You have not marked this."

    assert ann.open(practice)["count"] == 1
    clock.shift(50)
    result = ann.finish(practice)
    assert (result["gave_up"], result["pace"]) == (True, None)
    scenes.play(ann, practice, clock, 20)
    assert [contests.has_time(attempt) for attempt in Attempt.objects.all()] == [False, False]


def test_after_giving_up_a_wrong_mark_is_pointed_out(practice):
    guest, first = Visitor(), next(solve_path(practice.grid))
    guest.open(practice)
    guest.mark(white=first.black[:1])
    give_up(guest)
    assert routes(guest)[0].text == "You have marked this the other way."


def test_with_several_solutions_a_free_choice_is_not_told_as_a_step(clock):
    guest = Visitor()
    guest.open(
        scenes.browser()
        .post("/import/", {"text": "3 . . .\n. . . .\n. . . ."}, follow=True)
        .context["puzzle"]
    )
    assert "may stop before the end" in walkthrough(guest).text
    shown = guest.client.get(guest.mark(black=[1, 2, 4, 5, 3])["result"]["walkthrough_url"])
    assert {cell for step in shown.context["data"]["steps"] for cell in step["black"]} == {1, 4, 5}
    assert "may stop before the end" in shown.text


def test_a_variations_walkthrough_states_its_rule(clock):
    pata, guest = EXAMPLES[RULES["pata"]], Visitor()
    puzzle = Puzzle.of(
        pata.grid, shading([pata.marks]), special="variation", week=days.this_week(), rung="hard"
    )
    puzzle.save()
    guest.solve(puzzle)
    assert pata.grid.rules.sentence in scenes.words(walkthrough(guest).text)


@pytest.mark.parametrize("who_gives_up", ["guest", "account"])
def test_a_sign_in_does_not_wash_off_giving_up(practice, who_gives_up):
    sides = {"guest": Visitor(), "account": Visitor("ann")}
    for visitor in sides.values():
        visitor.open(practice)
        visitor.mark(black=[min(practice.wall)])
    give_up(sides[who_gives_up])
    sides["guest"].sign_in("ann")
    sides["guest"].open(practice)
    assert sides["guest"].finish(practice)["gave_up"]


def test_a_player_who_took_the_same_route_is_told_so(guest, puzzle):
    solve_slowly(guest, puzzle, {})
    assert [visit.differs for visit in routes(guest)] == [False] * len(routes(guest))
    assert "much the same route" in walkthrough(guest).text


def test_a_stall_is_shown_at_its_moment(guest, puzzle):
    guest.finish(puzzle)
    step = walkthrough(guest).context["moments"][1]["step"]
    solve_slowly(guest, puzzle, {step: 75})
    assert [visit.text.endswith("stuck for 1:15 before it.") for visit in routes(guest) if visit.differs] == [
        True
    ]
    assert routes(guest)[1].differs


def test_a_player_who_came_from_the_other_end_sees_where_and_with_what_grid(guest, puzzle):
    steps = [step for step in solve_path(puzzle.grid) if step.black][::-1]
    for number, step in enumerate(steps):
        guest.mark(black=step.black, at=1000 * number)
    first = routes(guest)[0]
    assert first.differs and first.text.startswith(
        f"You began elsewhere, at {puzzle.grid.place(min(steps[0].black))}"
    )
    assert "#" in first.marks


def test_a_solve_on_paper_has_the_story_and_no_route(puzzle):
    attempt = scenes.solve("ann", puzzle, on_paper=True)
    shown = walkthrough(Visitor("ann"), attempt.pk)
    assert shows_steps(shown) and "Your route" not in shown.text


def test_a_room_that_solved_one_puzzle_has_it_worked_out_once_for_each_language(puzzle, monkeypatch):
    run, jobs, pages = heavy_work.run, [], []
    monkeypatch.setattr(heavy_work, "run", lambda job, *more: jobs.append(job.__name__) or run(job, *more))
    for language in ("en", "de", "en", "de"):
        guest = Visitor()
        guest.solve(puzzle)
        guest.client.cookies["django_language"] = language
        pages.append(walkthrough(guest).text)
    assert jobs.count("tell") == 2
    assert ["The way in" in page for page in pages] == [True, False, True, False]
