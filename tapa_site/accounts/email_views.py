"""Changing and confirming the account's e-mail address."""

from typing import cast

from allauth.account.models import EmailConfirmationHMAC
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from . import changes, forms, mailed_links
from .models import User
from .views import form_page


@form_page
@login_required
@sensitive_post_parameters("password")
def change(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    data = request.POST if request.method == "POST" else None
    form = forms.ChangeEmail(data, user=user, initial={"email": user.email})
    if not form.is_valid():
        return render(request, "account/email.html", {"form": form})
    changes.set_email(user, form.cleaned_data["email"])
    messages.success(
        request, _("Your e-mail address is saved.") if user.email else _("Your e-mail address is removed.")
    )
    mailed_links.send_confirmation(request, user)
    return redirect("account")


@form_page
@login_required
def send_link(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        mailed_links.send_confirmation(request, cast(User, request.user))
    return redirect("account")


@form_page
def confirm(request: HttpRequest, key: str) -> HttpResponse:
    """Only the signed-in owner can. Otherwise whoever gets the mail of a mistyped address could."""
    link = EmailConfirmationHMAC.from_key(key)
    is_own = link is not None and link.email_address.user_id == request.user.pk
    if is_own and request.method == "POST":
        link.confirm(request)
        return redirect("account")
    return render(request, "account/email_confirm.html", {"link": link, "is_own": is_own})
