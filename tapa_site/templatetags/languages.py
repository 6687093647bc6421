import re

from django import template
from django.utils.html import format_html

from ..languages.views import catalogue_url

register = template.Library()

# A text area is matched only to be left as it is.
LINE_BREAK_AFTER_JAPANESE = re.compile(r"(<textarea.*?</textarea>)|([。！？](?:</\w+>)?) *\n\s*", re.DOTALL)


@register.filter
def join_sentences(html: str) -> str:
    """Japanese has no space between sentences, but browsers make one of a template's line break."""
    return LINE_BREAK_AFTER_JAPANESE.sub(r"\1\2", html) if "。" in html else html


@register.simple_tag
def script_catalogue() -> str:
    """The scripts' sentences in the page's language. It goes before any module."""
    url = catalogue_url()
    return format_html('<script defer src="{}"></script>', url) if url else ""
