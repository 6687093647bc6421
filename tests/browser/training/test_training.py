import re
from datetime import timedelta

import pytest
from django.utils import timezone, translation
from playwright.sync_api import expect

from puzzles_app import days
from puzzles_app.engine.training.judging import judge, own_step
from puzzles_app.engine.training.positions import wall_of
from puzzles_app.models import Exercise, Puzzle, Repeat, Sprint, Trainee
from puzzles_app.training.chapters import CHAPTERS
from tests.trainees import right_marks, wrong_marks
from tests.waiting import wait_for

from ..accounts.steps import enter
from ..pages import PlayPage, axe_violations


class Training(PlayPage):
    def __init__(self, page, path=None):
        super().__init__(page)
        self.title, self.panel = page.locator("#hint-title"), page.locator("#hint")
        self.primary = page.locator("#hint-actions .primary")
        if path:
            page.goto(path)

    @property
    def exercise(self):
        expect(self.grid).to_have_attribute("aria-readonly", "false")
        return Exercise.objects.filter(outcome="open").latest("pk")

    def mark(self, marks):
        self.click(*marks.get("black", ()), *marks.get("white", ()), *marks.get("white", ()))

    def answer(self, marks=right_marks):
        self.mark(marks(self.exercise))
        self.primary.click()

    def is_all_on_screen(self):
        for part in (self.grid, self.panel):
            expect(part).to_be_in_viewport(ratio=1)
        return self.page.evaluate("() => document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize(("locale", "chapters"), [("en", 3), ("tr", 1)])
def test_a_beginner_goes_through_the_first_chapters_on_a_phone(device, locale, chapters):
    page = device(phone=True, locale=locale)
    phone = Training(page, "/training/")
    page.locator(".tile").first.tap()
    for chapter in list(CHAPTERS.values())[:chapters]:
        with translation.override(locale):
            expect(page.locator("h1")).to_have_text(str(chapter.title))
        for lesson in chapter.lessons:
            phone.grid.scroll_into_view_if_needed()
            phone.click(*(cell for black, _ in lesson.decided() for cell in black))
            page.locator("[data-while=solved] .primary").tap()
        page.locator("#positions .button").tap()
        for _ in range(2 * len(chapter.codes)):
            assert phone.exercise.position.pattern in chapter.codes and phone.is_all_on_screen()
            phone.answer()
            expect(phone.panel).to_have_attribute("data-tone", "solved")
            assert phone.is_all_on_screen()
            phone.primary.tap()
        page.wait_for_url(f"**/puzzles/course-{chapter.slug}/")
        phone.saved().solve(Puzzle.objects.get(slug=f"course-{chapter.slug}"))
        page.locator("#finish .primary").tap()
        expect(page.locator("section.done")).to_have_count(2 + bool(chapter.lessons))
        page.locator(".tutorial-end .primary").tap()
    page.goto("/training/")
    expect(page.locator(".chapters > .done")).to_have_count(chapters)


@pytest.mark.parametrize("locale", ["en", "de", "tr", "ja"])
def test_a_beginner_sees_the_first_grid_and_what_to_do_without_scrolling(device, locale):
    phone = Training(device(phone=True, locale=locale), "/training/")
    phone.page.locator(".tile").first.tap()
    expect(phone.page.locator(".lesson .coach")).to_be_in_viewport(ratio=0.8)
    expect(phone.grid).to_be_in_viewport(ratio=1)


def test_given_marks_stay_nothing_is_red_before_the_check_and_a_true_guess_is_not_wrong(phone):
    training = Training(phone.page, "/patterns/one-way-out/?drill=a")
    cut = training.exercise.cut
    before = training.rows()
    training.click(min(cut.given))
    training.primary.tap()
    expect(training.panel).to_contain_text("Mark a cell first")
    assert training.rows() == before and training.having("look") == []

    early = next(cell for cell in sorted(wall_of(cut.grid) - cut.given) if not judge(cut, {cell}, set()).hint)
    training.answer(lambda _: {"black": [early]})
    expect(training.panel).to_contain_text("That is true")
    assert training.rows() == before and training.having("error") == []

    marks = wrong_marks(training.exercise)
    training.mark(marks)
    assert training.having("error") == [] != training.having("own")
    training.primary.tap()
    expect(training.title).to_have_text("Not right")
    assert training.having("error") == [*next(iter(marks.values()))]
    training.button("Show the answer").tap()
    assert training.having("error") == [] and training.having("to-black") == [*own_step(cut).black]
    assert axe_violations(training.page) == []


def test_help_comes_in_stages_that_outlast_a_reload_and_a_dead_line_loses_no_mark(play):
    training = Training(play.page, "/training/positions/")
    step = own_step(training.exercise.cut)
    training.button("Name the pattern").click()
    expect(training.title).to_have_text(step.title)
    training.button("Show where").click()
    expect(training.panel).to_contain_text(step.look_text.split()[-1])
    play.page.reload()
    expect(training.button("Show the answer")).to_be_visible()
    assert training.having("look") == sorted(step.look)

    play.page.context.set_offline(True)
    training.answer()
    expect(training.panel).to_contain_text("There is no connection")
    play.page.context.set_offline(False)
    training.press("c")
    expect(training.title).to_contain_text("Correct")
    expect(training.panel).to_contain_text("comes back tomorrow")
    assert Exercise.objects.get().outcome == "helped"


def test_lessons_solved_on_the_page_of_the_rules_show_in_the_course_with_no_reload(page):
    solved, loads = [lesson.slug for lesson in CHAPTERS["rules"].lessons], []
    page.goto("/how-to-play/")
    page.evaluate("solved => localStorage.setItem('tapa:lessons', JSON.stringify(solved))", solved)
    page.on("request", lambda request: loads.append(request.is_navigation_request()))
    page.goto("/training/")
    expect(page.locator(".parts .done")).to_have_count(1)
    expect(page.locator(".tile").first).to_contain_text("Continue")
    assert sum(loads) == 1


def test_today_says_what_is_due_and_a_guest_keeps_it_in_an_account(phone):
    page = phone.page
    page.goto("/how-to-play/")
    page.evaluate("""() => localStorage.setItem("tapa:lessons", '["ring", "unknown"]')""")
    page.goto("/training/")
    wait_for(lambda: list(Trainee.objects.values_list("lessons", flat=True)) == [["ring"]])
    training = Training(page, "/training/positions/")
    training.answer(wrong_marks)
    expect(training.title).to_have_text("Not right")
    Repeat.objects.update(due_on=days.today())
    enter(page, "Register", "ann")
    page.goto("/today/")
    expect(page.locator("#due")).to_contain_text("1 position is due")
    page.locator("#due a").tap()
    training.answer()
    training.button("Next position").tap()
    expect(training.title).to_have_text("Nothing is due")


def test_a_sprint_goes_straight_on_and_ends_by_itself_with_a_best(phone):
    training = Training(phone.page, "/training/sprint/")
    training.button("Start").tap()
    training.answer()
    expect(phone.page.locator("#standing")).to_have_text("1 solved")
    assert training.is_all_on_screen()
    training.button("Pass").tap()
    expect(training.title).to_contain_text("ten seconds less")
    expect(phone.page.locator("#countdown")).to_have_text(re.compile(r"2:[0-5]\d"))
    Sprint.objects.update(ends_at=timezone.now() + timedelta(seconds=3))
    phone.page.reload()
    expect(training.title).to_have_text("Time is up: 1 solved")
    expect(training.panel).to_contain_text("a new best")
