"""Preparing and running an encounter, with the GM's taps counted."""

import re

from playwright.sync_api import expect

from characters.ddr import edits as ddr
from characters.ddr import models as ddr_models
from characters.dedrel.edits import Edits
from characters.dedrel.models import Ability, Weapon
from encounters.fights.services.lineup import Line
from tests.browser.actions import tap
from tests.browser.test_looks import expect_good_looks
from tests.fights import Fight


def taps(*targets):
    """Tap each in turn, and say how many that took."""
    for each in targets:
        tap(each)
    return len(targets)


def control(scope, name):
    return scope.get_by_role("button", name=name).or_(scope.get_by_role("link", name=name)).first


def health(page, name):
    return page.locator(".place", has_text=name).locator(".health b")


def last_apply(gm):
    return gm.locator("[role=log] .card").last.locator("[name=apply]")


def mook(table, name="Bandit"):
    numbers = {"max_hp": 12, "block": 7, "dodge": 7, "ap_universal": 2}
    npc = table.character(name, Edits(skills={"bladed_weapons": 6}, overrides=numbers), is_npc=True)
    table.give(npc, Weapon, "Axe", skill="bladed_weapons", damage="1d6", damage_type="slashing")
    return npc


def test_a_round_of_six_mooks_on_one_target(table, sit, server):
    thief = table.character("Thief", seat=table.ann)
    Fight(table, [Line(key=mook(table).key, copies=6, together=True), thief], [9, 2])
    gm, ann = sit(table, table.gm), sit(table, table.ann, width=360)
    expect(ann.locator("#queue > li")).to_have_count(2)
    server.throw(9, 2, 9, 2, 9, 2, 1, 2, 3)
    swing, target = gm.locator(".offer", has_text="Swing"), control(gm.locator(".targets"), "Thief")
    assert taps(swing, target, last_apply(gm), control(gm.locator("#fight-head"), "Next")) <= 4
    expect(health(ann, "Thief")).to_have_text(str(25 - 1 - 2 - 3))
    expect(ann.locator("#queue > .active strong")).to_have_text("Thief")
    expect_good_looks(gm), expect_good_looks(ann)


def test_a_save_or_burn_spell_on_three(table, sit, server):
    mage = table.character("Mage")
    burns = {"damage": "2d6", "conditions": ["burning"], "max_targets": 3}
    table.give(mage, Ability, "Fireball", ap=2, save_with="rea", save_dc=9, **burns)
    Fight(table, [mage, Line(key=mook(table).key, copies=3)], [9, 4, 3, 2])
    gm = sit(table, table.gm)
    server.throw(2, 9, 2, 4, 3)
    targets = [gm.locator(".targets label", has_text=f"Bandit {n}") for n in (1, 2, 3)]
    spell, cast = gm.locator(".offer", has_text="Fireball"), gm.locator("#at-the-ticked")
    assert taps(spell, *targets, cast, last_apply(gm)) <= 7
    expect(gm.locator(".place", has_text="Burning")).to_have_count(2)
    expect(health(gm, "Bandit 1")).to_have_text("5")
    tap(gm.locator("#fight-head").get_by_role("button", name="Undo"))
    expect(gm.locator(".place", has_text="Burning")).to_have_count(0)
    expect(health(gm, "Bandit")).to_have_text(["12"] * 3)


def test_a_ddr_shot_with_damage(ddr_table, sit, server):
    table = ddr_table
    thug = table.character("Thug", ddr.Edits(typed={"pistols": 60}), is_npc=True)
    table.give(thug, ddr_models.Weapon, "Pistol", skill="pistols", damage="2d6")
    fight = Fight(table, [thug, table.character("Cop", seat=table.ann)])
    fight.post(table.gm, "set_initiative", thug.key, total=99)
    fight.go() if fight.now[1] != "Thug" else None
    gm = sit(table, table.gm)
    server.throw(20, 3, 4)
    shot, target = gm.locator(".offer", has_text="Pistol"), control(gm.locator(".targets"), "Cop")
    assert taps(shot, target, last_apply(gm)) <= 4
    expect(health(gm, "Cop")).to_have_text("43")


def test_a_stat_block_becomes_a_plan_whose_forecast_follows_its_count(table, sit):
    hero = table.character("Thief", Edits(skills={"bladed_weapons": 3}), seat=table.ann)
    table.give(hero, Weapon, "Sabre", skill="bladed_weapons", damage="3d6", damage_type="slashing")
    gm = sit(table, table.gm)
    count, form = taps(control(gm, "New NPC")), gm.locator("#dialog")
    typed = {"name": "Bandit", "override-max_hp": "4", "override-block": "5", "override-dodge": "5"}
    for name, text in (typed | {"attacks": "Axe, bladed 5, 1d6+1"}).items():
        count += taps(field := form.locator(f'[name="{name}"]'))
        field.fill(text)
    assert count + taps(form.locator("footer .primary")) <= 8
    expect(gm.locator("#stage h1")).to_have_text("Bandit")

    taps(gm.locator("#to-fight"), control(gm, "New encounter"))
    gm.locator("#copies").get_by_label("Bandit", exact=True).fill("1")
    tap(control(form, "Keep for later"))
    expect(gm.locator(".plan")).to_contain_text("Axe +5, 1d6+1")
    expect(gm.locator(".outlook")).to_contain_text(re.compile(r"Easy.*400 fights played", re.S))
    expect_good_looks(gm)
    gm.locator(".plan [name=copies]").fill("12")
    expect(gm.locator(".prognosis > b")).to_have_text("Deadly")

    taps(gm.locator(".plan .menu > summary"), control(gm, "How many for a difficulty?"))
    suggested = form.locator("[name=copies]")
    expect(suggested).to_be_enabled(timeout=60_000)
    count = suggested.get_attribute("value")
    tap(suggested)
    expect(gm.locator(".plan [name=copies]")).to_have_value(count)
    expect(gm.locator(".prognosis > b")).not_to_have_text(re.compile("Easy|Deadly"))
