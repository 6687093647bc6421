"""Servers with different secret keys would sign each other's players out, and guests for good."""

from django.conf import settings

from ..models import SigningKey
from . import data_folder, environment


def share() -> None:
    """Unless SECRET_KEY is set, take the database's generated key, or else give it ours."""
    if environment.text("SECRET_KEY"):
        return
    key = SigningKey.objects.get_or_create(id=1, defaults={"value": settings.SECRET_KEY})[0].value
    if key != settings.SECRET_KEY:
        settings.SECRET_KEY = key
        data_folder.write_key(settings.TAPA_DATA_DIR, key)
