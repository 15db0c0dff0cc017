"""The table screen, and dice in motion."""

import pytest
from playwright.sync_api import expect

from characters.sheets.portraits import portrait_of
from dedrel_site.campaigns.services import set_screen_link
from tests.browser.actions import tap, wait_until_live
from tests.fights import Fight
from tests.notebooks import image_file

MOVING = "() => document.getAnimations().map(each => each.animationName).filter(Boolean)"
NOTE_MOTION = (
    "window.moved = []; addEventListener('animationstart', e => moved.push(e.animationName))"
)


@pytest.fixture
def open_screen(table, new_page):
    def opened():
        set_screen_link(table.gm, "", is_open=True)
        table.campaign.refresh_from_db()
        page = new_page()
        page.clock.install()
        page.goto(f"/screen/{table.campaign.screen}/")
        wait_until_live(page)
        return page

    return opened


def say(page, text):
    page.locator("[name=command]").fill(text)
    page.keyboard.press("Enter")


def test_a_roll_is_large_for_a_moment_and_then_leaves_the_party_in_view(table, sit, open_screen):
    hero = table.character("Thief", seat=table.ann)
    table.character("Lurker", is_npc=True, is_hidden=True)
    table.roll(hero, "stealth")
    screen, gm = open_screen(), sit(table, table.gm)
    shown = screen.locator("#board-rolls .card:visible")
    expect(screen.locator("#board-party")).to_have_text("Thief")
    expect(shown).to_have_count(0)
    say(gm, "/r 2d6 first")
    expect(shown).to_have_count(1)
    expect(shown).to_contain_text("first")
    screen.clock.fast_forward(10_000)
    expect(shown).to_have_count(0)

    say(gm, "/check stealth 9")
    expect(shown).to_contain_text("Yet to roll")
    screen.clock.fast_forward(10_000)
    expect(shown).to_contain_text("Yet to roll")
    tap(sit(table, table.ann).locator(".prompt .primary"))
    expect(shown.locator(".total")).to_be_visible()


def test_a_large_partys_check_shows_whole_and_above_the_portraits(table, sit, open_screen):
    for number in range(9):
        table.character(f"Hero {number}", seat=table.ann)
    screen = open_screen()
    gm = sit(table, table.gm)
    say(gm, "/r 2d6 first")
    expect(screen.locator("#board-rolls .card:visible")).to_contain_text("first")
    say(gm, "/check stealth 9")
    rollers = screen.locator("#board-rolls .of-group")
    expect(rollers).to_have_count(9)
    expect(rollers.last).to_be_in_viewport(ratio=0.99)
    card = screen.locator("#board-rolls .card:visible").bounding_box()
    assert card["y"] + card["height"] < screen.locator("#board-party li").last.bounding_box()["y"]


def test_the_queue_has_portraits_at_the_table_and_on_the_screen(table, sit, open_screen):
    hero = table.character("Thief", seat=table.ann, portrait=portrait_of(image_file(), 100))
    Fight(table, [hero, table.character("Wolf", is_npc=True)])
    for page in (open_screen(), sit(table, table.ann)):
        expect(page.locator("#queue img")).to_have_js_property("naturalWidth", 320)
        expect(page.locator("#queue use[href$=wolf-head]")).to_have_count(1)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_an_answers_dice_land_unless_motion_is_unwanted(table, sit, server, motion):
    table.call([table.character("Thief", seat=table.ann)], subject="stealth", difficulty=9)
    ann = sit(table, table.ann, reduced_motion=motion)
    ann.evaluate(NOTE_MOTION)
    server.throw(1, 1)
    tap(ann.locator(".prompt .primary"))
    expect(ann.locator("#log .roll.arriving .fumble")).to_be_visible()
    ann.wait_for_function(f"() => ({MOVING})().length === 0")
    assert {*ann.evaluate("moved")} == (set() if motion == "reduce" else {"land", "flare", "jolt"})
