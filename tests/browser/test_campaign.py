"""Whole campaigns from the first start, with no demo and nothing set up behind the pages."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import wait_until_live
from tests.browser.evening import Evening, picture
from tests.browser.test_looks import expect_good_looks
from tests.browser.test_offline import wait_until_kept
from tests.server import Server

pytestmark = pytest.mark.slow

PEOPLE = ["Мастер", "Игрок А", "Игрок Б", "Игрок В"]
HEROES = ["Галка", "Дрозд", "Чиж"]
THIEF = {"dex": 4, "con": 3, "rea": 3, "luck": 3, "str": 2}
MAGE = {"log": 4, "int": 4, "will": 3, "con": 3}
SKILLS = ("athletics", "bladed_weapons", "persuasion", "healing", "insight", "perception")
SPREADS = {
    "VIO": {"toughness": 40},
    "AGL": {"pistols": 40, "climbing": 30},
    "INT": {"medicine": 40},
    "PRC": {"observation": 60},
    "MNT": {"stealth": 45},
    "CHR": {"negotiation": 45},
}
ADVENTURE = """\
Соль скрипит под ногами. У ворот скучает [[Стражник]], а за ним темнеет [[Склад]].

> Проход закрыт до рассвета. Кто полезет через стену, пойдёт в копи.

Заметить лаз в стене: [[/check внимательность 9]]

> [!secret] Что в бочках
> Под солью спрятан порох.

Если поднимут шум: [[Засада у ворот]]
"""


@pytest.fixture
def begin(new_page, tmp_path):
    """An error in any page's console fails the test."""
    begun = []

    def evening(name, language):
        begun.append(Evening(name, language, server, new_page))
        return begun[-1]

    with Server(SHIRMA_DATA_DIR=str(tmp_path)) as server:
        yield evening
        assert [error for each in begun for error in each.console] == []


def test_two_sessions_of_extended_dedrel(begin, tmp_path):
    evening = begin("extended", "ru")
    evening.gather("dedrel_extended", "Соляная застава", PEOPLE)
    evening.pick_a_look("gothic")
    evening.press(evening.gm, "Prepare an adventure")
    expect(evening.gm.locator("#contents-tree")).to_be_visible()
    evening.set_up_the_screen()
    build_the_party(evening)
    prepare_the_adventure(evening)

    evening.start_session(1)
    arrive_at_the_gate(evening)
    fight_at_the_gate(evening)
    share_the_loot(evening)
    evening.heal_and_rest(6, "39/45")
    expect(evening.phones[0].locator("#stage")).not_to_contain_text("Кровотечение")
    evening.award(6, "за заставу")
    evening.end_session()
    write_the_recap(evening)

    spend_the_week(evening, tmp_path / "copy.html")
    evening.grow({"skill-bows": 1})

    evening.start_next_session(2)
    return_to_the_gate(evening)
    evening.end_session()
    evening.read_the_figures()


def build_hero(evening, phone, name, numbers):
    evening.start_building(phone, name)
    evening.fill(phone, numbers | {f"skill-{key}": 2 for key in SKILLS} | {"skill-stealth": 3})
    evening.press(phone.locator("#row-skill-stealth"), "Name it")
    evening.fill(phone.locator("#dialog"), {"name": "крыши"})
    evening.submit(phone)
    evening.finish_building(phone)


def build_the_party(evening):
    first, _second, third = evening.phones
    for phone, name in zip(evening.phones[:2], HEROES, strict=False):
        build_hero(evening, phone, name, {f"attribute-{key}": n for key, n in THIEF.items()})
    evening.add_part(first, "gear", "item", {"name": "Зелье", "healing": "1d6"})
    knife = {"name": "Нож", "damage": "1d6"}
    evening.add_part(first, "gear", "weapon", knife, skill="bladed_weapons")
    build_the_mage(evening, third)


