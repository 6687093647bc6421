"""How Penpa+ packs text into a link, and a setter's words into that text."""

import base64
import html
import re
import zlib
from urllib.parse import unquote

from ...grid import PuzzleError
from ...language import gettext

# Over ten times the text of a 50x50 that is full of clues.
LARGEST = 1_000_000
# Penpa+ shortens each of these, with its quotes, to z and a sign. It does so everywhere, even in a title.
LAYERS = {
    "S": "surface", "N": "number", "1": "numberS", "Y": "symbol", "L": "line", "E": "lineE", "W": "wall",
    "F": "freeline", "2": "freelineE", "C": "cage", "T": "thermo", "3": "arrows", "D": "direction",
    "0": "squareframe", "5": "polygon", "4": "deletelineE", "6": "killercages", "7": "nobulbthermo",
}  # fmt: skip
OTHER_KEYS = {
    "9": "qa", "Q": "pu_q", "A": "pu_a", "G": "grid", "M": "edit_mode", "P": "special", "B": "board",
    "R": "command_redo", "U": "command_undo", "8": "command_replay", "_": "__a",
}  # fmt: skip
IN_FULL = {f"z{sign}": f'"{key}"' for sign, key in (LAYERS | OTHER_KEYS).items()} | {"zO": "null", "zZ": "z"}
SHORTENED = re.compile("|".join(IN_FULL))
IN_RULES = {"\n": "%2D", ",": "%2C", "&": "%2E", "=": "%2F"}
LINE_BREAK = re.compile(r"<(?:br|/?p|/?div|/?li)\b[^<>]*+>", re.IGNORECASE)
TAG = re.compile(r"</?[a-z][^<>]*+>", re.IGNORECASE)


def pack(text: str) -> str:
    return base64.b64encode(zlib.compress(text.replace("z", "zZ").encode(), 9, -zlib.MAX_WBITS)).decode()


def expand(data: bytes) -> str:
    """The text of what `inflate` gave."""
    return SHORTENED.sub(lambda short: IN_FULL[short[0]], data.decode())


def inflate(data: str) -> bytes:
    data = "".join(line.strip(" \t>") for line in unquote(data).split("\n"))
    data = re.sub(r"[^A-Za-z0-9+/]", "", data.split("=")[0].translate(str.maketrans(" -_", "++/")))
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        text = inflater.decompress(base64.b64decode(data + "A" * (-len(data) % 4)), LARGEST)
    except zlib.error:
        raise PuzzleError(gettext("The Penpa+ link is damaged. Copy it again.")) from None
    if len(text) >= LARGEST:
        raise PuzzleError(
            gettext("The Penpa+ link holds over %(most)d MB, too much for a puzzle.")
            % {"most": LARGEST // 1_000_000}
        )
    if not inflater.eof:
        raise PuzzleError(gettext("The Penpa+ link has lost its end. Copy all of it."))
    return text


def name_field(name: str) -> str:
    """A title or an author. Penpa+ shows it as HTML, and has no way to write a true %2C."""
    if html.unescape(name) != name:
        name = name.replace("&", "&amp;")
    return name.replace("<", "&lt;").replace(">", "&gt;").replace("%2C", "&#37;2C").replace(",", "%2C")


def name_in(field: str) -> str:
    return _shown(field.replace("%2C", ","))


def rules_field(text: str) -> str:
    return text.translate(str.maketrans(IN_RULES))


def rules_in(field: str) -> str:
    for sign, written in IN_RULES.items():
        field = field.replace(written, sign)
    return _shown(field).strip()


def _shown(markup: str) -> str:
    return html.unescape(TAG.sub("", LINE_BREAK.sub("\n", markup)))
