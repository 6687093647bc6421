"""`{% styles "grid/grid" "play/play" %}` and `{% scripts "play/page" %}`.

Under `tapa serve`, each `styles` tag is one request, and all `scripts` tags share one. Otherwise the
sources are loaded as they are. Names of sheets are literal, as serving/static_files.py looks for them.
"""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from ..serving.static_files import BUNDLE, PLAY_BUNDLE, PLAY_MODULES, are_collected, joined_path

register = template.Library()


@register.simple_tag
def styles(*names: str) -> SafeString:
    paths = [joined_path(names)] if are_collected() else [f"css/{name}.css" for name in names]
    return format_html_join("", '<link rel="stylesheet" href="{}">', [(static(path),) for path in paths])


@register.simple_tag
def scripts(*names: str) -> SafeString:
    if are_collected():
        html = '<script type="module" src="{}" data-modules="{}"></script>'
        return format_html(
            html, static(BUNDLE if PLAY_MODULES.isdisjoint(names) else PLAY_BUNDLE), " ".join(names)
        )
    sources = [(static(f"js/{name}.js"),) for name in names]
    return format_html_join("", '<script type="module" src="{}"></script>', sources)
