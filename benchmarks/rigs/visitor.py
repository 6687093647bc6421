"""A browser for crowds. Thousands share the server's cores, so it is asynchronous and does very little."""

import asyncio
import gzip
import json
from contextlib import suppress
from typing import Any, NamedTuple

from .client import first_cookies

FAILURES = (OSError, asyncio.IncompleteReadError)
Line = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes

    def json(self) -> Any:
        return json.loads(gzip.decompress(self.body) if "content-encoding" in self.headers else self.body)


class Visitor:
    def __init__(self, port: int, number: int, session: str = "", patience: float = 30) -> None:
        self.port, self.patience = port, patience
        self.address = f"10.0.{number // 256}.{number % 256}"
        self.cookies = first_cookies(session)
        self.extra: list[str] = []  # header lines for every request
        self.idle: list[Line] = []

    async def connect(self) -> Line:
        return await asyncio.open_connection("127.0.0.1", self.port)

    def close(self) -> None:
        while self.idle:
            self.idle.pop()[1].close()

    async def ask(self, path: str, body: object = None) -> Reply:
        """A GET, or with a body a POST of JSON."""
        content = b"" if body is None else json.dumps(body).encode()
        head = [
            f"{'POST' if content else 'GET'} {path} HTTP/1.1",
            "Host: 127.0.0.1",
            "Accept-Encoding: gzip",
            *self.extra,
            f"X-Forwarded-For: {self.address}",
            f"X-CSRFToken: {self.cookies['csrftoken']}",
            f"Cookie: {'; '.join(map('='.join, self.cookies.items()))}",
            *(["Content-Type: application/json", f"Content-Length: {len(content)}"] if content else []),
        ]
        request = "\r\n".join([*head, "", ""]).encode() + content
        async with asyncio.timeout(self.patience):
            while self.idle:
                # As a browser does, try again if the server has closed a kept connection.
                with suppress(*FAILURES):
                    return await self._exchange(self.idle.pop(), request)
            return await self._exchange(await self.connect(), request)

    async def _exchange(self, line: Line, request: bytes) -> Reply:
        reader, writer = line
        try:
            if reader.at_eof() or writer.is_closing():
                raise ConnectionResetError
            writer.write(request)
            status, *fields = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {}
            for name, _, value in (field.partition(": ") for field in fields):
                headers[name.lower()] = value
                if name.lower() == "set-cookie":
                    cookie, _, setting = value.split(";")[0].partition("=")
                    self.cookies[cookie] = setting
            body = await reader.readexactly(int(headers.get("content-length", 0)))
            while "transfer-encoding" in headers:
                size = int(await reader.readuntil(b"\r\n"), 16)
                body += (await reader.readexactly(size + 2))[:-2]
                if not size:
                    break
        except BaseException:
            writer.close()
            raise
        if headers.get("connection", "").lower() == "close":
            writer.close()
        else:
            self.idle.append(line)
        return Reply(int(status.split()[1]), headers, body)
