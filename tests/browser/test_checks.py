"""Every kind of check, played by a GM on a laptop and two players on phones."""

import re

import pytest
from playwright.sync_api import expect

from characters.ddr import edits as ddr
from characters.ddr.models import Aspect
from characters.dedrel.edits import Edits
from characters.dedrel.models import Specialization
from tests.browser.actions import press, show, tap

pytestmark = pytest.mark.slow


class Evening:
    def __init__(self, table, sit, server):
        self.throw, self.gm = server.throw, sit(table, table.gm)
        self.ann, self.bo = self.phones = [
            sit(table, seat, width=360) for seat in (table.ann, table.bo)
        ]
        for phone in self.phones:
            show(phone, "Log")

    def open_call(self, subject, *, without=(), tick=(), **fields):
        tap(self.gm.get_by_role("link", name="Call for a check"))
        form = self.gm.locator("#call")
        form.get_by_label("What to roll").fill(subject)
        form.evaluate("form => form.querySelectorAll('details').forEach(fold => fold.open = true)")
        for name in without:
            form.get_by_role("checkbox", name=name).uncheck()
        for name in tick:
            form.get_by_label(name).first.check()
        for name, value in fields.items():
            field = form.locator(f"[name={name}]")
            if name in ("dc", "method", "visibility"):
                form.locator(f'[name={name}][value="{value}"]').check()
            elif name in ("opponent", "helper", "target"):
                field.select_option(label=value)
            else:
                field.fill(str(value))
        return form

    def call(self, subject, **options):
        self.open_call(subject, **options)
        self.submit(self.gm, "Call for it")

    def submit(self, page, name):
        press(page, name)
        expect(page.locator("#dialog")).to_be_hidden()

    def answer(self, phone, *faces, button="Roll"):
        self.throw(*faces)
        tap(phone.locator(".prompt").get_by_role("button", name=button))
        expect(phone.locator("[id^=prompt-]")).to_have_count(0)

    def card(self, page):
        return page.locator("[role=log] .check").last

    def reroll(self, page, name, *faces, die=None):
        tap(self.card(page).get_by_role("link", name=re.compile(rf"^{name}( ×\d+)?$")).last)
        if die is not None:
            page.locator("#dialog [name=die]").nth(die).check()
        self.throw(*faces)
        self.submit(page, "Roll again")

    def manage(self):
        tap(self.card(self.gm).get_by_role("link", name="Rule on this check"))

    def sees(self, verdicts, totals, pages=None):
        for page in pages or (self.gm, *self.phones):
            expect(self.card(page).locator(".verdict")).to_have_text(verdicts)
            expect(self.card(page).locator(".total")).to_have_text([str(total) for total in totals])


@pytest.fixture
def dedrel(table, sit, server):
    table.configure(physical_dice=True)
    thief = table.character(
        "Thief", Edits(attributes={"luck": 4}, skills={"stealth": 3}), seat=table.ann
    )
    table.give(thief, Specialization, "roofs", skill="stealth")
    table.character("Monk", Edits(attributes={"will": 3}, skills={"stealth": 2}), seat=table.bo)
    table.character("Guard", Edits(skills={"perception": 2}), is_npc=True)
    return Evening(table, sit, server)


