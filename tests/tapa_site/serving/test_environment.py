"""Settings from the environment."""

import os
import runpy
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from benchmarks.rigs.client import Client
from benchmarks.rigs.server import environment
from tapa_site.serving.environment import secret_key

pytestmark = pytest.mark.filterwarnings("ignore:.*found in sys.modules")

PUBLIC = {"TAPA_HTTPS": "1", "TAPA_HOSTS": "tapa.example.org"}


@pytest.fixture
def read(tmp_path, monkeypatch):
    def settings(**variables):
        monkeypatch.setattr(os, "environ", environment(tmp_path / "data", **variables))
        return runpy.run_module("tapa_site.settings")

    return settings


def test_the_defaults_are_safe_and_the_key_is_kept_private(read, tmp_path):
    settings = read()
    assert not settings["DEBUG"]
    assert settings["DATABASES"]["default"]["NAME"] == tmp_path / "data/tapa.sqlite3"
    assert len(settings["SECRET_KEY"]) >= 50 and settings["SECRET_KEY"] == read()["SECRET_KEY"]
    assert settings["SECRET_KEY"] != read(TAPA_DATA_DIR=str(tmp_path / "other"))["SECRET_KEY"]
    assert stat.S_IMODE((tmp_path / "data/secret_key").stat().st_mode) == 0o600


def test_a_data_folder_needs_no_hard_links(read, monkeypatch):
    def refuse(*arguments):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    assert len(read()["SECRET_KEY"]) >= 50


def test_processes_that_start_together_agree_on_one_key(tmp_path):
    with ThreadPoolExecutor(8) as starts:
        keys = set(starts.map(lambda _: secret_key(tmp_path, public=False), range(8)))
    assert keys == {(tmp_path / "secret_key").read_text()}


@pytest.mark.parametrize("public", [PUBLIC, {"TAPA_SERVING": "1"}])
def test_debug_is_never_on_in_public(read, public):
    assert read(TAPA_DEBUG="1")["DEBUG"]
    assert not read(TAPA_DEBUG="1", **public)["DEBUG"]


@pytest.mark.parametrize(
    ("name", "variables"),
    [
        *(("TAPA_WORKERS", {"TAPA_WORKERS": bad}) for bad in ("0", "many", "-1", "²", "9" * 5000)),
        ("TAPA_THREADS", {"TAPA_THREADS": "1.5"}),
        ("TAPA_HTTPS", {"TAPA_HTTPS": "maybe"}),
        ("TAPA_PROXIES", {"TAPA_PROXIES": "yes"}),
        ("TAPA_BACKUPS", {"TAPA_BACKUPS": "daily"}),
        ("TAPA_HOSTS", {"TAPA_HOSTS": "https://tapa.example.org"}),
        ("TAPA_HOSTS", {"TAPA_HOSTS": "tapa.example.org:8000"}),
        ("TAPA_HOSTS", {"TAPA_HTTPS": "1"}),
        ("TAPA_HOSTS", {"TAPA_MAIL_URL": "smtp://mail.example.org"}),
        *(
            ("TAPA_URL", {"TAPA_URL": bad})
            for bad in ("a.org", "https://a.org/tapa", "http://a.org:x", "http://")
        ),
        ("TAPA_URL", {"TAPA_URL": "http://a.org", "TAPA_HTTPS": "1"}),
        ("TAPA_TIME_ZONE", {"TAPA_TIME_ZONE": "../etc"}),
        ("TAPA_ARCHIVE_START", {"TAPA_ARCHIVE_START": "2026-02-30"}),
        ("TAPA_CONTACT", {"TAPA_CONTACT": "nobody"}),
        ("TAPA_MAIL_FROM", {"TAPA_MAIL_FROM": "a@example.org\nBcc: b@example.org"}),
        ("TAPA_MAIL_URL", {"TAPA_MAIL_URL": "imap://me:hunter2@mail.example.org"}),
        ("TAPA_MAIL_URL", {"TAPA_MAIL_URL": "smtp://me:hunter2@mail.example.org:port"}),
        ("DATABASE_URL", {"DATABASE_URL": "mysql://me:hunter2@db/tapa"}),
        ("DATABASE_URL", {"DATABASE_URL": "postgres://me:hunter2@db"}),
        ("DATABASE_URL", {"DATABASE_URL": "hunter2"}),
        ("SECRET_KEY", PUBLIC | {"SECRET_KEY": "hunter2"}),
        ("TAPA_DATA_DIR", {"TAPA_DATA_DIR": f"{__file__}/data"}),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_a_malformed_value_is_named_with_its_remedy_and_no_password(read, name, variables):
    with pytest.raises(ImproperlyConfigured, match=rf"^{name} is (?s:.*)Set it to") as refusal:
        read(**variables)
    assert "hunter2" not in str(refusal.value)


def test_values_are_read_as_people_write_them(read):
    settings = read(
        TAPA_HOSTS=" Tapa.example.org, www.tapa.example.org ",
        TAPA_HTTPS="True",
        TAPA_WORKERS="",
        TAPA_MAIL_URL="smtps://me%40example.org:p%2Fw@mail.example.org",
    )
    assert settings["ALLOWED_HOSTS"] == ["tapa.example.org", "www.tapa.example.org"]
    assert settings["DEFAULT_FROM_EMAIL"] == "tapa@tapa.example.org"
    mail = [settings[f"EMAIL_{name}"] for name in ("PORT", "HOST_USER", "HOST_PASSWORD", "USE_SSL")]
    assert mail == [465, "me@example.org", "p/w", True]


def test_the_address_alone_sets_hosts_https_and_the_sender(read):
    settings = read(TAPA_URL="HTTPS://Täpa.example.org:443/", TAPA_MAIL_URL="smtp://mail.example.org")
    assert settings["TAPA_URL"] == "https://xn--tpa-qla.example.org"
    assert settings["DEFAULT_FROM_EMAIL"] == "tapa@xn--tpa-qla.example.org"
    assert settings["SESSION_COOKIE_SECURE"]
    others = read(TAPA_URL="http://nas.lan:8080", TAPA_HOSTS=".home.arpa")["CSRF_TRUSTED_ORIGINS"]
    assert others == ["http://home.arpa:8080", "http://*.home.arpa:8080"]


def test_with_https_the_deploy_check_is_clean_and_cookies_are_secure(stocked):
    server = stocked(**PUBLIC)
    checked = server.tapa("check", "--deploy", "--fail-level", "WARNING")
    assert (checked.returncode, checked.stderr) == (0, "")
    assert "no issues (0 silenced)" in checked.stdout

    with server:
        client = Client(server.port)
        plain = client.request("GET", "/", Host="tapa.example.org")
        assert (plain.status, plain.headers["Location"]) == (301, "https://tapa.example.org/")
        proxied = {"Host": "tapa.example.org", "X-Forwarded-Proto": "https"}
        page = client.request("GET", "/accounts/login/", **proxied)
        assert "max-age" in page.headers["Strict-Transport-Security"]
        assert "Secure" in page.headers["Set-Cookie"]
        assert "unsafe-" not in page.headers["Content-Security-Policy"]
        stranger = client.request("GET", "/", **proxied | {"Host": "other.example.org"})
        assert (stranger.status, b"TAPA_HOSTS" in stranger.body) == (400, True)
        assert client.get("/healthz").json()["status"] == "ok"