def build_the_mage(evening, phone):
    evening.start_building(phone, "Чиж")
    evening.fill(phone, {f"attribute-{key}": n for key, n in MAGE.items()})
    evening.fill(phone, {"bloodline-dragon": 6, "bloodline-elf": 6})
    evening.fill(phone, {f"skill-{key}": 2 for key in SKILLS} | {"skill-stealth": 1})
    phone.get_by_label("Магические атаки", exact=True).fill("2")
    expect(phone.locator("#save-bar")).to_contain_text(evening.say("All by the rules"))
    evening.press(phone, "Learn talents and magic")
    evening.tap(phone.locator("#doctrines summary"))
    for rank in (1, 2):
        evening.press(phone, "Пиромантия: +1")
        expect(phone.locator("#doctrine-pyromancy")).to_contain_text(f"Пиромантия {rank}")
    evening.press(phone, "Техника: Создать: добавить")
    expect(phone.locator("#funds")).to_contain_text(": 10")
    evening.look("learning", phone)
    expect_good_looks(phone)
    evening.press(phone.locator("#dialog"), "Done")
    evening.press(phone, "Оружие: добавить")
    evening.press(phone.locator("#dialog"), "Wand")
    expect(phone.locator("#parts-weapon")).to_contain_text("Палочка")
    evening.finish_building(phone)

    evening.tap(phone.locator('[name=section][value="traits"]'))
    evening.press(phone, "Build a spell")
    result = phone.locator("#spell-result")
    phone.locator("[name=rank-damage]").select_option("3")
    expect(result).to_contain_text("ранг выше, чем у заклинателя")
    phone.locator("[name=rank-damage]").select_option("1")
    phone.locator("[name=rank-area_cone]").select_option("2")
    expect(result).to_contain_text("конус")
    expect(result).to_contain_text("по защите 9:")
    phone.get_by_label(evening.say("A name, to keep it by")).fill("Веер огня")
    evening.look("spell", phone)
    expect_good_looks(phone)
    evening.press(result, "Save")
    expect(phone.locator("#parts-ability")).to_contain_text("Веер огня")
    evening.tap(phone.locator('[name=section][value="rolls"]'))
    wait_until_live(phone)


def prepare_the_adventure(evening):
    gm, dialog = evening.gm, evening.gm.locator("#dialog")
    guard = {"skills": "Внимательность 2, Древковое 2", "attacks": "Копьё, древковое 2, 1d6"}
    evening.make_npc({"name": "Стражник"} | guard)
    evening.prepare_encounter("Стражник", "Засада у ворот")
    expect(gm.locator(".outlook")).to_contain_text("400", timeout=60_000)
    evening.press(gm.locator("#plan-tools"), "Loot")
    evening.press(dialog, "Add things")
    evening.fill(dialog, {"name": "Ключ от склада"})
    evening.tap(dialog.locator(".primary"))
    expect(dialog.locator("#lots")).to_contain_text("Ключ от склада")
    evening.press(dialog, "Coins and terms")
    evening.fill(dialog, {"coins-1": 60})
    evening.tap(dialog.locator("footer .primary"))
    expect(dialog.locator("#coins")).to_be_visible()
    evening.look("loot", gm)
    evening.close(gm)
    expect(gm.locator("#plan-goods")).to_contain_text("Ключ от склада")
    evening.look("plan", gm)

    evening.press(gm.locator("#main-nav"), "Notebook")
    evening.look("empty-notebook", gm)
    evening.press(gm, "Write a page")
    evening.fill(dialog, {"title": "Ворота", "folder": "Застава"})
    evening.press(dialog, "Start writing")
    evening.write(ADVENTURE, picture("steelblue", "gate.png"))
    expect(gm.locator("#page-text .chances .term")).to_have_count(3)
    evening.look("page", gm)
    evening.press(gm.locator("#page-text"), "Склад")
    evening.look("missing-page", gm)
    evening.press(dialog, "Start writing")
    evening.write("Ряды бочек. Кладовщик прячет гроссбух под половицей.")
    expect(gm.locator("#backlinks")).to_contain_text("Ворота")

    evening.menu(gm, "New clock")
    evening.fill(dialog, {"name": "Тревога", "size": 4})
    evening.submit(gm)
    expect(evening.screen.locator(".dial-box")).to_have_text("Тревога 0/4")
    evening.look("prepared", gm, evening.phones[0], evening.screen)


