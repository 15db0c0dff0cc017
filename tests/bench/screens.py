"""A fight as its screens show it: from a click until the frame with its result is painted."""

import asyncio
import json
import re
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

from playwright.async_api import async_playwright

from characters.dedrel.models import Weapon
from dedrel_site.campaigns.services import set_screen_link
from encounters.fights.services import lineup
from rules.dice import RandomDice
from tests.bench.browser import NOW, signed_in, sit
from tests.bench.live import HTMX
from tests.bench.wire import Line
from tests.bench.world import Party
from tests.browser.actions import QUIET, chromium_path

TURNS, BLOWS, WARM_UP = 36, 15, 3
# Any sooner would be taken for a double tap. All that a click causes is over by then.
PAUSE_SECONDS = 0.45
# It notes when each selector's text has changed. A task after the frame's callbacks follows paint.
WATCH = f"""selectors => {{
    window.painted = {{}};
    const note = () => {{ window.clickedAt = {NOW} }};
    addEventListener("click", note, {{ capture: true, once: true }});
    for (const [name, selector] of Object.entries(selectors)) {{
        const read = () => document.querySelector(selector)?.textContent;
        const before = read();
        const observer = new MutationObserver(() => {{
            if (!read() || read() === before) return;
            observer.disconnect();
            requestAnimationFrame(() => {{
                const channel = new MessageChannel();
                channel.port1.onmessage = () => {{ painted[name] = {NOW} }};
                channel.port2.postMessage(0);
            }});
        }});
        observer.observe(document.body, {{ childList: true, characterData: true, subtree: true }});
    }}
}}"""
FLOOR_BUTTON = """() => document.querySelector("button").addEventListener("click", async (tap) => {
    tap.preventDefault();
    const body = new URLSearchParams(new FormData(tap.target.form));
    const reply = await fetch("/floor/?reply", { method: "POST", body });
    document.querySelector("p").textContent = await reply.text();
})"""
# The panels that a player has in view in a fight, with the signals that each listens for.
PANELS = """() => [...document.querySelectorAll("[data-signals]")]
    .map((each) => [each.closest("[hx-trigger*=refresh]"), each.dataset.signals.split(" ")])
    .filter(([panel]) => getComputedStyle(panel).visibility === "visible")
    .map(([panel, signals]) => [panel.getAttribute("hx-get"), signals])"""


def cpu_ms(server):
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e6


async def follow(stream, line, panels):
    """Do what a page would: fetch each panel in view whose signal comes."""
    async for chunk in stream.events:
        events = [json.loads(each) for each in re.findall(rb"^data: (.*)$", chunk, re.M)]
        signals = {name for event in events for name in event.get("signals", ())}
        for url in {url for url, names in panels if signals & {*names}}:
            await line.get(url, HTMX)


class Screens:
    """The GM and Ann in browsers. Four more players and the table screen follow without one."""

    def __init__(self, server, combatants, party=None):
        self.server, self.party = server, party or Party(heroes=5)
        heroes = self.party.heroes
        lines = [lineup.Line(key=each.key) for each in heroes]
        lines.append(lineup.Line(key=heroes[1].key, copies=combatants - len(heroes)))
        lineup.start(self.party.gm, "", lines=lines, dice=RandomDice(1))
        set_screen_link(self.party.gm, "", is_open=True)
        self.party.campaign.refresh_from_db()

    async def open(self, chromium):
        server, party, self.followers = self.server, self.party, []
        board = f"/screen/{party.campaign.screen}/"
        others = [(seat, party.url("table"), party.url("stream")) for seat in party.players[1:]]
        for seat, path, stream in [*others, (party.bo, board, f"{board}stream/")]:
            page = await sit(chromium, server, party, seat, 360, path)
            panels = await page.evaluate(PANELS)
            await page.context.close()
            listener = await party.line(server, seat).listen(stream)
            line = Line(server.port, party.sessions[seat])
            self.followers.append(asyncio.create_task(follow(listener, line, panels)))
        self.gm = await sit(chromium, server, party, party.gm, 1440)
        self.ann = await sit(chromium, server, party, party.ann, 360)
        return self

    async def close(self):
        for follower in self.followers:
            assert not follower.done(), follower.result()
            follower.cancel()
        for page in (self.gm, self.ann):
            await page.context.close()

    async def next_turn(self):
        acting = {"screens": "#queue > .active strong"}
        ready = {"ready": ".actor.active:has(.offer) h2"}
        state = self.party.campaign.fights.get().state
        at, keys = state["queue"]["at"], [each["key"] for each in state["combatants"]]
        is_anns = keys[(keys.index(at) + 1) % len(keys)] == self.party.heroes[0].key
        watches = {self.gm: acting | ready, self.ann: acting | ready if is_anns else acting}
        return await click(self.server, self.gm.locator("#next-turn"), watches)

    async def damage(self):
        party, gm = self.party, self.party.line(self.server, self.party.gm)
        victim, archer = party.heroes[:2]
        bow = Weapon.objects.get(character=archer).key
        button = self.gm.locator("#log > :last-child [name=apply]")
        await gm.post(party.url("strike"), targets=victim.key, formula="99", heals="")
        while not await button.count():
            turn = re.search(r"turn=\w+", await self.gm.get_attribute("#next-turn", "hx-post"))
            shot = f"{party.url('act', archer.key, 'shot')}?overrule&{turn[0]}"
            await gm.post(shot, target=victim.key, weapon=bow)
            await asyncio.sleep(PAUSE_SECONDS)
        health = {"screens": f"#place-{victim.key} .health b"}
        return await click(self.server, button, {self.gm: health, self.ann: health})


