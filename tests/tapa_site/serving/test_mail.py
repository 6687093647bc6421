"""Password resets through a real SMTP server."""

import socket
import ssl
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from benchmarks.rigs.client import Client
from benchmarks.rigs.postgres import free_port
from tests.cast import PASSWORD
from tests.tapa_site.accounts.member import Member, register
from tests.waiting import wait_for

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.filterwarnings("ignore::UserWarning", "ignore:Session.login"),
]


class Inbox:
    verdict = "250 OK"

    def __init__(self):
        self.mail = []

    async def handle_DATA(self, server, session, envelope):
        self.mail.append((session, message_from_bytes(envelope.content, policy=policy.default)))
        return self.verdict


@pytest.fixture
def inbox(request, settings, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    starts_plain = getattr(request, "param", "smtp") == "smtp"
    server = Controller(
        Inbox(),
        "127.0.0.1",
        free_port(),
        ready_timeout=30,
        authenticator=lambda *given: AuthResult(success=tuple(given[-1]) == (b"tapa", b"p/w"), handled=False),
        auth_required=True,
        auth_require_tls=starts_plain,
        **({"tls_context": context, "require_starttls": True} if starts_plain else {"ssl_context": context}),
    )
    settings.TAPA_HAS_MAIL, settings.EMAIL_BACKEND = True, "tapa_site.accounts.mail.Backend"
    settings.TAPA_URL, settings.ALLOWED_HOSTS = "http://tapa.example.org:8080", ["tapa.example.org"]
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "tapa", "p/w"
    settings.EMAIL_USE_TLS, settings.EMAIL_USE_SSL = starts_plain, not starts_plain
    register("ann", "ann@example.com")
    server.start()
    yield server.handler
    server.stop()


def ask(address):
    reply = Member().submit("/accounts/password/reset/", email=address)
    return reply.status_code, reply.get("Location")


@pytest.mark.parametrize("inbox", ["smtp", "smtps"], indirect=True)
def test_mail_is_sent_signed_in_and_encrypted_under_the_sites_name(inbox):
    ask("ann@example.com")
    ((session, message),) = inbox.mail
    assert (session.host_name, session.authenticated) == ("tapa.example.org", True)
    assert (message["To"], message["Subject"]) == ("ann@example.com", "Reset your Tapa password")
    assert message["Message-ID"].endswith("@tapa.example.org>")
    assert "http://tapa.example.org:8080/accounts/password/reset/key/" in message.get_content()


def test_a_refusal_is_logged_and_does_not_show_who_has_an_account(inbox, caplog):
    inbox.verdict = "554 No"
    assert ask("ann@example.com") == ask("nobody@example.com") == (302, "/accounts/password/reset/done/")
    assert "could not be mailed" in caplog.text


def test_a_wrong_password_is_reported_alike_for_every_address(inbox, settings):
    settings.EMAIL_HOST_PASSWORD = "wrong"
    assert ask("ann@example.com") == ask("nobody@example.com") == (200, None)
    assert inbox.mail == []


def test_registering_does_not_wait_for_a_silent_mail_server(stocked):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"smtp+plain://127.0.0.1:{silent.getsockname()[1]}"
        with stocked(TAPA_HOSTS="127.0.0.1", TAPA_MAIL_URL=address) as server:
            form = {"username": "ann", "password1": PASSWORD, "email": "ann@example.com"}
            assert Client(server.port).submit("/accounts/signup/", **form).status == 302
            assert "could not be mailed" not in server.output()
            silent.accept()[0].close()
            wait_for(lambda: "could not be mailed" in server.output())
