import random
import subprocess
import sys
from datetime import date
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from benchmarks.rigs.server import CHECKOUT
from tapa_site.models import Sponsor
from tests import cast

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def saved(picture, kind, **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


NOISE = Image.frombytes("RGB", (60, 24), random.Random(1).randbytes(60 * 24 * 3))
PNG = saved(NOISE, "PNG")
MOVING = {"save_all": True, "append_images": [NOISE.rotate(180)]}
IMAGES = {
    "PNG": PNG,
    "moving PNG": saved(NOISE, "PNG", **MOVING),
    "JPEG": saved(NOISE, "JPEG"),
    "progressive JPEG": saved(NOISE, "JPEG", progressive=True),
    "WebP": saved(NOISE, "WEBP"),
    "moving WebP": saved(NOISE, "WEBP", **MOVING),
}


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


@pytest.mark.parametrize("kind", IMAGES)
def test_an_image_is_taken_whole_and_refused_cut_off(admin_client, kind):
    image = IMAGES[kind]
    for length in 20, len(image) // 2, len(image) - 12:
        assert "cut off or damaged" in book(admin_client, image[:length]).text
    book(admin_client, image)
    assert bytes(Sponsor.objects.get().image) == image


@pytest.mark.parametrize("size", [(4001, 1), (14_000, 14_000)])
def test_a_small_file_of_a_huge_image_is_refused_before_it_is_unpacked(admin_client, monkeypatch, size):
    image = saved(Image.new("1", size), "PNG")
    monkeypatch.setattr("PIL.ImageFile.ImageFile.load", lambda self: pytest.fail("It was unpacked."))
    assert "more than 4000 pixels" in book(admin_client, image).text


@pytest.mark.parametrize("size", [210_000, 3_000_000])
@pytest.mark.parametrize("page", ["add", "change"])
def test_what_was_typed_stays_in_the_form_when_the_image_is_too_large(admin_client, page, size):
    old = Sponsor.objects.create(text="Old words", link="https://example.org/old", image=PNG)
    typed = {
        "text": "Kalem ağacı",
        "link": "https://example.org/new",
        "first_day": "2026-04-01",
        "last_day": "2026-04-30",
    }
    path = "/admin/tapa_site/sponsor/" + ("add/" if page == "add" else f"{old.pk}/change/")
    response = admin_client.post(path, typed | {"upload": SimpleUploadedFile("a.png", PNG + bytes(size))})
    assert "larger than 200 kB" in response.text
    for name, value in typed.items():
        assert value in str(response.context["adminform"].form[name]) and value in response.text
    assert Sponsor.objects.get().text == "Old words"


def test_the_site_starts_without_the_image_library():
    start = "import sys, django; django.setup(); import tapa_site.urls; print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", start], cwd=CHECKOUT, text=True) == "False\n"