def test_dedrel_alone(dedrel):
    evening, gm, ann, bo = dedrel, dedrel.gm, dedrel.ann, dedrel.bo
    gm.locator("[name=command]").press_sequentially("/check скры")
    gm.keyboard.press("Tab")
    gm.keyboard.type("12\n")
    expect(ann.locator(".prompt")).to_contain_text("Stealth: 20%")
    ann.reload()
    show(ann, "Log")
    evening.answer(ann, 10, 1)
    evening.answer(bo, 1, 1)
    evening.sees(["Fumble", "Success"], [3, 14])
    evening.reroll(bo, "Luck", 8, die=1)
    evening.sees(["Failure", "Success"], [3, 14])

    evening.call("will", without=["Thief"], other_dc=11)
    evening.answer(bo, 8)
    evening.sees(["Success"], [11])

    form = evening.open_call("stealth", without=["Thief"], other_dc=13)
    expect(form.locator(".forecast")).to_contain_text("Use 12, with −2")
    form.locator("[name=other_dc]").fill("15")
    expect(form.locator(".forecast")).to_contain_text("DC 15 needs rank 3")
    evening.submit(gm, "Call for it")
    tap(evening.card(gm).get_by_role("button", name="Waive the gate"))
    evening.answer(bo, 10, 3)
    evening.sees(["Success"], [15])

    evening.call("stealth", without=["Monk"], dc=12)
    tap(bo.get_by_role("button", name="Offer help"))
    tap(gm.get_by_role("button", name="Confirm help: Monk"))
    expect(ann.locator(".prompt")).to_contain_text("40%")
    tap(ann.get_by_role("link", name="What applies"))
    ann.get_by_role("checkbox", name="roofs").check()
    ann.get_by_label("Real dice").fill("0")
    ann.locator("#roll").get_by_role("button", name="Roll").click()
    expect(ann.locator(".forecast")).to_contain_text("Another die is due")
    ann.get_by_label("Real dice").fill("0 2")
    ann.locator("#roll").get_by_role("button", name="Roll").click()
    evening.sees(["Success"], [19])
    expect(evening.card(bo)).to_contain_text("real dice")

    evening.call("stealth", without=["Monk"], dc=12, tick=["Calm"], helper="Monk")
    evening.answer(ann, button="Take 10")
    evening.sees(["Success"], [15])


def test_enter_sends_no_half_made_call_and_a_barred_player_is_told(dedrel):
    gm, bo = dedrel.gm, dedrel.bo
    show(bo, "Sheet")
    form = dedrel.open_call("stealth")
    form.get_by_label("What to roll").press("Enter")
    expect(form.get_by_role("checkbox").first).to_be_focused()
    form.locator('[name=dc][value="15"]').check()
    dedrel.submit(gm, "Call for it")
    expect(bo.locator("#latest .mine")).to_contain_text("DC 15 needs rank 3")
    expect(gm.locator("[role=log] .check")).to_have_count(1)


def test_dedrel_together(dedrel):
    evening, gm, ann, bo = dedrel, dedrel.gm, dedrel.ann, dedrel.bo
    form = evening.open_call("stealth", method="majority", dc=9)
    expect(form.locator(".chance b")).to_have_text("70%")
    evening.submit(gm, "Call for it")
    evening.answer(bo, 2)
    evening.sees(["Failure"], [4])
    evening.answer(ann, 6)
    evening.sees(["The group succeeds", "Failure", "Success"], ["1/2", 4, 9])

    evening.call("stealth", method="joint", dc=9)
    evening.answer(ann, 5)
    tap(gm.get_by_role("link", name="Monk: Roll for them"))
    evening.throw(7)
    evening.submit(gm, "Roll")
    evening.sees(["The group fails", "Total", "Total"], [17, 9, 8])
    evening.reroll(ann, "Luck", 6)
    evening.sees(["The group succeeds", "Total", "Total"], [18, 9, 9])

    evening.call("stealth", without=["Monk"], method="opposed", opponent="Guard", opposing="percep")
    evening.answer(ann, 4, 5)
    evening.sees(["Failure", "Success"], [7, 7])
    evening.reroll(ann, "Luck: Thief", 2)
    evening.sees(["Success", "Failure"], [7, 4])

    evening.throw(5)
    evening.call("stealth", method="take5", opponent="Guard", opposing="perception")
    evening.sees(["Failure", "Success", "Total"], [7, 8, 7], [gm])
    evening.sees(["Success", "Failure"], [7, 4], evening.phones)
    evening.manage()
    evening.submit(gm, "Show the roll to everyone")
    evening.sees(["Failure", "Success", "Total"], [7, 8, 7])

    evening.throw(6)
    evening.call("", without=["Thief", "Monk"], bare=4)
    evening.sees(["Total"], [10])
    evening.manage()
    gm.locator("#dialog [name=difficulty]").fill("12")
    gm.get_by_label("Hide the difficulty").check()
    evening.submit(gm, "Set the difficulty")
    evening.sees(["Failure"], [10])
    expect(evening.card(ann)).not_to_contain_text("DC 12")
    evening.throw(9)
    tap(gm.get_by_role("button", name="Repeat the last roll"))
    evening.sees(["Success"], [13])
    tap(evening.card(gm).get_by_role("button", name="Undo"))
    expect(evening.card(bo)).to_contain_text("undone")

    show(ann, "Sheet")
    expect(ann.locator("#gauge-luck")).to_contain_text("2/4")
    tap(gm.locator("#prompts").get_by_role("button", name="Start game session 1"))
    expect(ann.locator("#gauge-luck")).to_contain_text("4/4")


