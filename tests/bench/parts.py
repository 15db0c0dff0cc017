"""The parts of the benchmark. Each starts the servers that it needs."""

import asyncio
import json
import os
import subprocess
import sys
import time
import timeit
from statistics import median

import httpx

from rules import dedrel
from tests import postgres
from tests.bench import browser, live, roster, size
from tests.bench.forecast import beside_a_forecast, simulated_turn, with_a_plan
from tests.bench.limits import under_a_cap
from tests.bench.notebook import big_notebook, with_pages
from tests.bench.screens import fight
from tests.bench.world import Party
from tests.server import Server


class RealServer(Server):
    module = "dedrel_site"

    def __init__(self, *args):
        names = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
        super().__init__(*args, **{name: os.environ.get(name, "") for name in names})


def table():
    on_postgres, figures = "DATABASE_URL" in os.environ, {}
    with RealServer(*["--workers", "2"] * on_postgres) as server:
        for measure in (live.rolls, live.turns, live.throughput):
            figures |= asyncio.run(measure(server))
        server.interrupt()
    return figures


def streams():
    with RealServer() as server, RealServer() as bare:
        return asyncio.run(live.idle_streams(server, bare))


def logs():
    small, middling, big = (Party().play(count) for count in (100, 10_000, 100_000))
    with RealServer() as server:
        figures = asyncio.run(size.big_log(server, small, big))
        for party in (middling, big):
            figures |= asyncio.run(size.whole_log(server, party))
    return figures


def heavy():
    busy, other = Party().play(40_000), Party()
    with RealServer() as server:
        return asyncio.run(size.beside_heavy_work(server, busy, other))


def limits():
    with RealServer() as server:
        return under_a_cap(server)


def pages():
    with RealServer() as server:
        return asyncio.run(browser.pages(server))


def notebook():
    small, big = with_pages(200), with_pages(2000)
    with RealServer() as server:
        return asyncio.run(big_notebook(server, small, big))


def forecast():
    party, other = with_a_plan(), Party()
    with RealServer() as server:
        figures = asyncio.run(simulated_turn(server, party))
        return figures | asyncio.run(beside_a_forecast(server, party, other))


def screens():
    small, big = roster.stocked(60, 300), roster.stocked(600, 3000)
    with RealServer() as server:
        figures = asyncio.run(browser.cold_page(server)) | asyncio.run(fight(server))
        return figures | asyncio.run(roster.big_roster(server, small, big))


def growth():
    short, long = (Party().play(count) for count in (4000, 40_000))
    with RealServer() as server:
        return asyncio.run(size.growth(server, short, long))


def odds():
    """The worst case of its size: everyone's dice may explode without limit."""
    rollers = [dedrel.Roller(rank, explosions=dedrel.MAX_EXPLOSIONS) for rank in (3, 4, 5, 6) * 2]
    times = timeit.repeat(lambda: dedrel.joint_odds(rollers, dc=15), number=1, repeat=30)
    return {"odds_ms": median(times) * 1000}


def start():
    times = []
    with httpx.Client(trust_env=False) as client:
        for _ in range(4):
            began = time.perf_counter()
            with RealServer() as server:
                client.get(f"{server.url}/sign-in/").raise_for_status()
                times.append(time.perf_counter() - began)
    return {"start_s": median(times[1:])}


def postgresql():
    if not postgres.programs():
        print("There is no PostgreSQL server here, so that part is left out.", file=sys.stderr)
        return {}
    with postgres.Cluster() as cluster:
        command = [sys.executable, "-m", "tests.bench", "--json", "table"]
        output = subprocess.check_output(
            command, env=os.environ | {"BENCH_DATABASE_URL": cluster.url}
        )
    return {f"postgres_{name}": figure for name, figure in json.loads(output).items()}


PARTS = {
    part.__name__: part
    for part in (
        odds,
        start,
        table,
        screens,
        notebook,
        forecast,
        streams,
        pages,
        postgresql,
        logs,
        growth,
        heavy,
        limits,
    )
}
