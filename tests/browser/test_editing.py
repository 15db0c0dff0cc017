"""Two browsers in one draft, sheet or note. Neither loses anything."""

import pytest
from playwright.sync_api import expect

from characters.dedrel.edits import Edits
from characters.models import Character, Item, Note
from tests.browser.actions import press, tap, wait_until_live
from tests.factories import Table
from tests.fights import Fight

pytestmark = pytest.mark.slow

# Longer than the builder waits before it saves.
SETTLE_MS = 900


@pytest.fixture
def both_in(sit):
    """The GM's laptop and Ann's phone, on one page."""

    def open_page(table, route, *args):
        pages = [sit(table, table.gm, live=False), sit(table, table.ann, live=False, width=360)]
        for page in pages:
            page.goto(table.url(route, *args))
        return pages

    return open_page


@pytest.fixture
def draft(table):
    return table.character("Thief", Edits(attributes={"str": 2}), seat=table.ann, is_draft=True)


def field(page, label):
    return page.get_by_label(label, exact=True)


def test_a_resting_caret_writes_nothing(table, draft, both_in):
    gm, ann = both_in(table, "build", draft.key)
    field(gm, "Strength").focus()
    before = table.revision()
    field(ann, "Strength").fill("4")
    expect(field(gm, "Strength")).to_have_value("4")
    field(ann, "Bows").fill("1")
    expect(field(gm, "Bows")).to_have_value("1")
    gm.goto("about:blank")
    ann.wait_for_timeout(SETTLE_MS)
    expect(field(ann, "Strength")).to_have_value("4")
    assert {entry.seat for entry in table.campaign.entries.filter(number__gt=before)} == {table.ann}


def test_a_primary_stat_picked_among_equals_stays(ddr_table, both_in):
    draft = ddr_table.character("Рита", seat=ddr_table.ann, is_draft=True)
    gm, ann = both_in(ddr_table, "build", draft.key)
    primary = [
        page.locator("#focus-primary").get_by_role("radio", name="MNT") for page in (gm, ann)
    ]
    primary[1].check()
    expect(primary[0]).to_be_checked()
    settled = ddr_table.revision()
    ann.wait_for_timeout(SETTLE_MS)
    expect(primary[1]).to_be_checked()
    assert ddr_table.revision() == settled


def test_a_true_clash_shows_both_versions(table, draft, both_in):
    gm, ann = both_in(table, "build", draft.key)
    wait_until_live(ann)
    ann.context.set_offline(True)
    field(ann, "Strength").fill("3")
    field(ann, "Stealth").fill("2")
    field(gm, "Strength").fill("4")
    field(gm, "Bows").fill("1")
    gm.wait_for_timeout(SETTLE_MS)
    ann.context.set_offline(False)
    clash = ann.locator(".clash")
    expect(clash).to_have_text("Keep mine 3 Take theirs 4")
    expect(field(ann, "Bows")).to_have_value("1")
    expect(field(gm, "Stealth")).to_have_value("2")
    expect(field(gm, "Strength")).to_have_value("4")
    clash.get_by_label("Keep mine").click()
    expect(field(gm, "Strength")).to_have_value("3")
    expect(clash).to_have_count(0)


def test_an_item_being_typed_outlives_the_gms_finish(table, draft, both_in):
    gm, ann = both_in(table, "build", draft.key)
    ann.get_by_role("link", name="Inventory: add").click()
    field(ann, "Name").fill("Rope")
    press(gm, "Allow all and finish")
    expect(ann.locator("#builder-closed")).to_be_attached()
    press(ann, "Save")
    expect(gm.locator("#stage")).to_contain_text("Rope")
    assert Item.objects.get().name == "Rope"


def test_leaving_edits_to_a_sheet_finished_meanwhile_asks_first(table, draft, both_in, sit):
    gm, other = both_in(table, "build", draft.key)[0], sit(table, table.gm, live=False)
    other.goto(gm.url)
    press(other, "Allow all and finish")
    expect(gm.locator("#save")).to_have_text("Save")
    field(gm, "Bows").fill("2")
    gm.wait_for_timeout(SETTLE_MS)
    with gm.expect_event("dialog") as asked:
        gm.once("dialog", lambda question: question.dismiss())
        gm.get_by_role("link", name="To the sheet").click()
    assert "without saving" in asked.value.message
    press(gm, "Save")
    expect(gm.locator("#skill-bows")).to_contain_text("+2")


