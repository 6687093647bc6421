import re

import pytest

from leaderboard import export
from leaderboard.challenges import contests
from leaderboard.models import Challenge, ChallengeEntry
from puzzles_app.models import Attempt, Player, Puzzle
from tapa_site.accounts import changes
from tests import cast
from tests.cast import Visitor

from ..scenes import browser, play, player, ring, rows, solve, take_off_the_boards, words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def submit(visitor, path, **fields):
    return visitor.client.post(
        path, {"csrfmiddlewaretoken": visitor.client.cookies["csrftoken"].value, **fields}
    )


def challenge(name="ada", seconds=30, puzzle=None, **fields):
    attempt = solve(name, puzzle or ring(), seconds, **fields)
    return browser(name).post("/challenges/", {"attempt": attempt.pk}).url


def test_a_guest_plays_against_the_time_and_both_see_the_result(clock):
    link, guest = challenge(), Visitor()
    assert "ada challenges you Time to beat 0:30" in words(guest.client.get(link).text)
    assert not Player.objects.filter(user=None).exists()
    assert guest.client.get(f"{link}play/").url == link
    assert 'id="marker"' in guest.client.get(submit(guest, link).url).text
    attempt = play(guest, ring(), clock, 20)
    assert "You win! ada took 0:30." in words(
        guest.client.get("/leaderboard/finish/", {"attempt": attempt}).text
    )
    assert rows(guest.client.get(link), "li")[-2:] == ["> You 0:20", "ada 0:30"]
    ada = browser("ada")
    assert rows(ada.get(link), "li")[-2:] == ["Guest 0:20", "> You 0:30"]
    assert "1 of 1 player beat you." in words(ada.get("/clubs/").text)


def test_a_challenge_on_a_shared_puzzle_has_its_title_and_byline():
    daily = ring()
    puzzle = Puzzle.of(daily.grid, daily.wall, kind="pasted", slug="shared", theme="<Tiny>", author="Ann")
    puzzle.save()
    for path in (challenge(puzzle=puzzle), "/clubs/"):
        page = browser("ada").get(path).text
        assert "&lt;Tiny&gt;" in page and ">Ann<" in page


def test_a_dailys_setter_has_no_time_to_challenge_or_to_win_with():
    Puzzle.objects.filter(pk=ring().pk).update(setter=player("setter"))
    link, own, setter = challenge(), solve("setter", ring(), 5), browser("setter")
    assert "Challenge a friend" not in setter.get("/leaderboard/finish/", {"attempt": own.pk}).text
    assert setter.post("/challenges/", {"attempt": own.pk}).status_code == 409
    setter.post(link)
    assert "0 of 1 player beat you." in words(browser("ada").get(link).text)


def test_a_guest_challenges_on_a_practice_puzzle(clock):
    practice = Puzzle.of(ring().grid, ring().wall, slug="p", kind="practice", level="easy", rung="easy")
    practice.save()
    guest = Visitor()
    link = submit(guest, "/challenges/", attempt=play(guest, practice, clock, 12)).url
    assert "A friend challenges you Time to beat 0:12" in words(browser("bob").get(link).text)


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ({"seconds": 31}, "ada wins, in 0:30."),
        ({"seconds": 30}, "A tie"),
        ({"seconds": 5, "hints": 1}, "ada wins, with fewer hints."),
        ({"seconds": 5, "on_paper": True}, "ada took 0:30."),
        ({"seconds": 0}, "ada took 0:30."),
    ],
)
def test_only_a_first_finish_answers_and_hints_count_before_time(answer, verdict):
    link, bob = challenge(), browser("bob")
    solve("bob", ring(), **answer)
    solve("bob", ring(), 2)
    assert "Compare your time" in bob.get(link).text
    assert [bob.post(link).url for _ in range(2)] == [link, link]
    assert verdict in words(bob.get(link).text) and "You win" not in bob.get(link).text


def test_a_win_by_fewer_hints_claims_no_faster_time():
    link, bob = challenge(hints=1), browser("bob")
    solve("bob", ring(), 90)
    bob.post(link)
    assert "You win, with fewer hints!" in words(bob.get(link).text)
    assert "1 of 1 player beat you." in words(browser("ada").get(link).text)


