"""A GM on a laptop and two players on phones, from the first start."""

import pytest
from playwright.sync_api import expect

from dedrel_site.accounts.services import issue_setup_link
from tests.browser.actions import cards, press, record_stream, show, type_command
from tests.factories import PASSWORD

pytestmark = pytest.mark.slow

SCRIPT = "<script>window.owned=1</script>"
IMAGE = '"><img src=x onerror="window.owned=1">'


def make_dedrel_character(gm):
    gm.get_by_label("Stealth", exact=True).fill("3")
    gm.get_by_role("link", name="Name it").click()


def roll_dedrel(page, server):
    page.get_by_role("link", name="Stealth").click()
    page.get_by_role("radio", name="18").check()
    expect(page.locator(".forecast")).to_contain_text("needs a specialization")
    page.get_by_role("radio", name="12").check()
    expect(page.locator(".chance b")).to_have_text("20%")
    page.get_by_role("checkbox", name=IMAGE).check()
    expect(page.locator(".chance b")).to_have_text("40%")
    server.throw(10, 2)
    return "Success", "17"


def make_ddr_character(gm):
    gm.get_by_label("MNT · Mentality", exact=True).fill("45")
    gm.locator("#spread-MNT summary").click()
    gm.get_by_label("Stealth", exact=True).fill("30")
    gm.get_by_role("link", name="Aspects: add").click()
    gm.get_by_label("Skill", exact=True).select_option("stealth")


def roll_ddr(page, server):
    page.get_by_role("link", name="Stealth").first.click()
    expect(page.locator(".chance b")).to_have_text("53%")
    page.get_by_role("radio", name=IMAGE).check()
    press(page, "+10")
    page.get_by_text("Any success is crushing").click()
    expect(page.locator(".chance b")).to_have_text("43%")
    server.throw(43)
    return "Crushing success", "43"


@pytest.mark.parametrize(
    ("game", "make_character", "choose_roll"),
    [
        ("Dedrel, extended", make_dedrel_character, roll_dedrel),
        ("DDR", make_ddr_character, roll_ddr),
    ],
)
def test_from_the_first_start_to_a_secret_roll(new_page, server, game, make_character, choose_roll):
    gm = new_page()
    gm.goto(issue_setup_link())
    gm.get_by_label("Username").fill("Gwen")
    gm.get_by_label("Password").fill(PASSWORD)
    press(gm, "Create account")
    gm.get_by_label("Campaign name").fill(SCRIPT)
    gm.get_by_role("radio", name=game).check()
    press(gm, "Start the campaign")
    gm.get_by_role("link", name="Invite players").click()
    invite = gm.get_by_label("Link", exact=True).input_value()

    ann, bo = players = new_page(360), new_page(360)
    streams = [record_stream(page) for page in players]
    for page, name in [(ann, "Ann"), (bo, SCRIPT)]:
        page.goto(invite)
        page.get_by_label("Your name").fill(name)
        press(page, "Take a seat")
        expect(gm.locator(".presence")).to_contain_text(name)

    gm.get_by_role("link", name="To the table").click()
    gm.get_by_role("link", name="New character").first.click()
    gm.locator("[name=name]").fill(f"Mirka {SCRIPT}")
    gm.get_by_label("Played by").select_option(label="Ann")
    press(gm, "Start building")
    make_character(gm)
    gm.locator("#dialog [name=name]").fill(IMAGE)
    press(gm, "Save")
    press(gm, "Allow all and finish")
    expect(cards(gm).last).to_contain_text("The sheet is finished")

    verdict, total = choose_roll(ann, server)
    press(ann, "Roll")
    expect(ann.locator("#latest")).to_contain_text(verdict)
    for page in (gm, ann, bo):
        expect(cards(page).last.locator(".verdict")).to_have_text(verdict)
        expect(cards(page).last.locator(".total")).to_have_text(total)
        expect(cards(page).last).to_contain_text(f"Mirka {SCRIPT}")
        expect(cards(page).last).to_contain_text(IMAGE)

    type_command(gm, "/gr 1d20 the ambush")
    expect(cards(gm).last).to_contain_text("the ambush")
    show(bo, "Log")
    type_command(bo, SCRIPT + IMAGE)
    for page in (gm, ann, bo):
        expect(cards(page).last.locator(".speech")).to_have_text(SCRIPT + IMAGE)
        assert page.locator("body script, [src=x]").count() == 0
        assert page.evaluate("window.owned") is None
    for page, stream in zip(players, streams, strict=True):
        assert "onerror" in "".join(stream)
        assert "ambush" not in "".join(stream) + page.content()
        page.reload()
        assert "ambush" not in page.content()


def test_a_lost_seat_comes_back_with_one_tap_from_the_gm(table, sit, new_page):
    table.character("Mirka", seat=table.ann)
    gm, old_phone, phone = sit(table, table.gm), sit(table, table.ann), new_page(360)
    phone.goto(f"/join/{table.campaign.invite}/")
    press(phone, "Ann")
    expect(gm.locator("[id^=claim-]")).to_contain_text(phone.locator(".code").inner_text())
    press(gm, "Let them in")
    expect(phone.get_by_role("heading", name="Mirka")).to_be_visible()
    expect(old_phone.get_by_role("heading", name="Nothing here for you")).to_be_visible()
    expect(gm.locator("[id^=claim-]")).to_have_count(0)


def test_the_gm_undoes_an_edit_and_the_players_sheet_follows(table, sit):
    table.character("Mirka", seat=table.ann)
    gm, ann = sit(table, table.gm), sit(table, table.ann, width=360)
    gm.locator("#party").get_by_role("link", name="Mirka").click()
    gm.get_by_role("link", name="Edit").click()
    gm.get_by_label("Constitution", exact=True).fill("4")
    press(gm, "Save")
    expect(ann.locator("#vitals")).to_contain_text("25/55")
    press(gm, "Undo")
    expect(ann.locator("#vitals")).to_contain_text("25/25")
    expect(gm.locator("[role=log] .struck")).to_contain_text("Constitution")


def test_rolling_works_without_scripts(table, sit, server):
    table.character("Mirka", seat=table.ann)
    ann = sit(table, table.ann, live=False, java_script_enabled=False)
    ann.goto(table.url("table"))
    ann.get_by_role("link", name="Stealth").click()
    server.throw(7)
    press(ann, "Roll")
    expect(cards(ann).last.locator(".total")).to_have_text("7")


def test_the_library_opens_beside_the_log(table, sit):
    gm = sit(table, table.gm)
    assert gm.locator("#shelves > *").count() == 0
    gm.keyboard.press("l")
    expect(gm.locator("#main-nav [aria-current=true]")).to_have_text("Library")
    gm.get_by_role("button", name="Add the starter set").click()
    gm.get_by_label("Find by name").fill("wyrm")
    gm.get_by_role("link", name="Marsh wyrm").click()
    expect(gm.locator("#stage h1")).to_have_text("Marsh wyrm")
    expect(gm.locator("#main-nav [aria-current=true]")).to_have_text("Characters")
    expect(gm.get_by_role("log")).to_be_visible()
