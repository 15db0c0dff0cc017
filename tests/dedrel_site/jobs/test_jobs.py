"""Heavy work is bounded, gives way, and leaves nothing half done."""

import asyncio
import errno
import io
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest.mock import Mock
from zipfile import ZIP_DEFLATED, ZipFile

import httpx
import pytest
from django.apps import apps
from django.db import connection
from django.http import HttpResponse
from django.utils import timezone

from characters.exchange import services as exchange
from characters.exchange.reading import read_file
from dedrel_site import jobs
from dedrel_site.backups import services as backups
from dedrel_site.campaigns.models import StagedRows
from dedrel_site.files import staging
from dedrel_site.files.archives import reading, sections
from dedrel_site.files.archives.writing import archive_of
from dedrel_site.jobs import lane as lanes
from dedrel_site.jobs.lane import MOST_JOBS, Lane, lane
from dedrel_site.server import bridge
from dedrel_site.server.windows import Acceptor
from rules import Refusal
from tests.factories import Table
from tests.files import DEDREL_CSV, saved
from tests.pages import words
from tests.rules.helpers import refused


def test_one_job_a_person_and_so_many_in_all():
    own = Lane()
    running = [own.admit(owner) for owner in range(MOST_JOBS)]
    with refused("job_running"):
        own.admit(0)
    with refused("too_many_jobs"):
        own.admit(MOST_JOBS)
    own.release(running[0])
    assert own.admit(MOST_JOBS)


def test_a_page_that_is_asked_for_again_stops_the_first(monkeypatch):
    monkeypatch.setattr(lanes, "TURN_SECONDS", 0.001)
    first = lane.admit(-1, is_replaceable=True)
    with refused("job_replaced"), lane.running(first):
        second = lane.admit(-1)
        while True:
            jobs.step()
    lane.release(first)
    assert lane.job_of(-1) is second


def test_a_job_waits_while_someone_is_being_served(monkeypatch):
    monkeypatch.setattr(lanes, "PATIENCE_SECONDS", 600)
    monkeypatch.setattr(lanes, "lane", own := Lane())
    waiting, order = threading.Event(), []
    wait = jobs.traffic.quiet.wait
    monkeypatch.setattr(jobs.traffic.quiet, "wait", lambda s: (waiting.set(), wait(s)))

    def work():
        with own.running(own.admit(1)):
            jobs.step()
            order.append("job")

    with ThreadPoolExecutor(1) as thread, jobs.traffic:
        thread.submit(work)
        assert waiting.wait(30)
        order.append("roll")
    assert order == ["roll", "job"]


def test_a_download_is_its_users_job_until_it_ends_and_tells_its_progress(table):
    table.fill_log(1000)
    gm, download = table.client(table.gm), table.get(table.gm, "export_log_csv")
    next(iter(download))
    assert 0 < gm.get("/progress/").json()["share"] < 1
    assert table.get(table.gm, "statistics").status_code == 429
    assert table.get(table.ann, "statistics").status_code == 200
    saved(download)
    assert gm.get("/progress/").json() == {"is_running": False, "share": None}


@pytest.mark.parametrize(
    "route", ["statistics", "export_campaign", "export_log_csv", "digest", "import_characters"]
)
def test_heavy_views_take_none_of_the_tables_threads(table, route):
    threads = []

    def note_thread(environ, start_response):
        threads.append(threading.current_thread().name)
        start_response("200 OK", [])
        return HttpResponse()

    async def ask(path):
        transport = httpx.ASGITransport(bridge.Bridge(note_thread))
        async with httpx.AsyncClient(transport=transport, base_url="http://testserver") as client:
            await client.get(path)

    for path in (table.url(route), table.url("table")):
        with ThreadPoolExecutor() as apart:
            apart.submit(asyncio.run, ask(path)).result()
    assert [name.startswith("job") for name in threads] == [True, False]


def test_a_download_that_has_been_answered_is_not_cut_off(table):
    download = table.get(table.gm, "export_log_csv")
    assert table.get(table.gm, "statistics").status_code == 429
    assert b"Bo joins" in saved(download)


def row_counts():
    return {model.__name__: model.objects.count() for model in apps.get_models()}


def cut_short(monkeypatch, after):
    record, calls = staging._record, iter(range(after))
    monkeypatch.setattr(staging, "_record", lambda *args: (next(calls), record(*args)))


@pytest.fixture
def archive(table):
    table.roll(table.character(seat=table.ann), "skill-bows")
    table.fill_log(100)
    return io.BytesIO(b"".join(archive_of(table.campaign)))


@pytest.mark.parametrize("batches", [1, 3, 7])
@pytest.mark.parametrize("killed", [False, True])
def test_an_interrupted_import_leaves_nothing(table, archive, monkeypatch, batches, killed):
    before = row_counts()
    with monkeypatch.context() as patch, pytest.raises(RuntimeError):  # noqa: PT012
        cut_short(patch, batches)
        if killed:
            patch.setattr(staging, "_discard", lambda campaign_id: None)
        reading.import_campaign(table.gm.user, "", file=archive)
    assert (table.gm.user.seats.count(), StagedRows.objects.exists()) == (1, killed)
    staging.discard_abandoned(timezone.now())
    assert row_counts() == before


