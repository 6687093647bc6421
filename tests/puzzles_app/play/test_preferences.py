import json

import pytest

from puzzles_app.models import Player
from puzzles_app.web import limits
from tests import cast
from tests.cast import Visitor

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def puzzle():
    return cast.ring()


def signed_in(name, puzzle):
    visitor = Visitor(name)
    visitor.open(puzzle)
    return visitor


def change(visitor, **changes):
    return visitor.post("/api/settings/", {"account": visitor.state["player"]} | changes)


def test_two_devices_keep_each_others_changes_and_the_download_has_them(puzzle):
    laptop, phone = signed_in("ann", puzzle), signed_in("ann", puzzle)
    change(laptop, mouse="puzzlink", dots=True)
    change(phone, theme="dark", dots=False)
    expected = {"mouse": "puzzlink", "theme": "dark", "dots": False}
    assert laptop.open(puzzle)["settings"] == expected
    assert json.loads(b"".join(phone.client.get("/accounts/export/")))["settings"] == expected
    assert signed_in("bob", puzzle).state["settings"] == {}


def test_settings_are_stored_for_no_guest_and_no_other_account(guest, puzzle):
    assert guest.state["settings"] is None
    ann = signed_in("ann", puzzle)
    ann.sign_in("bob")
    assert [change(visitor, dots=True).json()["error"] for visitor in (guest, ann)] == ["signed_out"] * 2
    assert not Player.objects.exclude(settings=None).exists()


@pytest.mark.parametrize("bad", [{"mouse": "left"}, {"dots": 1}, {"theme": None}, {"colour": "red"}])
def test_an_unknown_setting_or_value_is_named(puzzle, bad):
    refused = change(signed_in("ann", puzzle), **bad)
    assert refused.status_code == 400 and next(iter(bad)) in refused.json()["message"]


def test_changes_are_limited_for_each_player(puzzle, monkeypatch):
    monkeypatch.setattr(limits, "SETTINGS", limits.Rate("changes of settings", 1, 600))
    ann, bob = signed_in("ann", puzzle), signed_in("bob", puzzle)
    assert [change(each, dots=True).status_code for each in (ann, ann, bob)] == [200, 429, 200]
