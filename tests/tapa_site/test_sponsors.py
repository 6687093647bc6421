from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tapa_site.models import Sponsor
from tests import cast

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

PNG = b"\x89PNG\r\n\x1a\n and the rest"


def book(admin_client, image=None, **fields):
    form = {"text": "Pencils & <b>ink</b>", "link": "https://example.org/", "first_day": "2026-03-14"}
    upload = {"upload": SimpleUploadedFile("a.png", image)} if image else {}
    return admin_client.post("/admin/tapa_site/sponsor/add/", form | upload | fields)


def test_the_slot_is_labelled_and_there_only_between_its_dates(clock, admin_client, client):
    book(admin_client, first_day="2026-03-15", last_day="2026-03-16")
    pages = []
    for _ in range(4):
        cast.publish("medium")
        pages.append(client.get("/").text)
        clock.shift(24 * 3600)
    assert ['class="sponsor"' in page for page in pages] == [False, True, True, False]
    assert ">Sponsor</h2>" in pages[1] and "Pencils &amp; &lt;b&gt;ink&lt;/b&gt;" in pages[1]


def test_of_two_sponsors_the_later_has_the_one_slot(admin_client, client):
    cast.publish("medium")
    book(admin_client, text="Later", first_day="2026-03-10")
    book(admin_client, text="Earlier", first_day="2026-03-01")
    page = client.get("/").text
    assert "Later" in page and "Earlier" not in page


def test_the_image_comes_from_this_site_once_its_day_has_come(clock, admin_client, client):
    book(admin_client, PNG, first_day="2026-03-16")
    url = Sponsor.objects.get().image_url
    assert (client.get(url).status_code, admin_client.get(url).status_code) == (404, 200)
    clock.shift(48 * 3600)
    cast.publish("medium")
    assert f'<img src="{url}"' in client.get("/").text
    response = client.get(url)
    assert (response.content, response["Content-Type"]) == (PNG, "image/png")


def test_an_edit_keeps_the_image_until_it_is_removed(admin_client):
    book(admin_client, PNG)
    path = f"/admin/tapa_site/sponsor/{Sponsor.objects.get().pk}/change/"
    form = {"text": "New words", "link": "https://example.org/", "first_day": date(2026, 3, 14)}
    admin_client.post(path, form)
    assert (Sponsor.objects.get().text, bytes(Sponsor.objects.get().image)) == ("New words", PNG)
    admin_client.post(path, form | {"remove_image": "on"})
    assert Sponsor.objects.get().image_url == ""


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"link": "javascript:alert(1)"}, "valid URL"),
        ({"last_day": "2026-03-13"}, "last day comes before"),
        ({"image": b"<svg onload='alert(1)'/>"}, "not a PNG, JPEG or WebP"),
        ({"image": PNG + bytes(210_000)}, "larger than 200 kB"),
        ({"image": PNG + bytes(300_000)}, "This image is larger than 200 kB"),
    ],
    ids=["link", "dates", "svg", "size", "too large a request"],
)
def test_a_bad_booking_names_its_cause(admin_client, fields, cause):
    assert cause in book(admin_client, **fields).text
    assert not Sponsor.objects.exists()
