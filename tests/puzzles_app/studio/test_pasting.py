import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from puzzles_app.engine.formats import grandmaster_text, penpa_url, read_puzzle
from puzzles_app.models import Attempt, Puzzle
from puzzles_app.studio import pasting
from puzzles_app.web import fair_queue, heavy_work, limits
from tests import cast
from tests.cast import Visitor
from tests.engine.formats import awkward

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

RING = ". . .\n. 8 .\n. . ."
LONE_MARK = ". . .\n. ? .\n. . ."


def paste(client, text):
    response = client.post("/import/", {"text": text}, follow=True)
    assert response.status_code == 200, response.context["form"].errors
    return response.context["puzzle"], response.text


def test_every_form_of_a_puzzle_leads_to_one_link(client):
    forms = [
        {"text": RING},
        {"text": "My puzzle\r\n\r\n.\t.\t.\r\n.\t8\t.\r\n.\t.\t.\r\n"},
        {"text": " <https://puzz.link/p?tapa/3/3/j8j> "},
        {"text": f"pzprv3\ntapa\n3\n3\n{RING}"},
        {"file": SimpleUploadedFile("ring.txt", RING.encode("utf-16"))},
    ]
    assert {client.post("/import/", form).url for form in forms} == {Puzzle.objects.get().get_absolute_url()}


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (RING, "One solution"),
        (LONE_MARK, "Several solutions"),
        ("8 .\n. .", "No solution"),
        ("\n".join(cast.generated("hard")[0]["grid"]), "Hard"),
    ],
    ids=["one", "several", "none", "level"],
)
def test_the_page_gives_the_verdict(client, text, verdict):
    assert verdict in paste(client, text)[1]


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"text": " "}, "Paste a link or a grid"),
        ({"text": "https://puzz.link/p?nurikabe/3/3/j8j"}, "nurikabe"),
        ({"text": ". . .\n. 55 .\n. . ."}, "ow 2, column 2"),
        ({"text": ". . .\n. 8\n. . ."}, "ow 2"),
        ({"text": "tapa/51/3/"}, "50"),
        ({"file": SimpleUploadedFile("big.txt", b". " * 100_001)}, "larger than 200 kB"),
    ],
)
def test_bad_input_is_named_and_stays_in_the_form(client, form, cause):
    response = client.post("/import/", form)
    assert response.status_code == 400
    assert cause in str(response.context["form"].errors)
    assert form.get("text", "") in response.text
    assert not Puzzle.objects.exists()


def bring(client, name):
    return client.post("/import/", {"file": SimpleUploadedFile(name, (awkward.FOLDER / name).read_bytes())})


@pytest.mark.parametrize("name", awkward.READ)
def test_an_awkward_file_gives_its_grid_and_any_warning(client, name):
    rows, warning = awkward.READ[name]
    assert client.get(bring(client, name).url).context["puzzle"].grid.rows() == rows
    assert warning in cast.notices(client) if warning else "tapa_notices" not in client.cookies


@pytest.mark.parametrize("name", awkward.REFUSED)
def test_an_awkward_file_is_refused_with_its_cause(client, name):
    assert re.search(awkward.REFUSED[name], bring(client, name).context["form"].errors["file"][0])


def test_a_title_and_a_byline_are_kept_as_they_were_written(client):
    words = "タパ（その１）！", "Zoë… 👩\u200d🎨"
    puzzle, _page = paste(client, grandmaster_text(read_puzzle(RING), *words))
    assert (puzzle.theme, puzzle.author) == words


def test_markup_stays_text(client):
    assert "<script>x" not in client.post("/import/", {"text": "</textarea><script>x . .\n. ."}).text


def test_a_grid_that_ran_out_of_time_says_so_and_is_judged_again_only_later(client, clock, monkeypatch):
    text = "\n".join(cast.generated("tough")[0]["grid"])
    with monkeypatch.context() as hurried:
        hurried.setattr(pasting, "THINKING_SECONDS", 0)
        assert "could not decide" in paste(client, text)[1]
    assert paste(client, text)[0].verdict == "undecided"
    clock.shift(pasting.JUDGE_AGAIN_AFTER * 2)
    assert paste(client, text)[0].rung == "tough"


@pytest.mark.django_db(transaction=True)
def test_a_grid_that_many_bring_at_once_is_judged_once(monkeypatch):
    judged, everyone_waits = [], threading.Barrier(4)
    judge = pasting.judge

    def wait_for_the_others(address):
        everyone_waits.wait(10)

    def bring(number):
        try:
            return pasting.keep(read_puzzle(RING), limits.Requester("127.0.0.1", str(number))).pk
        finally:
            connection.close()

    monkeypatch.setattr(limits, "PASTES", SimpleNamespace(spend=wait_for_the_others))
    monkeypatch.setattr(pasting, "judge", lambda *args: judged.append(args) or judge(*args))
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(bring, range(4)))) == len(judged) == 1


def test_a_paste_that_finds_the_queue_full_stays_in_its_form(client, monkeypatch):
    monkeypatch.setattr(fair_queue, "PLACES", 0)
    refused = client.post("/import/", {"text": RING})
    assert (refused.status_code, RING in refused.text) == (503, True)


@pytest.mark.parametrize("path", ["/import/", "/admin/puzzles_app/puzzle/add/"])
def test_a_very_large_upload_is_answered_in_the_form(admin_client, path):
    response = admin_client.post(path, {"file": SimpleUploadedFile("photo.jpg", b"x" * 400_000)})
    assert response.status_code == 413
    assert "too large for a puzzle" in response.text
    assert 'name="text"' in response.text


