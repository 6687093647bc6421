"""An ASGI wrapper that holds back what apps fetch ahead, until nobody waits for a page or a save."""

import asyncio
from collections.abc import Callable

from .whole_requests import CLOSE, App, Message, Receive, Send, reply

GAP_SECONDS = 0.005
# The app tries again at its next visit.
LONGEST_WAIT_SECONDS = 15


def fetching_ahead_last(app: App, is_busy: Callable[[], bool]) -> App:
    line = asyncio.Lock()

    async def answer(scope: Message, receive: Receive, send: Send) -> None:
        if any(name == b"tapa-ahead" for name, _ in scope["headers"]):
            try:
                async with asyncio.timeout(LONGEST_WAIT_SECONDS), line:
                    await asyncio.sleep(GAP_SECONDS)
                    while is_busy():
                        await asyncio.sleep(GAP_SECONDS)
            except TimeoutError:
                return await reply(send, 503, [("Retry-After", str(LONGEST_WAIT_SECONDS)), CLOSE])
        await app(scope, receive, send)

    return answer
