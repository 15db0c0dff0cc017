import gzip
import io
import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from characters.exchange import formats
from characters.sheets.roster import Roster
from dedrel_site.backups import snapshots
from dedrel_site.campaigns import log
from dedrel_site.files.archives.reading import import_campaign
from encounters.fights.loading import LoadedFight
from tests.factories import HostFactory, Table, client_of
from tests.files import inspected
from tests.notebooks import zipped
from tests.server import Server, enter_demo, shirma

FIXTURES = Path(__file__).parents[2] / "fixtures"
FORMATS = sorted(FIXTURES.iterdir())


def query(path, sql):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql).fetchall()


def stored_database(folder, path):
    path.write_bytes(gzip.decompress((folder / "shirma.sqlite3.gz").read_bytes()))
    return path


def demo_links(server):
    return dict(line.split(": ", 1) for line in server.read_until("DDR player")[1:])


def rows_in(path):
    tables = query(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: query(path, f"SELECT count(*) FROM {name}")[0][0] for [name] in tables}


@pytest.mark.own_database
@pytest.mark.slow
def test_a_backup_of_a_running_server_restores_with_its_sign_ins(tmp_path):
    first, second, file = tmp_path / "first", tmp_path / "second", tmp_path / "backup"
    with Server("--demo", SHIRMA_DATA_DIR=str(first)) as server:
        gm = enter_demo(demo_links(server)["DDR GM"])
        gm.post("command/", data={"command": "before the backup"})
        gm.post("stashes/new/", data={"name": "Safe", "kind": "loot", "coins-1": 4321})
        file.write_text("precious")
        assert shirma(first, "backup", file).returncode == 0
        assert (tmp_path / "backup.previous").read_text() == "precious"
        gm.post("command/", data={"command": "after the backup"})
        assert "Stop it first" in shirma(first, "restore", file).stderr
    kept = shirma(first, "restore", file).stdout.split()[-1]
    assert (
        "after the backup" in query(kept, "SELECT search FROM campaigns_entry ORDER BY -id")[0][0]
    )
    assert shirma(second, "restore", file).returncode == 0
    with Server(SHIRMA_DATA_DIR=str(second), port=server.port), gm.stream("GET", "log/") as reply:
        text = reply.read().decode()
    assert ("before the backup" in text, "after the backup" in text) == (True, False)
    stored = query(second / "shirma.sqlite3", "SELECT name, coins FROM characters_stash")
    assert ("Safe", '{"1": 4321}') in stored


