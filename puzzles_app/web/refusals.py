"""Requests that are turned down, with a cause that can be shown to the player."""

from django.http import Http404, JsonResponse
from django.utils.translation import gettext as _


class Refusal(Exception):
    def __init__(self, status: int, code: str, message: str, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.message = message
        self.retry_after = retry_after

    def __reduce__(self) -> tuple[object, ...]:
        return Refusal, (self.status, self.code, self.message, self.retry_after)

    def as_json(self) -> JsonResponse:
        response = JsonResponse({"error": self.code, "message": self.message}, status=self.status)
        if self.retry_after is not None:
            response["Retry-After"] = str(self.retry_after)
        return response


class BadRequest(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(400, "bad_request", message)


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__(503, "busy", _("The site is busy. Try again in a moment."), 5)


class Missing(Http404):
    """A 404 whose message is meant for the player."""

    def __init__(self, message: str, code: str = "no_puzzle") -> None:
        super().__init__(message)
        self.code = code
