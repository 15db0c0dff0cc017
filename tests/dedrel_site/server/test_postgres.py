"""Several processes on a PostgreSQL of this module's own, which it may restart."""

import json

import pytest

from tests import postgres
from tests.dedrel_site.backups.test_backups import (
    FORMATS,
    demo_links,
    query,
    rows_in,
    stored_database,
)
from tests.server import Server, enter_demo, shirma, until

pytestmark = [pytest.mark.own_database, pytest.mark.slow]


@pytest.fixture
def cluster():
    if not postgres.programs():
        pytest.skip("no PostgreSQL server: install it, or put initdb on the PATH")
    with postgres.Cluster() as running:
        yield running


def test_a_roll_crosses_processes_also_after_the_database_restarts(cluster, tmp_path):
    shared = {"SHIRMA_DATA_DIR": str(tmp_path), "DATABASE_URL": cluster.url}
    with Server("--demo", "--workers", "2", **shared) as pair, Server(**shared) as third:
        links = demo_links(pair)
        gm, player = enter_demo(links["DDR GM"]), enter_demo(links["DDR player"])
        player.base_url = player.base_url.copy_with(port=third.port)
        with player.stream("GET", "stream/") as stream, gm.stream("GET", "stream/") as gms:
            lines, gms_lines = stream.iter_lines(), gms.iter_lines()
            while "Demo player" not in gm.get("presence/").text:
                until(gms_lines, "presence")
            for word in ("before", "after"):
                assert gm.post("command/", data={"command": f"/r d6 {word}"}).status_code == 204
                until(lines, f">{word}<")
                cluster.control("restart")
        assert pair.interrupt() == 0


def test_moving_from_sqlite_and_back(cluster, tmp_path):
    old, again = stored_database(FORMATS[0], tmp_path / "old"), tmp_path / "again"
    assert shirma(tmp_path, "restore", old, DATABASE_URL=cluster.url).stderr == ""
    assert shirma(tmp_path, "backup", again, DATABASE_URL=cluster.url).stderr == ""
    # Migrations move rows between tables, so it is compared with the same upgrade on SQLite.
    assert shirma(tmp_path / "plain", "restore", old, DATABASE_URL="").returncode == 0
    moved, upgraded = rows_in(again), rows_in(tmp_path / "plain" / "shirma.sqlite3")
    ours = [name for name in upgraded if not name.startswith(("django_mig", "sqlite_"))]
    assert {name: moved[name] for name in ours} == {name: upgraded[name] for name in ours}
    assert facts_in(again) == facts_in(old)
    with Server("--demo", SHIRMA_DATA_DIR=str(tmp_path), DATABASE_URL=cluster.url) as server:
        gm = enter_demo(demo_links(server)["Dedrel GM"])
        assert gm.post("command/", data={"command": "moved"}).status_code == 204
        assert "Stop it first" in shirma(tmp_path, "restore", old, DATABASE_URL=cluster.url).stderr


def facts_in(path):
    rows = query(path, "SELECT id, facts FROM campaigns_entry ORDER BY id")
    return [(pk, json.loads(facts)) for pk, facts in rows]
