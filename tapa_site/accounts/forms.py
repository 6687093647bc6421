"""allauth's forms in the site's words, and those that it lacks."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from puzzles_app.web import limits, storage

from . import mailed_links
from .models import User

PASSWORD_HELP = _("At least 8 characters, and not a common one.")
NEW_PASSWORD = {"password1": (_("New password"), PASSWORD_HELP), "password2": (_("New password again"), "")}
LONGEST_EMAIL = 254


class Worded(forms.Form):
    """`wording` gives a field's label and help."""

    wording: dict[str, tuple[Any, Any]] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (label, help_text) in self.wording.items():
            field = self.fields[name]
            field.label, field.help_text = label, help_text
            field.widget.attrs.pop("placeholder", None)
            field.widget.attrs |= {"autocapitalize": "none", "spellcheck": "false"}


class SignIn(Worded, allauth_forms.LoginForm):  # type: ignore[misc]
    wording = {"login": (_("Username"), ""), "password": (_("Password"), "")}


class SignUp(Worded, allauth_forms.SignupForm):  # type: ignore[misc]
    field_order = ["username", "password1", "email"]
    email = forms.EmailField(
        max_length=LONGEST_EMAIL, widget=forms.EmailInput(attrs={"autocomplete": "email"})
    )
    wording = {
        "username": (_("Username"), _("Shown on the leaderboards. Any script, but no spaces.")),
        "password1": (_("Password"), PASSWORD_HELP),
        "email": (_("E-mail (optional)"), _("Never shown. For resetting a forgotten password.")),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.TAPA_HAS_MAIL:
            self.fields["email"].help_text = _(
                "Never shown. This site sends no mail, so keep your password safe."
            )

    def save(self, request: HttpRequest) -> AbstractBaseUser:
        # Hashed first, as the transaction holds up every other writer on SQLite.
        hashed = make_password(self.cleaned_data.pop("password1"))
        with transaction.atomic():
            # The account, with its address, player and session.
            storage.spend(4 * storage.ROW, None, limits.address(request))
            user: AbstractBaseUser = super().save(request)
            user.password = hashed
            user.save(update_fields=["password"])
        return user


class ChangePassword(Worded, allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    wording = {"oldpassword": (_("Current password"), "")} | NEW_PASSWORD


class AskForReset(Worded, allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    wording = {"email": (_("E-mail"), "")}

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        address: str = self.cleaned_data["email"]
        mailed_links.send_reset(request, address)
        return address


class ResetLink(allauth_forms.UserTokenForm):  # type: ignore[misc]
    def clean(self) -> Any:
        cleaned = super().clean()
        if not self.reset_user.has_confirmed_email:
            raise get_adapter().validation_error("invalid_password_reset")
        return cleaned


class ResetPassword(Worded, allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    wording = NEW_PASSWORD


class ConfirmWithPassword(Worded, allauth_forms.ReauthenticateForm):  # type: ignore[misc]
    """Wrong passwords count against the same limit as at sign-in."""

    wording = {"password": (_("Your password"), "")}


class ChangeEmail(ConfirmWithPassword):
    """allauth's own form waits for a mailed confirmation, which a site without mail could never send."""

    email = forms.EmailField(
        label=_("E-mail"),
        help_text=_("Leave it empty to remove your address."),
        required=False,
        max_length=LONGEST_EMAIL,
        widget=forms.EmailInput(attrs={"autocomplete": "email"}),
    )
    field_order = ["email", "password"]


class AdminSignIn(AdminAuthenticationForm):
    """Goes through allauth, for its limit on wrong passwords."""

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            user: User | None = get_adapter().authenticate(self.request, **self.cleaned_data)
            if user is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(user)
            self.user_cache = user
        return self.cleaned_data
