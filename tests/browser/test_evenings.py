"""Whole evenings from the first start, with no demo and nothing set up behind the pages."""

import pytest
from playwright.sync_api import expect

from tests.browser.evening import Evening
from tests.server import Server

pytestmark = pytest.mark.slow

ATTRIBUTES = {
    "attribute-dex": 4,
    "attribute-con": 3,
    "attribute-rea": 3,
    "attribute-luck": 3,
    "attribute-str": 2,
}
SKILLS = {
    f"skill-{key}": 2
    for key in ("athletics", "bladed_weapons", "persuasion", "healing", "insight", "perception")
}
SPREADS = {
    "VIO": {"toughness": 40},
    "AGL": {"pistols": 40, "climbing": 30},
    "INT": {"medicine": 40},
    "PRC": {"observation": 60},
    "MNT": {"stealth": 45},
    "CHR": {"negotiation": 45},
}


@pytest.fixture
def begin(new_page, tmp_path):
    with Server(SHIRMA_DATA_DIR=str(tmp_path)) as server:
        yield lambda name, language: Evening(name, language, server, new_page)


@pytest.mark.parametrize("extended", [False, True], ids=["core", "extended"])
def test_dedrel_in_russian(begin, extended):
    evening = begin("extended" if extended else "core", "ru")
    gm, (first, second, _third) = evening.gm, evening.phones
    game = "dedrel_extended" if extended else "dedrel"
    evening.gather(game, "Соляная застава", ["Мастер", "Игрок А", "Игрок Б", "Игрок В"])
    for phone, name in zip(evening.phones, ["Галка", "Дрозд", "Чиж"], strict=True):
        evening.start_building(phone, name)
        evening.fill(
            phone,
            (ATTRIBUTES if extended else {"basics-max_hp": 45}) | SKILLS | {"skill-stealth": 3},
        )
        evening.press(phone.locator("#row-skill-stealth"), "Name it")
        evening.fill(phone.locator("#dialog"), {"name": "крыши"})
        evening.submit(phone)
        evening.finish_building(phone)
    evening.add_part(first, "gear", "item", {"name": "Зелье", "healing": "1d6"})
    if extended:
        evening.add_part(
            first, "gear", "weapon", {"name": "Нож", "damage": "1d6"}, skill="bladed_weapons"
        )
    evening.make_npc({"name": "Стражник", "skills": "Внимательность 2, Древковое 2"})
    evening.prepare_encounter("Стражник")
    evening.start_session(1)

    evening.talk("Стражник у ворот зевает и не хочет вас пускать.", "skill-persuasion", 7)
    evening.sneak("Скрытность", "opposed", "Стражник", "внимат", faces=[8, 3])
    expect(evening.card("check").locator(".roller", has_text="Галка")).to_contain_text("побеждает")
    evening.climb("Атлетика", '[name=dc][value="9"]', [8, 2, 7], method="majority")
    expect(evening.card("check").locator(".group .total")).to_have_text("2/3")

    evening.start_fight(9, 3, 2, 8, 2)
    evening.tap(first.locator(".offer", has_text="Взмах"))
    if not extended:
        evening.fill(first.locator("#dialog"), {"damage": "1d6"})
    evening.look("attack", first)
    evening.throw(9, 5)
    evening.tap(first.locator(".targets").get_by_role("button", name="Стражник 1"))
    evening.press(first.locator("#latest"), "Damage")
    evening.look("hit", gm, first)
    evening.tap(evening.card("check").locator("[name=apply]"))
    expect(evening.health("Стражник 1")).to_have_text("20")
    evening.press(first, "Done for this round")

    expect(gm.locator(".actor.active h2")).to_have_text("Стражник 1")
    evening.tap(gm.locator(".offer", has_text="Перемещение"))
    evening.tap(second.locator("#fight summary").first)
    evening.tap(second.locator(".offer", has_text="Атака по возможности"))
    evening.tap(second.locator("a.offer", has_text="Выпад"))
    evening.throw(2)
    evening.tap(second.locator(".targets").get_by_role("button", name="Стражник 1"))
    expect(evening.card("check").locator(".verdict")).to_have_text("Промах")
    evening.look("reaction", gm, second)
    evening.strike("Галка", 12)
    gm.keyboard.press("e")
    gm.locator("#dialog").get_by_role("checkbox", name="Галка").check()
    evening.tap(gm.locator("#dialog").get_by_role("button", name="Кровотечение"))
    expect(gm.locator(".place", has_text="Галка")).to_contain_text("Кровотечение")
    evening.slip("Дрозд")
    gm.keyboard.press("n")
    expect(second.locator(".actor.active")).to_be_visible()
    evening.look("next-turn", gm, second)
    evening.end_fight()

    evening.heal_and_rest(6, "39/45")
    expect(first.locator("#stage")).not_to_contain_text("Кровотечение")
    if extended:
        evening.award(6, "за заставу", {"skill-bows": 1})
    evening.part()


