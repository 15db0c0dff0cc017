"""What a forecast costs, and what it costs the other tables."""

import asyncio
import gzip
import time
from statistics import quantiles

from characters.library.starter import stock_library, take_hero
from characters.sheets.games import game_of
from characters.sheets.roster import Roster
from encounters.dedrel.forecasts import Forecast
from encounters.fights.services.lineup import Line
from encounters.plans import services as plans
from encounters.plans.outline import Outline
from rules.dedrel.simulation import simulate
from tests.bench.live import HTMX, floor, roller
from tests.bench.size import IDLE_ROLLS, rolls_until
from tests.bench.wire import interleaved
from tests.bench.world import Party


def with_a_plan():
    """The four ready-made heroes, against six peons and a boss."""
    party = Party(heroes=0)
    stock_library(party.gm, "")
    for key in game_of(party.campaign).heroes(party.campaign):
        take_hero(party.gm, "", key=key)
    keys = dict(party.campaign.characters.values_list("name", "key"))
    lines = [Line(key=each.key) for each in party.campaign.characters.filter(is_npc=False)]
    lines += [Line(key=keys["Bandit"], copies=6), Line(key=keys["Bandit chief"], copies=1)]
    plans.prepare(party.gm, "", lines=lines)
    party.gm.campaign.refresh_from_db()
    party.plan = party.campaign.plans.get()
    return party


async def simulated_turn(server, party):
    matchup = Forecast(party.gm.campaign, Outline(party.plan, Roster(party.gm)).parts).matchup
    seeds = range(3)
    turns = simulate(matchup, seeds).turns

    async def play():
        simulate(matchup, seeds)

    base, played = await interleaved(60, floor(server, party), play)
    return {"simulated_turn_ms": played / turns, "simulated_turn_vs_floor": played / turns / base}


async def beside_a_forecast(server, party, other):
    """Rolls at one table, while another's GM has each of the forecast's four variants played."""
    roll, gm = await roller(server, other), party.line(server, party.gm)

    async def forecasts():
        for query in ("", "rested=on", "tactic=spread", "tactic=spread&rested=on"):
            url = f"{party.url('forecast', party.plan.key)}?{query}"
            while b"data-stale" in gzip.decompress(await gm.get(url, HTMX)):
                pass

    idle = (await rolls_until(roll, lambda times: len(times) == IDLE_ROLLS))[3:]
    began, work = time.perf_counter(), asyncio.ensure_future(forecasts())
    loaded = await rolls_until(roll, lambda times: work.done())
    await work
    idle_ms, loaded_ms = (quantiles(times, n=20)[-1] for times in (idle, loaded))
    return {
        "whole_forecast_s": (time.perf_counter() - began) / 4,
        "roll_during_forecast_p95_ms": loaded_ms,
        "roll_during_forecast_ratio": loaded_ms / idle_ms,
    }
