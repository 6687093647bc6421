import pytest

from puzzles_app.engine.hints.patterns import PATTERNS
from tests import cast

pytestmark = pytest.mark.django_db


def test_the_book_has_every_pattern_with_a_picture_and_a_link(client):
    page = client.get("/patterns/").content.decode()
    assert page.count('role="img"') == len(PATTERNS) >= 20
    assert all(f'href="/patterns/{code}/"' in page for code in PATTERNS)


def test_an_example_is_in_each_readers_language(client):
    for language, words in (("de", "Zeile"), ("en", "Look at the pocket at row")):
        assert words in client.get("/patterns/pocket/", headers={"Accept-Language": language}).text


def test_every_pattern_has_a_page(client):
    assert all(f'data-topic="{code}"' in client.get(f"/patterns/{code}/").text for code in PATTERNS)


def test_an_unknown_pattern_is_not_found(client):
    assert client.get("/patterns/nothing/").status_code == 404


def test_a_hint_names_a_pattern_of_the_book():
    guest = cast.Visitor()
    guest.open(cast.publish("medium"))
    hint = guest.ask_for_hint().json()["hint"]
    assert hint["title"] == PATTERNS[hint["pattern"]].name
