"""What a long log costs."""

import asyncio
import gzip
import time
from functools import partial
from pathlib import Path
from statistics import quantiles

from tests.bench.live import process_figure, roller
from tests.bench.wire import Line, interleaved, timed
from tests.server import session_of

IDLE_ROLLS, BETWEEN_ROLLS_SECONDS = 100, 0.1


async def big_log(server, small, big):
    def pages(party):
        history, line = party.url("history"), party.line(server, party.ann)
        paths = {
            "table": party.url("table"),
            "history": history,
            "deep": f"{history}?before={party.revision() - party.size // 2}",
            "filtered": f"{history}?character={party.heroes[0].key}",
        }
        return {name: partial(line.get, path) for name, path in paths.items()}

    sides = [pages(party) | {"roll": await roller(server, party)} for party in (small, big)]
    figures = {}
    for name in sides[0]:
        short, long = await interleaved(25, sides[0][name], sides[1][name])
        figures |= {f"big_{name}_ms": long, f"big_{name}_ratio": long / short}
    worst = max(figure for name, figure in figures.items() if name.endswith("ratio"))
    nothing = f"{big.url('history')}?subject=skill-artillery"
    figures["big_no_match_ms"] = await timed(partial(big.line(server, big.ann).get, nothing))
    return figures | {"big_log_ratio": worst}


async def whole_log(server, party):
    """Seconds for what reads every entry, and how far each raises the server's memory."""
    line, pid, archive = party.line(server, party.gm), server.process.pid, []

    async def export():
        archive.append(gzip.decompress(await line.get(party.url("export_campaign"))))

    actions = {
        "statistics": partial(line.get, party.url("statistics")),
        "search": partial(line.get, f"{party.url('history')}?text=nowhere"),
        "export": export,
        "import": lambda: line.upload("/import/", "archive", archive[0]),
    }
    figures = {}
    for name, action in actions.items():
        # This makes the peak start again from the present size.
        Path(f"/proc/{pid}/clear_refs").write_text("5")
        before, label = process_figure(pid, "VmRSS"), f"{name}_{party.size // 1000}k"
        figures[f"{label}_s"] = await timed(action) / 1000
        figures[f"{label}_mib"] = (process_figure(pid, "VmHWM") - before) / 1024
    return figures


async def growth(server, short, long):
    """How many times longer ten times the entries take. Ten is linear."""
    figures = {}
    for name, route in {"statistics": "statistics", "export": "export_campaign"}.items():
        sides = [partial(p.line(server, p.gm).get, p.url(route)) for p in (short, long)]
        few, many = await interleaved(5, *sides, warm_up=1)
        figures[f"{name}_growth"] = many / few
    return figures


async def rolls_until(roll, is_over):
    times = []
    while not is_over(times):
        times.append(await timed(roll))
        await asyncio.sleep(BETWEEN_ROLLS_SECONDS)
    return times


async def beside_heavy_work(server, busy, other):
    """Rolls at one table, while eight players of another open statistics and its GM imports."""
    roll, gm = await roller(server, other), busy.line(server, busy.gm)
    archive = gzip.decompress(await gm.get(busy.url("export_campaign")))
    readers = [Line(server.port, session_of(busy, busy.seat(f"Reader {n}"))) for n in range(8)]

    idle = (await rolls_until(roll, lambda times: len(times) == IDLE_ROLLS))[3:]
    began = time.perf_counter()
    jobs = [line.get(busy.url("statistics")) for line in readers]
    work = asyncio.gather(gm.upload("/import/", "archive", archive), *jobs)
    loaded = await rolls_until(roll, lambda times: work.done())
    await work
    seconds = time.perf_counter() - began
    idle += await rolls_until(roll, lambda times: len(times) == IDLE_ROLLS)
    idle_ms, loaded_ms = (quantiles(times, n=20)[-1] for times in (idle, loaded))
    return {
        "roll_idle_p95_ms": idle_ms,
        "roll_during_heavy_p95_ms": loaded_ms,
        "roll_during_heavy_worst_ms": max(loaded),
        "heavy_work_s": seconds,
        "roll_during_heavy_ratio": loaded_ms / idle_ms,
    }
