"""A request that is too large is refused before any view, unless the view would rather say so in its form."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from .refusals import Refusal

View = TypeVar("View", bound=Callable[..., Any])


def too_large() -> Refusal:
    text = _("The request is larger than %(size)s kB.")
    return Refusal(413, "too_large", text % {"size": settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024})


def answers_too_large(view: View) -> View:
    """The view then gets such a request as a GET with no body, and `refusal` tells it why."""
    view.takes_large_uploads = True  # type: ignore[attr-defined]
    return view


def refusal(request: HttpRequest) -> Refusal | None:
    found: Refusal | None = getattr(request, "too_large", None)
    return found
