from datetime import date

import pytest
from django.contrib.auth.models import Permission
from django.utils.html import escape

from leaderboard.challenges import contests
from puzzles_app.engine.grid import Grid
from puzzles_app.models import Attempt, Offer, Puzzle
from puzzles_app.signals import upkeep_due
from puzzles_app.studio import offers
from tapa_site.accounts import changes
from tests import cast

from .setters import HARD, MARKUP, Setter, with_a_spare_clue

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

NOT_OUT = date(2026, 3, 16)
QUEUE = "/admin/puzzles_app/offer/"


@pytest.fixture
def setter():
    setter = Setter("ann")
    cast.confirm_email(setter.user, "ann@example.org")
    setter.reply("offer", title=MARKUP, byline="Ann A.")
    return setter


def decide(client, offer=None, **form):
    return client.post(f"{QUEUE}{(offer or Offer.objects.get()).pk}/change/", form, follow=True)


def offer_page():
    return f"{QUEUE}{Offer.objects.get().pk}/change/"


def accept(client, offer=None, **fields):
    form = {"accept": "", "date": NOT_OUT, "level": "hard", "title": MARKUP, "byline": "Ann A."}
    return decide(client, offer, **form | fields)


def test_the_queue_shows_picture_level_and_checklist(setter, admin_client):
    for path in QUEUE, f"{QUEUE}{Offer.objects.get().pk}/change/":
        page = admin_client.get(path).text
        assert all(part in page for part in ('role="img"', "Hard", escape(MARKUP)))
        assert MARKUP not in page
    assert "✓ The clues are placed symmetrically" in page


def test_a_declined_offer_shows_its_note_to_its_setter_alone(setter, admin_client, mailoutbox):
    assert "required" in decide(admin_client, decline="").text
    decide(admin_client, decline="", note="The <corner> is dull.")
    assert "The &lt;corner&gt; is dull." in setter.own_page()
    assert "The <corner> is dull." in mailoutbox[0].body
    assert "is dull" not in Setter("bob").own_page()


def test_a_declined_offer_waits_again_once_its_words_are_changed(setter, admin_client):
    decide(admin_client, decline="", note="Not this title.")
    assert (
        "change its clues, its title" in setter.ask("offer", title=MARKUP, byline="Ann A.").json()["message"]
    )
    setter.reply("offer", title="Lantern", byline="Ann A.")
    assert ("Waiting for an answer" in setter.own_page(), "Not this title" in setter.own_page()) == (
        True,
        False,
    )
    assert "Declined before with this note: Not this title." in " ".join(
        admin_client.get(offer_page()).text.split()
    )
    accept(admin_client)
    assert setter.ask("offer", title="Third").json()["error"] == "decided"


def test_a_withdrawn_offer_is_asked_about_and_stays_as_a_draft(setter):
    assert "Withdraw it" in setter.own_page()
    for _ in range(2):
        setter.submit(withdraw=Offer.objects.get().pk)
        (kept,) = setter.client.get("/api/drafts/").json()["drafts"]
        assert (kept["draft"]["title"], tuple(kept["draft"]["cells"])) == (MARKUP, Grid.from_rows(HARD).clues)
        setter.reply("offer")


def test_no_answer_is_mailed_to_an_unconfirmed_address(setter, admin_client, mailoutbox):
    setter.user.email = "stranger@example.org"
    setter.user.save()
    accept(admin_client)
    assert (Puzzle.objects.count(), mailoutbox) == (1, [])


def test_an_offer_is_answered_once(setter, admin_client, mailoutbox):
    accept(admin_client)
    assert "answered or withdrawn meanwhile" in accept(admin_client, level="tough").text
    assert "answered or withdrawn meanwhile" in decide(admin_client, decline="", note="No").text
    assert (Puzzle.objects.count(), len(mailoutbox)) == (1, 1)


def test_an_offered_puzzle_is_private_until_it_is_withdrawn(client):
    setter, other = Setter("ann"), Setter("bob")
    link = setter.reply("share")["url"]
    other.open(Puzzle.objects.get(setter__isnull=False))
    setter.reply("offer")
    number = Offer.objects.get().pk
    assert client.get(link).status_code == 404
    assert setter.ask("share").json()["error"] == "offered"
    assert other.client.get(f"/editor/?offer={number}").status_code == 404
    assert other.submit(withdraw=number).status_code == 404
    assert setter.client.get(f"/editor/?offer={number}").context["config"]["opened"]["byline"] == "ann"
    setter.submit(withdraw=number)
    assert setter.ask("share").status_code == 200


