"""A puzzle's names in every language, for a browser that keeps them and may then switch language offline."""

from collections.abc import Callable

from django.conf import settings
from django.utils import translation


def in_every_language(name: Callable[[], str]) -> dict[str, str]:
    names = {}
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            names[language] = name()
    return names