def arrive_at_the_gate(evening):
    gm, screen, (first, second, third) = evening.gm, evening.screen, evening.phones
    evening.search(gm, "ворота", "Ворота")
    evening.press(gm.locator("#page-text"), "Show the picture")
    evening.fill(gm.locator("#dialog"), {"title": "У ворот заставы"})
    evening.look("show-picture", gm)
    evening.press(gm.locator("#dialog"), "Set as the scene")
    for page in (first, screen):
        expect(page.locator("#scene")).to_contain_text("У ворот заставы")
    evening.look("scene", gm, first, screen)

    with evening.at_most(2):
        evening.tap(gm.locator("#page-text a[href*='/show/']").first)
        evening.press(gm.locator("#dialog"), "Show to everyone")
    expect(screen.locator(".board-handout")).to_contain_text("Проход закрыт")
    evening.look("handout", gm, first, screen)
    for phone in evening.phones:
        expect(phone.locator("#viewer")).to_contain_text("Проход закрыт")
        evening.press(phone.locator("#viewer"), "Close")
    evening.tap(gm.locator("#clear-screen"))

    with evening.at_most(1):
        evening.tap(gm.locator("#page-text .playable", has_text="Внимательность"))
    expect(screen.locator("#board-rolls")).to_contain_text("Внимательность")
    evening.look("page-check", gm, first, screen)
    for phone, faces in zip(evening.phones, [(10, 6), (1, 1), (5,)], strict=True):
        evening.answer(phone, *faces)
    evening.look("page-checked", gm, first, second, screen)
    evening.tap(gm.locator("#head").get_by_role("button", name="Тревога"))
    expect(first.locator(".dial-box")).to_have_text("Тревога 1/4")

    evening.press(gm.locator("#command"), "Whisper")
    gm.locator("#talk").get_by_role("checkbox", name="Игрок В").check()
    gm.locator("#command [name=command]").fill("От бочек пахнет серой.")
    evening.look("whispering", gm)
    gm.locator("#command [name=command]").press("Enter")
    expect(third.locator("#whispers")).to_be_visible()
    evening.look("whispered", third)
    evening.tap(third.locator("#whispers"))
    expect(third.locator("#dialog")).to_contain_text("пахнет серой")
    evening.press(third.locator("#dialog"), "Mark as read")
    evening.press(gm, "Speak to everyone, as myself")
    gm.keyboard.press("Escape")
    pass_the_guard(evening)
    for page in (first, second, screen):
        assert "серой" not in page.content()
        assert "порох" not in page.content()


def pass_the_guard(evening):
    evening.talk("Стражник у ворот зевает и не хочет вас пускать.", "skill-persuasion", 7)
    evening.sneak("Скрытность", "opposed", "Стражник", "внимат", faces=[8, 3])
    expect(evening.card("check").locator(".roller", has_text="Галка")).to_contain_text("побеждает")
    evening.climb("Атлетика", '[name=dc][value="9"]', [8, 2, 7], method="majority")
    expect(evening.card("check").locator(".group .total")).to_have_text("2/3")


def fight_at_the_gate(evening):
    gm, mage = evening.gm, evening.phones[2]
    with evening.at_most(1):
        evening.start_fight(gm.locator("#page-text"), 9, 4, 2, 8, 2)
    trade_blows(evening)
    evening.search(gm, "кровотечение", "Кровотечение")
    evening.look("rule", gm)
    evening.close(gm)
    evening.press(evening.phones[1], "Done for this round")
    evening.throw(8, 3, 4)
    evening.tap(mage.locator(".offer", has_text="Веер огня"))
    for number in (1, 2):
        mage.locator(".targets label", has_text=f"Стражник {number}").click()
    evening.look("casting", mage)
    evening.tap(mage.locator("#at-the-ticked"))
    expect(evening.card("check")).to_contain_text("Веер огня")
    evening.look("cast", gm, mage, evening.screen)
    evening.tap(evening.card("check").locator("[name=apply]"))
    expect(evening.health("Стражник")).to_have_text(["13", "18"])
    evening.end_fight()


def trade_blows(evening, damage=None):
    """A hero hits, another misses in a guard's turn, and the GM mends a slip."""
    gm, (first, second, _third) = evening.gm, evening.phones
    evening.tap(first.locator(".offer", has_text="Взмах"))
    if damage:
        evening.fill(first.locator("#dialog"), {"damage": damage})
    evening.look("attack", first)
    evening.throw(9, 5)
    evening.tap(first.locator(".targets").get_by_role("button", name="Стражник 1"))
    evening.press(first.locator("#latest"), "Damage")
    evening.look("hit", gm, first, evening.screen)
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


def share_the_loot(evening):
    gm, (first, second, _third) = evening.gm, evening.phones
    evening.look("fight-over", gm, first, evening.screen)
    gm.keyboard.press("f")
    evening.look("after-fight", gm)
    evening.press(gm, "Hand out the loot")
    with evening.at_most(2):
        evening.press(first, "Look at the loot")
        evening.look("loot-offered", first, second)
        evening.press(first, "Split evenly")
    expect(first.locator("#deal")).to_be_visible()
    evening.press(first, "Ключ от склада: Взять")
    expect(second.locator("[id^=loot-]")).to_have_count(0)
    evening.look("loot-shared", gm, first)
    evening.close(first)
    evening.tap(second.locator('[name=section][value="gear"]'))
    expect(second.locator("#stage .purse")).to_contain_text("2 ср")
    evening.tap(second.locator('[name=section][value="rolls"]'))