def test_ddr_in_english(begin):
    evening = begin("ddr", "en")
    gm, first = evening.gm, evening.phones[0]
    evening.gather("ddr", "Night Freight", ["Keeper", "Player A", "Player B", "Player C"])
    for phone, name in zip(evening.phones, ["Bolt", "Cog", "Rivet"], strict=True):
        evening.start_building(phone, name)
        evening.fill(
            phone, {f"stat-{stat}": sum(points.values()) for stat, points in SPREADS.items()}
        )
        for stat, points in SPREADS.items():
            phone.locator(f"#spread-{stat} summary").click()
            evening.fill(phone, {f"points-{skill}": n for skill, n in points.items()})
        for skill in ("pistols", "climbing", "observation"):
            phone.locator(f"[name=specialized-{skill}]").check()
        evening.finish_building(phone)
    evening.add_part(first, "gear", "item", {"name": "Medkit", "healing": "1d10"})
    evening.add_part(first, "traits", "aspect", {"name": "revolver"}, skill="pistols")
    evening.press(gm.locator("#party"), "aspect to approve")
    evening.look("aspect", gm, first)
    evening.press(gm.locator("#stage"), "Approve")
    evening.make_npc({"name": "Guard", "typed": "Observation 45, Rifles 55"})
    evening.prepare_encounter("Guard")
    evening.start_session(1)

    evening.talk("The guard at the gate yawns, and will not let you in.", "best-negotiation", 30)
    evening.sneak("Stealth", "contest", "Guard", "observ", faces=[80, 20])
    evening.climb("Climbing", '[data-step="-10"]', [10, 95, 70])
    evening.press(evening.phones[1].locator("#latest"), "Effort")
    evening.look("effort", evening.phones[1])
    evening.throw(12)
    evening.submit(evening.phones[1])
    verdicts = ["Full success", "Partial success", "Partial success"]
    expect(evening.card("check").locator(".verdict")).to_have_text(verdicts)

    evening.start_fight()
    evening.tap(first.locator("#fight .skill", has_text="Pistols").first)
    first.get_by_role("radio", name="revolver").check()
    evening.look("shoot", first)
    evening.throw(25)
    evening.submit(first)
    evening.strike("Guard 1", 15)
    expect(evening.health("Guard 1")).to_have_text("35")
    evening.press(first, "End turn")
    evening.strike("Bolt", 12)
    gm.keyboard.press("e")
    gm.locator("#dialog").get_by_role("checkbox", name="Bolt").check()
    evening.fill(gm.locator("#dialog"), {"name": "Deafened", "value": -10})
    gm.locator("#dialog [name=duration]").select_option("rest")
    evening.look("effect", gm)
    evening.submit(gm)
    evening.slip("Cog")
    evening.end_fight()

    evening.heal_and_rest(6, "34/40")
    expect(first.locator("#stage")).not_to_contain_text("Deafened")
    evening.award(5, "for the freight", {"stat-VIO": 45, "points-toughness": 45})
    evening.part()
