"""What reaches a player's open page, and what leaves it again."""

from playwright.sync_api import expect

from tests.browser.actions import cards

PASTE = """(input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def test_a_reveal_that_is_undone_leaves_the_players_page(table, sit, server):
    ogre = table.character("Ogre", is_npc=True)
    entry = table.roll(ogre, "skill-stealth", visibility="secret", comment="ambush")
    ann = sit(table, table.ann, width=360)
    with server.client(table, table.gm) as gm:
        gm.post(table.url("rule", entry.key, "reveal"))
        expect(ann.locator("[role=log]")).to_contain_text("ambush")
        gm.post(table.url("undo", table.last_entry().key))
    expect(ann.locator("body")).not_to_contain_text("ambush")


def test_two_pasted_lines_are_two_rolls(table, sit):
    gm, ann = sit(table, table.gm), sit(table, table.ann)
    gm.locator("[name=command]").evaluate(PASTE, "/r 1d20 open\r\n/gr 1d20 trap\r\n/r 1d4 last")
    gm.press("[name=command]", "Enter")
    for page in (gm, ann):
        expect(cards(page).last).to_contain_text("last")
    expect(cards(gm).nth(-2)).to_contain_text("trap")
    expect(ann.locator("body")).not_to_contain_text("trap")
