"""Only an address that its owner has confirmed can reset a password, and strangers get next to no mail."""

import json

import pytest
from allauth.account.models import EmailAddress

from tapa_site.accounts import mail
from tapa_site.accounts.models import User
from tests import cast

from .member import Member, ask, links, register, signed_in

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
ADDRESS = "ann@example.com"


def is_confirmed():
    return User.objects.get(username="ann").has_confirmed_email


@pytest.fixture
def ann(outbox):
    ann = Member()
    ann.sign_up("ann", email=ADDRESS.title())
    return ann


def test_the_owner_confirms_by_the_link_and_can_then_reset(ann, outbox):
    (link,) = links(outbox.pop())
    assert f"To confirm {ADDRESS}" in ann.client.get(link).text
    ask(ADDRESS)
    assert (is_confirmed(), outbox) == (False, [])
    for _ in range(2):
        ann.submit(link)
        assert "address is confirmed" in ann.client.get(link).text
    ask(ADDRESS)
    assert len(links(*outbox)) == 1
    assert json.loads(b"".join(ann.client.get("/accounts/export/")))["account"]["has_confirmed_email"]


def test_whoever_gets_the_mail_of_a_mistyped_address_can_do_nothing_with_it(ann, outbox):
    (link,) = links(outbox.pop())
    for stranger, answer in ((Member(), "Sign in first"), (signed_in("bob"), "another account")):
        page = stranger.submit(link).text
        assert answer in page and ">ann<" not in page
    ask(ADDRESS)
    assert (is_confirmed(), outbox) == (False, [])


def test_a_link_dies_after_three_days_or_with_its_address(ann, outbox, clock):
    clock.shift(3 * 24 * 3600 + 1)
    assert "has expired" in ann.submit(*links(outbox[0])).text
    ann.submit("/accounts/email/send-link/")
    ann.submit("/accounts/email/", email="new@example.com", password=cast.PASSWORD)
    assert "has expired" in ann.submit(*links(outbox[1])).text
    assert not is_confirmed()
    ann.submit(*links(outbox[2]))
    assert (outbox[2].to, is_confirmed()) == (["new@example.com"], True)


def test_saving_the_same_address_keeps_it_confirmed(outbox):
    signed_in("ann", email=ADDRESS).submit("/accounts/email/", email=ADDRESS.upper(), password=cast.PASSWORD)
    assert (is_confirmed(), outbox) == (True, [])


def test_the_owner_of_a_stored_address_is_asked_to_confirm_it(outbox, settings):
    ann = signed_in("ann")
    User.objects.update(email=ADDRESS)
    assert ann.client.get("/api/today/").json()["unconfirmed"]
    assert "is not confirmed" in ann.client.get("/accounts/").text
    settings.TAPA_HAS_MAIL = False
    assert not ann.client.get("/api/today/").json()["unconfirmed"]
    settings.TAPA_HAS_MAIL = True
    ann.submit("/accounts/email/send-link/")
    ann.submit(*links(*outbox))
    assert not ann.client.get("/api/today/").json()["unconfirmed"]


def test_a_reset_link_that_went_to_an_unconfirmed_address_is_dead(outbox):
    register("ann", ADDRESS)
    ask(ADDRESS)
    EmailAddress.objects.update(verified=False)
    assert "link has expired" in Member().client.get(*links(*outbox)).text


def test_a_mailbox_gets_five_mails_a_day_and_none_holds_the_senders_words(outbox):
    for number in range(8):
        address, sender = f"vic{'.' * (number % 2)}tim+{number}@example.com", Member(f"192.0.2.{number}")
        assert sender.sign_up(f"buy-pills{number}", email=address).status_code == 302
        ask(address)
    assert len(outbox) == 5
    assert not any("pills" in each.message().as_string() for each in outbox)
    assert "Too many mails" in sender.client.get("/accounts/").text


def test_an_account_and_a_network_address_can_mail_only_so_many_strangers(outbox):
    ann = signed_in("ann")
    for number in range(7):
        ann.submit("/accounts/email/", email=f"to{number}@example.com", password=cast.PASSWORD)
    assert len(outbox) == 5
    for number in range(97):
        Member().sign_up(f"pupil{number}", email=f"pupil{number}@example.com")
    assert len(outbox) == 100


def test_with_the_mail_server_down_the_owner_is_told_and_uses_up_no_mail(ann, outbox, monkeypatch):
    def fail(messages, wait):
        raise mail.NotSent

    with monkeypatch.context() as outage:
        outage.setattr(mail, "send", fail)
        for _ in range(6):
            ann.submit("/accounts/email/send-link/")
        assert "could not be sent" in ann.client.get("/accounts/").text
    ann.submit("/accounts/email/send-link/")
    assert len(outbox) == 2