def shared_and_played_then_offered():
    """The setter, another player, and the pages that lead to the grid."""
    setter, other = Setter("ann"), Setter("bob")
    link = setter.reply("share", title="My first")["url"]
    puzzle = Puzzle.objects.get(setter__isnull=False)
    other.solve(puzzle)
    Attempt.objects.update(ms=60_000)
    challenge = contests.create(Attempt.objects.get().player, puzzle).get_absolute_url()
    setter.reply("offer")
    return setter, other, [link, challenge, puzzle.print_url, f"{link}embed/", f"/editor/?from={puzzle.slug}"]


@pytest.mark.parametrize("ending", ["withdrawn", "declined", "published"])
def test_an_offer_closes_the_link_for_a_while_and_loses_no_attempt(ending, admin_client, clock):
    setter, other, pages = shared_and_played_then_offered()
    if ending == "published":
        accept(admin_client)
    assert {other.client.get(page).status_code for page in pages} == {404}
    assert other.post("/api/attempts/", {"puzzle": Attempt.objects.get().puzzle.slug}).status_code == 404
    assert pages[0] not in setter.own_page()
    assert pages[1] not in other.client.get("/clubs/").text
    if ending == "withdrawn":
        setter.submit(withdraw=Offer.objects.get().pk)
    elif ending == "declined":
        decide(admin_client, decline="", note="No")
    else:
        clock.shift(24 * 3600)
    assert {other.client.get(page).status_code for page in pages} == {200}
    assert "1 player has solved it" in setter.own_page()


def test_a_coming_daily_stays_private_when_its_setter_leaves(admin_client, client):
    setter, _, pages = shared_and_played_then_offered()
    accept(admin_client)
    changes.delete(setter.user)
    assert client.get(pages[0]).status_code == 404
    assert Attempt.objects.get().puzzle.theme == ""


@pytest.mark.parametrize(("days_later", "words"), [(0, ("", "")), (1, ("Lantern", "Ann B."))])
def test_only_a_daily_that_is_out_keeps_a_deleted_setters_words(
    setter, admin_client, clock, days_later, words
):
    accept(admin_client, title="Lantern", byline="Ann B.")
    assert Offer.objects.values_list("title", "byline").get() == ("Lantern", "Ann B.")
    clock.shift(days_later * 24 * 3600)
    changes.delete(setter.user)
    assert Puzzle.objects.values_list("theme", "author").get() == words


def statuses(*links):
    return {Setter().client.get(link.get_absolute_url()).status_code for link in links}


def test_an_offer_closes_its_setters_near_copies_and_removed_and_plain_links():
    setter, nearly = Setter("ann"), with_a_spare_clue()
    earlier, removed = setter.share(nearly, title="First"), setter.share(HARD[::-1], title="Second")
    plain = setter.paste("\n".join(nearly[::-1])).context["puzzle"]
    unrelated = setter.share(cast.generated("hard")[1]["grid"])
    setter.open(plain)
    Setter().open(removed)
    setter.submit(remove=removed.slug)
    setter.reply("offer")
    assert (statuses(earlier, removed, plain), statuses(unrelated)) == ({404}, {200})
    assert "closed for now" in setter.own_page()
    assert setter.ask("share", with_a_spare_clue(nearly)).json()["error"] == "offered"
    assert "so it stays private" in setter.paste("\n".join(with_a_spare_clue(nearly))).text
    assert "closed for now" in Setter().paste("\n".join(nearly[::-1])).text
    setter.submit(withdraw=Offer.objects.get().pk)
    assert statuses(earlier, removed, plain) == {200}


def test_a_link_that_a_guest_brings_to_the_account_is_closed_too(setter):
    phone = Setter()
    link = phone.share(with_a_spare_clue())
    phone.sign_in("ann")
    assert statuses(link) == {404}


