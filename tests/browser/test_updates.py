"""Pages fetch only what is in view, and long lists are searched as they are typed in."""

from playwright.sync_api import expect

from characters.library.copies import duplicate
from tests.browser.actions import show, tap
from tests.fights import Fight


def fetches(page):
    """The last part of each address that the page fetches from now on."""
    found = []
    page.on("request", lambda request: found.append(request.url.split("/")[-2]))
    return found


def test_a_sheet_out_of_view_is_fetched_only_when_it_is_opened(table, sit):
    hero, rat = table.character(seat=table.ann), table.character("Rat", is_npc=True)
    Fight(table, [rat, hero])
    gm, ann = sit(table, table.gm), sit(table, table.ann, width=360)
    fetched = fetches(ann)
    gm.request.post(
        table.url("strike"),
        form={"formula": "3", "targets": hero.key},
        headers={"X-CSRFToken": gm.locator("[name=csrfmiddlewaretoken]").first.input_value()},
    )
    expect(ann.locator("#actors .gauge").first).to_contain_text("22/25")
    assert not {"stage", "party"} & {*fetched}
    show(ann, "Sheet")
    expect(ann.locator("#gauge-hp")).to_contain_text("22/25")
    assert ("stage" in fetched, "party" in fetched) == (True, False)


def test_a_tap_shows_before_the_server_has_answered(table, sit):
    Fight(table, [table.character(name, is_npc=True) for name in ("Rat", "Bat")])
    gm = sit(table, table.gm)
    button, held = gm.locator("#next-turn"), []
    expect(button).to_have_css("box-shadow", "none")
    gm.route("**/fight/on/**", lambda route: held.append(route))
    button.click()
    expect(button).not_to_have_css("box-shadow", "none")
    held[0].continue_()
    expect(gm.locator("#queue > .active strong")).to_have_text("Bat")
    expect(button).to_have_css("box-shadow", "none")
    expect(button).to_be_focused()


def test_ticks_and_typed_text_survive_searching_a_long_list(table, sit):
    goblin = table.character("Goblin", is_npc=True)
    for _ in range(26):
        duplicate(table.gm, "", character=goblin)
    table.character("Zombie", is_npc=True)
    gm = sit(table, table.gm)
    gm.locator("#to-fight").click()
    gm.get_by_role("link", name="Damage or healing").click()
    dialog = gm.get_by_role("dialog")
    dialog.locator("[name=formula]").fill("2")
    held = []
    gm.route("**/*find=zom*", lambda route: held.append(route), times=1)
    with gm.expect_request("**/*find=zom*"):
        dialog.get_by_label("Find a character").fill("zom")
    dialog.get_by_label("Goblin", exact=True).check()
    held[0].continue_()
    expect(dialog.get_by_label("Zombie")).not_to_be_checked()
    dialog.get_by_label("Find a character").press("Enter")
    expect(dialog.get_by_label("Zombie")).to_be_checked()
    expect(dialog.locator(".picker .chip")).to_have_text(["Goblin", "Zombie"])
    tap(dialog.get_by_role("button", name="Damage"))
    expect(gm.locator("#log > :last-child .line b:first-child")).to_contain_text(
        ["Goblin", "Zombie"]
    )


def test_the_next_combatant_can_act_before_its_panel_has_been_fetched(table, sit):
    rat, bat = (table.character(name, is_npc=True) for name in ("Rat", "Bat"))
    fight, gm = Fight(table, [rat, bat]), sit(table, table.gm)
    gm.route("**/fight/actors/**", lambda route: None)
    gm.locator("#next-turn").click()
    expect(gm.locator(".actor.active h2")).to_have_text("Bat")
    tap(gm.locator(f"#offer-{bat.key}-move"))
    expect(gm.locator("#log > :last-child")).to_contain_text("Move")
    assert (fight.now, fight.loaded.state.queue.active.made) == ((1, "Bat"), ("move",))


def test_enter_in_a_long_list_of_opponents_chooses_the_first_match(table, sit):
    goblin = table.character("Goblin", is_npc=True)
    for _ in range(26):
        duplicate(table.gm, "", character=goblin)
    zombie = table.character("Zombie", is_npc=True)
    gm = sit(table, table.gm)
    gm.locator("a.call").click()
    gm.locator("[name=method][value=opposed]").check()
    gm.locator("#call-opponent-list-find").fill("zom")
    gm.keyboard.press("Enter")
    expect(gm.locator("[name=opponent]")).to_have_value(zombie.key)
