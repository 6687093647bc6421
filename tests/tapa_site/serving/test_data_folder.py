"""What a real server leaves on the disk, and when."""

import re
import shutil
import stat

import pytest

from benchmarks.rigs.client import Client, stroke
from benchmarks.rigs.server import Server, today
from tests import cast
from tests.waiting import wait_for


def readable_by_others(folder):
    found = (path for path in folder.iterdir() if path.suffix != ".lock" and path.name != "static")
    return [path.name for path in found if stat.S_IMODE(path.stat().st_mode) & 0o077]


def test_in_a_folder_that_the_host_made_no_file_is_open_to_others(ready_data, tmp_path):
    tmp_path.chmod(0o755)
    server = Server(tmp_path, TAPA_WORKERS="1")
    server.command = ("sh", "-c", 'umask 022; exec "$@"', "sh", *server.command)
    assert server.tapa("showmigrations").returncode == 0
    assert (tmp_path / "tapa.sqlite3").exists()
    assert readable_by_others(tmp_path) == []

    shutil.copytree(ready_data, tmp_path, ignore=shutil.ignore_patterns("backups"), dirs_exist_ok=True)
    tmp_path.chmod(0o755)
    (tmp_path / "damaged-20260101-tapa.sqlite3").touch()
    for path in tmp_path.glob("*.sqlite3"):
        path.chmod(0o644)
    with server:
        Client(server.port).open("easy", today())
        wait_for(lambda: "Backed up" in server.output())
        assert (tmp_path / "tapa.sqlite3-wal").exists()
        assert readable_by_others(tmp_path) == readable_by_others(tmp_path / "backups") == []
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o755


@pytest.mark.skipif(not shutil.which("strace"), reason="strace is not installed")
def test_nothing_is_acknowledged_before_it_is_on_the_disk(stocked, tmp_path):
    server, trace = stocked(), tmp_path / "trace"
    calls = "trace=fsync,fdatasync,pwrite64,write,writev,sendto"
    server.command = ("strace", "-f", "--seccomp-bpf", "-y", "-e", calls, "-o", str(trace), *server.command)
    with server:
        client = Client(server.port)
        state = client.open("easy", today())
        first, *rest = server.walls()[f"easy-{today()}"]
        assert client.save(client.save(state, stroke(black=[first])), stroke(black=rest))["result"]
        assert client.submit("/accounts/signup/", username="ann", password1=cast.PASSWORD).status == 302
        publisher = {str(pid) for pid, command in server.processes().items() if "publish" in command}
    events = ""
    for line in trace.read_text().splitlines():
        if '"HTTP/1.1' in line:
            events += "R"
        elif line.split()[0] not in publisher and (call := re.search(r"(\w+)\(\d+<[^>]*sqlite3-wal>", line)):
            events += "w" if "write" in call[1] else "s"
    assert re.fullmatch("(w[ws]*sR){4}[ws]*", events), events