def test_an_import_that_was_swept_while_it_slept_is_refused(table, archive, monkeypatch):
    def begin_to_sweep(founder):
        with monkeypatch.context() as patch, suppress(InterruptedError):
            patch.setattr(staging.jobs, "step", Mock(side_effect=[None, InterruptedError]))
            staging.discard_abandoned(timezone.now())

    before = row_counts()
    monkeypatch.setattr(sections, "TRIALS", [begin_to_sweep])
    with pytest.raises(Refusal) as refused:
        reading.import_campaign(table.gm.user, "", file=archive)
    assert (refused.value.code, row_counts()) == ("import_interrupted", before)


def test_a_finished_import_is_not_swept_away(table, archive):
    seat = reading.import_campaign(table.gm.user, "", file=archive)
    staging.discard_abandoned(timezone.now())
    assert seat.campaign.entries.count() == table.campaign.entries.count()


def test_an_interrupted_import_of_characters_leaves_nothing(table, monkeypatch):
    before, imported_characters = (
        row_counts(),
        read_file(DEDREL_CSV.encode(), table.campaign).characters,
    )
    cut_short(monkeypatch, 3)
    with pytest.raises(RuntimeError):
        exchange.admit(table.gm, "", imported_characters=imported_characters)
    assert row_counts() == before


@pytest.mark.parametrize("member", ["entries.jsonl", "manifest.json"])
def test_a_huge_line_is_refused_unread(table, archive, monkeypatch, member):
    sizes, parse = [], reading.from_json
    monkeypatch.setattr(
        reading, "from_json", lambda text: (sizes.append(len(text)), parse(text))[1]
    )
    with ZipFile(archive) as source, ZipFile(bomb := io.BytesIO(), "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, b"[" + b"{}," * 10**7 if name == member else source.read(name))
    with refused("archive_damaged" if member.endswith("l") else "bad_json"):
        reading.import_campaign(table.gm.user, "", file=bomb)
    assert max(sizes) <= reading.LONGEST_LINE


def test_a_stalled_upload_is_given_up(monkeypatch):
    monkeypatch.setattr(bridge, "UPLOAD_STALL_SECONDS", 0.01)
    environ = {"PATH_INFO": "/import/", "CONTENT_LENGTH": "1000"}
    asyncio.run(bridge._take_in(environ, asyncio.Event().wait, io.BytesIO()))
    assert environ[bridge.REFUSED] == "upload_stalled"


def test_the_windows_acceptor_outlives_a_connection_that_is_reset():
    async def scenario():
        loop, connected = asyncio.get_running_loop(), asyncio.Event()
        accept, faults = loop.sock_accept, [ConnectionResetError(), OSError(64, "name is gone")]

        async def faulty(listener):
            if faults:
                raise faults.pop()
            return await accept(listener)

        loop.sock_accept = faulty
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setblocking(False)
        acceptor = Acceptor(lambda: connected.set() or asyncio.Protocol(), listener)
        with socket.create_connection(listener.getsockname()):
            await asyncio.wait_for(connected.wait(), 30)
        acceptor.close()
        await acceptor.wait_closed()

    asyncio.run(scenario())


def test_a_full_disk_is_named(transactional_db, monkeypatch):
    table = Table(system="ddr")
    gm = table.client(table.gm)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM")
            fill, free = "PRAGMA max_page_count=1", "PRAGMA max_page_count=1000000"
        else:
            fill = """CREATE FUNCTION is_full() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN RAISE disk_full; END';
                CREATE TRIGGER is_full BEFORE INSERT ON campaigns_entry
                EXECUTE FUNCTION is_full()"""
            free = "DROP FUNCTION is_full CASCADE"
        cursor.execute(fill)
        try:
            reply = table.post(table.gm, "command", command="ы" * 4000, htmx=True)
        finally:
            cursor.execute(free)
    assert (reply.status_code, "disk is full" in words(reply)) == (507, True)
    assert (gm.get("/healthz").status_code, gm.get("/healthz").text) == (503, "disk full\n")

    def no_room(path):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(backups, "back_up", no_room)
    type(table.gm.user).objects.filter(pk=table.gm.user_id).update(is_owner=True)
    assert "disk is full" in words(gm.post("/server/backup/", follow=True))


def test_a_server_that_runs_out_of_memory_says_so(table, monkeypatch):
    monkeypatch.setattr("characters.exchange.reading.read_file", Mock(side_effect=MemoryError))
    reply = table.post(table.gm, "import_characters", pasted="Name\nGuard", role="npcs")
    assert (reply.status_code, "too little memory" in reply.text) == (503, True)
