"""The speed tricks that stand in for parts of Django give the same answers."""

from datetime import timedelta

from django.template import Context, Template
from django.utils import translation

from puzzles_app import days


def drawing():
    template = Template("{% load kept %}{% kept key %}{{ text }}{% endkept %}")
    return lambda text, key=1, request=None: template.render(Context(locals()))


def test_a_block_is_kept_for_its_keys_language_and_day(clock):
    draw = drawing()
    assert [draw("a"), draw("b"), draw("c", key=2)] == ["a", "a", "c"]
    with translation.override("de"):
        assert draw("d") == "d"
    clock.shift(timedelta(1))
    assert draw("e") == "e"


def test_a_request_that_crosses_midnight_leaves_nothing_kept(clock, rf):
    draw, request = drawing(), rf.get("/")
    request.began_on = days.today()
    clock.shift(timedelta(hours=12))
    assert [draw("of both days", request=request), draw("of the new day")] == [
        "of both days",
        "of the new day",
    ]
