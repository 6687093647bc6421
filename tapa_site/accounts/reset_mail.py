"""The link that resets a password. Only a confirmed address gets one."""

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import passthrough_next_redirect_url, user_pk_to_url_str
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.http import HttpRequest

from . import mail
from .models import User

MOST_ACCOUNTS = 50


def _link(request: HttpRequest, user: User) -> str:
    """It carries the way back, as it is often opened in another browser."""
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    url = get_adapter(request).get_reset_password_from_key_url(key)
    return str(passthrough_next_redirect_url(request, url, REDIRECT_FIELD_NAME))


def send(request: HttpRequest, address: str) -> None:
    """Mail one message with a link for each account that has confirmed this address, if any has."""
    users = User.objects.filter(
        emailaddress__email=address.lower(), emailaddress__verified=True, is_active=True
    )
    links = [(user.username, _link(request, user)) for user in users.order_by("pk")[:MOST_ACCOUNTS]]
    mail.send([mail.written("account/email/password_reset_key", address, links=links)] if links else [])
