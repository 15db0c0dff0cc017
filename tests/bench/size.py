"""What a long log costs."""

import gzip
from functools import partial
from pathlib import Path

from tests.bench.live import process_figure, roller
from tests.bench.wire import interleaved, timed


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
