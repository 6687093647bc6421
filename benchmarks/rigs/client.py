"""One visitor's browser, as the server sees it: a kept connection, cookies and CSRF."""

import gzip
import json
import secrets
from datetime import date
from email.message import Message
from http.client import HTTPConnection, HTTPException
from multiprocessing.connection import wait
from typing import Any, NamedTuple
from urllib.parse import urlencode

FAILURES = (OSError, HTTPException)


class Reply(NamedTuple):
    status: int
    headers: Message
    body: bytes

    def json(self) -> Any:
        if self.status != 200:
            raise HTTPException(f"{self.status}: {self.body[:200]!r}")
        return json.loads(self.body)


def stroke(**changes: list[int]) -> dict[str, Any]:
    return {"id": secrets.token_hex(4), "kind": "mark", "at": 0, **changes}


def first_cookies(session: str) -> dict[str, str]:
    """The session is under both of its names, so that an earlier version can be measured too."""
    names = ("tapa_session", "sessionid") if session else ()
    return {"csrftoken": secrets.token_hex(16)} | dict.fromkeys(names, session)


class Client:
    def __init__(self, port: int, session: str = "") -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=30)
        self.extra: dict[str, str] = {}  # headers for every request
        self.cookies = first_cookies(session)

    def at(self, port: int) -> "Client":
        """The same browser, sent to another server."""
        twin = Client(port)
        twin.cookies = self.cookies
        return twin

    def headers(self) -> dict[str, str]:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        usual = {"Accept-Encoding": "gzip", "Cookie": cookies, "X-CSRFToken": self.cookies["csrftoken"]}
        return usual | self.extra

    def request(self, method: str, path: str, body: str | None = None, **headers: str) -> Reply:
        if self.connection.sock and wait([self.connection.sock], 0):
            self.connection.close()  # the server has closed it, as it was idle
        try:
            self.connection.request(method, path, body and body.encode(), self.headers() | headers)
            response = self.connection.getresponse()
            content = response.read()
        except FAILURES:
            self.connection.close()
            raise
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.split(";")[0].partition("=")
            self.cookies[name] = value
        if response.headers["Content-Encoding"] == "gzip":
            content = gzip.decompress(content)
        return Reply(response.status, response.headers, content)

    def get(self, path: str) -> Reply:
        return self.request("GET", path)

    def post(self, path: str, body: object) -> Reply:
        return self.request("POST", path, json.dumps(body), **{"Content-Type": "application/json"})

    def submit(self, path: str, **fields: str) -> Reply:
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.request("POST", path, urlencode(fields), **form)

    def open(self, level: str, day: date, again: bool = False) -> Any:
        """Open an attempt, and return its state."""
        return self.post("/api/attempts/", {"puzzle": f"{level}-{day}", "again": again}).json()

    def save(self, state: dict[str, Any], *strokes: dict[str, Any]) -> Any:
        """Add strokes to an attempt, and return its new state."""
        body = {"base": state["count"], "strokes": strokes}
        return self.post(f"/api/attempts/{state['attempt']}/", body).json()
