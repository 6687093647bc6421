import json
import re

import pytest
from django.test import Client
from django.utils.html import escape

from puzzles_app.models import Like
from puzzles_app.studio import likes
from puzzles_app.web import limits
from tapa_site.accounts import changes, export
from tests import cast

from .setters import MARKUP, Setter

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def like(visitor, puzzle, liked=True):
    return visitor.post(f"/api/shared/{puzzle.slug}/like/", {"liked": liked}).json()


def test_a_solver_likes_a_puzzle_once_and_can_take_that_back(monkeypatch):
    setter, solver = Setter("ann"), Setter()
    puzzle = setter.share()
    setter.solve(puzzle)
    solver.open(puzzle)
    assert {like(each, puzzle)["error"] for each in (setter, solver, Setter())} == {"not_solved"}
    solver.solve(puzzle)
    assert [like(solver, puzzle)["likes"] for _ in range(2)] == [1, 1]
    assert "1 player likes it" in setter.own_page()
    assert like(solver, puzzle, False).items() >= {"liked": False, "likes": 0}.items()
    monkeypatch.setattr(likes, "LIKES", limits.Rate("likes", 0, 600))
    assert like(solver, puzzle)["error"] == "slow_down"


def test_likes_follow_a_sign_in_are_in_the_download_and_go_with_the_account():
    puzzle = Setter("ann").share()
    for name in "bob", "bob", "ann":
        guest = Setter()
        guest.solve(puzzle)
        like(guest, puzzle)
        guest.sign_in(name)
    bob = Like.objects.get().player
    assert json.loads("".join(export.chunks(bob.user, bob)))["likes"] == [puzzle.slug]
    changes.delete(bob.user)
    assert not Like.objects.exists()


def may_be_framed(response):
    return "X-Frame-Options" not in response and "frame-ancestors" not in response["Content-Security-Policy"]


def test_only_the_page_for_a_frame_may_be_framed_and_it_knows_of_no_player():
    setter = Setter("ann")
    puzzle = setter.share(title=MARKUP, byline=MARKUP)
    path = f"{puzzle.get_absolute_url()}embed/"
    pages = [client.get(path) for client in (Client(), setter.client)]
    assert [(may_be_framed(page), dict(page.cookies)) for page in pages] == [(True, {})] * 2
    assert pages[0].content == pages[1].content
    assert ('data-state="black"' in pages[0].text, MARKUP in pages[0].text) == (False, False)
    assert "default-src 'self'" in pages[0]["Content-Security-Policy"]
    for other in puzzle.get_absolute_url(), "/editor/", "/setters/@ann/", f"/editor/mine/{puzzle.slug}/":
        assert not may_be_framed(setter.client.get(other))
    assert Client().get(f"/puzzles/{cast.publish().slug}/embed/").status_code == 404


def test_share_offers_the_line_to_paste_with_its_title_as_text():
    setter = Setter()
    reply = setter.reply("share", title=MARKUP)
    assert re.fullmatch(
        f'<iframe src="http://testserver{reply["url"]}embed/" [^<>]*></iframe>', reply["embed"]
    )
    assert f'title="{escape(MARKUP)}"' in reply["embed"]
    assert escape(reply["embed"]) in setter.client.get(reply["url"]).text
