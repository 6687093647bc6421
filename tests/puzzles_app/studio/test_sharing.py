import json

import pytest
from django.utils.html import escape

from puzzles_app.engine.formats import penpa_url
from puzzles_app.engine.grid import Grid
from puzzles_app.models import Offer, Puzzle
from tapa_site.accounts import changes, export
from tests import cast

from .setters import HARD, MARKUP, Setter, with_a_spare_clue

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

PUZZLES = "/admin/puzzles_app/puzzle/"


def test_the_same_grid_from_two_people_has_two_links_and_two_bylines(client):
    first, second = (Setter().share(title=f"{name}'s", byline=name) for name in ("Ann", "Bob"))
    pages = [client.get(puzzle.get_absolute_url()).text for puzzle in (first, second)]
    assert [("by Ann" in page, "by Bob" in page) for page in pages] == [(True, False), (False, True)]
    plain = client.post("/import/", {"text": "\n".join(HARD)}, follow=True).text
    assert "by Ann" not in plain
    assert "by Bob" not in plain


def test_sharing_again_changes_the_title_and_keeps_the_link(client):
    setter = Setter()
    puzzle = setter.share(title="Old name")
    assert "Old name" in client.get(puzzle.get_absolute_url()).text
    assert setter.share(title="New name") == puzzle
    assert "Old name" not in client.get(puzzle.get_absolute_url()).text


def test_a_pasted_penpa_link_keeps_its_title_and_author(client):
    link = penpa_url(Grid.from_rows(HARD), "Lantern", "A. Setter")
    assert "Lantern, by A. Setter" in client.post("/import/", {"text": link}, follow=True).text


def test_a_known_grid_that_is_pasted_with_other_words_keeps_both(client):
    setter = Setter()
    puzzle = setter.share(title="Final", byline="Me")
    for _ in range(2):
        assert (
            "Older, by A. Setter" in setter.paste(penpa_url(Grid.from_rows(HARD), "Older", "A. Setter")).text
        )
    assert "Final, by Me" in client.get(puzzle.get_absolute_url()).text
    assert Puzzle.objects.exclude(setter=None).count() == 2


def test_a_title_stays_text_on_every_page(admin_client):
    setter = Setter()
    puzzle = setter.share(title=MARKUP + "\0\ud800", byline=MARKUP)
    pages = [setter.own_page(), admin_client.get("/admin/puzzles_app/puzzle/").text]
    pages += [setter.client.get(path).text for path in (puzzle.get_absolute_url(), puzzle.print_url)]
    assert [(escape(MARKUP) in page, MARKUP in page) for page in pages] == [(True, False)] * 4
    assert MARKUP not in setter.client.get(f"/editor/?from={puzzle.slug}").text


def test_the_list_counts_each_solver_once_and_not_the_setter():
    setter, friend = Setter(), cast.Visitor()
    puzzle = setter.share(title="Mine")
    setter.solve(puzzle)
    assert "Nobody has solved it" in setter.own_page()
    for solver in friend, friend, cast.Visitor("member"):
        solver.solve(puzzle)
    cast.Visitor().open(puzzle)
    assert "2 players have solved it" in setter.own_page()
    assert "Mine" not in Setter().own_page()


def test_only_its_setter_gets_the_title_in_the_editor_or_can_remove_it():
    setter, other = Setter(), Setter("other")
    puzzle = setter.share(title="Mine", byline="Ann")
    other.solve(puzzle)
    opened = [
        each.client.get(f"/editor/?from={puzzle.slug}").context["config"]["opened"]
        for each in (setter, other)
    ]
    assert [each["byline"] for each in opened] == ["Ann", ""]
    other.submit(remove=puzzle.slug)
    assert "Mine" in setter.own_page()
    setter.submit(remove=puzzle.slug)
    assert "Mine" not in setter.own_page() + other.client.get(puzzle.get_absolute_url()).text


