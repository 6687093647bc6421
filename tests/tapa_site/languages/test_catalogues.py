"""Each language's catalogues are current, complete and compiled."""

import datetime
import re
import shutil

import polib
import pytest
from django.conf import settings
from django.core import mail
from django.core.management import call_command
from django.test import override_settings
from django.utils import translation
from django.utils.formats import date_format

from tapa_site.models import Sponsor
from tests import cast

CATALOGUES = sorted(settings.LOCALE_PATHS[0].rglob("*.po"))
each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: f"{path.parts[-3]}-{path.stem}")


def sentences(catalogue):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue}


def translations(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def markup(text):
    return set(re.findall(r"%\(\w+\)\w|\{\w+\}|<[^>]+>", text))


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    if not shutil.which("xgettext"):
        pytest.skip("needs GNU gettext")
    folder = tmp_path_factory.mktemp("locale")
    with override_settings(LOCALE_PATHS=[folder]):
        call_command("translations", "fr")
    return {path.name: sentences(polib.pofile(path)) for path in folder.rglob("*.po")}


def test_the_site_has_its_four_languages():
    assert {"en", "de", "ja", "tr"} <= dict(settings.LANGUAGES).keys()


@each_catalogue
def test_it_holds_the_sentences_of_the_source(extracted, path):
    assert sentences(polib.pofile(path)) == extracted[path.name]


@each_catalogue
def test_every_sentence_is_translated_and_keeps_its_placeholders_and_tags(path):
    for entry in polib.pofile(path):
        assert entry.translated(), entry.msgid
        *singular, general = translations(entry)
        wanted = markup(entry.msgid_plural or entry.msgid)
        assert markup(general) == wanted, entry.msgid
        assert all(markup(text) <= wanted | markup(entry.msgid) for text in singular), entry.msgid


@each_catalogue
def test_it_is_compiled(path):
    def contents(catalogue):
        return {(entry.msgctxt, entry.msgid): translations(entry) for entry in catalogue}

    assert contents(polib.mofile(path.with_suffix(".mo"))) == contents(polib.pofile(path))


@pytest.mark.django_db
def test_each_reader_gets_their_own_language_from_the_same_caches(client, clock, page_cache):
    cast.publish("medium")
    Sponsor.objects.create(text="Pencils", link="https://example.org/")
    for _ in range(2):
        for language, date in {"en": "14 March 2026", "tr": "14 Mart 2026", "ja": "2026年3月14日"}.items():
            page = client.get("/", headers={"Accept-Language": language}).text
            assert f' lang="{language}"' in page and date in page
            assert ("row 1, column 1" in page) == ("Archive" in page) == (language == "en")
            assert ("スポンサー" in page) == (language == "ja")


@pytest.mark.django_db
def test_a_mail_is_in_the_language_of_whoever_asked(client, settings):
    settings.TAPA_HAS_MAIL = True
    user = cast.confirm_email(cast.account("ann"), "ann@example.org")
    client.post("/accounts/password/reset/", {"email": user.email}, headers={"Accept-Language": "de"})
    assert "Passwort" in mail.outbox[0].subject and "Passwort" in mail.outbox[0].body


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_a_day_beside_its_months_name_has_no_zero(language):
    with translation.override(language):
        for name in ("DATE_FORMAT", "MONTH_DAY_FORMAT"):
            assert "04" not in date_format(datetime.date(2027, 1, 4), name)
