"""Usernames in any script. They stand on public boards, so no two may look alike or differ only in case."""

import hashlib
import re
import unicodedata
from functools import cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# Letters and marks that draw nothing.
INVISIBLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# A mark needs a letter under it, and a tall pile of them would spill over other lines.
SHAPE = re.compile("(?:LM{0,4}|N|P)+")


def _kind(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Nd"):
        return category[0]
    return "P" if character in "@.+-_" else "?"


def validate(name: str) -> None:
    name = unicodedata.normalize("NFKC", name)
    if INVISIBLE.search(name) or not SHAPE.fullmatch("".join(map(_kind, name))):
        raise ValidationError(_("A name can have only letters, digits and @ . + - _"), "invalid")


def fold(name: str) -> str:
    """The same for a name in any letter case. For Turkish, I is one letter with a dot or without."""
    return re.sub("ı|i\u0307", "i", unicodedata.normalize("NFKC", name).casefold())


def _prototypes() -> dict[str, str]:
    """Unicode's table of confusable characters (UTS 39): for each, the text that it is mistaken for."""
    # Imported here, as its data takes a tenth of a second to read.
    from confusable_homoglyphs.confusables import confusables_data

    alike = {
        text.strip("\u200e"): [other["c"].strip("\u200e") for other in others]
        for text, others in confusables_data.items()
    }
    # It lists each pair both ways. The prototype is the one that has more partners.
    return {
        _apart(text): _apart(
            max([text, *others], key=lambda each: (len(alike.get(each, ())), len(_apart(each)), each))
        )
        for text, others in alike.items()
        # A character that is normalised away stands in no name. Its look says nothing of what replaces it.
        if len(text) == 1 and _apart(text) == unicodedata.normalize("NFD", text)
    }


@cache
def _replacements() -> tuple[dict[int, str], dict[str, str]]:
    """For single characters, and then for letters with accents, as they stand after the first."""
    prototypes = _prototypes()
    single = {ord(text): prototype for text, prototype in prototypes.items() if len(text) == 1}
    accented = {
        _translated(text, single): _translated(prototype, single)
        for text, prototype in prototypes.items()
        if len(text) > 1 and text != prototype
    }
    return single, accented


def _apart(text: str) -> str:
    return unicodedata.normalize("NFKD", text)


def _translated(text: str, table: dict[int, str]) -> str:
    """Twice, as a prototype can hold a character that has a prototype itself: Đ is D and a stroke."""
    return _apart(_apart(_apart(text).translate(table)).translate(table))


def _skeleton(name: str) -> str:
    single, accented = _replacements()
    plain = _translated(name, single)
    for text, prototype in accented.items():
        plain = plain.replace(text, prototype)
    return hashlib.sha256(plain.encode(errors="replace")).hexdigest()[:32]


def keys(name: str) -> dict[str, str]:
    """Two names clash if either key is the same. With one key for both, I would join i to l."""
    return {"look_key": _skeleton(name), "case_key": _skeleton(fold(name))}
