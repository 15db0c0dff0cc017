"""Makes the manual's pictures from the demo: `python -m tests.screenshots`."""

import io
import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.actions import QUIET, chromium_path, tap, wait_until_live

ROOT = Path(__file__).parent.parent
GAP = 24


@contextmanager
def demo(language):
    """The demo's links, and a file whose numbers the dice will show."""
    with tempfile.TemporaryDirectory() as folder:
        faces = Path(folder, "faces")
        chosen = {
            "SHIRMA_DATA_DIR": folder,
            "DATABASE_URL": "",
            "LC_ALL": language,
            "TEST_FACES": str(faces),
        }
        command = [sys.executable, "-m", "tests.loaded_dice", "--demo", "--port", "0"]
        options = {
            "cwd": ROOT,
            "env": os.environ | chosen,
            "stdout": subprocess.PIPE,
            "encoding": "utf-8",
        }
        with subprocess.Popen(command, **options) as server:
            try:
                lines = (line for line in server.stdout if "/demo/" in line)
                yield [next(lines).split()[-1] for _ in range(2)], faces
            finally:
                server.terminate()


def enter(chromium, link, language, width, height):
    size = {"width": width, "height": height}
    page = chromium.new_page(
        viewport=size, locale=language, color_scheme="dark", reduced_motion="reduce"
    )
    page.goto(link)
    page.locator("main button").click()
    wait_until_live(page)
    return page


def open_screen(chromium, gm, language):
    gm.goto(f"{gm.url}screen/")
    size = {"width": 1280, "height": 720}
    page = chromium.new_page(viewport=size, locale=language, color_scheme="dark")
    page.goto(gm.locator("#share-url").input_value())
    gm.go_back()
    for each in (gm, page):
        wait_until_live(each)
    return page


def picture(page):
    page.wait_for_timeout(600)
    return Image.open(io.BytesIO(page.screenshot()))


def save(name, language, *pictures):
    width, height = pictures[0].size
    row = Image.new("RGBA", ((width + GAP) * len(pictures) - GAP, height))
    for place, each in enumerate(pictures):
        row.paste(each, ((width + GAP) * place, 0))
    row.save(ROOT / "docs" / "images" / f"{name}{'.ru' * (language == 'ru')}.webp", quality=88)


def call_for_stealth(gm):
    """From the one character that has a player."""
    gm.keyboard.press("c")
    form = gm.locator("#call")
    form.locator("[name=subject]").fill("stealth")
    tap(form.locator("[data-tick-all]"))
    form.get_by_role("checkbox", name=re.compile("Magpie|Сорока")).check()
    form.locator('[name=dc][value="12"]').check()
    tap(form.locator("footer .primary"))


def play(chromium, language):
    with demo(language) as ((gms_link, players_link), faces):
        gm = enter(chromium, gms_link, language, 1440, 860)
        phone = enter(chromium, players_link, language, 360, 740)
        phones, screen = [picture(phone)], open_screen(chromium, gm, language)
        call_for_stealth(gm)
        expect(phone.locator(".prompt").first).to_be_visible()
        phones.append(picture(phone))
        faces.write_text("10 4")
        tap(phone.locator(".prompt .primary"))
        expect(phone.locator("#latest .result")).to_be_visible()
        save("screen", language, picture(screen))

        gm.keyboard.press("b")
        tap(gm.locator("#contents").get_by_role("link", name=re.compile("The tower|Башня")))
        save("notebook", language, picture(gm))

        tap(gm.locator("#to-fight"))
        expect(gm.locator("#forecast-figures")).to_contain_text("400", timeout=60_000)
        save("plan", language, picture(gm))
        # Heroes roll in the order of their names, and the player's is to act first.
        faces.write_text("4 9 5 3 2 7" if language == "en" else "4 5 9 3 2 7")
        tap(gm.locator(".plan .primary"))
        expect(phone.locator(".actor.active")).to_be_visible()
        phones.append(picture(phone))
        tap(phone.locator("a.offer").first)
        faces.write_text("10 3 5")
        tap(phone.locator(".targets button").first)
        tap(gm.locator("[role=log] [name=apply]"))
        expect(gm.locator("[role=log] .pending .lines")).to_be_visible()
        save("fight", language, picture(gm))
        save("phones", language, *phones)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        for language in ("en", "ru"):
            play(browser, language)