async def click(server, button, watches):
    """The milliseconds until the last page has painted each change, and those of server CPU."""
    for page, selectors in watches.items():
        await page.evaluate(WATCH, selectors)
    await button.hover()
    await asyncio.sleep(0.1)
    before = cpu_ms(server)
    await button.page.mouse.down()
    await button.page.mouse.up()
    await asyncio.sleep(PAUSE_SECONDS)
    figures = {}
    for page, selectors in watches.items():
        await page.wait_for_function("n => Object.keys(painted).length == n", arg=len(selectors))
        clicked = await button.page.evaluate("clickedAt")
        for name, time in (await page.evaluate("painted")).items():
            figures[name] = max(figures.get(name, 0), time - clicked)
    return figures | {"cpu": cpu_ms(server) - before}


async def in_turns(rounds, **actions):
    """Each action's figures, as `action_figure`. Times are medians, and CPU is a mean."""
    samples = defaultdict(list)
    for _ in range(WARM_UP + rounds):
        for name, action in actions.items():
            for figure, value in (await action()).items():
                samples[f"{name}_{figure}"].append(value)
    return {
        name: (mean if name.endswith("cpu") else median)(values[WARM_UP:])
        for name, values in samples.items()
    }


async def fight(server):
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        table = await Screens(server, 12).open(chromium)
        bare = await signed_in(chromium, server, table.party, table.party.gm, 1440)
        await bare.goto(f"{server.url}/floor/page/")
        await bare.evaluate(FLOOR_BUTTON)

        def floor():
            return click(server, bare.locator("button"), {bare: {"screens": "p"}})

        turns = await in_turns(TURNS, floor=floor, next=table.next_turn)
        blows = await in_turns(BLOWS, floor=floor, damage=table.damage)
        await table.close()
        small, big = [await Screens(server, count).open(chromium) for count in (20, 200)]
        sizes = await in_turns(TURNS, small=small.next_turn, big=big.next_turn)
        await small.close(), await big.close()
    return {
        "browser_floor_ms": turns["floor_screens"],
        "next_to_screens_ms": turns["next_screens"],
        "next_to_screens_vs_floor": turns["next_screens"] / turns["floor_screens"],
        "next_to_ready_ms": turns["next_ready"],
        "next_to_ready_vs_floor": turns["next_ready"] / turns["floor_screens"],
        "damage_to_screens_ms": blows["damage_screens"],
        "damage_to_screens_vs_floor": blows["damage_screens"] / blows["floor_screens"],
        "floor_cpu_ms": turns["floor_cpu"],
        "next_cpu_ms": turns["next_cpu"],
        "next_cpu_vs_floor": turns["next_cpu"] / turns["floor_cpu"],
        "big_fight_cpu_ms": sizes["big_cpu"],
        "big_fight_to_screens_ms": sizes["big_screens"],
        "big_fight_ratio": sizes["big_cpu"] / sizes["small_cpu"],
    }
