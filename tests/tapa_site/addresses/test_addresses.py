import pytest

from puzzles_app.web import limits
from tapa_site.addresses import visitors
from tests.tapa_site.accounts.member import Member

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("url", ["", "http://other.example.org"])
def test_with_a_missing_or_wrong_address_the_log_names_the_value_and_the_player_is_told(
    client, settings, caplog, url
):
    settings.TAPA_URL, settings.ALLOWED_HOSTS = url, ["*"]
    client.handler.enforce_csrf_checks = True
    reply = client.post("/api/attempts/", {}, "application/json", headers={"Origin": "http://nas.lan:8080"})
    assert (reply.status_code, reply.json()["error"]) == (403, "wrong_address")
    assert "TAPA_URL=http://nas.lan:8080" in caplog.text
    page = client.post("/accounts/signup/", headers={"Origin": "http://nas.lan:8080"}).text
    assert "not set up for this address" in page and "Origin checking" not in page


def test_another_sites_forged_request_suggests_nothing(client, caplog):
    client.handler.enforce_csrf_checks = True
    headers = {"Origin": "https://other.example.org", "Sec-Fetch-Site": "cross-site"}
    assert client.post("/api/attempts/", {}, "application/json", headers=headers).json()["error"] == "csrf"
    assert "TAPA_URL" not in caplog.text


def test_an_unknown_host_is_named_in_the_log(client, settings, caplog):
    settings.ALLOWED_HOSTS = ["tapa.example.org"]
    assert client.get("/privacy/", headers={"Host": "nas.lan:8080"}).status_code == 400
    assert "TAPA_URL=http://nas.lan:8080" in caplog.text


@pytest.mark.parametrize(("site", "status"), [("same-origin", 200), ("same-site", 403), ("cross-site", 403)])
def test_a_form_that_names_no_origin_is_taken_only_from_this_site(settings, site, status):
    settings.TAPA_URL, settings.ALLOWED_HOSTS = "https://tapa.example.org", ["tapa.example.org"]
    browser = Member()
    browser.client.defaults |= {"HTTP_ORIGIN": "null", "HTTP_SEC_FETCH_SITE": site}
    assert browser.log_in("ann").status_code == status


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "expected"),
    [
        (0, "10.0.0.1", "192.0.2.1", "10.0.0.1"),
        (1, "10.0.0.1", "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        (2, "10.0.0.1", "192.0.2.1", "10.0.0.1"),
        (1, "10.0.0.1", "192.0.2.1:4711", "192.0.2.1"),
        (1, "10.0.0.1", "unknown", "10.0.0.1"),
        (1, "10.0.0.1", "[2001:db8::1:2]:4711", "2001:db8::/64"),
        (1, "::ffff:10.0.0.1", "", "10.0.0.1"),
        (0, "2600::1", "192.0.2.1", "2600::/64"),
        (1, "2600::1", "192.0.2.1", "192.0.2.1"),
    ],
)
def test_a_visitor_is_known_by_what_only_a_proxy_can_have_said(
    rf, settings, proxies, peer, forwarded, expected
):
    settings.TAPA_PROXIES = proxies
    request = rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)
    visitors.apply(request)
    assert limits.address(request) == expected
