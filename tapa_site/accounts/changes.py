"""Changes to an account that the player and the staff can both make."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from puzzles_app.models import Player
from puzzles_app.studio import belongings

from .models import User


@transaction.atomic
def set_email(user: User, address: str) -> None:
    user.email = address.lower()
    user.save(update_fields=["email"])
    # The old address goes with its confirmation, and the links that were mailed to it.
    EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()


@transaction.atomic
def delete(user: User) -> None:
    """Remove the account with its attempts, and so its places on the boards."""
    # A save from another tab waits for this lock, and cannot leave a stroke without its attempt.
    for player in Player.objects.filter(user=user).select_for_update():
        belongings.forget(player)
    # The admin's history keeps what staff did, but not to whom.
    history = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)
    )
    history.update(object_repr="A deleted account")
    user.delete()
