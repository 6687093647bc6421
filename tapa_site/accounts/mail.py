"""Handing the account's mails to the mail server."""

import logging
import smtplib
import threading
from email.utils import make_msgid
from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core import mail
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend

from puzzles_app.web import waiting

logger = logging.getLogger(__name__)

NOT_MAILED = "A message could not be mailed: %r"


class NotSent(Exception):
    """The mail server could not be reached, or did not let the site in."""


def _own_name() -> str:
    """Django would use the machine's name, which in a container is an id that strict servers refuse."""
    name: str = settings.ALLOWED_HOSTS[0].lstrip(".*") or "localhost"
    if name.startswith("["):
        return f"[IPv6:{name[1:]}"
    return f"[{name}]" if name.replace(".", "").isdigit() else name


class Backend(smtp.EmailBackend):
    @property
    def connection_class(self) -> Any:
        usual = smtplib.SMTP_SSL if self.use_ssl else smtplib.SMTP
        return lambda *args, **options: usual(*args, **options | {"local_hostname": _own_name()})


def written(template: str, address: str, **context: Any) -> mail.EmailMessage:
    headers = {"Message-ID": make_msgid(domain=_own_name())}
    message: mail.EmailMessage = get_adapter().render_mail(template, address, context, headers)
    return message


def send(messages: list[mail.EmailMessage], *, wait: bool = True) -> None:
    """With `wait`, raise NotSent unless the server lets the site in, which is the same with no message."""
    connection = mail.get_connection()
    if wait:
        try:
            with waiting.idle():
                connection.open()
        except (OSError, ValueError) as error:
            logger.error(NOT_MAILED, error)
            raise NotSent from error
    if settings.TAPA_IS_WORKER:
        threading.Thread(target=_deliver, args=[connection, messages]).start()
    else:
        _deliver(connection, messages)


def _deliver(connection: BaseEmailBackend, messages: list[mail.EmailMessage]) -> None:
    try:
        with connection:
            connection.send_messages(messages)
    except (OSError, ValueError) as error:
        logger.error(NOT_MAILED, error)