def test_reload_and_back_do_no_harm(table, draft, both_in):
    gm, ann = both_in(table, "build", draft.key)
    press(ann, "Finish")
    expect(ann.locator(".notice")).to_contain_text("saved, but not finished")
    ann.reload()
    expect(ann.locator("#save")).to_have_text("Finish")
    assert Character.objects.get().is_draft
    ann.get_by_role("link", name="To the sheet").click()
    press(gm, "Allow all and finish")
    expect(gm.locator("#vitals")).to_be_visible()
    ann.go_back()
    expect(ann.locator("#vitals, #builder-closed")).to_be_visible()


def test_lines_of_a_note_merge_and_a_clash_can_keep_both(table, both_in):
    hero = table.character("Thief", seat=table.ann)
    lines = [f"Line {n} of a long story." for n in range(40)]
    table.submit(table.ann, "note", hero.key, text="\n".join(lines))
    pages = gm, ann = both_in(table, "note", hero.key)
    gm.fill("[name=text]", "\n".join([*lines[:9], "Changed by the GM.", *lines[10:], "The GM's."]))
    ann.fill("[name=text]", "\n".join([*lines[:5], "Changed by Ann.", *lines[6:], "Ann's."]))
    for page in pages:
        press(page, "Save")
        page.wait_for_load_state()
    lines[5], lines[9] = "Changed by Ann.", "Changed by the GM."
    assert Note.objects.get().text.splitlines() == [*lines, "The GM's.", "Ann's."]

    for page, last in zip(pages, ["It was the butler.", "It was the cook."], strict=True):
        page.goto(table.url("note", hero.key))
        page.fill("[name=text]", page.input_value("[name=text]").replace("Ann's.", last))
    press(gm, "Save")
    gm.wait_for_load_state()
    press(ann, "Save")
    expect(ann.locator(".clash")).to_contain_text("It was the cook. Take theirs It was the butler.")
    ann.get_by_label("Keep both").check()
    press(ann, "Save")
    ann.wait_for_load_state()
    assert Note.objects.get().text.endswith("It was the butler.\nIt was the cook.")


def test_damage_stays_when_the_attacks_skill_changes(transactional_db, sit):
    table = Table(system="dedrel")
    thief, ogre = table.character("Thief", seat=table.ann), table.character("Ogre", is_npc=True)
    Fight(table, [thief, ogre])
    ann = sit(table, table.ann, width=360)
    tap(ann.locator(".offer", has_text="Swing"))
    ann.fill("#dialog [name=damage]", "2d6+1")
    with ann.expect_response(lambda response: "skill=blunt_weapons" in response.url):
        ann.select_option("#dialog [name=skill]", "blunt_weapons")
    ann.wait_for_timeout(SETTLE_MS)
    expect(ann.locator("#dialog [name=damage]")).to_have_value("2d6+1")


def test_an_unsent_message_outlives_a_look_at_another_page(table, sit):
    gm = sit(table, table.gm)
    gm.fill("[name=command]", "The door creaks")
    gm.goto(table.url("people"))
    gm.goto(table.url("table"))
    expect(gm.locator("[name=command]")).to_have_value("The door creaks")


def test_a_patch_keeps_what_was_chosen_and_updates_the_rest(table, sit):
    def patch(html):
        swap = "(e, html) => htmx.swap(e, html, {swapStyle: 'morph'}, {contextElement: e})"
        panel.evaluate(swap, html)

    def fields(text):
        return f"""
            <details><summary>{text}</summary></details> <input name="typed" value="{text}">
            <input name="untouched" value="{text}"> <input type="checkbox" value="{text}">
            <textarea>{text}</textarea> <select><option selected>A<option>B</select>
            <div id="list" class="targets">{"<p>row</p>" * 99}</div>
        """

    page = sit(table, table.gm)
    page.goto(table.url("files"))
    # iOS and older Chrome lack it, and lose more when an element is moved.
    page.evaluate("delete Element.prototype.moveBefore")
    panel = page.locator("main")
    patch("")
    patch(fields("old"))
    panel.locator("summary").click()
    panel.locator("[type=checkbox]").check()
    panel.locator("select").select_option("B")
    panel.locator("textarea").fill("mine")
    panel.locator("#list").evaluate("list => list.scrollTop = 50")
    panel.locator("[name=typed]").fill("mie")
    page.keyboard.press("ArrowLeft")
    patch(f" <p>A notice</p> {fields('new')}")
    page.keyboard.type("n")
    values = panel.locator("input, textarea, select").evaluate_all("all => all.map(e => e.value)")
    assert values == ["mine", "new", "new", "mine", "B"]
    assert panel.locator("details[open], input:checked").count() == 2
    assert panel.locator("#list").evaluate("list => list.scrollTop") == 50
