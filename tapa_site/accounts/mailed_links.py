"""The links that are mailed: to confirm an address, and to reset a password."""

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import passthrough_next_redirect_url, user_pk_to_url_str
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.http import HttpRequest
from django.utils.translation import gettext as _

from puzzles_app.web import limits
from puzzles_app.web.refusals import Refusal

from . import mail, throttle
from .models import User

MOST_ACCOUNTS = 50


def _mailbox(address: str) -> str:
    """Many providers deliver `na.me+tag@` to `name@`."""
    name, _at, domain = address.rpartition("@")
    return f"{name.partition('+')[0].replace('.', '')}@{domain}"


def send_confirmation(request: HttpRequest, user: User, *, wait: bool = True) -> None:
    """Mail the link if the account needs one, and leave a notice of how that went.

    Anyone can give anyone's address, so the mail holds no word of the sender's, and few go to one mailbox.
    """
    if not (settings.TAPA_HAS_MAIL and user.has_unconfirmed_email):
        return
    address = EmailAddress.objects.get_or_create(user=user, email=user.email.lower())[0]
    link = get_adapter(request).get_email_confirmation_url(request, EmailConfirmationHMAC(address))
    try:
        with (
            throttle.unless_unsent(throttle.CONFIRMATIONS, limits.address(request)),
            throttle.unless_unsent(throttle.CONFIRMATIONS_BY_ACCOUNT, user.pk),
            throttle.unless_unsent(throttle.CONFIRMATIONS_BY_MAILBOX, _mailbox(address.email)),
        ):
            mail.send([mail.written("account/email/email_confirmation", address.email, link=link)], wait=wait)
    except Refusal as refusal:
        messages.warning(request, refusal.message)
    except mail.NotSent:
        text = _("The mail that confirms your address could not be sent. Please ask for it again later.")
        messages.warning(request, text)
    else:
        text = _("To confirm %(address)s, open the link that we have mailed to it.")
        messages.info(request, text % {"address": address.email})


def _reset_link(request: HttpRequest, user: User) -> str:
    """It carries the way back, as it is often opened in another browser."""
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    url = get_adapter(request).get_reset_password_from_key_url(key)
    return str(passthrough_next_redirect_url(request, url, REDIRECT_FIELD_NAME))


def send_reset(request: HttpRequest, address: str) -> None:
    """Mail one message with a link for each account that has confirmed this address, if any has."""
    users = User.objects.filter(
        emailaddress__email=address.lower(), emailaddress__verified=True, is_active=True
    )
    links = [(user.username, _reset_link(request, user)) for user in users.order_by("pk")[:MOST_ACCOUNTS]]
    mail.send([mail.written("account/email/password_reset_key", address, links=links)] if links else [])
