"""Pages fit a phone in Russian, which runs longer, and have no serious accessibility fault."""

from itertools import product

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from characters.dedrel.edits import Edits
from dedrel_site.campaigns.models import Mood
from encounters.ddr import demo as ddr
from encounters.dedrel import demo as dedrel
from tests.browser.actions import tap, wait_until_live
from tests.factories import client_of
from tests.files import saved
from tests.test_access import ROUTES, keys_at

pytestmark = pytest.mark.slow

TOO_SMALL = """() => [...document.querySelectorAll("a, button, select, summary, input")]
    .filter(control => control.checkVisibility({ visibilityProperty: true }))
    .filter(control => !control.closest("p"))
    .map(control => control.closest("label") ?? control)
    .filter(control => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map(control => control.outerHTML.slice(0, 100))"""


def expect_good_looks(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert page.evaluate(TOO_SMALL) == [], page.url
    expect_accessible(page)


def expect_accessible(page, **options):
    found = (
        Axe().run(page, options={"resultTypes": ["violations"], **options}).response["violations"]
    )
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
    page.keyboard.press("Control+k")
    page.fill("#finder-text", "про")
    expect(page.locator("#found-rules")).to_be_attached()
    expect_good_looks(page)
    page.locator("#found-rules + a").click()
    expect(page.locator("#topic")).to_be_visible()
    expect_good_looks(page)


def test_every_page_is_accessible_in_both_themes(table, sit):
    table.gm.user.is_owner = True
    table.gm.user.save()
    keys, page = keys_at(table), sit(table, table.gm, live=False, reduced_motion="reduce")
    paths = [
        reverse(route, args=[keys[name] for name in arguments])
        for route, (arguments, data, _statuses) in ROUTES.items()
        if data is None and "stream" not in route
    ]
    client, seen = table.client(table.gm), 0
    for path in paths:
        # The rest are fragments of these, and downloads.
        if (reply := client.get(path)).streaming:
            saved(reply)
        if reply.streaming or not reply.content.lstrip().startswith(b"<!DOCTYPE"):
            continue
        seen += 1
        page.emulate_media(color_scheme="light")
        page.goto(path)
        expect_accessible(page)
        page.emulate_media(color_scheme="dark")
        expect_accessible(page, runOnly=["color-contrast"])
    assert seen > 50


def test_the_table_is_readable_in_every_mood_as_the_gm_picks_it(new_page, server):
    seat = ddr.build()
    player = seat.campaign.seats.get(is_gm=False)
    gm, phone = (new_page(width, locale="ru", reduced_motion="reduce") for width in (1440, 360))
    for page, user in ((gm, seat.user), (phone, player.user)):
        session = client_of(user).cookies["shirma_session"].value
        page.context.add_cookies([{"name": "shirma_session", "value": session, "url": server.url}])
        page.goto(seat.campaign.get_absolute_url())
        wait_until_live(page)
    for mood in Mood.values:
        tap(gm.locator(".bar .menu > summary"))
        tap(gm.get_by_role("link", name="Настроение и обложка"))
        gm.locator(f"[name=mood][value={mood}]").check()
        expect_accessible(gm, runOnly=["color-contrast"])
        tap(gm.locator("#dialog footer .primary"))
        for page, theme in product((gm, phone), ("light", "dark")):
            expect(page.locator("html")).to_have_attribute("data-mood", mood)
            page.emulate_media(color_scheme=theme)
            expect_good_looks(page)


def test_a_check_is_called_and_rolled_by_keyboard_alone(table, sit, server):
    table.character("Thief", seat=table.ann)
    gm, ann = sit(table, table.gm), sit(table, table.ann)
    gm.keyboard.press("?")
    expect(gm.locator(".shortcuts")).to_contain_text("Call for a check")
    gm.keyboard.press("Escape")
    gm.keyboard.press("c")
    expect(gm.get_by_label("What to roll")).to_be_focused()
    gm.keyboard.type("bows\n\n")
    roll = ann.locator(".prompt .primary")
    expect(roll).to_be_visible()
    for _ in range(12):
        if not roll.evaluate("button => button === document.activeElement"):
            ann.keyboard.press("Tab")
    server.throw(7)
    ann.keyboard.press("Enter")
    expect(gm.locator("[role=log] .total")).to_have_text("7")


def test_a_peons_four_shields_fit_a_phone(table, sit):
    peon = table.character(sheet=Edits({"is_peon": True}), is_npc=True)
    gm = sit(table, table.gm, width=360, locale="ru")
    gm.goto(f"{table.url('table')}?sheet={peon.key}")
    expect(gm.locator("#defences > div")).to_have_count(4)
    assert gm.locator("#defences").evaluate("row => row.scrollWidth <= row.clientWidth")
