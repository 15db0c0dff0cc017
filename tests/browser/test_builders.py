"""A player with the invite link builds a legal character on a phone."""

import re

import pytest
from playwright.sync_api import expect

from characters.models import Character
from encounters.ddr import demo as ddr_demo
from encounters.dedrel import demo as dedrel_demo
from tests.browser.actions import press
from tests.factories import client_of

pytestmark = pytest.mark.slow


@pytest.fixture
def start_building(new_page):
    def start(table):
        phone = new_page(360)
        phone.goto(f"/join/{table.campaign.invite}/")
        phone.get_by_label("Your name").fill("Вера")
        press(phone, "Take a seat")
        phone.get_by_role("link", name="Create my character").click()
        phone.get_by_label("Name", exact=True).fill("Мирка")
        press(phone, "Start building")
        expect(phone.locator("#save-bar")).to_be_visible()
        return phone

    return start


def type_numbers(page, numbers):
    for label, number in numbers.items():
        page.get_by_label(label, exact=True).fill(str(number))


def finish(phone):
    expect(phone.locator("#save-bar")).to_contain_text("All by the rules")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    press(phone, "Finish")
    expect(phone.locator("#vitals")).to_be_visible()
    assert not Character.objects.get().is_draft


def test_dedrel(table, start_building):
    phone = start_building(table)
    for _ in range(4):
        press(phone, "Dexterity: +1")
    expect(phone.locator("#row-attribute-dex")).to_contain_text("starts with 1 to 4")
    press(phone, "Dexterity: −1")
    type_numbers(phone, {"Constitution": 4, "Reaction": 3, "Luck": 3})
    expect(phone.locator("#build-derived")).to_contain_text("Max HP55")
    type_numbers(phone, dict.fromkeys(["Bows", "Athletics", "Insight", "Healing", "Survival"], 2))
    type_numbers(phone, {"Thievery": 2, "Stealth": 3})
    expect(phone.locator("#save-bar")).to_contain_text("attributes 0, skills 0")
    phone.locator("#row-skill-stealth").get_by_role("link", name="Name it").click()
    phone.get_by_label("Name", exact=True).fill("крыши")
    press(phone, "Save")
    finish(phone)
    expect(phone.locator("#skill-stealth")).to_have_text("Stealth крыши +3")
    expect(phone.locator("#gauge-hp")).to_contain_text("55/55")


def test_ddr(ddr_table, start_building, sit):
    ddr_table.configure(stat_total=300)
    phone, gm = start_building(ddr_table), sit(ddr_table, ddr_table.gm)
    type_numbers(phone, {"VIO · Violence": 999})
    expect(phone.locator("#row-stat-VIO")).to_contain_text("from 0 to 100")
    type_numbers(phone, {"INT · Intelligence": 70})
    expect(phone.locator("#build-stats")).to_contain_text("20 stat points too many")
    type_numbers(phone, {"VIO · Violence": 30})
    phone.locator("#focus-secondary").get_by_role("radio", name="PRC").check()
    spreads = {
        "VIO": {"Toughness": 30},
        "AGL": {"Pistols": 50},
        "INT": {"Hacking": 45, "Tech": 25},
        "PRC": {"Observation": 50},
        "MNT": {"Stealth": 50},
        "CHR": {"Barter": 50},
    }
    for stat, points in spreads.items():
        phone.locator(f"#spread-{stat} summary").click()
        type_numbers(phone, points)
    expect(phone.locator("#row-points-hacking output b")).to_have_text("80")
    for skill in ("Hacking", "Tech", "Observation"):
        phone.get_by_label(f"{skill} is specialized").check()
    expect(phone.locator("#row-points-hacking output b")).to_have_text("115")

    phone.get_by_role("link", name="Aspects: add").click()
    phone.get_by_label("Skill", exact=True).select_option("hacking")
    phone.get_by_label("Name", exact=True).fill("терминалы")
    phone.get_by_role("radio", name="3").check()
    press(phone, "Propose to the GM")
    expect(phone.locator("#parts-aspect")).to_contain_text("paid by the skill: 2, by INT: 1")
    gm.locator("#party").get_by_role("link", name="aspect to approve").click()
    press(gm, "Approve")
    expect(phone.locator("#parts-aspect")).to_contain_text("rerolls: 3 of 3")
    finish(phone)
    expect(phone.locator("#best-hacking")).to_contain_text("терминалы (3)")


def test_a_draft_keeps_the_last_keystroke_and_the_gms_change(table, start_building, sit):
    phone, gm = start_building(table), sit(table, table.gm)
    gm.goto(phone.url)
    type_numbers(phone, {"Bows": 1})
    expect(gm.get_by_label("Bows", exact=True)).to_have_value("1")
    phone.get_by_label("Healing", exact=True).focus()
    type_numbers(gm, {"Bows": 2})
    expect(phone.get_by_label("Bows", exact=True)).to_have_value("2")
    phone.keyboard.type("2")
    phone.goto("about:blank")
    expect(gm.get_by_label("Healing", exact=True)).to_have_value("2")
    assert table.sheet(Character.objects.get()).skill_ranks == {"bows": 2, "healing": 2}


def test_the_gm_makes_finds_and_hurts_characters(ddr_table, sit):
    ddr_table.character("Рита", seat=ddr_table.ann)
    ddr_table.character("Орк", is_npc=True)
    gm, ann = sit(ddr_table, ddr_table.gm), sit(ddr_table, ddr_table.ann, width=360)
    damage = gm.get_by_role("textbox", name="Рита: Health")
    damage.fill("-7")
    damage.press("Enter")
    expect(ann.locator("#gauge-health")).to_contain_text("43/50")
    expect(damage).to_have_value("")

    gm.get_by_role("link", name="New NPC").click()
    gm.get_by_label("Name", exact=True).fill("Гоблин")
    gm.get_by_label("Thresholds").fill("Винтовки 60")
    press(gm, "Save")
    expect(gm.locator("#best-rifles")).to_have_text("Rifles 60")
    gm.get_by_label("Find a character").fill("гоблин")
    expect(gm.locator("#party [data-match] strong")).to_have_text(["Гоблин"])
    gm.get_by_label("Find a skill").fill("тяжёлое")
    expect(gm.locator(".skill:visible")).to_have_count(1)
    expect(gm.locator("#stage .skill:visible")).to_contain_text(["Heavy Weapons 25"])


@pytest.mark.parametrize("game", [dedrel_demo, ddr_demo])
def test_a_sheet_prints_on_one_a4_page(new_page, server, game):
    gm = game.build()
    character = gm.campaign.characters.exclude(seat=None).get()
    page = new_page(locale="ru")
    session = client_of(gm.user).cookies["shirma_session"].value
    page.context.add_cookies([{"name": "shirma_session", "value": session, "url": server.url}])
    page.goto(f"{gm.campaign.get_absolute_url()}characters/{character.key}/print/")
    sizes = re.findall(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", page.pdf(prefer_css_page_size=True))
    assert sizes == [(b"594", b"841")]
