import re

import pytest
from django.core.cache.backends.db import DatabaseCache
from django.db import connection

from puzzles_app.models import Tally
from tapa_site.accounts import mail, throttle
from tapa_site.accounts.models import User
from tests import cast

from .member import ELSEWHERE, Member, errors, register, signed_in

pytestmark = pytest.mark.django_db
TOO_MANY = "Too many wrong passwords"


def guess(member, name, times=10):
    for number in range(times):
        assert "do not match" in errors(member.log_in(name, f"guess {number}"))["__all__"]


def test_ten_wrong_passwords_stop_the_guesser_for_ten_minutes_but_not_the_owner(clock):
    register("ann")
    register("bob")
    guess(Member(), "ann")
    assert TOO_MANY in errors(Member().log_in("ANN"))["__all__"]
    assert Member(ELSEWHERE).log_in("ann").status_code == 302
    assert Member().log_in("bob").status_code == 302
    clock.shift(601)
    assert Member().log_in("ann").status_code == 302


def test_another_host_name_or_a_claimed_address_buys_no_more_guesses():
    register("ann")
    guess(Member(), "ann")
    guesser = Member()
    guesser.client.defaults |= {"HTTP_HOST": "other.test", "HTTP_X_FORWARDED_FOR": ELSEWHERE}
    assert TOO_MANY in errors(guesser.log_in("ann"))["__all__"]


def test_behind_a_proxy_visitors_are_told_apart(settings):
    settings.TAPA_PROXIES = 1
    register("ann")
    guesser, owner = Member(), Member()
    guesser.client.defaults["HTTP_X_FORWARDED_FOR"] = "192.0.2.1"
    owner.client.defaults["HTTP_X_FORWARDED_FOR"] = "192.0.2.2"
    guess(guesser, "ann")
    assert TOO_MANY in errors(guesser.log_in("ann"))["__all__"]
    assert owner.log_in("ann").status_code == 302


def test_a_name_takes_thirty_guesses_an_hour_from_all_addresses_together(clock):
    register("ann", is_staff=True)
    for _ in range(5):
        assert Member(ELSEWHERE).log_in("ann").status_code == 302
    for number in range(30):
        guess(Member(f"192.0.2.{number}"), "ann", 1)
    assert "for this name. Try again in 60 minutes" in errors(Member().log_in("Ann"))["__all__"]
    assert (
        TOO_MANY
        in errors(Member().submit("/admin/login/", username="ann", password=cast.PASSWORD))["__all__"]
    )
    clock.shift(3600)
    assert Member().log_in("ann").status_code == 302


def test_no_guesser_locks_out_a_browser_that_the_owner_has_used(clock):
    laptop = signed_in("ann")
    laptop.submit("/accounts/logout/")
    laptop.sign_up("bob")
    laptop.submit("/accounts/logout/")
    cy = signed_in("cy")
    cy.submit("/accounts/logout/")
    guess(Member(), "ann")  # at the laptop's own address
    for number in range(20):
        guess(Member(f"192.0.2.{number}"), "ann", 1)
    cy.client.defaults["REMOTE_ADDR"] = ELSEWHERE
    assert "for this name" in errors(cy.log_in("ann"))["__all__"]
    assert laptop.log_in("ann").status_code == 302


def test_a_browser_that_the_owner_has_used_has_limits_of_its_own(clock):
    laptop = signed_in("ann")
    laptop.submit("/accounts/logout/")
    for _ in range(3):
        guess(laptop, "ann")
        assert "ten minutes" in errors(laptop.log_in("ann"))["__all__"]
        clock.shift(601)
    assert "for this name" in errors(laptop.log_in("ann"))["__all__"]
    assert Member().log_in("ann").status_code == 302


def test_the_counts_live_in_the_database_where_every_worker_sees_them():
    register("ann")
    guess(Member(), "ann")
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM tapa_cache")
    assert Member().log_in("ann").status_code == 302


