"""What people do on the pages."""

import os
import shutil

from playwright.sync_api import expect

NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def chromium_path():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def wait_until_live(page):
    expect(page.locator("#stream")).to_have_attribute("data-state", "live")


def show(page, tab):
    """Switch panes on a phone. A laptop shows them all."""
    if page.viewport_size["width"] < 720:
        page.get_by_role("radio", name=tab).check()


def type_command(page, text):
    page.fill("[name=command]", text)
    page.press("[name=command]", "Enter")


def cards(page):
    return page.locator("[role=log] article")


def numbers(page):
    return cards(page).evaluate_all("cards => cards.map(card => Number(card.dataset.number))")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def record_stream(page):
    """Collects every event that the page's streams are sent."""
    events = []
    devtools = page.context.new_cdp_session(page)
    devtools.on("Network.eventSourceMessageReceived", lambda event: events.append(event["data"]))
    devtools.send("Network.enable")
    return events


def tap(target):
    """A person's next tap comes later than a double tap would."""
    target.page.wait_for_timeout(420)
    target.click()
