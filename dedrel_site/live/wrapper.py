"""Holds streams open outside Django, where each would cost a thread and a connection.

The stream view decides who may listen and leaves a ticket in the request's scope. The wrapper
then drops that view's response and sends events in its place.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from dedrel_site.live.hub import HEADERS, HEARTBEAT, HEARTBEAT_SECONDS, Stream, Ticket, event, hub
from dedrel_site.live.news import read_news

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

TICKETS = "shirma.tickets"
STALL_SECONDS = 10.0
MAX_STREAMS = 20


class StreamHolder:
    def __init__(self, application: Callable[[Scope, Receive, Send], Awaitable[None]]) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        tickets: list[Ticket] = []

        async def send_unless_held(message: Mapping[str, Any]) -> None:
            if not tickets:
                await send(message)

        await self.application({**scope, TICKETS: tickets}, receive, send_unless_held)
        if tickets:
            await _hold(tickets[0], receive, send)


async def _hold(ticket: Ticket, receive: Receive, send: Send) -> None:
    headers = [(name.lower().encode(), value.encode()) for name, value in HEADERS.items()]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    if hub.count(ticket) >= MAX_STREAMS:
        await send({"type": "http.response.body", "body": event("full")})
        return
    stream = hub.open(ticket, read_news)
    watcher = asyncio.create_task(_end_on_disconnect(stream, receive))
    try:
        # A reader that has stalled is dropped, so that its outbox cannot grow for ever.
        with suppress(TimeoutError, OSError):
            if ticket.wait is None:
                stream.outbox.insert(0, greeting(ticket))
                while not stream.ended:
                    await _send(send, await _next_data(stream, HEARTBEAT_SECONDS))
            else:
                await _send(send, greeting(ticket) + await _next_data(stream, ticket.wait))
            await _send(send, b"")
    finally:
        watcher.cancel()
        hub.close(stream)


def greeting(ticket: Ticket, *, polling: bool = False) -> bytes:
    """`polling` says that nothing waits for news here, so the page should pause between asking."""
    who = {"seat": ticket.seat_id, "is_gm": ticket.is_gm}
    return event("hello", **who, heartbeat=HEARTBEAT_SECONDS, polling=polling)


async def _send(send: Send, data: bytes) -> None:
    """No data ends the response."""
    async with asyncio.timeout(STALL_SECONDS):
        await send({"type": "http.response.body", "body": data, "more_body": bool(data)})


async def _next_data(stream: Stream, seconds: float) -> bytes:
    if not stream.outbox:
        alarm = asyncio.get_running_loop().call_later(seconds, stream.ready.set)
        try:
            await stream.ready.wait()
        finally:
            alarm.cancel()
    stream.ready.clear()
    data, stream.outbox = b"".join(stream.outbox), []
    return data or HEARTBEAT


async def _end_on_disconnect(stream: Stream, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    stream.end()
