import json

import pytest
from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from puzzles_app.models import Attempt, Player, Stroke
from tapa_site.accounts import export
from tapa_site.accounts.models import User
from tests import cast

from .member import Member, errors, signed_in

pytestmark = pytest.mark.django_db


def download(visitor):
    response = visitor.client.get("/accounts/export/")
    assert response["Content-Disposition"].startswith('attachment; filename="tapa-')
    assert "no-store" in response["Cache-Control"]
    return json.loads(b"".join(response.streaming_content))


def is_on_the_boards(name):
    found = {
        f">{name}<" in Member().client.get(url).text for url in ("/leaderboard/", "/leaderboard/all-time/")
    }
    (on_both,) = found
    return on_both


def test_the_download_holds_the_players_own_attempts_and_no_secret():
    ann, solved, begun = signed_in("ann", email="ann@example.com"), cast.ring("easy"), cast.publish("hard")
    score = ann.solve(solved)["score"]
    ann.open(begun)
    cell = min(begun.wall)
    ann.mark(black=[cell], at=1200)
    signed_in("bob").solve(solved)

    data = download(ann)
    assert (data["account"]["username"], data["account"]["email"]) == ("ann", "ann@example.com")
    first, second = data["attempts"]
    assert (first["puzzle"]["id"], first["status"], first["score"]) == (solved.slug, "finished", score)
    assert [(stroke["black"], stroke["at"]) for stroke in second["strokes"]] == [([cell], 1200)]
    text = json.dumps(data)
    assert not any(word in text for word in ("password", "solution", "bob", begun.solution.split()[1]))


def test_no_field_is_left_out_of_the_download_by_oversight():
    def names(model):
        return {field.name for field in model._meta.concrete_fields} - {"id"}

    assert names(Attempt) - set(export.ATTEMPT_FIELDS) == {
        *("player", "puzzle", "stroke_count", "cells_changed", "packed_log"),
        *("saves", "saves_since", "heard_at"),
        "month_points",  # it is there as "credit"
    }
    assert names(User) - set(export.ACCOUNT_FIELDS) == {
        *("password", "first_name", "last_name", "is_active", "is_staff", "is_superuser"),
        *("look_key", "case_key"),
    }


def test_a_guest_can_download_too_even_before_playing():
    guest = Member()
    assert download(guest)["attempts"] == []
    guest.solve(cast.ring())
    data = download(guest)
    assert (data["account"], len(data["attempts"])) == (None, 1)


@pytest.mark.parametrize("bound", ["ATTEMPTS_AT_ONCE", "STROKES_AT_ONCE"])
def test_a_long_history_is_streamed_in_pieces_that_add_up(monkeypatch, clock, bound):
    ann, puzzle = signed_in("ann"), cast.ring()
    for _ in range(4):
        ann.solve(puzzle)
    whole = list(ann.client.get("/accounts/export/").streaming_content)
    monkeypatch.setattr(export, bound, 2)
    pieces = list(ann.client.get("/accounts/export/").streaming_content)
    assert len(pieces) == len(whole) + 1
    assert b"".join(pieces) == b"".join(whole)


def test_downloads_are_limited(clock):
    guest = Member()
    guest.open(cast.ring())
    assert [guest.client.get("/accounts/export/").status_code for _ in range(11)] == [200] * 10 + [429]


def test_deleting_takes_the_password_and_then_everything_of_that_account_alone():
    ann, phone, bob, puzzle = Member(), Member(), signed_in("bob"), cast.ring()
    ann.sign_up("ann", email="ann@example.com")
    phone.log_in("ann")
    ann.solve(puzzle)
    bob.solve(puzzle)
    for visitor in (phone, bob):
        visitor.open(puzzle, again=True)
        visitor.mark(black=[0])
    assert errors(ann.submit("/accounts/delete/", password="wrong")) == {
        "password": "That is not your password."
    }
    assert is_on_the_boards("ann")

    assert ann.submit("/accounts/delete/", password=cast.PASSWORD).url == "/"
    assert (ann.name, phone.name) == ("", "")
    assert phone.send(cast.stroke(black=[0])).json()["error"] == "no_attempt"
    assert (is_on_the_boards("ann"), is_on_the_boards("bob")) == (False, True)
    left = {User: 1, Player: 1, Attempt: 2, Stroke: 1, EmailAddress: 0}
    assert {model: model.objects.count() for model in left} == left
    assert Member().sign_up("ann").status_code == 302


@pytest.mark.parametrize("route", ["delete/", "email/", "password/change/"])
def test_a_guest_is_sent_to_sign_in(route):
    assert Member().submit(f"/accounts/{route}").url == f"/accounts/login/?next=/accounts/{route}"


@pytest.fixture
def moderator():
    member = signed_in("mod", is_staff=True)
    allowed = Permission.objects.filter(codename__in=["change_user", "delete_user"])
    User.objects.get(username="mod").user_permissions.set(allowed)
    return member


@pytest.fixture
def ann():
    signed_in("ann").solve(cast.ring())
    return User.objects.get(username="ann")


def test_staff_take_a_player_off_the_boards_and_put_them_back(moderator, ann):
    moderator.submit("/admin/accounts/user/", action="take_off_boards", _selected_action=ann.pk)
    assert not is_on_the_boards("ann")
    moderator.submit("/admin/accounts/user/", action="put_on_boards", _selected_action=ann.pk)
    assert is_on_the_boards("ann")
    moderator.submit(f"/admin/accounts/user/{ann.pk}/change/", username="ann", is_active="on")
    assert not is_on_the_boards("ann")


def test_staff_cannot_give_a_name_that_is_taken_in_another_case(moderator, ann):
    response = moderator.submit(f"/admin/accounts/user/{ann.pk}/change/", username="MOD")
    assert b"That name is taken." in response.content


def test_staff_delete_an_account_with_its_attempts(moderator, ann):
    moderator.submit(f"/admin/accounts/user/{ann.pk}/delete/", post="yes")
    assert not Attempt.objects.exists()
    assert not is_on_the_boards("ann")
    assert LogEntry.objects.get().object_repr == "A deleted account"


def test_a_player_cannot_enter_the_admin(ann):
    response = Member().submit("/admin/login/", username="ann", password=cast.PASSWORD)
    assert "staff account" in errors(response)["__all__"]


def test_staff_add_an_account_and_give_it_a_new_password_and_address():
    boss, new = signed_in("boss", is_staff=True, is_superuser=True), "quite another password"
    boss.submit("/admin/accounts/user/add/", username="ann", password1=cast.PASSWORD, password2=cast.PASSWORD)
    page = f"/admin/accounts/user/{User.objects.get(username='ann').pk}"
    assert boss.client.get(f"{page}/change/").status_code == 200
    boss.submit(f"{page}/password/", password1=new, password2=new)
    boss.submit(f"{page}/change/", username="ann", is_active="on", email="Ann@example.com")
    assert Member().log_in("ann", new).status_code == 302
    assert User.objects.get(username="ann").email == "ann@example.com"