def write_the_recap(evening):
    gm = evening.gm
    evening.menu(gm, "The story so far")
    evening.press(gm, "Name the session")
    evening.fill(gm.locator("#dialog"), {"name": "Шум у ворот"})
    evening.submit(gm)
    evening.press(gm, "Write the recap")
    draft = gm.locator("#editor textarea").input_value()
    assert "У ворот заставы" in draft
    assert "Проход закрыт" in draft
    assert "серой" not in draft
    evening.write(f"Отряд прорвался на заставу.\n\n{draft}")
    evening.look("recap-written", gm)
    evening.menu(gm, "The story so far")
    evening.press(gm, "Share with the players")
    evening.menu(evening.phones[0], "The story so far")
    expect(evening.phones[0].locator("#leaf")).to_contain_text("Отряд прорвался")
    evening.look("story", gm, evening.phones[0])


def spend_the_week(evening, file):
    """The GM's laptop is off. One player has a saved file, and another just opens the table."""
    first, second, _third = evening.phones
    table = second.url
    with second.expect_download() as download:
        evening.press(second.locator("#copy-offer"), "Save")
    download.value.save_as(file)
    wait_until_kept(first, lambda kept: "Отряд прорвался" in kept)
    with evening.server_off():
        for phone, address in ((first, table), (second, file.as_uri())):
            phone.goto(address)
            for text in ("Отряд прорвался", "Проход закрыт", "крыши"):
                expect(phone.locator("body")).to_contain_text(text)
            assert "порох" not in phone.content()
        expect(first.locator("body")).to_contain_text("Ключ от склада")
        evening.look("week", *evening.pages)
    evening.press(first, "Try the table again")
    second.goto(table)
    for page in evening.pages:
        wait_until_live(page)


def return_to_the_gate(evening):
    gm, screen, (first, second, _third) = evening.gm, evening.screen, evening.phones
    expect(screen.locator("#scene")).to_contain_text("У ворот заставы")
    expect(screen.locator(".dial-box")).to_have_text("Тревога 1/4")
    evening.search(gm, "порох", "Ворота")
    evening.tap(gm.locator("#page-readers"))
    gm.locator("#dialog [name=who][value=all]").check()
    evening.submit(gm)
    evening.search(first, "ворота", "Ворота")
    expect(first.locator("#page-text")).to_contain_text("Соль скрипит")
    assert "порох" not in first.content()
    evening.press(gm.locator("#page-text"), "Reveal")
    expect(first.locator("#page-text")).to_contain_text("порох")
    evening.look("revealed", gm, first)

    evening.throw(7)
    with evening.at_most(2):
        evening.tap(second.locator("#stage #skill-bows"))
        evening.submit(second)
    expect(screen.locator("#board-rolls .card:visible")).to_contain_text("Дрозд")
    evening.look("second-session", gm, second, screen)


def test_a_session_of_core_dedrel(begin):
    evening = begin("core", "ru")
    first = evening.phones[0]
    evening.gather("dedrel", "Соляная застава", PEOPLE)
    evening.set_up_the_screen()
    for phone, name in zip(evening.phones, HEROES, strict=True):
        build_hero(evening, phone, name, {"basics-max_hp": 45})
    evening.add_part(first, "gear", "item", {"name": "Зелье", "healing": "1d6"})
    evening.make_npc({"name": "Стражник", "skills": "Внимательность 2, Древковое 2"})
    evening.prepare_encounter("Стражник")
    evening.start_session(1)

    pass_the_guard(evening)
    evening.gm.keyboard.press("f")
    evening.start_fight(evening.gm, 9, 3, 2, 8, 2)
    trade_blows(evening, damage="1d6")
    evening.end_fight()

    evening.heal_and_rest(6, "39/45")
    expect(first.locator("#stage")).not_to_contain_text("Кровотечение")
    evening.end_session()
    evening.read_the_figures()


def test_a_ddr_one_shot_in_english(begin):
    evening = begin("ddr", "en")
    gm, first = evening.gm, evening.phones[0]
    evening.gather("ddr", "Night Freight", ["Keeper", "Player A", "Player B", "Player C"])
    evening.pick_a_look("neon")
    evening.set_up_the_screen()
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

    gm.keyboard.press("f")
    evening.start_fight(gm)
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

    evening.menu(gm, "Stashes and shops")
    evening.press(gm.locator("#dialog"), "New loot, stash or shop")
    evening.fill(gm.locator("#stash-form"), {"name": "The mail car", "coins-1": 90})
    gm.get_by_label("Players can use it").check()
    evening.look("new-loot", gm)
    evening.press(gm.locator("#dialog"), "Save")
    evening.press(first, "Look at the loot")
    evening.press(first, "Split evenly")
    expect(gm.get_by_role("log")).to_contain_text("Each gets: 30")
    for page in (gm, first):
        evening.close(page)

    evening.heal_and_rest(6, "34/40")
    expect(first.locator("#stage")).not_to_contain_text("Deafened")
    evening.award(5, "for the freight")
    evening.grow({"stat-VIO": 45, "points-toughness": 45})
    evening.end_session()
    evening.read_the_figures()
