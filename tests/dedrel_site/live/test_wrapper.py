"""The wrapper and the hub on their own, with no database and no socket."""

import asyncio
from dataclasses import replace

import pytest

from dedrel_site.live import hub as hub_module
from dedrel_site.live import wrapper
from dedrel_site.live.hub import HEARTBEAT, PRESENCE, Delivery, Hub, Ticket


@pytest.fixture
def hub(monkeypatch):
    hub = Hub()
    monkeypatch.setattr(wrapper, "hub", hub)
    monkeypatch.setattr(wrapper, "read_news", lambda tickets: [Delivery(b"", 0) for _ in tickets])
    monkeypatch.setattr(hub_module, "LEAVE_AFTER_SECONDS", 0)
    return hub


class Reader:
    def __init__(self, seat_id=1, stalls=False):
        self.ticket, self.stalls = Ticket(1, seat_id, seat_id, False, "en", 0), stalls
        self.bodies, self.gone = asyncio.Queue(), asyncio.Event()
        self.task = asyncio.create_task(
            wrapper.StreamHolder(self.view)({}, self.receive, self.send)
        )

    async def view(self, scope, receive, send):
        scope[wrapper.TICKETS].append(self.ticket)
        await send({"type": "http.response.body", "body": b"the view's own response"})

    async def receive(self):
        await self.gone.wait()
        return {"type": "http.disconnect"}

    async def send(self, message):
        if "body" in message:
            self.bodies.put_nowait(message["body"])
            if self.stalls:
                await asyncio.Event().wait()

    async def until(self, data):
        while data not in await self.bodies.get():
            pass


def run(scenario):
    asyncio.run(asyncio.wait_for(scenario(), timeout=30))


def test_a_quiet_stream_gets_heartbeats(hub, monkeypatch):
    monkeypatch.setattr(wrapper, "HEARTBEAT_SECONDS", 0.01)

    async def scenario():
        reader = Reader()
        assert (await reader.bodies.get()).startswith(b"event: hello")
        await reader.until(HEARTBEAT)

    run(scenario)


def test_a_reader_that_stalls_is_dropped_and_the_others_are_told(hub, monkeypatch):
    monkeypatch.setattr(wrapper, "STALL_SECONDS", 0.05)

    async def scenario():
        healthy, stalled = Reader(1), Reader(2, stalls=True)
        await healthy.until(PRESENCE)
        assert hub.present(1) == {1, 2}
        await stalled.task
        while hub.present(1) != {1}:
            await healthy.until(PRESENCE)
        assert not healthy.task.done()

    run(scenario)


def test_a_seat_is_present_until_its_last_page_closes(hub):
    async def scenario():
        first, second = Reader(), Reader()
        await second.until(b"hello")
        for reader, present in [(first, {1}), (second, set())]:
            reader.gone.set()
            await reader.task
            await asyncio.sleep(0.01)
            assert hub.present(1) == present

    run(scenario)


def test_signing_out_ends_that_users_streams_and_shutting_down_ends_all(hub):
    async def scenario():
        leaving, staying = Reader(1), Reader(2)
        await staying.until(b"hello")
        hub.end_streams_of(1)
        await leaving.task
        assert not staying.task.done()
        hub.shut_down()
        await asyncio.gather(staying.task, Reader(3).task)

    run(scenario)


def test_a_failed_read_ends_the_stream_so_that_the_page_catches_up(hub, monkeypatch, caplog):
    monkeypatch.setattr(wrapper, "read_news", lambda tickets: 1 / 0)

    async def scenario():
        await Reader().task

    run(scenario)
    assert "Could not read the news" in caplog.text


def test_a_change_made_during_a_read_is_read_too(hub, monkeypatch):
    def read_news(tickets):
        cursor = tickets[0].cursor + 1
        if cursor == 1:
            hub.wake(1)
        return [Delivery(b"read %d" % cursor, cursor)]

    monkeypatch.setattr(wrapper, "read_news", read_news)

    async def scenario():
        await Reader().until(b"read 2")

    run(scenario)


def test_a_long_poll_ends_with_its_first_news(hub):
    async def scenario():
        reader = Reader()
        reader.ticket = replace(reader.ticket, wait=20)
        await asyncio.sleep(0)
        Reader(seat_id=2)
        await reader.task
        first = await reader.bodies.get()
        assert (b"hello" in first, PRESENCE in first) == (True, True)

    run(scenario)


def test_what_can_wait_is_made_only_after_the_rest_has_been_sent(hub, monkeypatch):
    async def scenario():
        sent_by_then = []

        def cards():
            sent_by_then.append(reader.bodies.qsize())
            return b"cards"

        monkeypatch.setattr(wrapper, "read_news", lambda _: [Delivery(b"slots", 1, rest=cards)])
        reader = Reader()
        while reader.bodies.qsize() < 3:
            await asyncio.sleep(0.01)
        assert [reader.bodies.get_nowait() for _ in range(3)][1:] == [b"slots", b"cards"]
        assert sent_by_then == [2]

    run(scenario)
