"""The wheel and the Compose files."""

import json
import os
import shutil
import subprocess
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement

from benchmarks.rigs import installs
from benchmarks.rigs.server import CHECKOUT

HTTPS = ("docker-compose.yml", "docker-compose.https.yml")


def test_the_wheel_holds_every_template_static_file_and_module(tmp_path):
    packed = set(zipfile.ZipFile(installs.wheel(tmp_path)).namelist())
    for folder in ("templates", "static", "tapa_site", "puzzles_app", "leaderboard"):
        prefix = "tapa_site/" if folder in ("templates", "static") else ""
        assert {
            f"{prefix}{path.relative_to(CHECKOUT)}" for path in installs.files(CHECKOUT / folder)
        } <= packed


@pytest.fixture(params=["docker-compose", "docker-compose-oldest"])
def compose(request):
    """Gives the configuration as the newest Compose reads it, or the oldest that the docs promise."""
    if not shutil.which(request.param):
        pytest.skip(f"{request.param} is not installed")

    def config(*files, **variables):
        chosen = [part for file in files for part in ("--file", file)]
        done = subprocess.run(
            [request.param, "--env-file", os.devnull, *chosen, "config", "--format", "json"],
            cwd=CHECKOUT,
            env={"PATH": os.environ["PATH"], **variables},
            capture_output=True,
            text=True,
        )
        assert done.stderr == ""
        return json.loads(done.stdout)

    return config


def test_compose_needs_no_setting_and_publishes_only_the_site(compose):
    services = compose("docker-compose.yml")["services"]
    assert [port["published"] for port in services["web"]["ports"]] == ["8000"]
    assert services["web"]["depends_on"]["db"]["condition"] == "service_healthy"
    assert not services["web"]["environment"].get("TAPA_PROXIES")
    assert "ports" not in services["db"]
    assert services["db"]["image"] == "postgres:17-trixie"


@pytest.mark.parametrize("name", [{"TAPA_URL": "https://a.example.org"}, {"TAPA_HOSTS": "a.example.org"}])
def test_with_https_only_the_proxy_is_published_and_it_is_believed(compose, name):
    config = compose(*HTTPS, **name)
    services = config["services"]
    assert [name for name, service in services.items() if service.get("ports")] == ["proxy"]
    assert {"TAPA_HTTPS": "1", "TAPA_PROXIES": "1", **name}.items() <= services["web"]["environment"].items()
    assert config["networks"]["default"]["enable_ipv6"]


def test_the_caddyfile_is_in_the_image_so_that_an_upgrade_replaces_it(compose):
    proxy = compose(*HTTPS)["services"]["proxy"]
    assert [volume["type"] for volume in proxy["volumes"]] == ["volume"]
    stage = f"AS {proxy['build']['target']}\nCOPY Caddyfile /etc/caddy/Caddyfile\n"
    assert stage in (CHECKOUT / "Dockerfile").read_text()
    assert "!Caddyfile" in (CHECKOUT / ".dockerignore").read_text().split()


def start_caddy(compose, **variables):
    """The proxy's own command, but Caddy only prints its configuration."""
    proxy = compose(*HTTPS, **variables)["services"]["proxy"]
    script = proxy["command"][-1].replace("$$", "$").replace("run --config /etc/caddy/", "adapt --config ")
    given = {name: value for name, value in proxy.get("environment", {}).items() if value}
    environment = given | {"PATH": os.environ["PATH"]}
    return subprocess.run(["sh", "-c", script], cwd=CHECKOUT, env=environment, capture_output=True, text=True)


def test_caddy_asks_for_a_name(compose):
    done = start_caddy(compose)
    assert done.returncode and "Set TAPA_URL in .env" in done.stderr


@pytest.mark.skipif(not shutil.which("caddy"), reason="Caddy is not installed")
@pytest.mark.parametrize(
    "variables",
    [
        {"TAPA_HOSTS": ".example.org, www.example.org"},
        {"TAPA_URL": "https://Example.org/", "TAPA_HOSTS": "example.org,www.example.org"},
    ],
)
def test_caddy_takes_the_names_however_they_are_written(compose, variables):
    (server,) = json.loads(start_caddy(compose, **variables).stdout)["apps"]["http"]["servers"].values()
    assert server["routes"][0]["match"] == [{"host": ["example.org", "www.example.org"]}]


def test_each_dependency_whose_insides_are_used_is_held_to_its_series():
    wanted = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]
    allowed = {requirement.name: requirement.specifier for requirement in map(Requirement, wanted)}
    assert not any(
        "999" in allowed[name] for name in ("django", "django-allauth", "gunicorn", "psycopg", "uvicorn")
    )
    assert "65.14.0" not in allowed["django-allauth"]  # it lacks the count of proxies
