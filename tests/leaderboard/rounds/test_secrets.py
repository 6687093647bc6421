"""No route gives a round's clues early, help with them while it runs, or the round to an outsider."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from puzzles_app.engine.studio.drafts import Draft
from puzzles_app.models import Puzzle
from puzzles_app.sets import versions
from puzzles_app.studio import sharing
from puzzles_app.web.limits import Requester
from tests import rounds
from tests.leaderboard import scenes
from tests.rounds import Person, puzzles_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

SHUT = "being played in a round"


@pytest.fixture
def ann(found):
    return Person().join(found, "Ann")


def ways_to(person, puzzle):
    url = puzzle.get_absolute_url()
    pages = [
        url,
        f"{url}print/",
        f"{url}embed/",
        f"{url}key/",
        f"/editor/?from={puzzle.slug}",
        f"/import/?from={puzzle.slug}",
    ]
    openings = [
        person.post(path, {"puzzle": puzzle.slug}) for path in ("/api/attempts/", "/api/rounds/attempts/")
    ]
    return [reply.status_code for reply in (*map(person.client.get, pages), *openings)]


def test_the_clues_come_at_the_start_and_only_to_its_players(found, ann, clock, page_cache):
    first = puzzles_of(found)[0]
    assert Person("host").get(first.get_absolute_url()).status_code == 200
    Person("host").control(found, start="")
    clock.shift(4.9)
    assert set(ways_to(ann, first)) == {404}
    assert '<svg class="thumb' not in ann.get(found.get_absolute_url()).text
    clock.shift(0.1)
    assert ways_to(ann, first) == [200, 404, 404, 200, 404, 404, 200, 200]
    assert ann.get(f"/sets/{found.token}/booklet/").status_code == 404
    for _ in range(2):
        assert set(ways_to(Person("outsider"), first)) == {404}
        clock.shift(3600)


def test_who_is_signed_out_in_a_round_is_told_the_way_back_as_for_any_unknown_puzzle(found, clock):
    rounds.start(found, clock)
    url = puzzles_of(found)[0].get_absolute_url()
    for path in (url, url.removesuffix("/") + "x/"):
        reply = Person().get(path)
        assert (reply.status_code, "You may need to sign in" in reply.text) == (404, True)


def test_the_hosts_other_links_to_its_grids_are_closed_until_it_has_ended(clock):
    source = rounds.set_of()
    in_pack = puzzles_of(source)[0]
    link = sharing.share(source.owner, versions.printed(in_pack, "B").grid, "", "", Requester("", ""))
    found, stranger = rounds.round_of(source), Person()
    for puzzle in (in_pack, link):
        assert set(ways_to(stranger, puzzle)) == {404}
    assert in_pack.slug not in stranger.get(source.get_absolute_url()).text
    assert stranger.get(f"/sets/{source.token}/booklet/").context["made"] == []
    assert "until your round with this puzzle has ended" in Person("host").get("/editor/mine/").text
    rounds.start(found, clock)
    clock.shift(found.duration)
    assert [stranger.get(each.get_absolute_url()).status_code for each in (in_pack, link)] == [200, 200]


def test_so_are_near_copies_and_plain_pastes_and_no_new_link_can_be_made_but_other_peoples_stay():
    source, host = rounds.set_of(), Person("host")
    first, second, third = puzzles_of(source)
    near = Draft(first.grid).only(set(first.grid.clue_cells[1:])).grid
    shared = sharing.share(source.owner, near, "", "", Requester("", ""))
    pastes = []
    for person, puzzle in ((host, second), (Person(), third)):
        pastes.append(person.client.get(person.submit("/import/", text=puzzle.clues).url).context["puzzle"])
        person.open(pastes[-1])
    rounds.round_of(source)
    assert [each.is_released for each in (shared, *pastes)] == [False, False, True]
    replies = [
        host.post("/api/editor/share/", {"grid": third.grid.rows()}),
        host.submit(f"/sets/{rounds.set_of(points=()).token}/add/pasted/", text=third.clues),
    ]
    assert all("is in a round of yours" in reply.text for reply in replies)


def test_a_round_that_is_made_again_shuts_the_ended_one_before_it_starts(clock):
    club, source = scenes.club_of("host", "ann", "bo"), rounds.set_of()
    ended, ann = rounds.round_of(source, club), Person("ann")
    first, enter = puzzles_of(ended)[0], f"{ended.get_absolute_url()}enter/"
    ann.submit(enter)
    rounds.start(ended, clock)
    ann.solve(first)
    Person("host").control(ended, end="")
    again = rounds.round_of(source, club)
    assert help_for(ann, ended, first) == [409, 403, 403, 403, 403]
    assert "puzz.link/p" not in ann.get(first.get_absolute_url()).text
    assert Person("bo").submit(enter).status_code == 409
    Person("host").submit(f"{again.get_absolute_url()}control/", delete="")
    assert help_for(ann, ended, first) == [200] * 5


def test_to_an_outsider_a_round_does_not_exist(found, ann, clock):
    rounds.start(found, clock)
    ann.solve(puzzles_of(found)[0])
    base = found.get_absolute_url()
    pages = [
        "",
        "projector/",
        "results.csv",
        "stalls/1/",
        f"players/{ann.entrant.pk}/",
        f"replays/{ann.state['attempt']}/",
    ]
    paths = [
        *(base + page for page in pages),
        f"/api{base}state/",
        f"/sets/{found.token}/",
        f"/replays/{ann.state['attempt']}/",
    ]
    for _ in range(2):
        for outsider in (Person(), Person("outsider")):
            replies = [
                *map(outsider.get, paths),
                *(outsider.submit(base + form, end="") for form in ("enter/", "control/")),
            ]
            assert {reply.status_code for reply in replies} == {404}
            assert (
                "Spring cup"
                not in outsider.get("/rounds/").text + outsider.get("/join/", code=found.code).text
            )
        clock.shift(found.duration)


def help_for(person, found, puzzle):
    """The status of each kind, for one who has solved this puzzle."""
    solved = person.open(puzzle)["attempt"]
    unsolved = person.open(puzzles_of(found)[1])["attempt"]
    pages = [f"/reviews/{solved}/", f"/walkthroughs/{solved}/", f"/walkthroughs/{unsolved}/"]
    replay = person.get(f"{found.get_absolute_url()}replays/{solved}/")
    return [reply.status_code for reply in (person.ask_for_hint(), *map(person.get, pages), replay)]


def test_help_and_exports_are_shut_until_it_has_ended_for_everyone(clock):
    now = timezone.now()
    found = rounds.round_of(is_window=True, opens_at=now, ends_at=now + timedelta(1))
    ann, first = Person().join(found, "Ann"), puzzles_of(found)[0]
    ann.submit(f"{found.get_absolute_url()}enter/")
    clock.shift(60)
    result = ann.solve(first)
    assert (result["review_url"], result["walkthrough_url"]) == (None, None)
    assert ann.submit("/challenges/", attempt=ann.state["attempt"]).status_code == 409
    for _ in range(2):
        assert help_for(ann, found, first) == [409, 403, 403, 403, 404]
        assert ann.submit(f"/walkthroughs/{ann.state['attempt']}/").status_code == 403
        assert "puzz.link/p" not in ann.get(first.get_absolute_url()).text
        assert json.loads(ann.get("/accounts/export/").getvalue())["attempts"][0]["puzzle"]["grid"] == []
        clock.shift(12 * 3600)
    assert help_for(ann, found, first) == [200] * 5
    assert first.puzzlink_url in ann.get(first.get_absolute_url()).text


def test_a_lesson_can_have_hints_and_a_championship_no_live_checking(clock):
    found = rounds.round_of(allows_hints=True, allows_checking=False)
    ann, first = Person().join(found, "Ann"), puzzles_of(found)[0]
    rounds.start(found, clock)
    ann.open(first)
    assert ann.mark(white=[cell for cell, clue in enumerate(first.grid.clues) if not clue])["fault"] is None
    ann.finish(first)
    assert help_for(ann, found, first) == [200, 403, 403, 403, 404]


def test_while_the_next_class_plays_the_same_set_the_first_gets_no_solutions(found, ann, clock):
    first = puzzles_of(rounds.start(found, clock))[0]
    ann.solve(first)
    clock.shift(found.duration)
    rounds.start(rounds.round_of(found.source), clock)
    assert help_for(ann, found, first) == [409, 403, 403, 403, 403]
    assert Person("host").get(f"{found.get_absolute_url()}stalls/1/").status_code == 200


def test_its_grids_get_no_help_anywhere_else_however_they_are_turned_but_the_host_has_it(found, clock):
    turned = versions.printed(puzzles_of(found)[0], "D")
    rows, cheat = turned.grid.rows(), Person("cheat")
    cheat.submit("/import/", text=turned.clues)
    earlier, own_set = Puzzle.objects.pasted().get(), rounds.set_of("cheat", points=())
    rounds.start(found, clock)
    near = turned.clues.replace(next(filter(None, turned.grid.clues)), ".", 1).splitlines()
    for route in ("analyse", "grade", "path", "finish", "export", "share", "offer"):
        for grid in (rows, near):
            assert SHUT in cheat.post(f"/api/editor/{route}/", {"grid": grid}).json()["message"]
    for path in ("/import/", f"/sets/{own_set.token}/add/pasted/"):
        assert SHUT in cheat.submit(path, text=turned.clues).text
    cheat.open(earlier)
    assert SHUT in cheat.ask_for_hint().json()["message"]
    assert cheat.submit(f"/walkthroughs/{cheat.state['attempt']}/").status_code == 403
    assert Person("host").post("/api/editor/analyse/", {"grid": rows}).status_code == 200
    clock.shift(found.duration)
    assert cheat.post("/api/editor/analyse/", {"grid": rows}).status_code == 200


def test_the_projector_shows_the_code_and_no_grid(found, ann, clock):
    ann.solve(puzzles_of(rounds.start(found, clock))[0])
    text = Person("host").get(f"{found.get_absolute_url()}projector/").text
    assert found.spaced_code in text and 'class="qr"' in text and "Ann" in text
    assert "thumb" not in text.partition("<main")[2] and 'class="grid' not in text
