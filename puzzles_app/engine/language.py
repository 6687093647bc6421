"""Translation for the engine's own sentences. They stay English until the site hands in its translator."""

import re
from gettext import NullTranslations
from typing import Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


_translator: Translator = NullTranslations()


def use(translator: Translator) -> None:
    global _translator
    _translator = translator


def gettext(message: str) -> str:
    return _translator.gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _translator.ngettext(singular, plural, number)


def pgettext(context: str, message: str) -> str:
    return _translator.pgettext(context, message)


def gettext_noop(message: str) -> str:
    """Marks a sentence in a table for the catalogue. Pass it to `gettext` when it is shown."""
    return message


def join_sentences(*sentences: str) -> str:
    """With spaces, but for Japanese. Empty ones are left out."""
    return re.sub("(?<=[。！？]) ", "", " ".join(filter(None, sentences)))
