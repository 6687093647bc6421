"""Reads settings from the environment. A malformed value stops the start and says how to fix it."""

import os
import re
from datetime import date
from email.utils import parseaddr
from pathlib import Path
from typing import Any, NamedTuple, NoReturn
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from .data_folder import KEY_FILE, SQLITE_FILE, generate_key
from .postgres_cursor import Cursor

# How a running site shows among PostgreSQL's connections.
SERVER_NAME = "tapa serve"
HOST = r"[a-z0-9-]+(\.[a-z0-9-]+)*|\[[0-9a-f:]+\]"
SQLITE_PRAGMAS = (
    "journal_mode=WAL",
    # A commit returns only when it is on the disk. macOS needs the second for that.
    "synchronous=FULL",
    "fullfsync=ON",
    # A checkpoint holds up the one writer, so it comes every 20 MB and not every 4.
    "wal_autocheckpoint=5000",
    # Or deleted rows would live on in free pages, and so in every backup.
    "secure_delete=ON",
)


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def refuse(name: str, mend: str) -> NoReturn:
    raise ImproperlyConfigured(f"{name} is {text(name)!r}. Set it to {mend}.")


def flag(name: str) -> bool:
    value = text(name, "0").lower()
    if value not in {"1", "true", "yes", "on", "0", "false", "no", "off"}:
        refuse(name, "1 or 0")
    return value in {"1", "true", "yes", "on"}


def number(name: str, default: int, least: int, most: int) -> int:
    value = text(name, str(default))
    if not (value.isascii() and value.isdigit() and len(value) < 10 and least <= int(value) <= most):
        refuse(name, f"a whole number from {least} to {most}")
    return int(value)


def day(name: str, default: str) -> date:
    try:
        return date.fromisoformat(text(name, default))
    except ValueError:
        refuse(name, f"a date such as {default}")


def time_zone(name: str) -> str:
    try:
        return text(name) and ZoneInfo(text(name)).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        refuse(name, "a time zone such as UTC or Europe/London")


def hosts(name: str, required: bool) -> list[str]:
    names = text(name).lower().replace(",", " ").split()
    if not all(re.fullmatch(rf"\.?{HOST}", host) for host in names):
        refuse(name, "names without a scheme or port, such as tapa.example.org,www.tapa.example.org")
    if required and not names:
        # Otherwise a visitor could choose the host in a redirect, or in another's password reset link.
        refuse(name, "the site's name, such as tapa.example.org, or set TAPA_URL. HTTPS and mail need one")
    return names or ["*"]


def public_url(name: str) -> str:
    """As a browser writes it in `Origin`: in lower case, with no usual port and no slash."""
    if not text(name):
        return ""
    try:
        url = urlsplit(text(name))
        usual_port = {"http": 80, "https": 443}[url.scheme]
        host = (url.hostname or "").encode("idna").decode()
        host = f"[{host}]" if ":" in host else host
        is_bare = url.path in ("", "/") and not (url.query or url.fragment or "@" in url.netloc)
        if is_bare and re.fullmatch(HOST, host):
            return f"{url.scheme}://{host}" + ("" if url.port in (None, usual_port) else f":{url.port}")
    except (ValueError, KeyError):
        pass
    refuse(name, "the address that players use, without a path, such as https://tapa.example.org")


def mail_address(name: str, default: str = "") -> str:
    value = text(name)
    if value and not (value.isprintable() and re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(value)[1])):
        refuse(name, "an e-mail address such as tapa@example.org")
    return value or default


class MailServer(NamedTuple):
    scheme: str = ""
    host: str = ""
    port: int = 0
    user: str = ""
    password: str = ""


def mail_server(name: str) -> MailServer:
    if not text(name):
        return MailServer()
    try:
        url = urlsplit(text(name))
        usual_port = {"smtp": 587, "smtps": 465, "smtp+plain": 25}[url.scheme]
        if url.hostname and url.path in ("", "/") and not (url.query or url.fragment):
            user, password = unquote(url.username or ""), unquote(url.password or "")
            return MailServer(url.scheme, url.hostname, url.port or usual_port, user, password)
    except (ValueError, KeyError):
        pass
    # The value is not repeated, as it holds a password.
    raise ImproperlyConfigured(
        f"{name} is not a mail server's address. Set it to smtp://USER:PASSWORD@HOST:587 (STARTTLS), "
        "smtps://... (TLS) or smtp+plain://..., with odd characters in the password percent-encoded."
    )


def database(data_dir: Path, serving: bool) -> dict[str, Any]:
    # outage.prepare stands in for CONN_HEALTH_CHECKS.
    kept_open = {"CONN_MAX_AGE": 600}
    url = text("DATABASE_URL")
    if not url:
        return kept_open | {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": data_dir / SQLITE_FILE,
            # Without IMMEDIATE, a transaction that reads and then writes fails at once beside another.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                # A save gets its 503 within 5 s. A command can wait.
                "timeout": 3 if serving else 20,
                "init_command": ";".join(f"PRAGMA {pragma}" for pragma in SQLITE_PRAGMAS),
            },
        }
    try:
        config: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        config = {}
    if config.get("ENGINE") != "django.db.backends.postgresql" or not config["NAME"]:
        # The value is not repeated, as it holds a password.
        raise ImproperlyConfigured(
            "DATABASE_URL is not a PostgreSQL address. Set it to postgres://USER:PASSWORD@HOST:5432/NAME, "
            "with odd characters in the password percent-encoded, or leave it out to use SQLite."
        )
    # Without these, a database host that has gone silent holds a request for minutes.
    patience = {
        "connect_timeout": 2,
        "tcp_user_timeout": 5000,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
    }
    own = {"application_name": SERVER_NAME if serving else "tapa"}
    prepared = {"server_side_binding": True, "prepare_threshold": 2, "cursor_factory": Cursor}
    return config | kept_open | {"OPTIONS": patience | own | prepared | config.get("OPTIONS", {})}


def secret_key(data_dir: Path, public: bool) -> str:
    """SECRET_KEY, or else a key that is generated once and kept in the data folder."""
    if key := text("SECRET_KEY"):
        if public and (len(key) < 50 or len(set(key)) < 5):
            raise ImproperlyConfigured(
                "SECRET_KEY is too easy to guess. Set it to 50 or more random characters "
                "(openssl rand -hex 32), or leave it out to have one generated."
            )
        return key
    path = data_dir / KEY_FILE
    try:
        generate_key(data_dir)
    except OSError as error:
        refuse("TAPA_DATA_DIR", f"a folder that this user can write to ({data_dir}: {error.strerror})")
    try:
        return path.read_text().strip()
    except OSError as error:
        refuse("TAPA_DATA_DIR", f"a folder that this user can read ({path}: {error.strerror})")
