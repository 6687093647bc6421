"""The speed tricks that stand in for parts of Django give the same answers."""

from datetime import timedelta

import pytest
from django.contrib.sessions.backends import db
from django.template import Context, Template
from django.utils import translation

from puzzles_app import days
from tapa_site.accounts.sessions import SessionStore
from tests import cast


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


@pytest.mark.django_db
def test_sessions_load_as_djangos_do(clock):
    stored = SessionStore()
    stored.update({"_auth_user_id": "1", "guest": 2})
    stored.save()

    def both(key):
        return [(store.load(), store.session_key) for store in (SessionStore(key), db.SessionStore(key))]

    assert both(stored.session_key) == [({"_auth_user_id": "1", "guest": 2}, stored.session_key)] * 2
    assert both("unknown0") == [({}, None)] * 2
    assert SessionStore("with a \0 in it").load() == {}
    clock.shift(timedelta(365))
    assert both(stored.session_key) == [({}, None)] * 2


@pytest.mark.django_db
def test_an_earlier_cookie_never_signs_anyone_in():
    member = cast.Visitor("ann").client.cookies["tapa_session"].value
    assert SessionStore("unknown0", [member]).load() == {}
