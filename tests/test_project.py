"""What holds for the source and the docs as a whole."""

import re

import pytest
from django.core.management import call_command

from benchmarks.rigs.server import CHECKOUT

DOCS = [CHECKOUT / "README.md", CHECKOUT / "CHANGELOG.md", *sorted((CHECKOUT / "docs").rglob("*.md"))]


@pytest.mark.django_db
def test_no_migration_is_missing():
    call_command("makemigrations", "--check", "--dry-run")


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_links_in_the_docs_lead_somewhere(doc):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", doc.read_text()):
        target = doc.parent / name if name else doc
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_leads_to_every_docs_page():
    assert [page for page in DOCS[1:] if f"({page.relative_to(CHECKOUT)})" not in DOCS[0].read_text()] == []


def test_each_setting_is_documented_once_and_passed_on_by_compose():
    source = "".join(
        (CHECKOUT / "tapa_site" / name).read_text() for name in ("settings.py", "serving/environment.py")
    )
    read = set(re.findall(r'\(\s*"(TAPA_[A-Z_]+|DATABASE_URL|SECRET_KEY)"', source)) - {"TAPA_SERVING"}
    documented = re.findall(
        r"^\| `([A-Z_]+)` \|", (CHECKOUT / "docs/hosts/settings.md").read_text(), re.MULTILINE
    )
    assert sorted(documented) == sorted(read | {"TAPA_PUBLISH"})
    passed = set(re.findall(r"^ +([A-Z_]+):", (CHECKOUT / "docker-compose.yml").read_text(), re.MULTILINE))
    assert read - passed == {"TAPA_DATA_DIR", "TAPA_DEBUG"}


@pytest.mark.parametrize("feature", [r"color-mix\(", r'content:[^;{]*" / '])
def test_styles_that_safari_16_lacks_stand_in_a_supports_rule(feature):
    for sheet in (CHECKOUT / "static/css").rglob("*.css"):
        unguarded = re.sub(rf"(?ms)^@supports [^{{]*{feature}.*?^}}", "", sheet.read_text())
        assert not re.search(feature, unguarded), sheet.name
