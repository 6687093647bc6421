from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from leaderboard import export, urls
from leaderboard.clubs import members
from leaderboard.models import Club, Membership
from puzzles_app.web.refusals import Refusal
from tapa_site.accounts import changes
from tests import cast

from ..scenes import browser, club_of, player, ring, rows, solve, words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def roll(club):
    """The members' names, the owner's with a star."""
    return [f"{each.player}{'*' * each.is_owner}" for each in club.memberships.order_by("pk")]


def change(who, club, action, member=None, **fields):
    if member:
        fields["member"] = Membership.objects.get(club=club, player=player(member)).pk
    return browser(who).post(f"/clubs/{club.pk}/{action}/", fields)


def test_an_account_makes_a_club_once_however_often_it_clicks():
    ada = browser("ada")
    pages = [ada.post("/clubs/", {"name": "  Night   owls "}, follow=True) for _ in range(2)]
    club = Club.objects.get()
    assert (club.name, roll(club)) == ("Night owls", ["ada*"])
    assert all(f"http://testserver/clubs/join/{club.invitation}/" in page.text for page in pages)


@pytest.mark.parametrize("name", ["", " ", "\u200b", "x" * 41, "a\x07b", "abc\u202e"])
def test_a_name_that_cannot_be_shown_is_refused(name):
    assert "errorlist" in browser("ada").post("/clubs/", {"name": name}).text
    assert not Club.objects.exists()


def test_a_guest_cannot_make_or_join_a_club():
    club, guest = club_of("ada"), browser()
    assert "Register to start a club" in guest.post("/clubs/", {"name": "Mine"}).text
    assert "Register and join" in guest.post(club.invitation_url).text
    assert (Club.objects.count(), roll(club)) == (1, ["ada*"])


def test_registering_from_an_invitation_lands_inside():
    club = club_of("ada")
    form = {"username": "bob", "password1": cast.PASSWORD, "next": club.invitation_url}
    page = browser().post("/accounts/signup/", form, follow=True)
    assert page.redirect_chain[-1][0] == club.get_absolute_url()
    assert roll(club) == ["ada*", "bob"]


def test_looking_at_an_invitation_joins_nobody():
    club, bob, cy = club_of("ada"), browser("bob"), browser()
    for client in (bob, cy):
        page = client.get(club.invitation_url).text
        assert "The Lighthouse" in page and ">ada<" not in page
    cy.post("/accounts/signup/", {"username": "cy", "password1": cast.PASSWORD})
    assert cast.account("cy").last_login and roll(club) == ["ada*"]
    for _ in range(2):
        assert bob.post(club.invitation_url).url == club.get_absolute_url()
    assert roll(club) == ["ada*", "bob"]


