"""How fast the live table is."""

import asyncio
import time
from functools import partial
from pathlib import Path
from secrets import token_hex
from statistics import median

from django.db import connection

from dedrel_site.live.wrapper import MAX_STREAMS
from encounters.fights.loading import turn_name
from encounters.fights.services import lineup
from encounters.fights.services.lineup import Line
from rules.dice import RandomDice
from tests.bench.wire import interleaved, timed
from tests.bench.world import Party

TABLES, IDLE_STREAMS = 20, 6000
HTMX = "HX-Request: true\r\n"


def process_figure(pid, name):
    """One of the lines of Linux's status of a process. Memory is in KiB."""
    return int(Path(f"/proc/{pid}/status").read_text().partition(f"{name}:")[2].split()[0])


async def roller(server, party):
    """An action that rolls, and ends when the last of the table's six streams has the card."""
    line, listeners = party.line(server, party.ann), await party.listeners(server)

    async def roll():
        comment = token_hex(6)
        await line.post(party.roll_url, dc=9, comment=comment)
        for listener in listeners:
            await listener.until(comment.encode())

    roll.listeners = listeners
    return roll


def floor(server, party):
    return partial(party.line(server, party.ann).post, "/floor/", comment="floor")


async def rolls(server):
    party = Party()
    base, roll = await interleaved(150, floor(server, party), await roller(server, party))
    return {"floor_ms": base, "roll_ms": roll, "roll_vs_floor": roll / base}


async def turns(server):
    party = Party(heroes=5)
    lines = [
        *(Line(key=each.key) for each in party.heroes),
        Line(key=party.heroes[0].key, copies=15),
    ]
    lineup.start(party.gm, "", lines=lines, dice=RandomDice(1))
    gm, listeners = party.line(server, party.gm), await party.listeners(server)
    player, times = party.line(server, party.ann), []

    async def end_turn(turn):
        await gm.post(f"{party.url('go_on', 'end_turn')}?turn={turn}")
        for listener in listeners:
            await listener.until(b"line turn")

    for _ in range(43):
        fight = party.campaign.fights.get()
        at = fight.state["queue"]["at"]
        turn = turn_name(fight.key, fight.state["turns"], at)
        await gm.post(f"{party.url('act', at, 'move')}?turn={turn}")
        for listener in listeners:
            await listener.until(b"line used")
        panels = [partial(line.get, party.url("fight"), HTMX) for line in (gm, player)]
        actions = [
            floor_action := floor(server, party),
            floor_action,
            partial(end_turn, turn),
            *panels,
        ]
        times.append([await timed(action) for action in actions])
    _connecting, base, turn, for_gm, for_player = (
        median(each[3:]) for each in zip(*times, strict=True)
    )
    return {
        "turn_ms": turn,
        "turn_vs_floor": turn / base,
        "queue_gm_ms": for_gm,
        "queue_player_ms": for_player,
    }


async def throughput(server):
    parties = [Party() for _ in range(TABLES)]
    sides = [
        [floor(server, party) for party in parties],
        [await roller(server, party) for party in parties],
    ]

    async def rate(actions, each):
        async def repeat(action):
            for _ in range(each):
                await action()

        start = time.perf_counter()
        await asyncio.gather(*map(repeat, actions))
        return len(actions) * each / (time.perf_counter() - start)

    rates = [(await rate(sides[0], 10), await rate(sides[1], 4)) for _ in range(10)]
    base, roll = (median(each[1:]) for each in zip(*rates, strict=True))
    return {"floor_per_s": base, "rolls_per_s": roll, "throughput_vs_floor": roll / base}


async def idle_streams(server, bare):
    """`bare` is a second server on the same database, with no idle streams."""
    pid, database = server.process.pid, connection.settings_dict["NAME"]

    def held():
        files = sum(str(file.resolve()) == database for file in Path(f"/proc/{pid}/fd").iterdir())
        return process_figure(pid, "VmRSS"), process_figure(pid, "Threads"), files

    crowd = [Party(heroes=0) for _ in range(IDLE_STREAMS // 6 // MAX_STREAMS)]
    rollers = [await roller(each, Party()) for each in (bare, server)]
    # The server's fixed pools of threads fill up first.
    busy = [await roller(server, Party()) for _ in range(12)]
    for _ in range(5):
        await asyncio.gather(*(roll() for roll in busy))
    before = held()
    idle = []
    for party in crowd:
        for _ in range(MAX_STREAMS // 2):
            idle += await asyncio.gather(party.listeners(server), party.listeners(server))
    memory, threads, files = (now - then for now, then in zip(held(), before, strict=True))
    without, among = await interleaved(100, *rollers, warm_up=20)
    for listeners in idle:
        for listener in listeners:
            listener.close()
    return {
        "idle_streams_ratio": among / without,
        "kb_per_stream": memory / IDLE_STREAMS,
        "idle_threads_added": threads,
        "idle_connections_added": files,
    }
