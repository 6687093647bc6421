from django.conf import settings
from django.http import HttpResponseBase


def keep(response: HttpResponseBase, name: str, value: str) -> None:
    """Set a cookie that is as private and as lasting as the session's. An empty value deletes it."""
    response.set_cookie(
        name,
        value,
        max_age=settings.SESSION_COOKIE_AGE if value else 0,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
