"""puzz.link URLs, as pzprjs reads and writes them."""

import re
from itertools import accumulate, groupby, product
from urllib.parse import unquote

from ..grid import Grid, PuzzleError
from ..language import gettext
from ..variations import CLASSIC, Rules
from .cells import at, grid_of, quoted, side
from .entry import PuzzleEntry, rules_called
from .pzprv3 import read_pzprv3

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
LONGEST_GAP = 20
# A word that has a query of the form TYPE/..., or a bare TYPE/WIDTH/HEIGHT.
LINK = re.compile(
    r"(?:[^?]*[a-z/]\?|\?)?(?:\w+=[^&]*&)*(?P<type>pzprv3\.[0-9]|[a-z][\w-]*)/(?P<rest>.*)", re.IGNORECASE
)
# Penpa+ opens a puzz.link address that is given as its own `p`, and chat and mail programs wrap links alike.
INNER_LINK = re.compile(r"[?#&]\w+=(?=http)")
TOKEN = re.compile(r"[a-f].?|.")
# What a sentence, Markdown or a tracker may put after the last cell.
AFTERWORD = re.compile(r"[.*_:]+|\?.*")
WRAPPED = re.compile(
    r"(tapa\w{0,5}/(?:v(?::|%3[Aa])[A-Za-z-]*/)?([0-9]{1,2})/([0-9]{1,2})/)"
    r"([0-9a-z.]*(?:[ \t]*\n[\s>]*[0-9a-z.]++(?![:/]\S))+)"
)


def _clue_tokens() -> dict[str, str]:
    """The clue that each token stands for. Those of two letters count up from `a0` in base 36."""
    several = [*product("?12345", repeat=2), *product("?123", repeat=3), *product("?1", repeat=4)]
    tokens = {DIGITS[code // 36] + DIGITS[code % 36]: "".join(clue) for code, clue in enumerate(several, 360)}
    return tokens | {digit: digit for digit in "012345678"} | {"9": "1111", ".": "?"}


CLUES = _clue_tokens()
# Two numbers leave no room for a 6, and three none for a 4, so every classic clue has a token.
TOKENS = {clue: token for token, clue in CLUES.items()}


def unwrap(text: str) -> str:
    """Join links that a mail program broke across lines: those whose pieces fill the grid exactly."""

    def join(link: re.Match[str]) -> str:
        size, pieces = int(link[2]) * int(link[3]), re.split(r"([\s>]+)", link[4])
        body, cells = "".join(pieces[::2]), 0
        for token in TOKEN.finditer(body):
            cells += ord(token[0]) - ord("f") if len(token[0]) == 1 and token[0] >= "g" else 1
            if cells == size:
                for count, length in enumerate(accumulate(map(len, pieces[::2])), 1):
                    if length >= token.end() and not body[token.end() : length].strip("."):
                        return link[1] + body[:length] + "".join(pieces[2 * count - 1 :])
        return link[0]

    return WRAPPED.sub(join, text)


def find_links(text: str) -> list[str]:
    """The words of a text that are links, without the brackets, quotes or punctuation around them."""
    pieces = re.split(r"""[\s<>"'`()\[\]“”‘’]+""", text)
    words = (unquote(word).rstrip(",;!") for piece in pieces for word in INNER_LINK.split(unquote(piece)))
    return [word for word in dict.fromkeys(words) if _is_puzzle_link(word)]


def _is_puzzle_link(word: str) -> bool:
    match = LINK.fullmatch(word)
    return bool(
        match
        and (
            match.start("type")
            or re.fullmatch(r"tapa(_edit|_play)?", match["type"])
            or re.match(r"([a-z][^/]*/){0,2}[0-9]+/[0-9]+/", match["rest"])
        )
    )


def link_entry(link: str, rules: Rules) -> PuzzleEntry:
    match = LINK.fullmatch(link)
    assert match
    kind = re.sub(r"_(edit|play)$", "", match["type"].lower())
    # A program that adds a parameter takes the puzzle for the name of another, and gives it an "=".
    rest = re.split(r"=?&|=(?=#|\.*$)", match["rest"])[0]
    if kind.startswith("pzprv3"):
        return read_pzprv3(rest.replace("_", " "), rules)
    if kind != "tapa":
        raise PuzzleError(
            gettext("The link is to a puzzle of type %(type)s, not Tapa.") % {"type": quoted(kind)}
        )
    parts = rest.partition("#")[0].split("/")
    first = next((index for index, part in enumerate(parts) if part.isdecimal()), len(parts))
    for variant in (part[2:] for part in parts[:first] if part.lower().startswith("v:")):
        named = rules_called(variant)
        if not named and rules == CLASSIC:
            raise PuzzleError(
                gettext(
                    "The link has variant rules (its 'v:' part), but does not name any that are known here."
                )
            )
        rules = named or rules
    if len(parts) < first + 2:
        raise PuzzleError(
            gettext("The link lacks a width and a height. It should end in tapa/WIDTH/HEIGHT/CELLS.")
        )
    width, height = side(parts[first], "width"), side(parts[first + 1], "height")
    cells = _read_cells("/".join(parts[first + 2 :]).rstrip("/"), width, height)
    warning = ""
    if 0 < len(cells) < width * height:
        warning = gettext(
            "The link ends in row %(row)d of %(height)d, so it may have been cut short. The rest of the grid"
            " was read as empty."
        ) % {"row": (len(cells) - 1) // width + 1, "height": height}
    cells += [""] * (width * height - len(cells))
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    return PuzzleEntry(grid_of(rows, rules=rules), warning=warning)


def _read_cells(body: str, width: int, height: int) -> list[str]:
    size = width * height
    cells: list[str] = []
    for match in TOKEN.finditer(body):
        if len(cells) == size and AFTERWORD.fullmatch(body, match.start()):
            break
        token = match[0]
        y, x = divmod(len(cells), width)
        if token in CLUES:
            cells.append(CLUES[token])
        elif len(token) == 1 and "g" <= token <= "z":
            cells += [""] * (ord(token) - ord("f"))
        elif len(cells) < size:
            raise at(
                y + 1, x + 1, gettext("%(text)s in the link is not a Tapa cell.") % {"text": quoted(token)}
            )
        else:
            cells.append(token)
        if len(cells) > size:
            raise PuzzleError(
                gettext("The link has too many cells: %(text)s goes past row %(row)d, column %(column)d.")
                % {"text": quoted(token), "row": height, "column": width}
            )
    return cells


def puzzlink_url(grid: Grid) -> str:
    """Empty for a variation with a clue that puzz.link cannot write, such as a 1 6."""
    if not set(grid.clues) <= {"", *TOKENS}:
        return ""
    variant = "" if grid.rules == CLASSIC else f"v:{grid.rules.code}/"
    body = ""
    for clue, cells in groupby(grid.clues):
        count = len(list(cells))
        if clue:
            body += TOKENS[clue] * count
        else:
            whole, rest = divmod(count, LONGEST_GAP)
            body += "z" * whole + (chr(ord("f") + rest) if rest else "")
    # Chat programs take a final full stop for the end of the sentence.
    body += "/" if body.endswith(".") else ""
    return f"https://puzz.link/p?tapa/{variant}{grid.width}/{grid.height}/{body}"
