from puzzles_app.models import Repeat, Sprint


def test_a_sprint_begins_only_when_asked_and_a_reload_goes_on_with_it(ann, clock):
    assert (ann.deal("sprint")["exercise"], ann.state["sprint"]) == (None, None)
    first = ann.deal("sprint", begin=True)["exercise"]
    clock.shift(30)
    assert ann.deal("sprint", begin=True)["exercise"] == first == ann.deal("sprint")["exercise"]
    assert (ann.state["sprint"]["ms_left"], Sprint.objects.count()) == (150_000, 1)


def test_each_answer_brings_the_next_and_a_miss_or_a_pass_costs_ten_seconds(ann):
    ann.deal("sprint", begin=True)
    ann.answer(), ann.answer(False), ann.help(1), ann.answer()
    assert (ann.state["sprint"]["solved"], ann.state["sprint"]["ms_left"]) == (2, 160_000)
    assert ann.state["rating"] is None and ann.exercise.is_open and Repeat.objects.count() == 2


def test_an_answer_that_is_sent_twice_counts_once(ann):
    ann.deal("sprint", begin=True)
    first = ann.exercise
    reply = ann.answer()
    ann.exercise = first
    assert ann.answer() == reply


def test_only_answers_in_time_count_and_the_best_is_kept(ann, clock):
    ann.deal("sprint", begin=True)
    ann.answer()
    clock.shift(181)
    assert (ann.answer()["sprint"]["solved"], ann.exercise) == (2, None)
    assert ann.deal("sprint", begin=True)["sprint"]["best_before"] == 2
    clock.shift(183)
    assert (ann.answer()["sprint"]["solved"], ann.state["outcome"]) == (0, "open")
    assert ann.overview()["best_sprint"] == 2
