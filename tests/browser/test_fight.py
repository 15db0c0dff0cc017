"""Three rounds of each game and a rest, with the GM on a laptop and a player on a phone."""

import re

from playwright.sync_api import expect

from characters.ddr import edits as ddr
from characters.ddr.models import Aspect
from characters.dedrel.edits import Edits
from characters.dedrel.models import Ability, Weapon
from characters.models import Item
from tests.browser.actions import tap, wait_until_live
from tests.browser.test_looks import expect_good_looks
from tests.fights import Fight
from tests.server import Server


def button(scope, name):
    return scope.get_by_role("button", name=name)


def expect_turn(pages, number, name):
    for page in pages:
        expect(page.locator("#fight-head")).to_contain_text(
            re.compile(rf"Round {number}\s+Turn: {name}")
        )


def line_up(gm, npc, count):
    tap(gm.locator("#to-fight"))
    tap(gm.get_by_role("link", name="New encounter"))
    gm.locator("#copies").get_by_label(npc, exact=True).fill(str(count))
    tap(button(gm.locator("#dialog"), "Start the fight"))


def end_and_rest(gm, preview):
    tap(gm.locator("#fight-menu summary"))
    tap(button(gm, "End the fight"))
    tap(gm.locator("#between-fights").get_by_role("link", name="Rest"))
    expect(gm.locator(".outlooks")).to_contain_text(preview)
    tap(button(gm, "Take the rest"))
    expect(gm.locator("[role=log] .fight").last).to_contain_text(preview)


def test_dedrel(table, sit, server, new_page):
    thief = table.character("Thief", Edits(skills={"bladed_weapons": 3}), seat=table.ann)
    table.give(thief, Weapon, "Knife", skill="bladed_weapons", damage="1d6", damage_type="piercing")
    table.give(thief, Ability, "Taunt", is_action=False, is_reaction=True, ap=0, max_charges=1)
    table.give(thief, Item, "Potion", is_consumable=True, healing="1d4")
    ogre = table.character("Ogre", Edits(overrides={"ap_universal": 4}), is_npc=True)
    table.give(ogre, Weapon, "Club", skill="blunt_weapons", damage="1d6", damage_type="bludgeoning")
    table.configure(screen="wall")
    gm, ann, wall = sit(table, table.gm), sit(table, table.ann, width=360), new_page()
    wall.goto("/screen/wall/")
    last_check = gm.locator("[role=log] .check").last

    server.throw(9, 2)
    line_up(gm, "Ogre", 1)
    expect_turn([gm, ann], 1, "Thief")
    expect(ann).to_have_title(re.compile("Your turn"))
    expect_good_looks(ann)
    tap(ann.locator(".offer", has_text="Thrust"))
    expect(ann.locator(".targets")).to_be_visible()
    expect_good_looks(ann)
    server.throw(8, 6)
    tap(button(ann.locator(".targets"), "Ogre 1"))
    tap(button(ann.locator("#latest"), "Damage 1d6"))
    tap(last_check.get_by_role("button", name="Apply", exact=True))
    for page in (ann, wall):
        expect(page.locator(".place", has_text="Ogre 1")).to_contain_text("scratched")
    expect(wall.locator(".check")).to_contain_text("Hit")
    tap(button(ann, "End turn"))

    # A boss's attack in three taps.
    expect_turn([gm, ann], 1, "Ogre 1")
    expect(ann).not_to_have_title(re.compile("Your turn"))
    server.throw(9, 4)
    tap(gm.locator(".offer", has_text="Bash"))
    tap(button(gm.locator(".targets"), "Thief"))
    tap(button(last_check, "Roll 1d6 and apply"))
    expect(last_check).to_contain_text("HP: 25 → 21")
    tap(button(ann.locator("#latest"), "Close"))
    tap(ann.locator("summary", has_text="Reactions"))
    tap(button(ann.locator("#fight"), "Taunt"))
    expect(gm.locator("[role=log] .fight").last).to_contain_text("Taunt")
    tap(gm.get_by_role("link", name="Ogre 1: Effect"))
    tap(button(gm.locator("#dialog"), "Burning"))
    button(gm, "Next").dblclick()

    expect_turn([gm, ann], 2, "Thief")
    server.throw(3)
    tap(ann.locator(".offer", has_text="Potion"))
    tap(ann.get_by_role("button", name="Heal", exact=True))
    expect(gm.locator(".place", has_text="Thief")).to_contain_text("24/25")
    tap(button(ann, "Done for this round"))

    # The same attack again in two.
    expect_turn([gm, ann], 2, "Ogre 1")
    expect(gm.locator(".place", has_text="Ogre 1")).to_contain_text("16/25")
    server.throw(10, 5, 2)
    tap(button(gm, "Again"))
    tap(button(gm.locator("[role=log]"), "Roll 1d6 and apply"))
    expect(last_check).to_contain_text("HP: 24 → 22")
    tap(button(gm, "Next"))

    expect_turn([gm, ann], 3, "Thief")
    tap(button(gm, "Undo the last step"))
    expect_turn([gm, ann], 2, "Ogre 1")
    for number, name in [(3, "Thief"), (3, "Ogre 1"), (4, "Thief")]:
        tap(button(gm, "Next"))
        expect_turn([gm, ann], number, name)
    end_and_rest(gm, "Taunt: 0 → 1")
    expect(ann.locator("#vitals")).to_be_visible()
    expect(ann.locator("#vitals")).to_contain_text("22/25")


def test_ddr(ddr_table, sit, server):
    table = ddr_table
    table.configure(refresh="rest")
    scout = table.character("Scout", ddr.Edits({"PRC": 70}), seat=table.ann)
    table.give(scout, Aspect, "Sniper", skill="rifles", level=1, rerolls_spent=1)
    table.character("Guard", is_npc=True)
    gm, ann = sit(table, table.gm), sit(table, table.ann, width=360)
    line_up(gm, "Guard", 1)
    for number in (1, 2, 3):
        expect_turn([gm, ann], number, "Scout")
        server.throw(20, 5)
        tap(ann.locator("#fight .prominent .skill", has_text="Rifles"))
        tap(button(ann.locator("#dialog"), "Roll"))
        expect(gm.locator("[role=log] .check")).to_have_count(number)
        tap(button(ann, "End turn"))
        expect_turn([gm, ann], number, "Guard 1")
        tap(gm.locator("#fight .gauge", has_text="Sanity"))
        gm.get_by_label("How much").fill("1d10")
        tap(button(gm.locator("#dialog"), "Damage"))
        expect(gm.locator(".place", has_text="Guard 1")).to_contain_text(f"{50 - 5 * number}/50")
        tap(button(gm, "Next"))
    expect_good_looks(ann)
    end_and_rest(gm, "Sniper: 0 → 1")


def test_a_fight_survives_a_restart_in_mid_turn(table, sit):
    hero = table.character("Hero", seat=table.ann)
    Fight(table, [hero, table.character("Rat", is_npc=True)])
    with Server() as server:
        ann = sit(table, table.ann, width=360, base_url=server.url)
        tap(ann.locator(".offer", has_text="Interact"))
        expect(button(ann, "End turn")).to_be_enabled()
        server.kill()
        server.start()
        ann.reload()
        wait_until_live(ann)
        expect(ann.locator(".closed .offer", has_text="Swing")).to_contain_text("action is used")
        tap(button(ann, "End turn"))
        expect_turn([ann], 1, "Rat")
