import pytest

from puzzles_app.coach.lessons import figures
from puzzles_app.coach.lessons.views import LESSONS
from puzzles_app.engine.exact import solve
from puzzles_app.engine.levels import RUNGS, Level
from puzzles_app.engine.logic import grade, techniques
from puzzles_app.engine.rules import breaches, is_solved
from tests.engine.drawings import next_step

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.slug)
BY_SLUG = {lesson.slug: lesson for lesson in LESSONS}


def positions(lesson):
    """The marks before each step, and what the step decides."""
    black, white = set(lesson.board.cells("#")), set(lesson.board.cells("o"))
    for more_black, more_white in lesson.decided():
        yield set(black), set(white), {*more_black, *more_white}
        black.update(more_black)
        white.update(more_white)


def techniques_to_decide(grid, black, white, cells):
    used = set()
    while cells - black - white:
        step = next_step(grid, black, white, near=min(cells - black - white))
        used.add(step.technique)
        black, white = black | set(step.black), white | set(step.white)
    return used


def techniques_of(lesson):
    return [techniques_to_decide(lesson.board.grid, *position) for position in positions(lesson)]


@each_lesson
def test_a_lesson_has_one_solution_and_its_steps_lead_there(lesson):
    verdict = solve(lesson.board.grid)
    assert (verdict.solutions, verdict.solution) == (1, lesson.wall)
    for black, _, decided in positions(lesson):
        assert decided
        assert not is_solved(lesson.board.grid, black)


@each_lesson
def test_a_lesson_needs_its_rung_and_no_higher_one(lesson):
    rung = lesson.rung or Level.EASY
    assert grade(lesson.board.grid).rung == rung
    # The marks that are given have not done the hard part.
    assert max((technique.rung for technique in techniques_of(lesson)[0]), key=RUNGS.index) == rung


def test_each_rung_has_a_lesson_after_those_on_the_rules():
    assert [lesson.rung for lesson in LESSONS] == [None] * 5 + list(RUNGS)


@pytest.mark.parametrize(
    ("slug", "step", "technique"),
    [
        ("square", 1, techniques.NO_SQUARE),
        ("joined", 1, techniques.ONE_WAY_OUT),
        ("easy", 1, techniques.NO_SQUARE),
        ("easy", 2, techniques.POCKET),
        ("easy", 4, techniques.ONE_WAY_OUT),
        ("medium", 0, techniques.MAKES_SQUARE),
        ("medium", 1, techniques.SHUTS_IN),
        ("hard", 0, techniques.TWO_CLUES),
        ("tough", 0, techniques.SQUARES_AROUND),
    ],
)
def test_the_engine_gives_the_reason_that_the_lesson_gives(slug, step, technique):
    assert technique in techniques_of(BY_SLUG[slug])[step]


@pytest.mark.parametrize("slug", ["medium", "tough"])
def test_a_sketched_line_of_play_fails_where_it_says(slug):
    lesson = BY_SLUG[slug]
    sketched = [
        (step.sketch, *at) for step, at in zip(lesson.steps, positions(lesson), strict=True) if step.sketch
    ]
    assert sketched
    for sketch, black, white, _ in sketched:
        found = breaches(lesson.board.grid, black | {*sketch.cells("#")}, white | {*sketch.cells("o")})
        assert any(set(sketch.wrong) <= set(breach.cells) for breach in found)


@pytest.mark.parametrize(
    "figure",
    [figure for topic in figures.RULES for figure in topic.figures],
    ids=lambda figure: str(figure.caption),
)
def test_a_figure_breaks_the_rule_that_it_says_and_no_other(figure):
    broken = {breach.rule for breach in breaches(figure.grid, {*figure.cells("#")}, {*figure.cells("o")})}
    # A ring is shown without the wall that would join its runs.
    if figure.grid.clue_cells:
        broken.discard("joined")
    assert broken == {figure.breaks} - {None}


def test_the_example_is_its_puzzles_only_solution():
    verdict = solve(figures.EXAMPLE.grid)
    assert (verdict.solutions, verdict.solution) == (1, set(figures.EXAMPLE.cells("#")))


@pytest.mark.django_db
def test_the_page_explains_the_score_and_its_cap(client):
    page = client.get("/how-to-play/").content.decode()
    assert "base of 325. Solved at its par of 156 seconds it scores 406; with two hints, 260." in page
    assert "times cannot be verified" in page
    assert "at most 20%" in page
