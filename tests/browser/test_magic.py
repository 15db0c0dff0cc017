"""A player builds a caster and a spell on a phone, casts it on three NPCs and shares the loot."""

import pytest
from playwright.sync_api import expect

from characters.dedrel.edits import Edits
from characters.models import Character
from encounters.fights.services.lineup import Line
from tests.browser.actions import press, tap, wait_until_live
from tests.browser.test_builders import finish, type_numbers
from tests.browser.test_encounters import control, health, last_apply
from tests.browser.test_looks import expect_good_looks
from tests.fights import Fight
from tests.trading import Market

pytestmark = pytest.mark.slow


def build_caster(phone):
    phone.get_by_role("link", name="Create my character").click()
    phone.get_by_label("Name", exact=True).fill("Мирка")
    press(phone, "Start building")
    type_numbers(phone, {"Logic": 4, "Intuition": 4, "Willpower": 3, "Constitution": 3})
    type_numbers(phone, {"Dragon": 6, "Elf": 6})
    skills = ["Magical Attacks", "Bows", "Athletics", "Insight", "Healing", "Survival", "Thievery"]
    type_numbers(phone, dict.fromkeys(skills, 2) | {"Stealth": 1})
    expect(phone.locator("#save-bar")).to_contain_text("attributes 0, skills 0")
    tap(control(phone, "Learn talents and magic"))
    phone.locator("#doctrines summary").click()
    for rank in (1, 2):
        tap(control(phone, "Pyromancy: +1"))
        expect(phone.locator("#doctrine-pyromancy")).to_contain_text(f"Pyromancy {rank}")
    tap(control(phone, "Technique: Create: add"))
    expect(phone.locator("#funds")).to_contain_text("(XP): 10")
    expect_good_looks(phone)
    press(phone, "Done")
    tap(control(phone, "Weapons: add"))
    tap(control(phone.locator("#dialog"), "Wand"))
    expect(phone.locator("#parts-weapon")).to_contain_text("Wand")
    finish(phone)


def build_spell(phone):
    phone.get_by_role("radio", name="Traits").check()
    tap(control(phone, "Build a spell"))
    result = phone.locator("#spell-result")
    phone.locator("[name=rank-damage]").select_option("3")
    expect(result).to_contain_text("above the caster’s")
    phone.locator("[name=rank-damage]").select_option("1")
    phone.locator("[name=rank-area_cone]").select_option("2")
    expect(result).to_contain_text("cone")
    expect(result).to_contain_text("hits 9:")
    phone.get_by_label("A name, to keep it by").fill("Веер огня")
    expect_good_looks(phone)
    tap(control(result, "Save"))
    expect(phone.locator("#parts-ability")).to_contain_text("Веер огня")


def test_a_caster_from_the_first_point_to_the_loot(table, sit, server):
    table.configure(starting_experience=15)
    phone, gm = sit(table, table.ann, width=360), sit(table, table.gm)
    build_caster(phone)
    build_spell(phone)

    mage = Character.objects.get(name="Мирка")
    monk = table.character("Monk", seat=table.bo)
    numbers = Edits(overrides={"max_hp": 12, "block": 7, "dodge": 7})
    rat = table.character("Rat", numbers, is_npc=True)
    Fight(table, [mage, monk, Line(key=rat.key, copies=3)], [9, 5, 4, 3, 2])
    phone.goto(f"{table.url('table')}?fight")
    wait_until_live(phone)
    server.throw(8, 3, 4)
    tap(phone.locator(".offer", has_text="Веер огня"))
    for n in (1, 2, 3):
        phone.locator(".targets label", has_text=f"Rat {n}").click()
    tap(phone.locator("#at-the-ticked"))
    tap(last_apply(gm))
    expect(health(gm, "Rat")).to_have_text(["5"] * 3)

    gm.goto(table.url("new_stash"))
    gm.get_by_label("Name", exact=True).fill("The nest")
    gm.locator("[name=coins-1]").fill("40")
    gm.get_by_label("Players can use it").check()
    press(gm, "Save")
    tap(control(phone, "Look at the loot"))
    tap(control(phone, "Split evenly"))
    expect(phone.locator("[role=log]")).to_contain_text("is split")
    market = Market(table, mage, monk)
    assert [market.worth(each) for each in (mage, monk)] == [20, 20]
