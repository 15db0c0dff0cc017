"""What a player's browser goes through."""

import asyncio
from statistics import quantiles

from playwright.async_api import async_playwright

from tests.bench.world import Party
from tests.browser.actions import QUIET, chromium_path

CLICKS, ROLLS = 30, 5000
NOW = "performance.timeOrigin + performance.now()"
NOTE_TIMES = f"""() => {{
    addEventListener("click", () => {{ window.clickedAt = {NOW} }}, true);
    const note = () => requestAnimationFrame(() => {{ window.shownAt = {NOW} }});
    new MutationObserver(note).observe(document.getElementById("log"), {{ childList: true }});
}}"""
# Fonts and pictures are left out, since the first paint does not wait for them.
TRANSFERRED = """["navigation", "resource"].flatMap(type => performance.getEntriesByType(type))
    .filter(entry => !/\\.(woff2|webp)$|emblems/.test(entry.name))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


async def signed_in(chromium, server, party, seat, width):
    size = {"width": width, "height": 740}
    context = await chromium.new_context(viewport=size, locale="ru", reduced_motion="reduce")
    await context.add_cookies(
        [{"name": "shirma_session", "value": party.sessions[seat], "url": server.url}]
    )
    return await context.new_page()


async def sit(chromium, server, party, seat, width, path=None):
    page = await signed_in(chromium, server, party, seat, width)
    await page.goto(server.url + (path or party.url("table")))
    await page.wait_for_selector("#stream[data-state=live]", state="attached")
    return page


async def _clicks(roller, watcher):
    for page in (roller, watcher):
        await page.evaluate(NOTE_TIMES)
    times = []
    for _ in range(CLICKS):
        await roller.locator(".skill").first.click()
        # Any sooner would be taken for a double tap.
        await roller.wait_for_timeout(420)
        await watcher.evaluate("window.shownAt = 0")
        await roller.locator("#roll [type=submit]").click(delay=30)
        await roller.wait_for_timeout(150)
        await watcher.wait_for_function("() => window.shownAt")
        times.append(await watcher.evaluate("shownAt") - await roller.evaluate("clickedAt"))
    return quantiles(times, n=20, method="inclusive")[-1]


async def _left_open(page, server, party):
    devtools, figures = await page.context.new_cdp_session(page), {}
    await devtools.send("Performance.enable")
    lines, url = [party.line(server, seat) for seat in party.players], party.url("command")
    for count in range(len(lines), ROLLS + 1, len(lines)):
        await asyncio.gather(*(line.post(url, command=f"/r 2d6+3 roll {count}.") for line in lines))
        if count in (ROLLS // 10, ROLLS):
            await page.wait_for_selector(f"#log :text('roll {count}.')", state="attached")
            await devtools.send("HeapProfiler.collectGarbage")
            metrics = (await devtools.send("Performance.getMetrics"))["metrics"]
            found = {each["name"]: each["value"] for each in metrics}
            figures[f"nodes_after_{count}"] = found["Nodes"]
            figures[f"heap_after_{count}_mib"] = found["JSHeapUsedSize"] / 2**20
    return figures


async def cold_page(server):
    """Every request counts, the stream and the icon too."""
    party, requests = Party(heroes=5).play(100), []
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        ann = await signed_in(chromium, server, party, party.ann, 360)
        ann.on("request", requests.append)
        await ann.goto(server.url + party.url("table"))
        await ann.wait_for_timeout(1500)
    return {"player_page_requests": len(requests)}


async def pages(server):
    party = Party(heroes=5).play(100)
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        ann = await sit(chromium, server, party, party.ann, 360)
        figures = {"player_page_kib": await ann.evaluate(TRANSFERRED) / 1024}
        gm = await sit(chromium, server, party, party.gm, 1440)
        figures["click_to_other_browser_ms"] = await _clicks(ann, gm)
        await gm.close()
        return figures | await _left_open(ann, server, party)
