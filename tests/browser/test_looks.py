"""Pages fit a phone in Russian, which runs longer, and have no serious accessibility fault."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from encounters.ddr import demo as ddr
from encounters.dedrel import demo as dedrel
from tests.factories import client_of

TOO_SMALL = """() => [...document.querySelectorAll("a, button, select, summary, input")]
    .filter(control => control.checkVisibility({ visibilityProperty: true }))
    .filter(control => !control.closest("p"))
    .map(control => control.closest("label") ?? control)
    .filter(control => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map(control => control.outerHTML.slice(0, 100))"""


def expect_good_looks(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url
    assert page.evaluate(TOO_SMALL) == [], page.url
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], page.url


@pytest.mark.parametrize(("game", "theme"), [(dedrel, "light"), (ddr, "dark")])
def test_pages_on_a_phone(new_page, server, game, theme):
    gm = game.build()
    campaign, character = gm.campaign, gm.campaign.characters.exclude(seat=None).get()
    page = new_page(360, locale="ru", color_scheme=theme, reduced_motion="reduce")
    for path in ["/sign-in/", f"/join/{campaign.invite}/"]:
        page.goto(path)
        expect_good_looks(page)
    sheet_pages = [f"characters/{character.key}/{name}/" for name in ("edit", "grow", "history")]
    session = client_of(gm.user).cookies["shirma_session"].value
    page.context.add_cookies([{"name": "shirma_session", "value": session, "url": server.url}])
    for path in [
        "people/",
        "library/",
        "history/",
        "statistics/",
        "sessions/1/",
        "",
        *sheet_pages,
        f"?sheet={character.key}",
    ]:
        page.goto(campaign.get_absolute_url() + path)
        expect_good_looks(page)
    for tab in ["Стол", "Журнал", "Лист", "Черты", "Вещи", "Заметки", "Броски"]:
        page.get_by_role("radio", name=tab, exact=True).check()
        expect_good_looks(page)
    page.locator(".skill").first.click()
    expect(page.locator("#roll")).to_be_visible()
    expect_good_looks(page)
