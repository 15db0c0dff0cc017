import re
import signal
import socket

import httpx
import pytest
from django.test import Client

from dedrel_site.accounts.models import Site
from dedrel_site.host import environment
from tests.factories import PASSWORD, HostFactory, Table
from tests.pages import words
from tests.server import Server, shirma, until

TUNNEL = "https://table.example"


@pytest.fixture
def table(db):
    return Table(HostFactory(is_owner=True), system="ddr")


def save(table, address):
    return table.client(table.gm).post("/server/address/", {"address": address})


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (" Table.Example/ ", TUNNEL),
        ("https://table.example:443", TUNNEL),
        ("100.64.0.7", "http://100.64.0.7"),
        ("http://стол.example:8000", "http://xn--k1afie.example:8000"),
        ("https://table.example/join/x", ""),
        ("javascript://x", ""),
        ("https://a b", ""),
    ],
)
def test_an_address_is_tidied_or_refused(table, typed, stored):
    assert save(table, typed).status_code == (302 if stored else 200)
    assert Site.load().address == stored


@pytest.mark.parametrize("forwarded_host", ["table.example", "127.0.0.1:8000"])
def test_a_tunnel_works_whether_or_not_it_rewrites_the_host(table, forwarded_host):
    save(table, TUNNEL)
    phone = Client(enforce_csrf_checks=True, headers={"Host": forwarded_host})
    invite = f"/join/{table.campaign.invite}/"
    token = phone.get(invite).cookies["shirma_csrf"].value
    data = {"name": "Cy", "csrfmiddlewaretoken": token}
    assert phone.post(invite, data, headers={"Origin": "https://other.example"}).status_code == 403
    joined = phone.post(invite, data, headers={"Origin": TUNNEL})
    assert (joined.status_code, joined.cookies["shirma_session"]["secure"]) == (302, True)
    assert TUNNEL + invite in table.get(table.gm, "people").text


def test_the_owner_keeps_loopback_and_another_host_is_told_the_fix(table):
    save(table, TUNNEL)
    data = {"username": table.gm.user.username, "password": PASSWORD}
    signed_in = Client(headers={"Host": "127.0.0.1:8000"}).post("/sign-in/", data)
    assert not signed_in.cookies["shirma_session"]["secure"]
    lost = Client().get("/", headers={"Host": "other.example", "X-Forwarded-Host": "table.example"})
    assert (lost.status_code, "go to Server in the menu" in words(lost)) == (400, True)


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("", "only on this computer, so phones cannot reach it. Open to the network"),
        ("192.168.7.7", "Phones must be on the same Wi-Fi"),
        ("192.168.7.8", "no longer has this address"),
    ],
)
def test_the_invite_page_says_who_can_reach_it(table, monkeypatch, address, said):
    adapter = environment.ifaddr.Adapter(
        "wifi", "wifi", [environment.ifaddr.IP("192.168.7.7", 24, "wifi")]
    )
    monkeypatch.setattr(environment.ifaddr, "get_adapters", lambda: [adapter])
    save(table, address)
    page = table.client(table.gm).get(table.url("people"), headers={"Host": "localhost"})
    assert said in words(page)
    # A browser ends a form at the end of one inside it, which leaves its later buttons dead.
    table.post(table.gm, "screen_link")
    page = table.client(table.gm).get(table.url("screen_link"), headers={"Host": "localhost"})
    assert said in words(page)
    assert "<form<form" not in "".join(re.findall("</?form", page.text))


def test_the_server_listens_on_a_chosen_address_of_its_own(own_server):
    table, second = Table(HostFactory(is_owner=True), system="ddr"), ("127.0.0.2", own_server.port)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(second)
    with own_server.client(table, table.gm) as owner:
        owner.post("/server/address/", data={"address": second[0]})
    with httpx.Client(transport=httpx.HTTPTransport(retries=8), trust_env=False) as phone:
        assert phone.get(f"http://{second[0]}:{second[1]}/sign-in/").status_code == 200


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 0), (signal.SIGTERM, -signal.SIGTERM)])
def test_a_stream_outlives_a_change_of_address_and_ends_with_the_server(
    transactional_db, capfd, stop, code
):
    table = Table(HostFactory(is_owner=True), system="ddr")
    patient = httpx.Client(transport=httpx.HTTPTransport(retries=8), trust_env=False)
    with Server() as server, server.client(table, table.gm) as owner, patient:

        def move_to(host):
            owner.post("/server/address/", data={"address": host})
            patient.get(f"http://{host}:{server.port}/sign-in/")
            return f"http://{host}:{server.port}"

        with owner.stream("GET", move_to("127.0.0.2") + table.url("stream")) as stream:
            lines = stream.iter_lines()
            until(lines, "hello")
            move_to("127.0.0.3")
            with pytest.raises(ConnectionRefusedError):
                socket.create_connection(("127.0.0.2", server.port))
            owner.post(table.url("command"), data={"command": "moved"})
            until(lines, "moved")
            server.process.send_signal(stop)
            assert server.process.wait(timeout=30) == code
            list(lines)
    assert capfd.readouterr().err == ""


@pytest.mark.own_database
def test_shirma_url_alone_is_enough_for_a_proxy(tmp_path):
    checked = shirma(
        tmp_path, "manage", "check", "--deploy", "--fail-level=WARNING", SHIRMA_URL=TUNNEL
    )
    assert (checked.returncode, checked.stderr) == (0, "")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with Server(SHIRMA_DATA_DIR=str(tmp_path), SHIRMA_URL=TUNNEL, port=port) as server:
        link = server.read_until("owner")[-1].split()[-1]
        with httpx.Client(base_url=server.url, trust_env=False) as proxy:
            page = proxy.get(link.removeprefix(TUNNEL), headers={"Host": "table.example"})
            assert "Secure" in page.headers["Set-Cookie"]
            assert "max-age" in page.headers["Strict-Transport-Security"]
            assert "SHIRMA_URL" in proxy.get("/", headers={"Host": "other.example"}).text


@pytest.mark.own_database
@pytest.mark.parametrize(
    ("folder", "args", "environment", "fix"),
    [
        ("file/data", [], {}, "name another in SHIRMA_DATA_DIR"),
        ("data", ["--workers", "2"], {}, "Set DATABASE_URL, or leave out --workers"),
        ("data", [], {"SHIRMA_URL": "table.example/x"}, "like this: https://table.example"),
    ],
)
def test_a_start_that_cannot_work_names_the_fix(tmp_path, folder, args, environment, fix):
    (tmp_path / "file").touch()
    result = shirma(tmp_path / folder, "--port", "0", *args, **environment)
    assert (result.returncode, fix in result.stderr, "Traceback" in result.stderr) == (
        1,
        True,
        False,
    )
