import unicodedata
from importlib import import_module
from types import SimpleNamespace

import pytest
from confusable_homoglyphs.confusables import confusables_data
from django.apps import apps
from django.db import IntegrityError, connection

from tapa_site.accounts import names
from tapa_site.accounts.models import User

from .member import Member, errors, register

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "name", ["Gülce", "IŞIK", "Jürgen", "さくら", "田中", "Мария", "नमस्ते", "سارة", "민준"]
)
def test_a_name_in_any_script_registers_signs_in_and_has_a_profile(name):
    assert Member().sign_up(name).status_code == 302
    member = Member()
    member.log_in(name.swapcase())
    assert member.name == name
    assert name in member.client.get("/profile/").text
    assert member.client.get("/accounts/export/").status_code == 200


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Gülce", "GÜLCE"),
        ("Gülce", "Gu\u0308lce"),
        ("Işık", "ışık"),
        ("İpek", "ipek"),
        ("İpek", "Ipek"),
        ("Strauß", "STRAUSS"),
        ("Ian", "lan"),
        ("BOB", "ВОВ"),
        ("B0B", "BOB"),
        ("modern", "rnodern"),
        ("カナ", "力ナ"),
        ("ann", "ａｎｎ"),
        ("Đuro", "D\u0335uro"),
    ],
)
def test_no_two_names_look_alike_or_differ_only_in_case(first, second):
    register(first)
    assert "username" in errors(Member().sign_up(second))
    with pytest.raises(IntegrityError):
        register(second)


def test_every_pair_in_unicodes_table_clashes():
    def can_be_stored(name):
        is_kept = unicodedata.normalize("NFKC", name) == unicodedata.normalize("NFC", name)
        return is_kept and all(unicodedata.category(each)[0] in "LMN" for each in name)

    pairs = [
        [f"x{each}".replace("\u200e", "") for each in (text, other["c"])]
        for text, others in confusables_data.items()
        for other in others
    ]
    pairs = [pair for pair in pairs if all(map(can_be_stored, pair))]
    assert len(pairs) > 3000
    assert [pair for pair in pairs if len({names.keys(name)["look_key"] for name in pair}) > 1] == []


@pytest.mark.parametrize(
    ("first", "second"),
    [("Gülce", "Gulce"), ("mail", "mall"), ("はは", "ばば"), ("Đuro", "Duro"), ("fam", "sam")],
)
def test_names_that_can_be_told_apart_are_both_free(first, second):
    register(first)
    assert Member().sign_up(second).status_code == 302


@pytest.mark.parametrize(
    "name", ["a\u200bb", "\u3164", "a\u202eb", "\u0301a", "a" + "\u0316" * 9, "a/b", "😀", "аdmin", "㍿" * 8]
)
def test_invisible_piled_up_and_reserved_names_are_refused(name):
    assert "username" in errors(Member().sign_up(name))


@pytest.mark.parametrize(("older", "newer", "third"), [("Ian", "lan", "1an"), ("D\u0335uro", "Đuro", "Ðuro")])
def test_names_that_already_look_alike_both_stay_and_sign_in(older, newer, third):
    for name in (older, newer):
        register(name)
        User.objects.filter(username=name).update(look_key=name, case_key=name)
    migration = import_module("tapa_site.accounts.migrations.0004_more_names_look_alike")
    migration.give_keys_again(apps, SimpleNamespace(connection=connection))
    for name in (older, newer):
        User.objects.get(username=name).save()
        member = Member()
        member.log_in(name.swapcase())
        assert member.name == name
    assert "username" in errors(Member().sign_up(third))


def test_a_changed_name_frees_the_old_one_and_holds_the_new():
    user = register("Ian")
    user.username = "Öykü"
    user.save(update_fields=["username"])
    assert Member().sign_up("lan").status_code == 302
    assert "username" in errors(Member().sign_up("ÖYKÜ"))
