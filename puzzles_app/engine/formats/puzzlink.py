"""puzz.link URLs, as pzprjs reads and writes them."""

import re
from itertools import accumulate, groupby, product
from urllib.parse import unquote

from ..grid import Grid, PuzzleError
from .cells import grid_of, quoted, side

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
LONGEST_GAP = 20
# A word that has a query of the form TYPE/..., or a bare TYPE/WIDTH/HEIGHT.
LINK = re.compile(r"(?:[^?]*[a-z/]\?|\?)?(?:type=\w+&)?(?P<type>[a-z][\w-]*)/(?P<rest>.*)", re.IGNORECASE)
TOKEN = re.compile(r"[a-f].?|.")
# What a sentence, Markdown or a tracker may put after the last cell.
AFTERWORD = re.compile(r"[.*_:]+|\?.*")
WRAPPED = re.compile(
    r"(tapa\w{0,5}/([0-9]{1,2})/([0-9]{1,2})/)([0-9a-z.]*(?:[ \t]*\n[\s>]*[0-9a-z.]++(?![:/]\S))+)"
)


def _clue_tokens() -> dict[str, str]:
    """The clue that each token stands for. Those of two letters count up from `a0` in base 36."""
    several = [*product("?12345", repeat=2), *product("?123", repeat=3), *product("?1", repeat=4)]
    tokens = {DIGITS[code // 36] + DIGITS[code % 36]: "".join(clue) for code, clue in enumerate(several, 360)}
    return tokens | {digit: digit for digit in "012345678"} | {"9": "1111", ".": "?"}


CLUES = _clue_tokens()
# Two numbers leave no room for a 6, and three none for a 4, so every possible clue has a token.
TOKENS = {clue: token for token, clue in CLUES.items()}


def unwrap(text: str) -> str:
    """Mend links that a mail program broke across lines: those whose pieces fill the grid exactly."""

    def mend(link: re.Match[str]) -> str:
        size, pieces = int(link[2]) * int(link[3]), re.split(r"([\s>]+)", link[4])
        body, cells = "".join(pieces[::2]), 0
        for token in TOKEN.finditer(body):
            cells += ord(token[0]) - ord("f") if len(token[0]) == 1 and token[0] >= "g" else 1
            if cells == size:
                for count, length in enumerate(accumulate(map(len, pieces[::2])), 1):
                    if length >= token.end() and not body[token.end() : length].strip("."):
                        return link[1] + body[:length] + "".join(pieces[2 * count - 1 :])
        return link[0]

    return WRAPPED.sub(mend, text)


def find_links(text: str) -> list[str]:
    """The words of a text that are links, without the brackets, quotes or punctuation around them."""
    words = (unquote(word).rstrip(",;!") for word in re.split(r"""[\s<>"'`()\[\]“”‘’]+""", text))
    return [word for word in dict.fromkeys(words) if _is_puzzle_link(word)]


def _is_puzzle_link(word: str) -> bool:
    match = LINK.fullmatch(word)
    return bool(
        match
        and (
            match.start("type")
            or re.fullmatch(r"tapa(_edit|_play)?", match["type"])
            or re.match(r"([a-z][^/]*/)?[0-9]+/[0-9]+/", match["rest"])
        )
    )


def read_link(link: str) -> Grid:
    """Read one of the words that `find_links` gives."""
    match = LINK.fullmatch(link)
    assert match
    kind = re.sub(r"_(edit|play)$", "", match["type"].lower())
    if kind != "tapa":
        raise PuzzleError(f"The link is to a puzzle of type {quoted(kind)}, not Tapa.")
    parts = re.split(r"[&#]", match["rest"])[0].split("/")
    first = next((index for index, part in enumerate(parts) if part.isdecimal()), len(parts))
    if any(part.startswith("v:") for part in parts[:first]):
        raise PuzzleError(
            "The link has variant rules (its 'v:' part). Only the standard rules are supported."
        )
    if len(parts) < first + 2:
        raise PuzzleError("The link lacks a width and a height. It should end in tapa/WIDTH/HEIGHT/CELLS.")
    width, height = side(parts[first], "width"), side(parts[first + 1], "height")
    cells = _read_cells("/".join(parts[first + 2 :]).rstrip("/"), width, height)
    return grid_of([cells[start : start + width] for start in range(0, len(cells), width)])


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
            raise PuzzleError(f"Row {y + 1}, column {x + 1}: {quoted(token)} in the link is not a Tapa cell.")
        else:
            cells.append(token)
        if len(cells) > size:
            raise PuzzleError(
                f"The link has too many cells: {quoted(token)} goes past row {height}, column {width}."
            )
    return cells + [""] * (size - len(cells))


def puzzlink_url(grid: Grid) -> str:
    body = ""
    for clue, cells in groupby(grid.clues):
        count = len(list(cells))
        if clue:
            body += TOKENS[clue] * count
        else:
            whole, rest = divmod(count, LONGEST_GAP)
            body += "z" * whole + (chr(ord("f") + rest) if rest else "")
    # Chat programs take a final full stop for the end of the sentence.
    return f"https://puzz.link/p?tapa/{grid.width}/{grid.height}/{body}{'/' if body.endswith('.') else ''}"
