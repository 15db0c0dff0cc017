import socket
from contextlib import ExitStack

import pytest
from django.core.cache.backends import base, locmem
from django.test import Client

from tests.factories import PASSWORD, Table
from tests.pages import words
from tests.server import Server, until


@pytest.fixture
def clock(monkeypatch):
    """The throttles' own, which moves only when it is told to."""

    class Clock:
        now = 1000.0

        def time(self):
            return self.now

    monkeypatch.setattr(base, "time", stopped := Clock())
    monkeypatch.setattr(locmem, "time", stopped)
    return stopped


def sign_in(user, password, address="192.0.2.1", **headers):
    data = {"username": user.username, "password": password}
    return Client().post("/sign-in/", data, REMOTE_ADDR=address, headers=headers)


def test_guessing_a_password_is_stopped_for_a_while(table, clock):
    user, neighbour = table.gm.user, Table(system="ddr").gm.user
    for n in range(10):
        assert "do not match" in words(sign_in(user, "guess", x_forwarded_for=f"192.0.2.{n}"))
    assert "Try again in 10 minutes" in words(sign_in(user, PASSWORD))
    assert sign_in(neighbour, PASSWORD).status_code == 302
    assert sign_in(user, PASSWORD, "192.0.2.2").status_code == 302
    clock.now += 601
    assert sign_in(user, PASSWORD).status_code == 302


def test_a_crowd_can_join_from_one_address_but_not_a_flood(table, clock):
    replies = [Client().post(f"/join/{table.campaign.invite}/", {"name": n}) for n in range(61)]
    assert [reply.status_code for reply in replies] == [302] * 60 + [200]
    assert "Too many attempts" in words(replies[-1])


def test_a_seat_has_so_many_actions_a_second(table, settings, clock):
    settings.ACTIONS_A_SECOND = 20

    def say(seat):
        return table.post(seat, "command", command="hi", htmx=True)

    assert [say(table.ann).status_code for _ in range(21)] == [204] * 20 + [429]
    assert "Too fast" in words(say(table.ann))
    assert say(table.bo).status_code == 204
    clock.now += 1
    assert say(table.ann).status_code == 204


def test_a_seat_has_twenty_streams(own_server):
    table = Table(system="ddr")
    with ExitStack() as stack, own_server.client(table, table.ann) as ann:
        readers = []
        for _ in range(21):
            lines = stack.enter_context(ann.stream("GET", table.url("stream"))).iter_lines()
            readers.append((until(lines, "event:"), lines))
    assert [event for event, _lines in readers] == ["event: hello"] * 20 + ["event: full"]


def test_a_huge_upload_is_refused_before_it_is_sent_and_slow_ones_hold_nobody_up(own_server):
    def begin_upload(size):
        connection = stack.enter_context(
            socket.create_connection(("127.0.0.1", own_server.port), 30)
        )
        connection.sendall(
            b"POST /sign-in/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % size
        )
        return connection

    with ExitStack() as stack:
        for _ in range(20):
            begin_upload(1000)
        assert b" 413 " in begin_upload(10**9).recv(100)


@pytest.mark.parametrize(("trusted", "stopped"), [("", True), ("127.0.0.1", False)])
def test_forwarded_addresses_count_only_when_asked(transactional_db, trusted, stopped):
    table = Table(system="ddr")
    with Server(SHIRMA_TRUSTED_PROXIES=trusted) as server, server.client(table, table.gm) as client:
        del client.cookies["shirma_session"]
        for n in range(61):
            headers = {"X-Forwarded-For": f"192.0.2.{n}"}
            reply = client.post(
                f"/join/{table.campaign.invite}/", data={"name": "Ann"}, headers=headers
            )
    assert ("Too many attempts" in reply.text) == stopped