@pytest.mark.own_database
@pytest.mark.slow
def test_a_bad_or_newer_file_changes_nothing(tmp_path):
    live = stored_database(FORMATS[0], tmp_path / "shirma.sqlite3")
    before, file = live.read_bytes(), tmp_path / "backup"
    file.write_bytes(before[: len(before) // 2])
    assert "it is damaged" in shirma(tmp_path, "restore", file).stderr
    query(stored_database(FORMATS[0], file), "DROP TABLE characters_item")
    assert "it is damaged" in shirma(tmp_path, "restore", file).stderr
    stored_database(FORMATS[0], file)
    query(
        file, "INSERT INTO django_migrations VALUES (999, 'campaigns', '0999_maps', '2030-01-01')"
    )
    assert "newer Shirma" in shirma(tmp_path, "restore", file).stderr
    assert live.read_bytes() == before
    file.replace(live)
    assert "newer Shirma" in shirma(tmp_path, "--port", "0").stderr


@pytest.mark.own_database
def test_a_snapshot_comes_before_a_migration(tmp_path):
    stored_database(FORMATS[0], tmp_path / "shirma.sqlite3")
    query(tmp_path / "shirma.sqlite3", "DROP TABLE django_session")
    query(tmp_path / "shirma.sqlite3", "DELETE FROM django_migrations WHERE app = 'sessions'")
    with Server(SHIRMA_DATA_DIR=str(tmp_path)):
        [snapshot] = (tmp_path / "snapshots").glob("upgrade-*")
    assert "django_session" in rows_in(tmp_path / "shirma.sqlite3").keys() - rows_in(snapshot)


@pytest.mark.own_database
def test_daily_snapshots_are_one_a_day_and_seven_in_all(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    for day in range(1, 10):
        snapshots.take_if_due(), snapshots.take_if_due()
        taken = list((tmp_path / "snapshots").iterdir())
        assert len(taken) == min(day, 7)
        for path in taken:
            os.utime(path, (0, path.stat().st_mtime - snapshots.DAY))


def test_the_owner_downloads_a_backup(own_server, tmp_path):
    table = Table(HostFactory(is_owner=True), system="ddr")
    with own_server.client(table, table.gm) as owner:
        (tmp_path / "backup").write_bytes(owner.post("/server/backup/").content)
    assert query(tmp_path / "backup", "SELECT count(*) FROM campaigns_seat") == [(3,)]


@pytest.mark.own_database
@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_released_database_opens_whole(folder, tmp_path):
    file = stored_database(folder, tmp_path / "old")
    assert shirma(tmp_path, "restore", file).returncode == 0
    now = rows_in(tmp_path / "shirma.sqlite3")
    # Notes have become pages, and a backup's own table is taken out as it is restored.
    now |= {"characters_campaignnotes": now["notebook_page"], "shirma_backup": 1}
    assert [name for name, count in rows_in(file).items() if now[name] < count] == []
    with Server("--demo", SHIRMA_DATA_DIR=str(tmp_path)) as server:
        links = demo_links(server)
        for game, name in [("Dedrel", "Magpie"), ("DDR", "Socket")]:
            page = enter_demo(links[f"{game} GM"]).get("").text
            assert (name in page, "Round 1" in page) == (True, True)


@pytest.mark.parametrize("game", ["dedrel", "ddr"])
@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_released_archive_and_character_open_whole(db, folder, game):
    gm = import_campaign(HostFactory(), "", file=io.BytesIO((folder / f"{game}.zip").read_bytes()))
    [character] = inspected((folder / f"{game}.json").read_bytes())["characters"]
    [sheet] = [m.sheet for m in Roster(gm).party if m.character.name == character["name"]]
    summary = formats.FORMATS[gm.campaign.system].summary(sheet)
    assert summary == {key: character[key] for key in summary}
    assert (len(Roster(gm).party), LoadedFight.running(gm.campaign).state.queue.round) == (4, 1)
    assert all(card.html() for card in log.page(gm, size=1000).cards)
    assert client_of(gm.user).get(gm.campaign.get_absolute_url()).status_code == 200


@pytest.mark.own_database
def test_the_campaign_notes_of_a_released_database_become_a_page(tmp_path):
    file = stored_database(FORMATS[0], tmp_path / "old")
    with closing(sqlite3.connect(file)) as old, old:
        old.execute("DELETE FROM characters_campaignnotes")
        old.execute(
            "INSERT INTO characters_campaignnotes (campaign_id, text)"
            " SELECT min(id), 'Убийца — дворецкий' FROM campaigns_campaign"
        )
    assert shirma(tmp_path, "restore", file).returncode == 0
    pages = query(
        tmp_path / "shirma.sqlite3", "SELECT key, title, text, readers FROM notebook_page"
    )
    assert pages == [("notes", "Заметки мастера", "Убийца — дворецкий", "")]


def test_the_campaign_notes_of_a_released_archive_become_a_page(db):
    with ZipFile(FORMATS[0] / "ddr.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(files["manifest.json"])
    manifest["sections"]["campaign_notes"] = 1
    notes = '["campaign", "text"]\n[0, "The butler"]\n'
    files |= {"manifest.json": json.dumps(manifest), "campaign_notes.jsonl": notes}
    gm = import_campaign(HostFactory(), "", file=zipped(files))
    assert "The butler" in client_of(gm.user).get(f"/c/{gm.campaign.key}/notes/").text


def test_large_snapshots_are_fewer(monkeypatch, tmp_path):
    (folder := tmp_path / "snapshots").mkdir()
    for day in range(1, 8):
        (folder / f"daily-2001-01-0{day}.sqlite3").write_bytes(b"0" * 100)
    for room, kept in [(700, 7), (450, 4), (10, 2)]:
        monkeypatch.setattr(snapshots, "ROOM", room)
        snapshots.thin_out(folder, "daily")
        assert [path.stem[-1] for path in sorted(folder.iterdir())] == [*"1234567"][-kept:]