def test_an_impossible_time_makes_no_challenge_and_wins_none():
    instant, bob = solve("ada", ring(), 0), browser("bob")
    assert browser("ada").post("/challenges/", {"attempt": instant.pk}).status_code == 409
    stored = Challenge.objects.create(attempt=instant).get_absolute_url()
    solve("bob", ring(), 90)
    bob.post(stored)
    assert rows(bob.get(stored), "li")[-2:] == ["> You 1:30", "ada too fast to count 0:00"]
    assert "You win!" in bob.get(stored).text


def test_playing_again_does_not_improve_a_challenge():
    assert challenge(seconds=30) == challenge(seconds=3)
    assert Challenge.objects.get().attempt.seconds == 30


def test_a_challenge_needs_a_finished_time_of_ones_own():
    others, on_paper = solve("ada", ring()), solve("bob", ring(), on_paper=True)
    unfinished = Visitor("bob").open(ring("hard"))["attempt"]
    for attempt, status in [(others.pk, 404), (unfinished, 404), ("x", 404), (on_paper.pk, 409)]:
        assert browser("bob").post("/challenges/", {"attempt": attempt}).status_code == status
    assert not Challenge.objects.exists()


def test_those_who_answer_do_not_see_each_other():
    link = challenge()
    for name in ("bob", "cy"):
        solve(name, ring())
        browser(name).post(link)
    assert ">bob<" in browser("ada").get(link).text
    assert not any(">bob<" in browser(name).get(link).text for name in ("cy", None))


def test_the_marker_follows_the_wall_and_ignores_wrong_marks(clock):
    ada = Visitor("ada")
    ada.open(ring())
    ada.mark(black=[0, 1], at=4000)
    ada.mark(white=[2, 3], at=9000)
    ada.mark(black=[2, 3, 5, 6], at=15_000)
    clock.shift(20)
    ada.mark(black=[7, 8], at=20_000)
    assert contests.progress(Attempt.objects.get()) == [4, 4, 15, 15, 15, 15, 15, 20, 20, 20]


def test_the_pages_are_the_same_whatever_the_challengers_cells():
    def pages():
        return [
            re.sub(r'value="\w{64}"|data-seconds="\d+"', "", bob.get(path).text)
            for path in (link, f"{link}play/")
        ]

    puzzle = cast.publish("medium")
    link, bob = challenge(puzzle=puzzle), browser("bob")
    bob.post(link)
    # Another attempt of the same length, at a quite different wall.
    other = solve(
        "ada", cast.store(puzzle.clues.splitlines(), ["#" * puzzle.width] * puzzle.height, "hard"), 30
    )
    real = pages()
    Attempt.objects.filter(pk=other.pk).update(puzzle=puzzle)
    Challenge.objects.update(attempt=other)
    assert pages() == real


def test_signing_in_keeps_challenges_made_and_accepted(clock):
    link, guest = challenge(), Visitor()
    submit(guest, link)
    own = submit(guest, "/challenges/", attempt=play(guest, ring(), clock, 20)).url
    browser("bob").post(link)
    guest.sign_in("cy")
    assert rows(browser("ada").get(link), "li")[-2:] == ["cy 0:20", "> You 0:30"]
    assert "cy challenges you" in words(browser().get(own).text)
    both = Visitor()
    submit(both, link)
    both.sign_in("bob")
    assert ChallengeEntry.objects.count() == 2


def test_deletion_export_and_off_the_boards_cover_challenges():
    link = challenge()
    solve("bob", ring())
    browser("bob").post(link)
    assert export.of(player("ada"))["challenges"]["made"][0]["url"] == link
    assert export.of(player("bob"))["challenges"]["accepted"][0]["puzzle"] == ring().slug
    take_off_the_boards("bob")
    assert "Nobody has finished" in browser("ada").get(link).text
    take_off_the_boards("ada")
    assert browser().get(link).status_code == 404
    changes.delete(cast.account("ada"))
    assert not Challenge.objects.exists() and not ChallengeEntry.objects.exists()