def test_ddr(ddr_table, sit, server):
    hacker = ddr_table.character("Hacker", ddr.Edits(points={"hacking": 25}), seat=ddr_table.ann)
    ddr_table.give(hacker, Aspect, "terminals", skill="hacking", level=1)
    ddr_table.character("Boxer", ddr.Edits({"VIO": 70, "MNT": 40}), seat=ddr_table.bo)
    evening = Evening(ddr_table, sit, server)
    gm, ann, bo = evening.gm, evening.ann, evening.bo

    box = gm.locator("#command [name=command]")
    box.fill("/check хлад")
    box.press("Tab")
    expect(box).to_have_value("/check Хладнокровие ")
    box.press("Enter")
    evening.answer(ann, 20)
    evening.answer(bo, 99)
    evening.sees(["Critical failure", "Full success"], [99, 20])
    evening.reroll(bo, "Effort", 1)
    evening.sees(["Partial success", "Full success"], [1, 20])

    evening.call("hack", without=["Boxer"], modifier=10)
    tap(ann.get_by_role("link", name="What applies"))
    expect(ann.locator(".odds .partial b")).to_have_text("30%")
    ann.get_by_role("radio", name="terminals").check()
    ann.get_by_role("checkbox", name="Risk").check()
    expect(ann.locator(".odds-bar .crushing")).to_have_attribute("width", "40")
    evening.throw(41)
    ann.locator("#roll").get_by_role("button", name="Roll").click()
    evening.sees(["Critical failure"], [41])
    evening.reroll(ann, "Reroll", 50)
    evening.sees(["Critical failure"], [50])
    evening.reroll(ann, "Effort", 60)
    expect(evening.card(bo)).to_contain_text("the consequences are heavier")
    show(ann, "Sheet")
    expect(ann.locator("#parts-aspect")).to_contain_text("rerolls: 0 of 1")
    gm.get_by_label("Menu").first.click()
    press(gm, "End the chapter")
    expect(ann.locator("#parts-aspect")).to_contain_text("rerolls: 1 of 1")

    evening.call("VIO", method="contest")
    evening.answer(ann, 45)
    evening.answer(bo, 55)
    evening.sees(["Partial success", "Partial success"], [55, 45])
    evening.manage()
    evening.submit(gm, "Winner: Boxer")
    expect(evening.card(ann).locator("[data-roller=Boxer]")).to_contain_text("wins")
    expect(evening.card(ann).locator("[data-roller=Boxer]")).to_contain_text("Margin +15")


def test_a_prompt_reaches_any_page_and_outlives_a_restart(table, sit, own_server):
    hero = table.character(seat=table.ann)
    ann = sit(table, table.ann, width=360, base_url=own_server.url)
    ann.goto(table.url("people"))
    own_server.kill()
    table.call([hero], subject="bows", dc=6)
    own_server.start()
    own_server.throw(6)
    press(ann, "Roll")
    expect(ann.locator("#own-roll .verdict")).to_have_text("Success")


def test_a_cards_luck_follows_the_points_left(table, sit, server):
    thief = table.character("Thief", seat=table.ann)
    table.roll(thief, "skill-stealth")
    luck = sit(table, table.ann).locator("[role=log] [data-reroll]")
    expect(luck).to_contain_text("×")
    with server.client(table, table.gm) as gm:
        for left in (0, 1):
            gm.post(table.url("gauge", thief.key, "luck"), data={"amount": f"={left}"})
            expect(luck).to_be_visible(visible=bool(left))
    expect(luck).to_contain_text("×1")
