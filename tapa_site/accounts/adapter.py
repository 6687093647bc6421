"""Where this site departs from allauth's ways."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.encoding import iri_to_uri
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from puzzles_app.engine.language import join_sentences
from puzzles_app.web import limits
from puzzles_app.web.refusals import Refusal

from . import known_browsers, names, throttle
from .models import LONGEST_NAME, TAKEN, User

LONGEST_NEXT = 2000


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "enter_current_password": _("That is not your password."),
        "incorrect_password": _("That is not your password."),
        "too_many_login_attempts": _("Too many wrong passwords. Wait ten minutes, then try again."),
        "username_blacklisted": _("That name is reserved."),
        "username_password_mismatch": _("That name and password do not match."),
        "username_taken": TAKEN,
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name: str = super().clean_username(User.normalize_username(username), shallow=True)
        if len(name) > LONGEST_NAME:  # a ligature grows when it is normalised
            raise ValidationError(_("A name can have 30 characters at most."))
        for reserved in settings.ACCOUNT_USERNAME_BLACKLIST:
            if names.keys(name).items() & names.keys(reserved).items():
                raise self.validation_error("username_blacklisted")
        User(username=name).check_name_is_free()
        return name

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        # The databases disagree on the letter case of anything but ASCII.
        if user := User.named(credentials.get("username", "")):
            credentials["username"] = user.username
        if user := super().authenticate(request, **credentials):
            limits.take_back(self._guesses)
        return user

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        super().pre_authenticate(request, **credentials)
        account, browser = _guessed_at(request, credentials)
        try:
            self._guesses = throttle.GUESSES.spend(f"{account} {browser}")
        except Refusal as refusal:
            advice = "" if browser else _("A browser in which you have signed in before need not wait.")
            raise ValidationError(join_sentences(refusal.message, str(advice))) from None

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        account, browser = _guessed_at(request, credentials)
        return f"{account} {browser or limits.address(request)}"

    def is_safe_url(self, url: str) -> bool:
        # Paths only: allauth would take a bare word for the name of a view, and fail on it.
        return (
            url.startswith("/")
            and len(iri_to_uri(url)) <= LONGEST_NEXT
            and url_has_allowed_host_and_scheme(url, allowed_hosts=None)
        )

    def is_ajax(self, request: HttpRequest) -> bool:
        # Turns off the JSON twin of each form, which nothing here uses.
        return False


def _guessed_at(request: HttpRequest, credentials: dict[str, Any]) -> tuple[str, str | None]:
    """The account, and this browser if it is known to be the owner's, which then has counts of its own."""
    name = credentials.get("username", "")
    user = User.named(name)
    if user is None:
        return names.fold(name), None
    # Guesses at an old password say nothing of a new one, so the counts begin again with it.
    return f"{user.pk} {user.get_session_auth_hash()}", known_browsers.id_of(request, user.pk)
