"""TAPA_URL alone, behind real proxies."""

import re
import ssl
from http.client import HTTPSConnection

import pytest
import trustme

from benchmarks.rigs import proxies
from benchmarks.rigs.client import Client, stroke
from benchmarks.rigs.postgres import free_port
from benchmarks.rigs.server import CHECKOUT, today
from tests import cast

RECIPES = (CHECKOUT / "docs/hosts/proxies.md").read_text()
CASES = {
    "nginx, bare": (proxies.nginx, "proxy_pass http://127.0.0.1:8000;"),
    "nginx, no port": (proxies.nginx, "proxy_pass http://127.0.0.1:8000; proxy_set_header Host $host;"),
    "nginx, odd headers": (
        proxies.nginx,
        "proxy_pass http://127.0.0.1:8000; proxy_set_header Host up_stream; proxy_set_header"
        " X-Forwarded-For unknown; proxy_set_header X-Forwarded-Proto $other;"
        " set $other https; if ($https) { set $other http; }",
    ),
    "nginx, recipe": (proxies.nginx, re.search(r"location / \{(.*?)\}", RECIPES, re.DOTALL)[1]),
    "caddy, recipe": (proxies.caddy, re.search(r"reverse_proxy .*", RECIPES)[0]),
}


@pytest.fixture(scope="module", params=["http", "https"])
def site(request, stocked):
    with stocked(TAPA_URL=f"{request.param}://tapa.example.org:{free_port()}") as server:
        yield server


@pytest.mark.parametrize("case", CASES)
def test_a_player_saves_registers_and_gets_right_links(site, case, tmp_path):
    proxy, directives = CASES[case]
    if not proxies.program(proxy.__name__):
        pytest.skip(f"{proxy.__name__} is not installed")
    url = site.environment["TAPA_URL"]
    port = int(url.rpartition(":")[2])
    client, certificate = Client(port), None
    client.extra = {"Host": f"tapa.example.org:{port}", "Origin": url}
    if url.startswith("https"):
        authority, trust, certificate = trustme.CA(), ssl.create_default_context(), tmp_path / "both.pem"
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(certificate)
        authority.configure_trust(trust)
        client.connection = HTTPSConnection("127.0.0.1", port, context=trust, timeout=30)

    with proxy(tmp_path, port, directives.replace(":8000", f":{site.port}"), certificate):
        assert f'content="{url}/static/' in client.get("/").body.decode()
        assert client.save(client.open("hard", today()), stroke(grey=[site.walls()[f"hard-{today()}"][0]]))
        name = re.sub(r"\W", "", case)
        registered = client.submit("/accounts/signup/", username=name, password1=cast.PASSWORD)
        assert (registered.status, registered.headers["Location"]) == (302, "/today/")
        cookies = registered.headers.get_all("Set-Cookie")
        assert ["Secure" in cookie for cookie in cookies] == [bool(certificate)] * len(cookies)
        assert f"Sitemap: {url}/sitemap.xml" in client.get("/robots.txt").body.decode()
        assert f"<loc>{url}/archive/</loc>" in client.get("/sitemap.xml").body.decode()
        client.connection.close()


def test_the_address_alone_does_not_let_a_visitor_choose_their_own(site):
    client = Client(site.port)
    client.extra = {"Origin": site.environment["TAPA_URL"]}
    pages = []
    for number in range(11):
        client.extra["X-Forwarded-For"] = f"192.0.2.{number}"
        pages.append(client.submit("/accounts/login/", login="ann", password="wrong").body)
    assert [b"Too many wrong passwords" in page for page in pages] == [False] * 10 + [True]
    assert site.output().count("set TAPA_PROXIES=1") == 1
