import json

import pytest

from puzzles_app.models import Player, SavedDraft
from puzzles_app.studio import drafts
from puzzles_app.web import limits, storage
from tapa_site import pruning
from tapa_site.accounts import changes, export
from tests import cast

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

DRAFT = {"width": 2, "cells": ["1", "#", "_", ""], "outside": {"9,10": "13_"}, "level": "hard"}


class Device(cast.Visitor):
    def save(self, stamp, *after, name="one", **changes):
        body = {"id": name, "draft": DRAFT | {"title": stamp} | changes, "stamp": stamp, "after": after}
        return self.post("/api/drafts/save/", body).json()

    def delete(self, stamp, *after, name="one"):
        return self.post(
            "/api/drafts/save/", {"id": name, "draft": None, "stamp": stamp, "after": after}
        ).json()

    def titles(self):
        found = self.client.get("/api/drafts/").json()["drafts"]
        return {each["id"]: each["draft"] and each["draft"]["title"] for each in found}


def test_a_guests_draft_is_kept_whole_and_for_them_alone():
    guest = Device()
    assert (guest.titles(), Player.objects.count()) == ({}, 0)
    assert guest.save("a")["draft"].items() >= DRAFT.items()
    other = Device()
    other.save("b", "a")
    assert (guest.titles(), other.titles(), Device().titles()) == ({"one": "a"}, {"one": "b"}, {})


def test_a_change_replaces_only_a_version_that_it_was_made_from():
    phone, laptop = Device("ann"), Device("ann")
    phone.save("a")
    assert [laptop.save("b", "a")["revision"] for _ in range(2)] == [2, 2]
    assert phone.save("c", "a")["stamp"] == phone.delete("d", "a")["stamp"] == "b"
    assert phone.titles() == {"one": "b"}
    laptop.delete("e", "b")
    assert phone.titles() == {"one": None}
    assert phone.save("c", "a")["draft"]["title"] == "c"


def test_a_page_of_an_account_that_has_signed_out_saves_nothing():
    body = {"account": "account-1", "id": "one", "draft": DRAFT, "stamp": "a", "after": []}
    for visitor in Device(), Device("other"):
        assert (
            visitor.post("/api/drafts/save/", body | {"account": "account-0"}).json()["error"] == "signed_out"
        )
    assert not SavedDraft.objects.exists()


def test_signing_in_keeps_the_drafts_of_both_even_under_one_name():
    Device("ann").save("a")
    guest = Device()
    guest.save("b")
    guest.save("c", name="two")
    guest.sign_in("ann")
    assert sorted(Device("ann").titles().values()) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "fault",
    [{"width": 3}, {"cells": ["<b>", ""]}, {"cells": [""] * 102}, {"outside": {"50,0": "1"}}, {"rules": "x"}],
    ids=str,
)
def test_what_is_no_draft_is_refused(fault):
    assert "draft must be a draft of the editor" in Device().save("a", **fault)["message"]


def test_drafts_and_their_deletions_are_limited_in_number_and_in_size(monkeypatch):
    monkeypatch.setattr(drafts, "MOST_DRAFTS", 1)
    monkeypatch.setattr(drafts, "MOST_DELETED", 2)
    guest = Device()
    guest.save("a")
    assert guest.save("b", name="two")["error"] == "too_many_drafts"
    assert guest.save("c", "a")["stamp"] == "c"
    for name in "wxyz":
        guest.delete("d", name=name)
    assert guest.titles() == {"one": "c", "y": None, "z": None}
    monkeypatch.setattr(storage, "BY_PLAYER", limits.Rate("stored", 0, 600))
    assert guest.save("e", "c")["stamp"] == "e"
    assert guest.save("f", "e", byline="More")["error"] == "slow_down"
    monkeypatch.setattr(drafts, "SAVES", limits.Rate("saves", 0, 600))
    assert guest.save("g", "e")["error"] == "slow_down"


def test_drafts_are_in_the_download_and_go_with_the_account():
    ann = Device("ann")
    ann.save("a")
    ann.delete("b", name="two")
    (found,) = json.loads("".join(export.chunks(ann.user, ann.user.player)))["drafts"]
    assert found.items() >= DRAFT.items()
    changes.delete(ann.user)
    assert not SavedDraft.objects.exists()


def test_a_guest_with_a_draft_is_not_pruned_as_idle(clock):
    Device().save("a")
    Device().delete("a")
    for _ in range(pruning.IDLE_GUEST.days + 3):
        pruning.prune()
        clock.shift(24 * 3600)
    assert Player.objects.get().drafts.get().content
