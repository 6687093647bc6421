"""Requests back to back on a few connections. It shares the server's cores, so it does very little."""

import re
import selectors
import socket
import time
from collections.abc import Iterator, Sequence

from .client import Client

LENGTH = re.compile(rb"\r\nContent-Length: (\d+)\r\n")


def raw(client: Client, path: str, body: str = "") -> bytes:
    headers = client.headers() | {"Host": "127.0.0.1"}
    if body:
        headers |= {"Content-Type": "application/json", "Content-Length": str(len(body))}
    lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items())]
    return "\r\n".join([*lines, "", body]).encode()


def rate(port: int, streams: Sequence[Iterator[bytes]], seconds: float) -> float:
    """Replies a second, with a connection for each stream. Any reply but 200 is an error."""
    replies = 0
    with selectors.DefaultSelector() as selector:
        start = time.monotonic()
        for stream in streams:
            connection = socket.create_connection(("127.0.0.1", port))
            selector.register(connection, selectors.EVENT_READ, (connection, stream, bytearray()))
            connection.sendall(next(stream))
        while selector.get_map():
            ready = selector.select(30)
            if not ready:
                raise TimeoutError("The server stopped answering.")
            for key, _ in ready:
                connection, stream, heard = key.data
                piece = connection.recv(65536)
                if not piece:
                    raise ConnectionError("The server hung up.")
                heard += piece
                if not _is_whole(heard):
                    continue
                if not heard.startswith(b"HTTP/1.1 200"):
                    raise RuntimeError(f"The server answered {bytes(heard)!r}")
                replies += 1
                heard.clear()
                if time.monotonic() < start + seconds:
                    connection.sendall(next(stream))
                else:
                    selector.unregister(connection)
                    connection.close()
    return replies / (time.monotonic() - start)


def _is_whole(heard: bytearray) -> bool:
    end, length = heard.find(b"\r\n\r\n"), LENGTH.search(heard)
    return end >= 0 and length is not None and len(heard) >= end + 4 + int(length[1])
