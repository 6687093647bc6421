"""Every route of the URLconf, with its parameters left open."""

import re
from typing import NamedTuple

from django.urls import get_resolver
from django.utils.regex_helper import normalize


class Route(NamedTuple):
    template: str  # such as /play/%(level)s/
    parameters: tuple[str, ...]

    def __str__(self):
        return self.template.replace("%(", "<").replace(")s", ">")


def _walk(patterns, prefix):
    for pattern in patterns:
        regex = prefix + pattern.pattern.regex.pattern.removeprefix("^")
        if hasattr(pattern, "url_patterns"):
            yield from _walk(pattern.url_patterns, regex)
        else:
            ((template, parameters),) = normalize(regex)
            # A set's token and a round's each have their own good values.
            if "token" in parameters and (kind := re.search("(set|round)s/", template)):
                name = f"{kind[1]}_token"
                template = template.replace("%(token)s", f"%({name})s")
                parameters[parameters.index("token")] = name
            yield Route(f"/{template}", tuple(parameters))


def routes():
    return list(dict.fromkeys(_walk(get_resolver().url_patterns, "")))
