"""The real process: starting, stopping and dying."""

import os
import stat
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from characters.dedrel.edits import Edits
from tests.factories import Table
from tests.server import Server, shirma, until


@pytest.fixture
def table(transactional_db):
    return Table(system="dedrel")


def test_a_first_start_with_the_demo(tmp_path):
    data_dir = tmp_path / "новая папка"
    with Server("--demo", SHIRMA_DATA_DIR=str(data_dir)) as server:
        printed = dict(line.split(": ", 1) for line in server.read_until("DDR player")[1:])
        assert list(printed)[1:] == ["Dedrel GM", "Dedrel player", "DDR GM", "DDR player"]
        assert printed["DDR GM"].startswith(f"http://127.0.0.1:{server.port}/")
        assert printed["DDR player"].startswith(f"http://localhost:{server.port}/")
        with httpx.Client(base_url=server.url, trust_env=False) as client:
            assert client.get("/healthz").status_code == 200
            page = client.get(
                printed["Create the owner's account"], headers={"Accept-Language": "ru"}
            )
            assert "Создайте аккаунт владельца" in page.text
            style = client.get(page.text.split('rel="stylesheet" href="')[1].split('"')[0])
            assert "immutable" in style.headers["Cache-Control"]
            assert style.headers["Content-Encoding"] == "gzip"
            assert "Traceback" not in client.get("/nowhere/").text

        second = shirma(data_dir, "--port", "0")
        assert (second.returncode, f"at {server.url}/" in second.stderr) == (1, True)
        taken = shirma(tmp_path / "another", "--port", str(server.port))
        assert taken.returncode == 1
        assert f"--port {server.port + 1}" in taken.stderr
    if os.name != "nt":
        assert stat.S_IMODE((data_dir / "secret_key").stat().st_mode) == 0o600


def test_the_demo_is_refused_on_a_public_server(tmp_path):
    result = shirma(tmp_path, "--demo", "--port", "0", SHIRMA_URL="https://shirma.example")
    assert (result.returncode, "unset SHIRMA_URL" in result.stderr) == (1, True)


def test_a_roll_that_was_shown_survives_kill_9(own_server, table):
    own_server.throw(61, 17)
    with (
        own_server.client(table, table.ann) as ann,
        own_server.client(table, table.bo) as bo,
        bo.stream("GET", table.url("stream")) as stream,
    ):
        ann.post(table.url("command"), data={"command": "/r 2d100 for keeps"})
        until(stream.iter_lines(), "for keeps")
        own_server.kill()
    own_server.start()
    with own_server.client(table, table.bo) as bo:
        page = bo.get(table.url("log_page")).text
    assert ("for keeps" in page, '"total">78<' in page) == (True, True)


def test_ctrl_c_ends_open_streams_itself(own_server, table, capfd):
    own_server.kill()
    own_server.start()
    with own_server.client(table, table.bo) as bo, bo.stream("GET", table.url("stream")) as stream:
        lines = stream.iter_lines()
        until(lines, "hello")
        assert own_server.interrupt() == 0
        # A stream that was cut off by a timeout instead would raise here, and be logged.
        list(lines)
    assert capfd.readouterr().err == ""


def test_concurrent_writers_lose_nothing_and_a_raced_key_works_once(own_server, table):
    start = table.revision()
    with (
        own_server.client(table, table.ann) as ann,
        own_server.client(table, table.bo) as bo,
        bo.stream("GET", table.url("stream")) as stream,
        ThreadPoolExecutor(12) as pool,
    ):

        def send(n):
            data = {"command": f"/r 1d6 #{n // 2}", "action_key": n // 2}
            return ann.post(table.url("command"), data=data).status_code

        assert set(pool.map(send, range(60))) == {204}
        received = ""
        for line in stream.iter_lines():
            received += line
            if f'"cursor": {start + 30},' in line:
                break
    numbers = [int(part.split("\\")[0]) for part in received.split('data-number=\\"')[1:]]
    assert numbers == list(range(start + 1, start + 31))
    assert table.revision() == start + 30


def test_two_people_apply_damage_at_once(own_server, table):
    hero = table.character(sheet=Edits({"max_hp": 20}), seat=table.ann)

    def hit(seat, amount):
        with clients[seat] as client:
            client.post(table.url("gauge", hero.key, "hp"), data={"amount": amount})

    clients = {seat: own_server.client(table, seat) for seat in (table.gm, table.ann)}
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(hit, clients, ["-3", "-4"]))
    assert table.sheet(hero).numbers.health.current == 13


def test_the_last_luck_point_is_spent_once_from_two_tabs(own_server, table):
    hero = table.character(seat=table.ann)
    rolls = [table.roll(hero, "skill-bows") for _ in range(2)]
    urls = [table.url("reroll", e.key, e.facts["rolls"][0]["key"], "luck", hero.key) for e in rolls]
    with own_server.client(table, table.ann) as ann, ThreadPoolExecutor(2) as pool:
        answers = sorted(pool.map(ann.post, urls), key=lambda answer: answer.status_code)
    assert [answer.status_code for answer in answers] == [200, 204]
    assert "no luck points left" in answers[0].text
    assert table.sheet(hero).gauge_values["luck"] == 0
