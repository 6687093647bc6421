"""The one mail that the site sends."""

import logging

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.core import mail
from django.http import HttpRequest

from .models import User

logger = logging.getLogger(__name__)

# Anyone can give anyone's address at sign-up, so the length of the mail needs a bound.
MOST_ACCOUNTS = 50


class NotSent(Exception):
    """The mail server could not be reached, or turned the mail down."""


def send(request: HttpRequest, address: str) -> None:
    """Mail one message with a link for each account that has this address, if any has."""
    adapter = get_adapter(request)
    users = User.objects.filter(email__iexact=address, is_active=True).order_by("pk")[:MOST_ACCOUNTS]
    keys = {
        user.username: f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
        for user in users
    }
    links = [(name, adapter.get_reset_password_from_key_url(key)) for name, key in keys.items()]
    try:
        # Connecting for unknown addresses too means that an outage does not tell them from known ones.
        with mail.get_connection() as connection:
            if links:
                message = adapter.render_mail("account/email/password_reset_key", address, {"links": links})
                connection.send_messages([message])
    except (OSError, ValueError) as error:
        logger.error("A password reset could not be mailed: %r", error)
        raise NotSent from error
