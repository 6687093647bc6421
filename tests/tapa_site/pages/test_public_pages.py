"""The pages that open offline hold nothing personal, and are cached whole."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from puzzles_app import days
from puzzles_app.engine.grid import Grid
from puzzles_app.models import Offer, Player, Puzzle
from puzzles_app.studio import belongings, closing, sharing
from puzzles_app.web.limits import Requester
from tapa_site.models import Sponsor
from tests import cast
from tests.leaderboard import scenes

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def shared_puzzle():
    grid = Grid.from_rows(["3 . .", ". . .", ". . ."])
    return sharing.share(
        scenes.player("setter"), grid, "Lantern", "A. Setter", Requester("127.0.0.1", "setter")
    )


def test_every_page_is_the_same_for_everyone_and_reads_no_session(settings, clock):
    easy, medium = cast.ring("easy"), cast.ring("medium")
    giant = Puzzle.of(easy.grid, easy.wall, special="giant", week=days.this_week(), rung="easy")
    practice = Puzzle.of(easy.grid, easy.wall, kind="practice", level="easy", slug="practice-1", rung="easy")
    puzzles = [easy, *Puzzle.objects.bulk_create([giant, practice]), shared_puzzle()]
    guest, ann, bob = cast.Visitor(), cast.Visitor("ann"), cast.Visitor("bob")
    scenes.club_of("ann", "bob")
    for puzzle in puzzles[:3]:
        ann.solve(puzzle)
        guest.open(puzzle)
        guest.mark(black=[0])
    bob.solve(medium)
    newcomer = Client()
    newcomer.post("/accounts/signup/", {"username": "cy", "password1": cast.PASSWORD})  # leaves a message
    paths = ["/", "/play/easy/", "/today/", "/specials/", "/practice/", "/how-to-play/", "/offline/"]

    with CaptureQueriesContext(connection) as queries:
        for path in paths + [puzzle.get_absolute_url() for puzzle in puzzles]:
            for language, _ in settings.LANGUAGES:
                pages = set()
                for number, client in enumerate([Client(), newcomer, guest.client, ann.client, bob.client]):
                    clock.shift(1)
                    page = client.get(path, {"junk": number}, headers={"Accept-Language": language})
                    assert page.status_code == 200 and not page.wsgi_request.session.accessed, path
                    pages.add(page.text)
                (page,) = pages
                assert f'lang="{language}"' in page and "csrfmiddlewaretoken" not in page
    assert not [query for query in queries if "session" in query["sql"] or "accounts_user" in query["sql"]]


def test_a_cached_page_costs_no_query_and_has_the_same_headers(page_cache, django_assert_num_queries):
    cast.ring("medium")
    drawn = Client().get("/")
    with django_assert_num_queries(0):
        cached = Client().get("/?utm_source=junk")
    assert (cached.content, cached.headers) == (drawn.content, drawn.headers)
    assert "Content-Security-Policy" in cached and cached["Cache-Control"] == "private, no-cache"
    assert cached.cookies["csrftoken"].value != drawn.cookies["csrftoken"].value
    assert 'lang="de"' in Client().get("/", headers={"Accept-Language": "de"}).text


def test_only_the_pages_of_the_specials_that_exist_are_cached(page_cache, client, monkeypatch):
    monkeypatch.setattr("puzzles_app.daily.specials.views.EARLIER_ON_A_PAGE", 1)
    ring = cast.ring()
    for weeks in (1, 2):
        Puzzle.of(
            ring.grid, ring.wall, special="giant", week=days.this_week() - timedelta(weeks=weeks)
        ).save()
    pages = [client.get("/specials/", {"page": page}) for page in ("1", "2", "junk", "99")]
    assert [bool(page.templates) for page in pages] == [True, True, False, False]
    assert ["giant-2026-02-23" in page.text for page in pages] == [False, True, False, True]


def test_neither_yesterdays_page_nor_the_wait_for_a_puzzle_is_served_again(page_cache, client, clock):
    cast.ring("medium")
    clock.shift(timedelta(hours=12, seconds=-1))
    assert "medium-2026-03-14" in client.get("/").text
    clock.shift(1)
    assert client.get("/").status_code == 202
    cast.ring("medium")
    assert '"slug": "medium-2026-03-15"' in client.get("/").text


def test_a_new_sponsor_and_a_corrected_author_show_within_ten_seconds(page_cache, client, clock):
    cast.ring("medium")
    client.get("/")
    Puzzle.objects.update(author="A. Setter")
    Sponsor.objects.create(text="Pencils", link="https://example.org/")
    clock.shift(10)
    page = client.get("/").text
    assert "A. Setter" in page and "Pencils" in page


def test_a_shared_puzzle_is_closed_or_loses_its_byline_at_once(page_cache, client):
    puzzle = shared_puzzle()
    path = puzzle.get_absolute_url()
    assert "A. Setter" in client.get(path).text
    offer = Offer.objects.create(setter=puzzle.setter, clues=puzzle.clues, fingerprint=puzzle.fingerprint)
    closing.close_for_offers(Offer.objects.all())
    assert client.get(path).status_code == 404
    offer.delete()
    belongings.forget(Player.objects.get())
    assert "A. Setter" not in client.get(path).text


@pytest.mark.parametrize("cookie", ["tapa_session", "sessionid"])
def test_a_session_from_before_the_players_cookie_gets_it_with_its_first_page(client, cookie):
    client.cookies[cookie] = cast.Visitor("Zoë@home").client.cookies["tapa_session"].value
    assert client.get("/offline/").cookies["tapa_player"].value.endswith(":Zo%C3%AB%40home")
    assert not client.get("/offline/").wsgi_request.session.accessed


def test_the_reply_that_signs_in_or_out_says_who_is_playing_and_no_other_does(client):
    assert "tapa_player" not in client.get("/accounts/signup/").cookies
    reply = client.post("/accounts/signup/", {"username": "ann", "password1": cast.PASSWORD})
    assert reply.cookies["tapa_player"].value == f"account-{cast.account('ann').pk}:ann"
    assert "tapa_player" not in client.get("/api/today/").cookies
    assert client.post("/accounts/logout/").cookies["tapa_player"].value == "guest"
