"""Making a set, and playing it as a pack."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from puzzles_app.engine.generator import GaveUp, Progress
from puzzles_app.engine.grid import Grid
from puzzles_app.models import Attempt, Item, Offer, Player, Puzzle, PuzzleSet
from puzzles_app.sets import editing, orders
from puzzles_app.studio import offers, sharing
from puzzles_app.web.limits import Requester
from tapa_site.accounts import changes
from tests import cast, rounds
from tests.leaderboard import scenes
from tests.rounds import Person

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

SOMEBODY = Requester("127.0.0.1", "somebody")
RING = ". . .\n. 8 .\n. . ."


@pytest.fixture
def host():
    return Person("host")


@pytest.fixture
def empty(host):
    assert host.submit("/sets/", title="Monday").status_code == 302
    return PuzzleSet.objects.get()


def order(host, found, **fields):
    usual = {"count": 2, "level": "easy", "size": "", "rules": "classic", "once": "0" * 16}
    return host.submit(f"/sets/{found.token}/add/", **usual | fields)


def go_on(host, found, item):
    return host.post(f"/api/sets/{found.token}/make/", {"item": item.pk})


def make_all(host, found):
    for item in found.items.all():
        while not go_on(host, found, item).json()["is_done"]:
            pass
    return rounds.puzzles_of(found)


def edit(host, found, **fields):
    return host.submit(f"/sets/{found.token}/edit/", **{"title": found.title} | fields)


def test_only_an_account_makes_a_set_and_a_double_click_makes_one(host, empty):
    host.submit("/sets/", title="Monday")
    guest = Person()
    guest.submit("/sets/", title="Mine")
    assert PuzzleSet.objects.count() == 1
    assert "Register" in guest.get("/sets/").text and "Monday" not in guest.get("/sets/").text


@pytest.mark.parametrize("page", ["edit/", "add/", "add/own/", "add/pasted/", "round/"])
def test_a_sets_own_pages_are_its_owners(page):
    found = rounds.set_of()
    path = f"/sets/{found.token}/{page}"
    assert Person("host").get(path).status_code == 200
    assert [Person("other").get(path).status_code, Person("other").submit(path, delete="").status_code] == [
        404,
        404,
    ]
    assert Person().get(path).url.startswith("/accounts/login/")


def test_six_easy_6x6_are_made_to_order_once_with_points_from_their_work(host, empty):
    for _ in range(2):
        assert order(host, empty, count=6, size="６×６").status_code == 302
    puzzles = make_all(host, empty)
    assert [(each.width, each.height, each.rung) for each in puzzles] == [(6, 6, "easy")] * 6
    assert len({each.fingerprint for each in puzzles}) == 6
    assert all(abs(each.item.points - each.work) <= 2.5 and len(each.key_rows) == 4 for each in puzzles)


def test_a_ladder_runs_from_easy_to_expert(host, empty):
    order(host, empty, count=5, level="ladder")
    assert [orders.sort_of(item).level for item in empty.items.all()] == [
        "easy",
        "medium",
        "hard",
        "tough",
        "expert",
    ]
    assert (
        "Some puzzles are still being made"
        in host.client.get(f"/sets/{empty.token}/round/", follow=True).text
    )


def test_a_search_goes_on_where_it_stood_and_one_that_fails_leaves_the_set(host, empty, monkeypatch):
    order(host, empty)
    first, seen = empty.items.first(), []

    def search(sort, seed, progress, seconds):
        seen.append(progress.tries)
        if progress.tries == 2:
            raise GaveUp("No such puzzle was found.")
        return Progress(progress.tries + 1)

    monkeypatch.setattr(orders, "work_on", search)
    assert [go_on(host, empty, first).status_code for _ in range(4)] == [200, 200, 422, 200]
    assert seen == [0, 1, 2] and [item.number for item in empty.items.all()] == [1]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"size": "big"}, "Write a size like"),
        ({"size": "3x3"}, "The nearest is Easy · 6×6"),
        ({"count": 31}, "less than or equal to 30"),
    ],
)
def test_an_order_that_cannot_be_made_says_why(host, empty, fields, cause):
    assert cause in order(host, empty, **fields).text and not Item.objects.exists()


def test_a_set_holds_thirty_and_an_account_so_many_sets(host, empty, monkeypatch):
    order(host, empty, count=29)
    refused = order(host, empty, once="1" * 16)
    assert refused.status_code == 409 and "this one has 29" in refused.text
    monkeypatch.setattr(editing, "MOST_SETS", 1)
    assert "the most that are kept" in host.submit("/sets/", title="Another").text


def test_drafts_and_shares_are_copied_and_an_unfit_one_is_named(host, empty):
    player, (shared, drafted) = empty.owner, (rounds.made("easy", number).grid for number in (1, 2))
    link = sharing.share(player, shared, "Lantern", "Ann", SOMEBODY)
    for name, cells in {
        "a": [text or "" for text in drafted.clues],
        "b": ["1", *[""] * 35],
        "c": ["_", *[""] * 35],
    }.items():
        content = {"width": 6, "cells": cells, "title": name.upper(), "byline": ""}
        player.drafts.create(name=name, content=content, stamp="s")
    path = f"/sets/{empty.token}/add/own/"
    assert "draft-c" not in host.get(path).text
    host.submit(path, chosen=[f"shared-{link.slug}", "draft-a", "draft-b", "draft-c", f"shared-{link.slug}"])
    assert (
        "“B” was left out. This puzzle has more than one solution."
        in host.get(f"/sets/{empty.token}/edit/").text
    )
    assert [(each.grid, each.theme) for each in rounds.puzzles_of(empty)] == [
        (shared, "Lantern"),
        (drafted, "A"),
    ]
    assert link not in rounds.puzzles_of(empty)


def test_a_pasted_puzzle_is_added_once_and_gets_no_public_link(host, empty):
    path = f"/sets/{empty.token}/add/pasted/"
    host.submit(path, text=RING)
    host.submit(path, file=SimpleUploadedFile("ring.txt", RING.encode("utf-8-sig")))
    assert [each.kind for each in Puzzle.objects.all()] == ["set"]
    refused = host.submit(path, text=". .\n. 8")
    assert refused.status_code in (400, 409) and ". .\n. 8" in refused.text


def test_a_daily_cannot_be_put_in_a_set(host, empty):
    daily = cast.publish("easy")
    refused = host.submit(f"/sets/{empty.token}/add/pasted/", text="\n".join(reversed(daily.grid.rows())))
    assert "published here already" in refused.text and not Item.objects.exists()


def test_points_and_order_change_together_and_a_bad_number_changes_nothing(host):
    found = rounds.set_of()
    first, second, third = found.items.all()
    edit(host, found, up=third.pk, **{f"points-{first.pk}": "７"})
    edit(host, found, up=first.pk)
    assert list(found.items.values_list("pk", "points")) == [(first.pk, 7), (third.pk, 30), (second.pk, 20)]
    assert edit(host, found, title="Other", **{f"points-{first.pk}": "0"}).status_code == 400
    assert PuzzleSet.objects.get().title == "Spring cup"
    Person().solve(first.puzzle)
    for _ in range(2):
        edit(host, found, remove=first.pk)
    assert list(found.items.values_list("number", "points")) == [(1, 30), (2, 20)]
    assert (Puzzle.objects.count(), Attempt.objects.count()) == (2, 0)


def test_a_pack_shows_each_player_their_own_progress_and_earns_no_points():
    found, ann = rounds.set_of(), Person("ann")
    first, second, third = rounds.puzzles_of(found)
    assert ann.solve(second, hints=1)["score"] is None
    ann.open(first)
    ann.mark(black=sorted(first.wall)[:1])
    assert ann.open(third)["set"] == {first.slug: False, second.slug: True}
    ann.submit(f"/walkthroughs/{ann.state['attempt']}/")
    ann.finish(third)
    assert "Solved: 1 of 3. Points: 20 of 60." in ann.get(found.get_absolute_url()).text
    assert "Solved: 0 of 3." in Person().get(found.get_absolute_url()).text
    assert ann.get("/api/today/").json()["unfinished"][0]["origins"]["en"] == "Spring cup"
    assert "Spring cup" in Person().get(first.get_absolute_url()).text


def test_a_pack_is_on_its_setters_page_only_once_listed(host, client):
    found = rounds.set_of()
    assert found.token not in client.get("/setters/@host/").text
    edit(host, found, is_listed="on")
    assert found.token in client.get("/setters/@host/").text


def test_an_offer_closes_its_grid_in_a_pack_and_keeps_it_out_of_rounds_and_other_sets(host):
    found = rounds.set_of()
    puzzle = rounds.puzzles_of(found)[0]
    offers.offer(found.owner, puzzle.grid, "", "host", SOMEBODY)
    assert Person().get(puzzle.get_absolute_url()).status_code == 404
    assert puzzle.slug not in Person().get(found.get_absolute_url()).text
    assert "offered as a daily" in host.client.get(f"/sets/{found.token}/round/", follow=True).text
    other = rounds.set_of(points=())
    assert "stays private" in host.submit(f"/sets/{other.token}/add/pasted/", text=puzzle.clues).text
    Offer.objects.all().delete()
    assert Person().get(puzzle.get_absolute_url()).status_code == 200


def test_a_title_that_the_staff_replaced_stays_down(host, admin_client):
    found = rounds.set_of(title="Rude")
    admin_client.post(f"/admin/puzzles_app/puzzleset/{found.pk}/change/", {"title": "A set"})
    assert "took “Rude” down" in edit(host, found, title="Rude").text
    assert (
        admin_client.post(f"/admin/puzzles_app/puzzleset/{found.pk}/delete/", {"post": "yes"}).status_code
        == 302
    )
    assert not Puzzle.objects.exists()


def test_sets_are_in_the_download_and_go_with_the_account(host):
    found = rounds.set_of()
    rounds.round_of(found)
    Person().solve(rounds.set_of(points=[5], puzzles=[rounds.made("easy", 9)]).made()[0][1])
    data = json.loads(host.get("/accounts/export/").getvalue())
    grids = [Grid.from_rows(each["grid"]) for each in data["sets"][0]["puzzles"]]
    assert grids == [each.grid for each in rounds.puzzles_of(found)]
    assert [each["title"] for each in data["rounds"]["hosted"]] == ["Spring cup"]
    assert "Your sets and the rounds that you host go too" in scenes.words(host.get("/accounts/delete/").text)
    changes.delete(host.user)
    assert [model.objects.count() for model in (PuzzleSet, Puzzle, Attempt, Player)] == [0, 0, 0, 1]
