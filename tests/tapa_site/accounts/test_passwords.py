import re
import socket

import pytest
from allauth.account.models import EmailAddress

from tapa_site.accounts.models import User
from tests import cast
from tests.leaderboard.scenes import club_of

from .member import Member, ask, errors, links, register, signed_in

pytestmark = pytest.mark.django_db
NEW = "quite another password"


def test_changing_the_password_needs_the_old_one_and_signs_other_devices_out():
    laptop, phone = signed_in("ann"), Member()
    phone.log_in("ann")

    def change(old):
        return laptop.submit("/accounts/password/change/", oldpassword=old, password1=NEW, password2=NEW)

    assert errors(change("wrong")) == {"oldpassword": "That is not your password."}
    assert change(cast.PASSWORD).url == "/accounts/"
    assert (laptop.name, phone.name) == ("ann", "")
    assert phone.log_in("ann", NEW).status_code == 302


@pytest.mark.parametrize("address", ["new@example.com", ""])
def test_changing_or_removing_the_address_needs_the_password_and_forgets_the_old_one(outbox, address):
    ann = signed_in("ann", email="old@example.com")
    ask("old@example.com")
    assert "password" in errors(ann.submit("/accounts/email/", email=address, password="wrong"))
    assert User.objects.get().email == "old@example.com"

    ann.submit("/accounts/email/", email=address.upper(), password=cast.PASSWORD)
    assert User.objects.get().email == address
    assert not EmailAddress.objects.filter(email="old@example.com").exists()
    ask("old@example.com")
    (before_the_change,) = (mail for mail in outbox if mail.to == ["old@example.com"])
    assert b"link has expired" in Member().client.get(*links(before_the_change)).content


def test_a_mailed_link_sets_a_password_once_and_signs_the_player_in(outbox):
    register("ann", "ann@example.com")
    assert ask("Ann@example.com").url == "/accounts/password/reset/done/"
    (link,) = links(outbox[0])
    ann = Member()
    form = ann.client.get(link).url
    assert ann.submit(form, password1=NEW, password2=NEW).url == "/today/"
    assert ann.name == "ann"
    assert User.objects.get().check_password(NEW)
    assert b"link has expired" in Member().client.get(link).content


def test_a_reset_leads_back_to_an_invitation_even_in_another_browser(outbox):
    register("ann", "ann@example.com")
    club = club_of("bob")
    sign_in = Member().client.get("/accounts/login/", {"next": club.invitation_url}).text
    form = Member().client.get(re.search(r'href="(/accounts/password/reset/.*?)"', sign_in)[1]).text
    way_back = re.search(r'name="next" value="(.*?)"', form)[1]
    assert ask("ann@example.com", next=way_back).url.startswith("/accounts/password/reset/done/")
    ann = Member()
    form = ann.client.get(*links(outbox[0]), follow=True)
    way_back = re.search(r'name="next" value="(.*?)"', form.text)[1]
    done = ann.submit(form.context["action_url"], password1=NEW, password2=NEW, next=way_back)
    assert ann.client.get(done.url).url == club.get_absolute_url()


def test_a_link_lasts_a_day(outbox, clock):
    register("ann", "ann@example.com")
    ask("ann@example.com")
    clock.shift(24 * 3600 + 1)
    assert b"link has expired" in Member().client.get(*links(outbox[0])).content


def test_a_shared_address_gets_one_mail_that_names_each_account(outbox):
    register("ann", "home@example.com")
    register("bob", "home@example.com")
    register("closed", "home@example.com", is_active=False)
    ask("home@example.com")
    (mail,) = outbox
    assert re.findall(r"password for (\w+), open", mail.body) == ["ann", "bob"]


def test_an_unknown_address_gets_the_same_page_and_no_mail(outbox):
    assert ask("nobody@example.com").url == "/accounts/password/reset/done/"
    assert outbox == []


def test_an_address_gets_five_mails_an_hour_at_most(outbox):
    register("ann", "ann@example.com")
    assert [ask("ann@example.com").status_code for _ in range(5)] == [302] * 5
    refused = ask("ann@example.com")
    assert (refused.status_code, "Not so fast" in refused.text) == (429, True)
    assert len(outbox) == 5


@pytest.mark.parametrize("has_mail", [True, False])
def test_a_reset_is_offered_only_where_mail_is_set_up(client, settings, has_mail):
    settings.TAPA_HAS_MAIL = has_mail
    assert (b"password/reset" in client.get("/accounts/login/").content) == has_mail
    assert ask("ann@example.com").status_code == (302 if has_mail else 404)


@pytest.mark.parametrize("is_listening", [False, True], ids=["refusing", "silent"])
def test_a_mail_server_that_is_down_is_reported_alike_for_any_address(outbox, settings, is_listening):
    register("ann", "ann@example.com")
    settings.EMAIL_BACKEND, settings.EMAIL_TIMEOUT = "tapa_site.accounts.mail.Backend", 0.05
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        if is_listening:
            listener.listen()
        settings.EMAIL_HOST, settings.EMAIL_PORT = listener.getsockname()
        for address in ("ann@example.com", "nobody@example.com"):
            assert "could not be sent" in errors(ask(address))["__all__"]


@pytest.mark.parametrize(
    ("contact", "advice"), [("", "Ask whoever runs"), ("a@example.org", "mailto:a@example.org")]
)
def test_without_mail_the_sign_in_page_says_whom_to_ask_for_a_password(client, settings, contact, advice):
    settings.TAPA_HAS_MAIL, settings.TAPA_CONTACT = False, contact
    assert advice in client.get("/accounts/login/").text
