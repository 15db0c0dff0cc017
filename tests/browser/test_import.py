"""A GM drops a compendium in, and picks from it."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import press
from tests.characters.exchange.test_compendiums import library, repository

pytestmark = pytest.mark.slow


def test_a_compendium_is_previewed_and_picked_from(table, sit):
    gm = sit(table, table.gm, width=360, live=False)
    gm.goto(table.url("library"))
    gm.get_by_role("link", name="Import into the library").click()
    file = {"name": "system.zip", "mimeType": "application/zip", "buffer": repository()}
    gm.get_by_label("Files").set_input_files(file)
    expect(gm.locator(".remarks")).to_contain_text("Swing")
    for group in gm.locator("#picks section > .tick input").all():
        group.uncheck()
    gm.get_by_label("NPCs: 1").check()
    gm.get_by_text("Pick one by one").first.click()
    gm.get_by_label("Long arms", exact=True).check()
    press(gm, "Import")
    expect(gm.get_by_text("Added to the library: 2.")).to_be_visible()
    assert library(table) == ["Lantern Knight", "Long arms"]
