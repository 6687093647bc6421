"""The account's pages. Sign-in and passwords are allauth's, which these views only make sturdier."""

from typing import Any, cast

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from leaderboard.clubs import members
from puzzles_app import days
from puzzles_app.models import Attempt, PuzzleSet
from puzzles_app.play import players
from puzzles_app.web import limits
from puzzles_app.web.refusals import Missing

from . import changes, export, forms, mail, mailed_links, throttle
from .models import TAKEN, User

form_page = require_http_methods(["GET", "HEAD", "POST"])


class SignUp(allauth_views.SignupView):  # type: ignore[misc]
    form_class = forms.SignUp

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "solves": _solved(self.request)}

    def form_valid(self, form: forms.SignUp) -> Any:
        try:
            response = super().form_valid(form)
        except IntegrityError:
            if self.request.user.is_authenticated:
                raise
            # Someone took the name between the form's check and the insert.
            form.add_error("username", TAKEN)
            return self.form_invalid(form)
        # The browser is not signed in until it has this reply, so no mail server may hold that up.
        mailed_links.send_confirmation(self.request, self.user, wait=False)
        return response


class SignOut(allauth_views.LogoutView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "after_signing_out": self.get_redirect_url()}

    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        return _forgetting(self.request, super().post(*args, **kwargs))


class AskForReset(allauth_views.PasswordResetView):  # type: ignore[misc]
    form_class = forms.AskForReset

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.TAPA_HAS_MAIL:
            raise Missing(_("This site sends no mail, so ask whoever runs it to give you a new password."))
        return super().dispatch(request, *args, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            with throttle.unless_unsent(throttle.RESETS, limits.address(request)):
                return super().post(request, *args, **kwargs)
        except mail.NotSent:
            form = self.get_form()
            form.add_error(
                None, _("The mail could not be sent. Nothing has changed; please try again later.")
            )
            return self.form_invalid(form)

    def get_success_url(self) -> Any:
        """allauth would go back at once, with no word of the mail."""
        return self.passthrough_next_url(reverse("account_reset_password_done"))

    def form_valid(self, form: forms.AskForReset) -> Any:
        with throttle.unless_unsent(throttle.RESETS_BY_MAIL, form.cleaned_data["email"].lower()):
            return super().form_valid(form)


def _forgetting(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    players.forget_in_browser(request, response)
    # Or the Back button would bring the account's pages out of the browser's memory.
    response["Clear-Site-Data"] = '"cache"'
    return response


def _solved(request: HttpRequest) -> int:
    return Attempt.objects.filter(
        player=players.find(request), is_first_solve=True, score__isnull=False
    ).count()


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    page = "account/overview.html" if request.user.is_authenticated else "account/guest.html"
    return render(request, page, {"solves": _solved(request)})


@form_page
@login_required
@sensitive_post_parameters("password")
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = forms.ConfirmWithPassword(request.POST if request.method == "POST" else None, user=user)
    if not form.is_valid():
        context = {
            "form": form,
            "solves": _solved(request),
            "has_sets": PuzzleSet.objects.filter(owner__user=user).exists(),
            "clubs": members.on_leaving(players.find(request)),
        }
        return render(request, "account/delete.html", context)
    changes.delete(user)
    logout(request)
    messages.success(request, _("Your account is deleted."))
    return _forgetting(request, redirect("puzzles:home"))


@require_safe
def download(request: HttpRequest) -> HttpResponseBase:
    player = players.find(request)
    if player:
        throttle.DOWNLOADS.spend(player.pk)
    user = request.user if request.user.is_authenticated else None
    name = f"tapa-{user.username if user else 'guest'}-{days.today()}.json"
    return StreamingHttpResponse(
        export.chunks(user, player),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
