"""The open streams of this process.

They live on the event loop and hold no thread or database connection. Only the methods that
say so may be called from other threads.
"""

import asyncio
import json
import logging
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from dedrel_site.jobs import traffic
from dedrel_site.live.slots import Contents, Source

HEARTBEAT_SECONDS = 15
HEADERS = {
    "Content-Type": "text/event-stream; charset=utf-8",
    "Cache-Control": "no-store, no-transform",
    # Tells nginx not to buffer.
    "X-Accel-Buffering": "no",
}


def event(name: str, **data: Any) -> bytes:
    # JSON escapes line breaks, so no text can end the event or start another.
    return f"event: {name}\ndata: {json.dumps(data, ensure_ascii=False)}\n\n".encode()


HEARTBEAT = event("heartbeat")
PRESENCE = event("news", signals=["presence"])


logger = logging.getLogger(__name__)

# Going from one page to the next is not leaving the table.
LEAVE_AFTER_SECONDS = 4.0
# After slots, pages get this long to paint them. The GM's often shares the server's processor.
PAINT_SECONDS = 0.03
# What a stream has last put in its page's slots.
Shown = Mapping[Source, Contents]


@dataclass(frozen=True)
class Ticket:
    """Whom a view let in, and how far they have read."""

    campaign_id: int
    seat_id: int
    user_id: int | None
    is_gm: bool
    language: str
    cursor: int
    # The token that let in a table screen, which has no seat.
    screen: str = ""
    # For a long poll, which ends with its first news: the seconds that it waits for any.
    wait: int | None = None
    shown: Shown = field(default_factory=dict)


@dataclass(frozen=True)
class Delivery:
    data: bytes
    cursor: int
    shown: Shown = field(default_factory=dict)
    # Makes what can wait until `data` has been sent.
    rest: Callable[[], bytes] | None = None


# For each ticket, what is new since its cursor, or None if it no longer admits anyone.
ReadNews = Callable[[Sequence[Ticket]], list[Delivery | None]]


@dataclass(eq=False)
class Stream:
    ticket: Ticket
    outbox: list[bytes] = field(default_factory=list)
    ready: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False

    def put(self, data: bytes) -> None:
        if data:
            self.outbox.append(data)
            self.ready.set()

    def end(self) -> None:
        self.ended = True
        self.ready.set()


@dataclass
class _Table:
    read_news: ReadNews
    streams: set[Stream] = field(default_factory=set)
    visits: Counter[int] = field(default_factory=Counter)
    present: frozenset[int] = frozenset()
    stale: bool = False
    pump: asyncio.Task[None] | None = None


class Hub:
    def __init__(self) -> None:
        self._tables: dict[int, _Table] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._readers = ThreadPoolExecutor(2, "news")
        self._closed = False

    def open(self, ticket: Ticket, read_news: ReadNews) -> Stream:
        self._loop = asyncio.get_running_loop()
        stream = Stream(ticket, ended=self._closed)
        table = self._tables.setdefault(ticket.campaign_id, _Table(read_news))
        # The new page asks who is there by itself, so only the others are told.
        self._count_visit(ticket, +1)
        table.streams.add(stream)
        # Catching up is the same as being woken.
        self._wake(ticket.campaign_id)
        return stream

    def close(self, stream: Stream) -> None:
        self._tables[stream.ticket.campaign_id].streams.remove(stream)
        loop = asyncio.get_running_loop()
        loop.call_later(LEAVE_AFTER_SECONDS, self._count_visit, stream.ticket, -1)

    def count(self, ticket: Ticket) -> int:
        """How many streams the ticket's seat has open."""
        table = self._tables.get(ticket.campaign_id)
        return sum(each.ticket.seat_id == ticket.seat_id for each in table.streams) if table else 0

    def present(self, campaign_id: int) -> frozenset[int]:
        """The seats that have a page open. Any thread."""
        table = self._tables.get(campaign_id)
        return table.present if table else frozenset()

    def everyone(self) -> dict[int, frozenset[int]]:
        """`present` for each campaign that has a stream. Any thread."""
        return {key: table.present for key, table in self._tables.copy().items()}

    def tell_of_presence(self, campaign_id: int) -> None:
        """Have a campaign's pages ask again who is there. Any thread."""
        self._soon(lambda: self._tell_of_presence(campaign_id))

    def _tell_of_presence(self, campaign_id: int) -> None:
        table = self._tables.get(campaign_id)
        for stream in table.streams if table else ():
            stream.put(PRESENCE)

    def wake(self, campaign_id: int) -> None:
        """Have a campaign's streams read what is new. Any thread."""
        self._soon(lambda: self._wake(campaign_id))

    def end_streams_of(self, user_id: int) -> None:
        """Make a user's pages reconnect, which only those still signed in can. Any thread."""
        self._soon(lambda: self._end(lambda ticket: ticket.user_id == user_id))

    def shut_down(self) -> None:
        """End all streams and admit no more. Any thread, or a signal handler."""
        self._closed = True
        self._soon(lambda: self._end(lambda ticket: True))

    def _soon(self, callback: Callable[[], None]) -> None:
        if self._loop:
            with suppress(RuntimeError):  # The loop has closed, and its streams with it.
                self._loop.call_soon_threadsafe(callback)

    def _end(self, chosen: Callable[[Ticket], bool]) -> None:
        for table in self._tables.values():
            for stream in table.streams:
                if chosen(stream.ticket):
                    stream.end()

    def _count_visit(self, ticket: Ticket, step: int) -> None:
        table = self._tables[ticket.campaign_id]
        table.visits += Counter({ticket.seat_id: step})
        if table.present != table.visits.keys():
            table.present = frozenset(table.visits)
            self._tell_of_presence(ticket.campaign_id)
        if not table.visits:
            del self._tables[ticket.campaign_id]

    def _wake(self, campaign_id: int) -> None:
        if table := self._tables.get(campaign_id):
            table.stale = True
            if table.pump is None or table.pump.done():
                table.pump = asyncio.create_task(self._pump(table))

    async def _pump(self, table: _Table) -> None:
        """Read once for all of a table's streams, and again if it changed meanwhile."""
        while table.stale and (streams := [each for each in table.streams if not each.ended]):
            table.stale = False
            try:
                with traffic:
                    await self._deliver(table, streams)
            except Exception:
                # The pages reconnect from their own cursors, so nothing is skipped.
                logger.exception("Could not read the news")
                for stream in streams:
                    stream.end()

    async def _deliver(self, table: _Table, streams: Sequence[Stream]) -> None:
        run = partial(asyncio.get_running_loop().run_in_executor, self._readers)
        deliveries = await run(table.read_news, [stream.ticket for stream in streams])
        rests = {}
        for stream, delivery in zip(streams, deliveries, strict=True):
            if delivery is None:
                stream.end()
                continue
            stream.put(delivery.data)
            stream.ticket = replace(stream.ticket, cursor=delivery.cursor, shown=delivery.shown)
            if delivery.rest:
                rests[stream] = delivery.rest
        if rests:
            await asyncio.sleep(PAINT_SECONDS)
            made = await run(lambda: [make() for make in rests.values()])
            for stream, data in zip(rests, made, strict=True):
                stream.put(data)


hub = Hub()
