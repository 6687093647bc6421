"""Which puzzle a Penpa+ link is. Penpa+ knows no rules: the setter names them in words, or with a tag."""

import re
import unicodedata
from urllib.parse import unquote

from ...grid import PuzzleError
from ...language import gettext, gettext_noop
from ...variations import CLASSIC, VARIATIONS, Rules
from ..cells import quoted
from ..entry import rules_called

# These set up the editor or say where a puzzle appeared.
NOT_GENRES = {"alphabet", "classic", "noconflict", "non-alphanumeric", "puzzlehunt"}
GAP = r"[ \[(_–—:-]{0,3}"
LOOP = re.compile(rf"\btapa{GAP}(?:like{GAP})?loop\b", re.IGNORECASE)
# Those that can be drawn with numbers alone, and whose names are not everyday words.
OTHER_GENRE = re.compile(
    rf"{LOOP.pattern}|\b(?:akari|aquapelago|araf|canal{GAP}view|choco{GAP}banana|fillomino|hashi|hitori"
    r"|kurodoko|kuromasu|kurotto|minesweeper|mochikoro|mochinyoro|numberlink|nuribou|nurikabe|nurimisaki"
    r"|shakashaka|shikaku|slitherlink|sudoku|sukoro|tasquare|yajilin)\b",
    re.IGNORECASE,
)
TAPA = re.compile(r"\btapa\b", re.IGNORECASE)
# Penpa+ keeps the address of a puzzle that it took from puzz.link as the source.
SOURCE_VARIANT = re.compile(r"\btapa\w{0,5}/v:([\w-]*)/")

TITLE_DISAGREES = gettext_noop(
    "The puzzle’s title and its rules disagree: the title says %(other)s, but it was read as %(rules)s."
)
ALSO_MENTIONED = gettext_noop(
    "The puzzle was read as %(rules)s, but its link also mentions %(other)s. Check its rules."
)
ONLY_MENTIONED = gettext_noop("The puzzle was read as %(rules)s, because its link mentions that variation.")
SOURCE_VARIES = gettext_noop(
    "The puzzle was read as %(rules)s, but the puzz.link address that it came from has variant rules."
)


def _mention(rules: Rules) -> re.Pattern[str]:
    """A code that is only a part of the name, such as "line", counts only in brackets."""
    words = re.findall(r"\w+", rules.english_name.removesuffix(" Tapa"))
    return re.compile(rf"\b{GAP.join(words)}\b|[\[(]{rules.code}[\])]", re.IGNORECASE)


MENTIONS = {rules: _mention(rules) for rules in VARIATIONS}


def rules_text(rules: Rules) -> str:
    """The rules in full, in English. Their name is the first line, where `choose_rules` looks for it."""
    lines = [
        rules.english_name,
        "Shade cells to make one wall, joined edge to edge, with no 2x2 square all black."
        " Clues are never shaded.",
        f"A clue’s numbers are the lengths of the {rules.counts} runs in the eight cells around it,"
        " in any order, with a gap between runs. A ? stands for one run of 1 to 8 cells.",
        rules.english_sentence,
    ]
    return "\n".join(filter(None, lines))


def choose_rules(text: str, title: str, tags: list[str], source: str, default: Rules) -> tuple[Rules, str]:
    """The rules, and a warning if they are in doubt. Raises PuzzleError for another genre."""
    text, title = (unicodedata.normalize("NFKC", words) for words in (text, title))
    first_line = text.partition("\n")[0]
    named = rules_called(first_line)
    if named and text == rules_text(named):
        return named, ""
    genres = {tag: rules_called(tag) for tag in tags if tag not in NOT_GENRES}
    tagged = [rules for rules in genres.values() if rules]
    others = [tag for tag, rules in genres.items() if not rules]
    variant = SOURCE_VARIANT.search(unquote(source))
    sourced = rules_called(variant[1]) if variant else None
    found = [*tagged, *_variations_in(title), *_variations_in(text), sourced]
    variations = [rules for rules in found if rules and rules != CLASSIC]

    heading = f"{title}\n{first_line}"
    if not named:
        if others and not tagged:
            raise _not_tapa(others[0])
        if loop := LOOP.search("\n".join([heading, *others])):
            raise _not_tapa(loop[0])
        if (other := OTHER_GENRE.search(heading)) and not (tagged or variations or TAPA.search(heading)):
            raise _not_tapa(other[0])

    stated = named or (default if default != CLASSIC else None)
    rules = stated or next(iter(variations), CLASSIC)
    for message, kin, strangers in (
        (TITLE_DISAGREES, _variations_in(title), OTHER_GENRE.findall(title)),
        (ALSO_MENTIONED, variations, others + OTHER_GENRE.findall(first_line)),
    ):
        if names := [each.name for each in kin if each != rules] + [quoted(name) for name in strangers]:
            return rules, gettext(message) % {"rules": rules.name, "other": names[0]}
    if variant and rules == CLASSIC:
        return rules, gettext(SOURCE_VARIES) % {"rules": rules.name}
    return rules, gettext(ONLY_MENTIONED) % {"rules": rules.name} if variations and not stated else ""


def _variations_in(words: str) -> list[Rules]:
    return [rules for rules, mention in MENTIONS.items() if mention.search(words)]


def _not_tapa(name: str) -> PuzzleError:
    return PuzzleError(gettext("This is a puzzle of type %(type)s, not Tapa.") % {"type": quoted(name)})
