"""Between uvicorn and Django. No thread waits for a client, and no request waits long for a thread.

Django's own ASGI handler starts a thread and a database connection for each request, without a bound.
"""

import asyncio
import io
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import closing
from typing import IO, Any, NamedTuple
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.db import connection
from django.utils import translation
from whitenoise.middleware import WhiteNoiseMiddleware

from puzzles_app.web import threads

from ...pages import errors
from .connections import LONGEST_REQUEST_SECONDS, PATIENCE_SECONDS
from .pace import Pace

Message = dict[str, Any]
Environ = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# While the first in a queue has waited this long, newcomers get a 503.
LONGEST_WAIT_SECONDS = 3
WRITERS_ON_POSTGRESQL = 3
LONGEST_ADDRESS = 8190
CHUNK = 256 * 1024
CLOSE = (b"connection", b"close")


class Reply(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: IO[bytes]

    @classmethod
    def of(cls, status: int, headers: Any, body: IO[bytes] | None = None) -> "Reply":
        encoded = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
        return cls(status, encoded, body or io.BytesIO())


class Gateway:
    def __init__(self, django: Callable[..., Any], is_full: Callable[[], bool]) -> None:
        self.django, self.is_full = django, is_full
        self.static_files = WhiteNoiseMiddleware().files
        # Apart, so that pages go on while saves wait for the database, and saves while a class signs up.
        self.readers = threads.Pool(max(1, settings.TAPA_THREADS // 2))
        # SQLite has one writer, while a save on PostgreSQL spends much of its time waiting for replies.
        per_thread = 1 if connection.vendor == "sqlite" else WRITERS_ON_POSTGRESQL
        self.writers = threads.Pool(per_thread * -(-settings.TAPA_THREADS // 2))
        self.forms = threads.Pool(1)
        self.pace = Pace()

    def is_busy(self) -> bool:
        return bool(self.readers.in_hand or self.writers.in_hand)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        reply = await self._answer(_environ(scope), receive)
        headers = reply.headers + (self.pace.headers() if scope["method"] == "POST" else [])
        with reply.body:
            await send({"type": "http.response.start", "status": reply.status, "headers": headers})
            is_more = True
            while is_more:
                chunk = reply.body.read(CHUNK)
                is_more = len(chunk) == CHUNK
                await send({"type": "http.response.body", "body": chunk, "more_body": is_more})

    async def _answer(self, environ: Environ, receive: Receive) -> Reply:
        if len(environ["PATH_INFO"]) + len(environ["QUERY_STRING"]) > LONGEST_ADDRESS:
            return Reply(414, [CLOSE], io.BytesIO())
        if not await _take_body(environ, receive):
            return Reply(408, [CLOSE], io.BytesIO())
        if static := self._static(environ):
            return static
        pool = self._pool(environ)
        if self.is_full() or pool.longest_wait() > LONGEST_WAIT_SECONDS:
            return _busy(environ)
        loop = asyncio.get_running_loop()
        answered: asyncio.Future[Reply] = loop.create_future()

        def hand_over(reply: Reply) -> None:
            if not answered.cancelled():
                answered.set_result(reply)

        def job() -> None:
            reply = Reply(500, [CLOSE], io.BytesIO())
            try:
                reply = _call(self.django, environ)
            finally:
                if not loop.is_closed():
                    loop.call_soon_threadsafe(hand_over, reply)

        pool.submit(job)
        return await answered

    def _pool(self, environ: Environ) -> threads.Pool:
        if environ["REQUEST_METHOD"] in ("GET", "HEAD"):
            return self.readers
        return self.writers if environ["PATH_INFO"].startswith(errors.API) else self.forms

    def _static(self, environ: Environ) -> Reply | None:
        file = self.static_files.get(environ["PATH_INFO"])
        if file is None:
            return None
        try:
            found = file.get_response(environ["REQUEST_METHOD"], environ)
        except OSError:
            return _busy(environ)
        return Reply.of(found.status, [*found.headers, ("X-Content-Type-Options", "nosniff")], found.file)


def _environ(scope: Message) -> Environ:
    environ: Environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
    }
    for name, value in scope["headers"]:
        if b"_" not in name:  # it could pose as the header with dashes that a proxy sets
            key = name.decode("latin-1").upper().replace("-", "_")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            earlier = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") if key in environ else ""
            environ[key] = earlier + value.decode("latin-1")
    # A proxy on this machine is believed without a setting.
    is_local = environ["REMOTE_ADDR"] in ("127.0.0.1", "::1", "::ffff:127.0.0.1")
    is_secure = is_local and environ.get("HTTP_X_FORWARDED_PROTO") == "https"
    environ["wsgi.url_scheme"] = "https" if is_secure else "http"
    return environ


async def _take_body(environ: Environ, receive: Receive) -> bool:
    """Whether it arrived. One that is too large is only counted, so that its sender can read the refusal."""
    body, size = bytearray(), 0
    is_more = "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ
    loop = asyncio.get_running_loop()
    deadline = loop.time() + LONGEST_REQUEST_SECONDS
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    while is_more:
        try:
            async with asyncio.timeout_at(min(deadline, loop.time() + PATIENCE_SECONDS)):
                message = await receive()
        except TimeoutError:
            size = int(environ.get("CONTENT_LENGTH", size))
            if size <= most:
                return False
            break
        if message["type"] != "http.request":
            return False
        size += len(message["body"])
        if size <= most:
            body += message["body"]
        is_more = message["more_body"]
    environ["wsgi.input"], environ["CONTENT_LENGTH"] = io.BytesIO(body), str(size)
    return True


def _call(django: Callable[..., Any], environ: Environ) -> Reply:
    head: list[Any] = []
    response = django(environ, lambda status, headers: head.extend([int(status[:3]), headers]))
    with closing(response):
        if not response.streaming:
            return Reply.of(head[0], head[1], io.BytesIO(response.content))
        threads.step_aside()
        body = tempfile.SpooledTemporaryFile(4 * CHUNK)  # noqa: SIM115 - closed once it is sent
        for chunk in response:
            body.write(chunk)
        body.seek(0)
        return Reply.of(head[0], head[1], body)


def _busy(environ: Environ) -> Reply:
    request = WSGIRequest({"wsgi.input": io.BytesIO()} | environ)
    with translation.override(translation.get_language_from_request(request)):
        response = errors.busy(request)
    return Reply.of(
        response.status_code, [*response.items(), ("Connection", "close")], io.BytesIO(response.content)
    )