@pytest.mark.parametrize(
    ("path", "later"),
    [
        ("/import/", {"rules": "pata"}),
        ("/admin/puzzles_app/puzzle/add/", {"author": "Zoë", "date": "2026-04-01", "level": "hard"}),
    ],
)
def test_the_fields_around_a_very_large_upload_stay_in_the_form(admin_client, path, later):
    photo = SimpleUploadedFile("photo.jpg", b"x" * 3_000_000)
    response = admin_client.post(path, {"text": RING, "file": photo} | later)
    assert {name: response.context["form"][name].value() for name in later} == later
    assert RING in response.text
    assert not Puzzle.objects.exists()


def test_a_text_that_is_too_large_is_not_shown_again_without_its_middle(client):
    form = client.post("/import/", {"text": ". " * 200_000, "rules": "pata"}).context["form"]
    assert (form["text"].value(), form["rules"].value()) == (None, "pata")


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("application/x-www-form-urlencoded", "text=" + "x" * 300_000),
        ("multipart/form-data", "x" * 300_000),
        (
            "multipart/form-data; boundary=b",
            '--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n1\r\n' * 9000,
        ),
    ],
    ids=["not multipart", "no boundary", "too many fields"],
)
def test_a_very_large_request_that_cannot_be_parsed_gets_an_empty_form(client, kind, body):
    response = client.generic("POST", "/import/", body, kind)
    assert (response.status_code, response.context["form"].initial) == (413, {})


def test_a_variation_has_its_own_link_and_verdict(client):
    row = "1 . . . . 1"
    classic = paste(client, row)[0]
    line = client.post("/import/", {"text": row, "rules": "line"}, follow=True)
    assert (classic.verdict, line.context["puzzle"].verdict) == ("one", "none")
    assert "Tapa [Line]" in line.text


def test_a_link_that_lost_its_end_is_played_with_a_warning(client):
    paste(client, "tapa/3/3/j8")
    assert "ends in row 2 of 3" in cast.notices(client)


def test_paste_another_keeps_the_text_and_shows_the_grid_to_others_who_have_solved_it(client):
    text = "Mine\nhttps://puzz.link/p?tapa/3/3/j8j"
    puzzle, page = paste(client, text)
    again = f"/import/?from={puzzle.slug}"
    assert again in page
    assert text in client.get(again).text
    other = cast.Visitor()
    assert other.client.get(again).context["form"].initial == {}
    other.solve(puzzle)
    assert other.client.get(again).context["form"].initial["text"] == RING


def test_a_paste_opens_in_the_editor_without_being_stored(client):
    response = client.post("/import/", {"text": penpa_url(read_puzzle(RING), "Ring", "Me"), "edit": ""})
    opened = response.context["config"]["opened"]
    assert (opened["cells"][4], opened["title"], opened["byline"]) == ("8", "Ring", "Me")
    assert not Puzzle.objects.exists()


def test_any_solution_finishes_an_ambiguous_grid_and_none_scores(client):
    puzzle, guest = paste(client, LONE_MARK)[0], Visitor("solver")
    for run in ([0], [3, 0, 1, 2]):
        guest.open(puzzle, again=True)
        assert guest.mark(black=[6, 8])["result"] is None
        assert guest.mark(black=run, grey=[6, 8])["result"]["score"] is None
    assert not Attempt.objects.exclude(month_points=0, month=None, is_first_solve=False).exists()


def test_a_lone_question_mark_is_never_no_run(client):
    guest = Visitor()
    guest.open(paste(client, "? . .")[0])
    assert guest.mark(black=[2])["result"] is None
    assert guest.mark(black=[1])["result"]


@pytest.mark.parametrize(("text", "status"), [(RING, 200), (LONE_MARK, 409), ("8 .\n. .", 409)])
def test_hints_go_as_far_as_the_rungs_reach(client, text, status):
    guest = Visitor()
    guest.open(paste(client, text)[0])
    assert guest.ask_for_hint().status_code == status


@pytest.mark.parametrize(
    "turn", [lambda rows: rows, lambda rows: rows[::-1], lambda rows: list(zip(*rows[::-1], strict=True))]
)
def test_a_daily_gets_no_hints_here_from_the_day_it_is_out(client, clock, turn):
    daily = cast.publish("medium", date(2026, 3, 16))
    text = "\n".join(" ".join(row) for row in turn([row.split() for row in daily.grid.rows()]))
    puzzle, page = paste(client, text)
    assert daily.get_absolute_url() not in page
    guest = Visitor()
    guest.open(puzzle)
    guest.take_hints(1)
    clock.shift(24 * 3600)
    assert "one of the daily puzzles" in guest.ask_for_hint().json()["message"]
    assert daily.get_absolute_url() in client.get(puzzle.get_absolute_url()).text


@pytest.mark.parametrize("limit", ["PASTES", "THINKING", "THINKING_BY_ADDRESS"])
def test_judging_strangers_grids_is_rate_limited(client, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, limits.Rate("grids", 1, 600))
    monkeypatch.setattr(heavy_work, "SHORTEST_COUNTED_MS", 0)
    client.get("/import/")
    paste(client, RING)
    refused = client.post("/import/", {"text": LONE_MARK})
    assert (refused.status_code, refused["Retry-After"]) == (429, "600")
    assert LONE_MARK in refused.text


def test_a_daily_is_not_served_as_an_unscored_puzzle(client):
    assert client.get(f"/puzzles/{cast.ring().slug}/").status_code == 404


def test_the_examples_on_the_page_are_proper_puzzles(client):
    examples = re.findall(r"<pre[^>]*>(.*?)</pre>", client.get("/import/").text, re.DOTALL)
    assert [paste(client, example)[0].verdict for example in examples] == ["one", "one"]