@pytest.mark.parametrize("ending", ["solves", "gives up"])
def test_somebody_elses_puzzle_opens_in_the_editor_once_it_is_solved_or_given_up(ending):
    puzzle, other = Setter().share(title="Mine"), Setter()
    editor, reader = f"/editor/?from={puzzle.slug}", f"/api/shared/{puzzle.slug}/"
    attempt = other.open(puzzle)["attempt"]
    assert other.client.get(editor).url == puzzle.get_absolute_url()
    assert not other.client.get(reader).json()["may_edit"]
    if ending == "solves":
        other.finish(puzzle)
    else:
        other.client.post(
            f"/walkthroughs/{attempt}/", headers={"X-CSRFToken": other.client.cookies["csrftoken"].value}
        )
    assert other.client.get(editor).context["config"]["opened"]["cells"] == puzzle.grid.clues
    assert other.client.get(reader).json()["may_edit"]


def test_a_plain_paste_opens_in_the_editor_for_who_pasted_it_and_one_without_a_solution_for_all(client):
    paster = Setter()
    for text, for_others in ("\n".join(HARD), 302), ("8 .", 200):
        editor = f"/editor/?from={paster.paste(text).context['puzzle'].slug}"
        assert [each.get(editor).status_code for each in (paster.client, client)] == [200, for_others]


@pytest.mark.parametrize("way", ["action", "form"])
def test_a_title_that_is_taken_down_stays_down_and_its_setter_is_told(admin_client, mailoutbox, way):
    setter = Setter("ann")
    cast.confirm_email(setter.user, "ann@example.org")
    setter.client.cookies["django_language"] = "de"
    puzzle = setter.share(title="Rude words", byline="Rude name")
    del setter.client.cookies["django_language"]
    assert "Rude" in admin_client.get(puzzle.get_absolute_url()).text
    if way == "action":
        admin_client.post(f"{PUZZLES}?q=words", {"action": "take_down", "_selected_action": puzzle.pk})
    else:
        admin_client.post(f"{PUZZLES}{puzzle.pk}/change/", {"theme": "", "author": ""})
    page = cast.Visitor().client.get(puzzle.get_absolute_url())
    assert (page.status_code, "Rude" in page.text) == (200, False)
    assert "staff took down its title" in setter.own_page()
    assert [("/editor/mine/" in mail.body, "Titel" in mail.body) for mail in mailoutbox] == [(True, True)]
    assert setter.share(title="Kind words", byline="ann") == puzzle
    setter.submit(remove=puzzle.slug)
    for grid, words in (HARD, {"title": "RUDE words!"}), (with_a_spare_clue(), {"byline": "Rude name"}):
        assert setter.ask("share", grid, **words).json()["error"] == "taken_down"
    assert "staff took" in setter.paste(penpa_url(Grid.from_rows(HARD), "Rude words", "")).text
    assert Setter("bob").share(title="Rude words")


def test_the_admins_search_finds_a_pasted_link(admin_client):
    puzzle, daily = Setter().share(with_a_spare_clue(), title="Mine"), cast.publish("easy")
    for link, found in {
        f"https://tapa.example{puzzle.get_absolute_url()}?fbclid=1": puzzle,
        f" tapa.example{puzzle.get_absolute_url()}embed/": puzzle,
        f"http://tapa.example{daily.get_absolute_url()}": daily,
        daily.puzzlink_url: daily,
    }.items():
        assert list(admin_client.get(PUZZLES, {"q": link}).context["cl"].result_list) == [found]


def test_a_guests_puzzles_follow_them_into_an_account():
    setter = Setter()
    puzzle = setter.share(title="Mine")
    setter.sign_in("ann")
    assert puzzle.get_absolute_url() in Setter("ann").own_page()


def test_what_a_setter_made_is_in_their_export_and_goes_with_their_account(client):
    setter = Setter("ann")
    puzzle = setter.share(title="Mine", byline="Ann A.")
    setter.reply("offer", ["1 ."], title="Offered")
    exported = json.loads("".join(export.chunks(setter.user, setter.user.player)))
    assert [row["title"] for row in exported["puzzles_set"] + exported["offers"]] == ["Mine", "Offered"]
    changes.delete(setter.user)
    page = client.get(puzzle.get_absolute_url())
    assert (page.status_code, "Ann A." in page.text, Offer.objects.count()) == (200, False, 0)
