import pytest

from tests import rounds

from ..pages import sign_in
from ..paper.test_paper import assert_clean, clue_digits, needs_poppler, printed


@needs_poppler
@pytest.mark.parametrize(("paper", "per_page", "sheets"), [("A4", 6, 1), ("Letter", 2, 3), ("Letter", 1, 6)])
def test_a_booklet_prints_its_rules_its_puzzles_and_then_its_solutions_on_clean_sheets(
    page, paper, per_page, sheets, tmp_path
):
    puzzles = [rounds.made(level, number) for level in ("easy", "hard", "tough") for number in (1, 2)]
    found = rounds.set_of(points=[5] * 6, puzzles=puzzles)
    sign_in(page, "host")
    path = f"/sets/{found.token}/booklet/?paper={paper.lower()}&per_page={per_page}&versions=2&solutions=on"
    pages = printed(page, path, paper, tmp_path)
    kinds = [
        "rules" if "example" in words else "solutions" if "Solutions" in words else "puzzles"
        for words, _ in pages
    ]
    assert kinds == ["rules", *["puzzles"] * sheets] * 2 + ["solutions"] * 2
    assert all("Name" in words and "B" in words for words, _ in pages[sheets + 1 : -2])
    digits = "".join(word for words, _ in pages[1 : sheets + 1] for word in words if word.isdigit())
    assert sorted(digits) == sorted([*clue_digits(puzzles), *"123456", *"5" * 6])
    for _, rows in pages[:-2]:
        assert_clean(rows)
