"""An ASGI wrapper that reads each request to its end first, so that no thread waits for a client."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.conf import settings

from puzzles_app.web.uploads import BodyEnds

from .worker import LONGEST_REQUEST_SECONDS, PATIENCE_SECONDS

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

LONGEST_ADDRESS = 8190
CLOSE = ("Connection", "close")


def whole_requests(app: App) -> App:
    async def read_first(scope: Message, receive: Receive, send: Send) -> None:
        if len(scope["raw_path"]) + len(scope["query_string"]) > LONGEST_ADDRESS:
            return await reply(send, 414, [CLOSE])
        # A name with an underscore could pose as the one with a dash that a proxy sets.
        headers = [(name, value) for name, value in scope["headers"] if b"_" not in name]
        declared = int(dict(headers).get(b"content-length", 0))
        body, size = await _read(receive)
        if body is None and max(size, declared) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return await reply(send, 408, [CLOSE])
        if size > declared:  # it came in chunks, and Django goes by the length
            headers = [header for header in headers if header[0] != b"content-length"]
            headers.append((b"content-length", b"%d" % size))

        async def whole() -> Message:
            return {"type": "http.request", "body": body or b""}

        await app(scope | {"headers": headers}, whole, send)

    return read_first


async def _read(receive: Receive) -> tuple[bytearray | None, int]:
    """The body, if it all came, and its size. Past the limit only its ends are kept, for Django to refuse."""
    body, loop = BodyEnds(), asyncio.get_running_loop()
    deadline = loop.time() + LONGEST_REQUEST_SECONDS
    while True:
        try:
            async with asyncio.timeout_at(min(deadline, loop.time() + PATIENCE_SECONDS)):
                message = await receive()
        except TimeoutError:
            return None, body.size
        if message["type"] == "http.disconnect":
            return None, body.size
        body.add(message["body"])
        if not message["more_body"]:
            return body.head + body.tail, body.size


def environ_of(scope: Any, body: bytes = b"") -> dict[str, Any]:
    stream: Any = BytesIO(body)
    return dict(build_environ(scope, stream))


async def reply(send: Send, status: int, headers: Iterable[tuple[str, str]], body: bytes = b"") -> None:
    encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
    await send({"type": "http.response.start", "status": status, "headers": encoded})
    await send({"type": "http.response.body", "body": body})