def test_a_club_and_a_player_each_have_a_limit(monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS", 2)
    monkeypatch.setattr(members, "MOST_CLUBS", 1)
    full, other = club_of("ada", "bob"), club_of("cy")
    refusals = [
        browser("dee").post(full.invitation_url),
        browser("bob").post(other.invitation_url),
        browser("bob").post("/clubs/", {"name": "One more"}),
    ]
    assert [refusal.status_code for refusal in refusals] == [409] * 3
    assert "is full" in refusals[0].text and "Leave one first" in refusals[1].text
    assert 'value="One more"' in refusals[2].text
    form = {"username": "eve", "password1": cast.PASSWORD, "next": full.invitation_url}
    assert "is full" in browser().post("/accounts/signup/", form, follow=True).text
    assert Membership.objects.count() == 3


@pytest.mark.django_db(transaction=True)
def test_the_last_place_goes_to_one_of_those_who_ask_at_once(monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS", 2)
    club = club_of("ada")

    def join(who):
        try:
            return members.join(who, club.invitation) == club
        except Refusal:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(join, [player(name) for name in "wxyz"])) == 1
    assert len(roll(club)) == 2


def test_only_the_owner_changes_a_club():
    club = club_of("ada", "bob", "cy")
    for action in ("rename", "renew-link", "remove", "hand-over"):
        assert change("bob", club, action, "cy", name="Ours").status_code == 403
    assert Club.objects.filter(name=club.name, invitation=club.invitation).exists()
    assert roll(club) == ["ada*", "bob", "cy"]
    change("ada", club, "rename", name="Ours")
    change("ada", club, "hand-over", "cy")
    assert change("ada", club, "remove", "bob").status_code == 403
    change("cy", club, "remove", "ada")
    assert (Club.objects.get().name, roll(club)) == ("Ours", ["bob", "cy*"])


def test_an_owner_cannot_reach_into_another_club_or_remove_themselves():
    club, other = club_of("ada"), club_of("bob", "cy")
    for member in (*Membership.objects.values_list("pk", flat=True), "", "9" * 30):
        for action in ("remove", "hand-over"):
            reply = browser("ada").post(f"/clubs/{club.pk}/{action}/", {"member": member})
            assert reply.status_code in (400, 409)
    assert (roll(club), roll(other)) == (["ada*"], ["bob*", "cy"])


def test_a_club_outlives_its_owner_and_closes_with_its_last_member():
    club = club_of("ada", "bob", "cy", "dee")
    changes.delete(cast.account("ada"))
    assert roll(club) == ["bob*", "cy", "dee"]
    change("bob", club, "hand-over", "dee")
    change("cy", club, "leave")
    assert roll(club) == ["bob", "dee*"]
    change("dee", club, "leave")
    assert roll(club) == ["bob*"]
    changes.delete(cast.account("bob"))
    assert not Club.objects.exists()


def test_no_route_shows_a_club_to_an_outsider_or_by_an_old_link():
    club = club_of("ada", "removed", "gone")
    solve("ada", ring())
    links = [club.invitation_url]
    change("ada", club, "remove", "removed")
    change("gone", club, "leave")
    club.refresh_from_db()
    links.append(club.invitation_url)
    change("ada", club, "renew-link")
    club.refresh_from_db()
    values = {"<int:club_id>": str(club.pk), "<day>": "2026-03-14", "<month>": "2026-03"}
    paths = [
        "/" + "/".join(values.get(part, part) for part in str(route.pattern).split("/"))
        for route in urls.urlpatterns
        if "club_id" in str(route.pattern)
    ]
    club_of("other", called="Elsewhere")
    for name in (None, "other", "removed", "gone"):
        client = browser(name)
        replies = [send(path) for path in paths + links for send in (client.get, client.post)]
        assert {reply.status_code for reply in replies} == {404, 405} | (set() if name else {302})
        for reply in [*replies, client.get("/clubs/"), client.get("/profile/@ada/")]:
            assert "Lighthouse" not in reply.text and club.invitation not in reply.text
    assert roll(club) == ["ada*"]


def test_a_clubs_name_stays_text():
    name = "<img src=x>\"'&{{7}}%(a)s"
    club, ada = club_of("ada", "bob", called=name), browser("ada")
    solve("ada", ring())
    paths = ["/clubs/", *(f"/clubs/{club.pk}/{part}" for part in ("", "members/", "months/2026-03/"))]
    pages = [*map(ada.get, paths), browser().get(club.invitation_url)]
    for page in [*pages, ada.post(f"/clubs/{club.pk}/leave/", follow=True)]:
        assert "<img src=x" not in page.text and name in words(page.text)


def test_the_export_names_ones_clubs_and_no_other_member():
    club_of("ada", "bob")
    (entry,) = export.of(player("bob"))["clubs"]
    assert (entry["name"], entry["is_owner"]) == ("The Lighthouse", False)
    assert "ada" not in str(export.of(player("bob")))


@pytest.mark.parametrize(
    ("change", "question"), [("remove", "Remove bob?"), ("hand-over", "Make bob the owner?")]
)
def test_a_change_to_a_member_is_asked_about_first(change, question):
    club = club_of("ada", "bob", "cy")
    before, page = list(Membership.objects.values()), f"/clubs/{club.pk}/members/{change}/"
    chosen = {"member": club.memberships.get(player=player("bob")).pk}
    assert f'action="/clubs/{club.pk}/{change}/"' not in browser("ada").get(f"/clubs/{club.pk}/members/").text
    asked = browser("ada").get(page, chosen).text
    assert question in words(asked) and f'action="/clubs/{club.pk}/{change}/"' in asked
    assert [browser(name).get(page, chosen).status_code for name in ("cy", "dee")] == [403, 404]
    assert list(Membership.objects.values()) == before


def test_the_page_that_deletes_an_account_says_what_becomes_of_each_club():
    club_of("ada", "bob", "cy", called="Ours")
    club_of("ada", called="Mine")
    club_of("cy", "ada", called="Theirs")
    assert rows(browser("ada").get("/accounts/delete/"), "li")[:3] == [
        "Your club Mine has no other member, so it will close.",
        "Your club Ours will pass to bob.",
        "You will leave the club Theirs.",
    ]
