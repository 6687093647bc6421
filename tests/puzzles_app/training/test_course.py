import json
from datetime import timedelta

from puzzles_app.coach.lessons.views import LESSONS as ALL_LESSONS
from puzzles_app.models import Exercise, Player, Puzzle, Repeat, Sprint, Trainee, TrainingPosition
from puzzles_app.training.chapters import CHAPTERS, LESSONS
from tapa_site import pruning
from tapa_site.models import UptimeDay
from tests import cast
from tests.trainees import Learner

from .test_repetition import get_stuck


def parts(learner, number=1):
    return learner.overview()["chapters"][number - 1].parts


def test_the_course_takes_in_every_lesson_and_each_chapter_has_its_pages(ann):
    assert sorted(LESSONS) == sorted(lesson.slug for lesson in ALL_LESSONS)
    for slug, chapter in CHAPTERS.items():
        for page in ("", "positions/", "puzzle/"):
            text = ann.client.get(f"/training/course/{slug}/{page}", follow=True).text
            assert str(chapter.title) in text
    assert ann.client.get("/training/course/nothing/").status_code == 404


def test_a_chapter_is_done_by_its_lessons_its_positions_and_its_puzzle(ann):
    chapter = CHAPTERS["rules"]
    ann.post("/api/training/lessons/", {"lessons": ["ring", "edges"]})
    assert parts(ann) == (False, False, False)
    ann.post("/api/training/lessons/", {"lessons": ["several", "square", "joined"]})
    assert ann.train(*[True] * 5, False, mode="chapter", topic="rules")["count"] == {
        "solved": 5,
        "total": 6,
    }
    assert parts(ann) == (True, False, False)
    ann.train(True, mode="chapter", topic="rules")
    assert {each.position.pattern for each in Exercise.objects.all()} == set(chapter.codes)
    for _ in range(2):
        ann.client.get("/training/course/rules/puzzle/")
    result = ann.solve(Puzzle.objects.get())
    assert (result["score"], result["next"]["url"]) == (None, "/training/course/rules/#puzzle")
    assert parts(ann) == (True, True, True) and ann.overview()["current"].chapter.slug == "wall"


def test_the_course_does_not_lift_a_beginner_to_positions_of_later_chapters(ann):
    assert ann.train(*[True] * 6, mode="chapter", topic="rules")["rating"] is None
    ann.deal()
    assert ann.exercise.cut.pattern.rung == "easy"


def test_a_guests_training_becomes_the_accounts_and_adds_to_its_own(ann, clock):
    account = Learner("ann")
    account.post("/api/training/lessons/", {"lessons": ["ring"]})
    for learner in (account, ann):
        learner.train(False, mode="pattern", topic="pocket", seed="same")
    before = account.train(True)["rating"]
    ann.post("/api/training/lessons/", {"lessons": ["edges"]})
    ann.train(True, True, True, False)
    get_stuck(ann, cast.publish("medium"))
    ann.overview()
    ann.deal("sprint", begin=True)
    ann.answer()
    ann.deal()

    ann.sign_in("ann")
    assert ann.answer()["outcome"] == "solved" and ann.state["rating"] != before
    trainee = Trainee.objects.get()
    assert (trainee.lessons, trainee.skill["rated"]) == (["edges", "ring"], 6)
    clock.shift(timedelta(1))
    assert (account.due_today(), account.overview()["best_sprint"]) == (3, 1)


def test_a_new_account_has_just_the_guests_rating(ann):
    rating = ann.train(True, False, True)["rating"]
    ann.sign_in("ann")
    assert ann.deal()["rating"] == rating


def test_training_is_in_the_download_and_goes_with_the_account(ann):
    ann.sign_in("ann")
    rating = ann.train(True, False)["rating"]
    get_stuck(ann, cast.publish("medium"))
    ann.overview()
    ann.deal("sprint", begin=True)
    Learner("bob").train(False)

    data = json.loads(b"".join(ann.client.get("/accounts/export/").streaming_content))["training"]
    assert [each["outcome"] for each in data["exercises"]] == ["solved", "missed", "open"]
    assert (data["rating"], *(len(data[name]) for name in ("repeats", "stalls", "sprints"))) == (
        rating,
        2,
        1,
        1,
    )
    ann.user.delete()
    assert [model.objects.count() for model in (Trainee, Exercise, Repeat, Sprint)] == [1, 1, 1, 0]
    assert not TrainingPosition.objects.filter(key__startswith="stall").exists()


def test_a_guest_who_has_only_trained_is_kept_and_one_who_only_looked_is_not(ann, clock):
    ann.train(True)
    Learner().deal()
    UptimeDay.objects.bulk_create(UptimeDay(Player.objects.first().seen_on + timedelta(n)) for n in range(40))
    clock.shift(timedelta(40))
    pruning.prune()
    assert Player.objects.get().trainee.skill["rated"] == 1
