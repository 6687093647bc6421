"""The links of the masthead and its menu."""

from functools import cache

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()
# Every page has a dozen of these links.
_reverse = cache(reverse)


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, route: str, label: str) -> SafeString:
    """A link that is marked as current on its page and on those below it."""
    url, request = _reverse(route), context.get("request")
    is_current = request is not None and request.path.startswith(url)
    return format_html('<a href="{}"{}>{}</a>', url, mark_safe(' aria-current="true"' * is_current), label)


@register.simple_tag(takes_context=True)
def way_back(context: template.Context) -> str:
    """Where signing in or choosing a language leads back to: this page, unless it is such a detour itself."""
    request = context["request"]
    if request.path.startswith((_reverse("account"), _reverse("language"))):
        return request.GET.get("next") or reverse(settings.LOGIN_REDIRECT_URL)
    # A public page is cached without its query.
    return str(request.get_full_path() if "user" in context else escape_uri_path(request.path))
