"""The link that confirms an e-mail address.

Anyone can give anyone's address, so its mail holds no word of the sender's, and few go to one mailbox.
"""

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from puzzles_app.web import limits
from puzzles_app.web.refusals import Refusal

from . import mail, throttle
from .models import User


def _mailbox(address: str) -> str:
    """Many providers deliver `na.me+tag@` to `name@`."""
    name, _at, domain = address.rpartition("@")
    return f"{name.partition('+')[0].replace('.', '')}@{domain}"


def offer(request: HttpRequest, user: User, *, wait: bool = True) -> None:
    """Mail the link if the account needs one, and leave a notice of how that went."""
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