def test_the_admins_sign_in_shares_the_limit():
    register("boss", is_staff=True)

    def enter(member, password):
        return member.submit("/admin/login/", username="Boss", password=password, next="/admin/")

    guess(Member(), "boss", 9)
    assert "correct username and password" in errors(enter(Member(), "wrong"))["__all__"]
    assert TOO_MANY in errors(enter(Member(), cast.PASSWORD))["__all__"]
    assert enter(Member(ELSEWHERE), cast.PASSWORD).url == "/admin/"


def test_a_borrowed_session_cannot_guess_the_password_either():
    ann = signed_in("ann")
    for _ in range(10):
        assert "not your password" in errors(ann.submit("/accounts/email/", password="wrong"))["password"]
    assert TOO_MANY in errors(ann.submit("/accounts/delete/", password=cast.PASSWORD))["password"]
    assert User.objects.exists()


def test_a_classroom_behind_one_address_can_register_and_sign_in():
    for number in range(32):
        assert Member().sign_up(f"pupil{number}").status_code == 302
        assert Member().log_in(f"pupil{number}").status_code == 302


def test_a_pupil_is_not_refused_while_classmates_are_being_counted(monkeypatch):
    def count_a_classmate_first(*arguments, **options):
        monkeypatch.undo()
        assert Member().sign_up("bob").status_code == 302
        assert Member().log_in("bob").status_code == 302
        return write(*arguments, **options)

    write = DatabaseCache.set
    monkeypatch.setattr(DatabaseCache, "set", count_a_classmate_first)
    assert Member().sign_up("ann").status_code == 302
    assert Member().log_in("ann").status_code == 302
    assert User.objects.count() == 2


@pytest.mark.parametrize(
    ("path", "rate"),
    [
        ("/accounts/signup/", throttle.SIGN_UPS),
        ("/accounts/login/", throttle.SIGN_INS),
        ("/admin/login/", throttle.SIGN_INS),
        ("/accounts/password/reset/", throttle.RESETS),
    ],
)
def test_past_the_limit_for_an_address_comes_a_429_that_says_how_long_to_wait(clock, settings, path, rate):
    settings.TAPA_HAS_MAIL = True
    assert Member().submit(path).status_code == 200
    Tally.objects.update(count=rate.count)
    response = Member().submit(path)
    assert (response.status_code, response["Retry-After"]) == (429, str(rate.seconds))
    assert f"Too many {rate.what}" in response.text
    assert Member().client.get(path).status_code == 200
    assert Member(ELSEWHERE).submit(path).status_code == 200


def test_a_new_password_is_not_held_up_by_guesses_at_the_old_one(settings, mailoutbox):
    settings.TAPA_HAS_MAIL = True
    register("ann", "ann@example.com")
    for _ in range(10):
        Member().log_in("ann", "wrong")
    assert "Too many wrong" in errors(Member().log_in("ann"))["__all__"]
    ann, new = Member(), "quite another password"
    ann.submit("/accounts/password/reset/", email="ann@example.com")
    form = ann.client.get(re.search(r"http\S+", mailoutbox[0].body)[0]).url
    ann.submit(form, password1=new, password2=new)
    assert Member().log_in("ann", new).status_code == 302


def test_mails_that_failed_use_up_no_resets(clock, settings, mailoutbox, monkeypatch):
    def fail(*arguments):
        raise mail.NotSent

    def ask():
        return Member().submit("/accounts/password/reset/", email="ann@example.com").status_code

    settings.TAPA_HAS_MAIL = True
    register("ann", "ann@example.com")
    with monkeypatch.context() as outage:
        outage.setattr(mail, "send", fail)
        assert [ask() for _ in range(throttle.RESETS.count + 1)] == [200] * (throttle.RESETS.count + 1)
    assert [ask() for _ in range(6)] == [302] * 5 + [429]
