"""A request that is too large is refused before any view, unless the view would rather say so in its form."""

from collections.abc import Callable
from io import BytesIO
from typing import Any, TypeVar

from django.conf import settings
from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest
from django.http.multipartparser import MultiPartParser, MultiPartParserError
from django.utils.translation import gettext as _

from .refusals import Refusal

View = TypeVar("View", bound=Callable[..., Any])

# Room for the fields that follow a form's file.
TAIL_BYTES = 16 * 1024


class BodyEnds:
    """The start and the end of a body, within the limit on a request. A small body is kept whole."""

    def __init__(self) -> None:
        self.head, self.tail, self.size = bytearray(), b"", 0

    def add(self, chunk: bytes) -> None:
        room = settings.DATA_UPLOAD_MAX_MEMORY_SIZE - TAIL_BYTES - len(self.head)
        self.head += chunk[:room]
        self.tail = (self.tail + chunk[room:][-TAIL_BYTES:])[-TAIL_BYTES:]
        self.size += len(chunk)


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


def typed_fields(request: HttpRequest) -> dict[str, str]:
    """What was typed around a file that is too large. It has passed no CSRF check: only show it again."""
    ends = BodyEnds()
    while chunk := request.read(TAIL_BYTES):
        ends.add(chunk)
    # No field may hold a NUL, so one marks a field that has lost its middle.
    body = ends.head + b"\0" + ends.tail
    headers = {"CONTENT_TYPE": request.META.get("CONTENT_TYPE", ""), "CONTENT_LENGTH": len(body)}
    try:
        fields, _files = MultiPartParser(headers, BytesIO(body), []).parse()
    except (MultiPartParserError, SuspiciousOperation):
        return {}
    return {
        name: value for name, value in fields.dict().items() if isinstance(value, str) and "\0" not in value
    }