def test_other_peoples_links_close_only_for_a_daily_and_the_staff_see_who_has_opened_them(
    admin_client, clock
):
    named, teacher = Setter("ann").share(with_a_spare_clue()), Setter("teacher")
    plain = teacher.paste("\n".join(HARD)).context["puzzle"]
    teacher.open(plain)
    for reader in Setter("cem"), Setter():
        reader.open(named)
    Setter("bob").reply("offer")
    assert statuses(named, plain) == {200}
    page = " ".join(admin_client.get(offer_page()).text.split())
    assert "shared by ann (open): 2 other players opened it, among them cem." in page
    assert "1 other player opened it, among them teacher." in page
    accept(admin_client)
    later = Setter().share(HARD[::-1])
    upkeep_due.send(None)
    assert statuses(named, plain, later) == {404}
    clock.shift(24 * 3600)
    assert statuses(named, plain, later) == {200}


def test_deleting_an_accepted_offer_in_the_admin_opens_no_link(admin_client):
    setter, other, pages = shared_and_played_then_offered()
    accept(admin_client)
    admin_client.post(f"{QUEUE}{Offer.objects.get().pk}/delete/", {"post": "yes"})
    assert not Offer.objects.exists()
    assert {other.client.get(page).status_code for page in pages} == {404}
    assert setter.ask("share", HARD[::-1]).json()["error"] == "offered"


def test_an_offer_that_loses_its_day_waits_again_and_its_setter_is_told(setter, admin_client, mailoutbox):
    first = Offer.objects.get()
    accept(admin_client)
    Setter("bob").reply("offer", cast.generated("hard")[1]["grid"])
    second = Offer.objects.exclude(pk=first.pk).get()
    assert "is a puzzle by Ann A." in accept(admin_client, second, byline="Bob").text
    accept(admin_client, second, byline="Bob", replace="on")
    undone = "It will not be the daily of 16 March 2026 after all."
    assert (undone in setter.own_page(), undone in mailoutbox[-1].body) == (True, True)
    assert Puzzle.objects.values_list("author", "setter").get() == ("Bob", second.setter_id)
    admin_client.post(f"/admin/puzzles_app/puzzle/{Puzzle.objects.get().pk}/delete/", {"post": "yes"})
    assert Offer.objects.filter(Offer.WAITING).count() == 2
    assert undone in Setter("bob").own_page()


def test_what_cannot_be_a_daily_is_refused_with_the_reason(setter, monkeypatch):
    assert Setter().ask("offer").status_code == 403
    assert "more than one solution" in setter.ask("offer", [". ."]).json()["message"]
    assert "classic rules" in setter.ask("offer", ["1 ."], rules="line").json()["message"]
    assert setter.ask("offer", cast.publish().grid.rows()).json()["error"] == "released"
    monkeypatch.setattr(offers, "MOST_WAITING", 1)
    assert setter.ask("offer", ["1 ."]).json()["error"] == "waiting"
    setter.reply("offer", HARD[::-1], title="Better")
    assert Offer.objects.get().title == "Better"


def test_staff_who_may_only_look_cannot_decide(setter, client):
    staff = cast.account("staff")
    staff.is_staff = True
    staff.save()
    staff.user_permissions.add(Permission.objects.get(codename="view_offer"))
    client.force_login(staff)
    assert client.get(QUEUE).status_code == 200
    assert accept(client).status_code == 403


def test_an_accepted_offer_becomes_a_daily_that_earns_its_setter_nothing(
    clock, setter, admin_client, mailoutbox
):
    assert "Scheduled as" in accept(admin_client).text
    assert "Accepted for 16 March 2026" in setter.own_page()
    (mail,) = mailoutbox
    assert (mail.content_subtype, MARKUP in mail.body, MARKUP in mail.subject) == ("plain", True, False)
    assert "16 March 2026" in mail.body

    clock.shift(36 * 3600)
    daily = Puzzle.objects.get()
    page = setter.client.get(daily.get_absolute_url()).text
    assert ("Ann A." in page, escape(MARKUP) in page, MARKUP in page) == (True, True, False)
    assert setter.solve(daily)["score"] is None
    assert not Attempt.objects.exclude(month_points=0, is_first_solve=False).exists()
    assert cast.Visitor("bob").solve(daily)["score"]
    assert "1 player has solved it" in setter.own_page()
