"""Replies that several pages share."""

from typing import Any

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from .refusals import Refusal

RETRY_SECONDS = 1


def being_made(request: HttpRequest, **context: Any) -> HttpResponse:
    """The page that waits for a puzzle, and goes on by itself."""
    response = render(request, "daily/making.html", context, status=202)
    response["Refresh"] = response["Retry-After"] = str(RETRY_SECONDS)
    return response


def form_page(request: HttpRequest, template: str, form: Form, **context: Any) -> HttpResponse:
    """The form, new or with its errors."""
    return render(request, template, context | {"form": form}, status=400 if form.errors else 200)


def refused_form(
    request: HttpRequest, template: str, form: Form, refusal: Refusal, **context: Any
) -> HttpResponse:
    """The form again, with what was typed and why it was turned down."""
    form.add_error(None, refusal.message)
    response = render(request, template, context | {"form": form}, status=refusal.status)
    if refusal.retry_after is not None:
        response["Retry-After"] = str(refusal.retry_after)
    return response
