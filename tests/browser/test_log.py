"""The live log under gaps, double taps, long scrolls and other people's actions."""

import pytest
from playwright.sync_api import expect

from dedrel_site.live.news import LONGEST_CATCH_UP
from encounters.table.talk import say
from tests.browser.actions import cards, numbers, press, show, tap, type_command, wait_until_live
from tests.pages import fields

pytestmark = pytest.mark.slow

FIVE = [f"missed {n}" for n in range(5)]


@pytest.fixture
def bo(server, table):
    """Acts over HTTP, as another browser would."""
    with server.client(table, table.bo) as client:
        yield lambda text: client.post(table.url("command"), data={"command": text})


def expect_five_once_in_order(page):
    expect(page.locator("[role=log] .comment")).to_have_text(FIVE)
    assert page.evaluate("window.notReloaded")


def test_rolls_made_while_the_page_loads(table, sit, bo):
    ann = sit(table, table.ann, live=False)
    held = []
    ann.route("**/stream/*", lambda route: held.append(route), times=1)
    ann.goto(table.url("table"))
    ann.evaluate("window.notReloaded = true")
    for text in FIVE:
        bo(f"/r 1d6 {text}")
    while not held:
        ann.wait_for_timeout(20)
    held[0].continue_()
    expect_five_once_in_order(ann)


def test_rolls_made_while_the_phone_is_offline(table, sit, bo):
    ann = sit(table, table.ann, width=360)
    ann.evaluate("window.notReloaded = true")
    ann.context.set_offline(True)
    expect(ann.get_by_text("Reconnecting")).to_be_visible()
    for text in FIVE:
        bo(f"/r 1d6 {text}")
    assert ann.locator("[role=log] .comment").count() == 0
    ann.context.set_offline(False)
    expect_five_once_in_order(ann)
    expect(ann.get_by_text("Reconnecting")).to_be_hidden()


def test_rolls_made_while_the_server_restarts(table, sit, own_server):
    ann = sit(table, table.ann, base_url=own_server.url)
    ann.evaluate("window.notReloaded = true")
    assert own_server.interrupt() == 0
    expect(ann.get_by_text("Reconnecting")).to_be_visible()
    for text in FIVE:
        table.post(table.bo, "command", command=f"/r 1d6 {text}")
    own_server.start()
    expect_five_once_in_order(ann)


def test_a_connection_that_dies_silently_is_noticed(table, sit):
    ann = sit(table, table.ann, live=False)
    ann.clock.install()
    ann.goto(table.url("table"))
    wait_until_live(ann)
    # Written from this process, so the server's streams are not woken.
    say(table.bo, "", text="unannounced")
    ann.clock.fast_forward(40_000)
    expect(cards(ann).last).to_contain_text("unannounced")


def test_after_a_long_absence_the_log_starts_over_with_no_gap(table, sit):
    ann = sit(table, table.ann)
    ann.context.set_offline(True)
    table.fill_log(LONGEST_CATCH_UP + 50)
    ann.context.set_offline(False)
    expect(cards(ann).last).to_contain_text(f"line {table.revision()}")
    shown = numbers(ann)
    assert shown == list(range(shown[0], table.revision() + 1))


@pytest.mark.parametrize("between_taps_ms", [0, 150])
def test_a_double_tap_on_roll_rolls_once(table, sit, bo, between_taps_ms):
    table.character(seat=table.ann)
    ann = sit(table, table.ann, width=360)
    ann.get_by_role("link", name="Stealth").click()
    ann.get_by_role("button", name="Roll", exact=True).evaluate(
        """(button, ms) => new Promise(done => {
            button.click();
            setTimeout(() => { button.click(); done(); }, ms);
        })""",
        between_taps_ms,
    )
    expect(ann.locator("#latest")).to_be_visible()
    bo("afterwards")
    expect(cards(ann).last).to_contain_text("afterwards")
    assert table.campaign.entries.filter(kind="check").count() == 1


def test_the_latest_card_folds_out_of_the_way_and_a_tap_opens_it(table, sit):
    mine = table.character(seat=table.ann)
    ann = sit(table, table.ann, width=360)
    latest = ann.locator("#latest")
    ann.get_by_role("link", name="Stealth").click()
    tap(ann.get_by_role("button", name="Roll", exact=True))
    expect(latest).to_contain_text(mine.name)
    expect(latest.locator(".sum")).to_be_visible()
    ann.wait_for_timeout(420)
    show(ann, "Gear")
    expect(latest.locator(".sum")).to_be_hidden()
    latest.locator(".verdict").click()
    expect(latest.locator(".sum")).to_be_visible()


def test_a_retry_after_a_lost_reply_rolls_once(table, sit):
    table.character(seat=table.ann)
    ann = sit(table, table.ann)
    ann.get_by_role("link", name="Stealth").click()
    expect(ann.locator("#roll")).to_be_visible()
    ann.route("**/roll/**", lambda route: (route.fetch(), route.abort()), times=1)
    press(ann, "Roll")
    expect(ann.get_by_text("The server did not answer")).to_be_visible()
    ann.wait_for_timeout(450)
    press(ann, "Roll")
    expect(ann.locator("#roll")).to_be_hidden()
    assert table.campaign.entries.filter(kind="check").count() == 1


def test_fast_typing_loses_nothing_and_a_refusal_gives_the_text_back(table, sit):
    ann = sit(table, table.ann)
    for text in ["one", "two", "two", "three"]:
        type_command(ann, text)
    expect(ann.locator("[role=log] .speech")).to_have_text(["one", "two", "two", "three"])
    type_command(ann, "/r 2d6+oops")
    expect(ann.locator("#command-error mark")).to_have_text("oops")
    expect(ann.locator("[name=command]")).to_have_value("/r 2d6+oops")


# Scrolls to one end again and again, and reports anything that a reader would notice.
SCROLL = """async ({ up, pages }) => {
    const log = document.getElementById("log");
    const all = () => [...log.querySelectorAll("article")];
    const edge = () => all().at(up ? 0 : -1);
    const faults = [];
    for (let page = 0; page < pages && !(up && log.querySelector(".log-older").hidden); page++) {
        log.scrollTop = up ? 0 : log.scrollHeight;
        const anchor = edge(), top = anchor.getBoundingClientRect().top;
        while (edge() === anchor) await new Promise(requestAnimationFrame);
        const numbers = all().map(card => Number(card.dataset.number));
        if (Math.abs(anchor.getBoundingClientRect().top - top) > 1) faults.push("a jump");
        if (numbers.some((n, i) => i && n !== numbers[i - 1] + 1)) faults.push(`gap ${numbers}`);
        if (numbers.length > 160) faults.push(`${numbers.length} cards`);
    }
    return faults;
}"""


def test_scrolling_back_through_10000_entries_while_new_ones_arrive(table, sit, bo):
    table.fill_log(10_000)
    ann = sit(table, table.ann)
    while numbers(ann)[0] > 2:
        scrolling = ann.evaluate_handle(f"() => [({SCROLL})({{ up: true, pages: 25 }})]")
        for _ in range(3):
            bo("meanwhile")
        assert scrolling.evaluate("([faults]) => faults") == []
    assert ann.evaluate(SCROLL, {"up": False, "pages": 5}) == []
    ann.locator(".log-jump").click()
    bo("the very latest")
    expect(cards(ann).last).to_contain_text("the very latest")
    expect(cards(ann).last).to_be_in_viewport()
    assert numbers(ann) == list(range(numbers(ann)[0], table.revision() + 1))


def test_typing_focus_folds_and_scroll_survive_other_peoples_actions(ddr_table, sit, server):
    table = ddr_table
    table.fill_log(40)
    hero = table.character(seat=table.ann)
    ann = sit(table, table.ann)

    def gm_sets_agility(value):
        form = fields(table.get(table.gm, "build", hero.key))
        del form["csrfmiddlewaretoken"]
        with server.client(table, table.gm) as gm:
            del gm.headers["HX-Request"]
            gm.post(table.url("build", hero.key), data=form | {"stat-AGL": value})
        expect(ann.locator("#stat-AGL b")).to_have_text(str(value))

    ann.fill("[name=command]", "half a thou")
    ann.locator(".problems summary").click()
    ann.locator("#skill-filter").press_sequentially("r")
    scrolled = "() => ['.stage', '#log'].map(pane => document.querySelector(pane).scrollTop)"
    ann.evaluate("['.stage', '#log'].forEach(pane => document.querySelector(pane).scrollTop = 600)")
    gm_sets_agility(61)
    ann.keyboard.type("if")
    assert ann.evaluate(scrolled)[1] == 600
    expect(ann.locator("#skill-filter")).to_have_value("rif")
    expect(ann.locator(".problems")).not_to_have_attribute("open", "")
    expect(ann.locator("[name=command]")).to_have_value("half a thou")

    ann.fill("#skill-filter", "")
    ann.get_by_role("link", name="Rifles").click()
    ann.get_by_text("Visibility and comment").click()
    ann.get_by_label("Comment", exact=True).press_sequentially("the lo")
    before = ann.evaluate(scrolled)
    gm_sets_agility(62)
    ann.keyboard.type("ck")
    expect(ann.get_by_label("Comment", exact=True)).to_have_value("the lock")
    assert ann.evaluate(scrolled) == before


def test_a_hidden_tab_leaves_streaming_to_another_and_catches_up(table, sit, bo):
    first = sit(table, table.ann)
    set_hidden = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    first.evaluate(set_hidden, True)
    second = first.context.new_page()
    second.goto(table.url("table"))
    expect(first.locator("#stream")).to_have_attribute("data-state", "resting")
    bo("while resting")
    first.evaluate(set_hidden, False)
    expect(cards(first).last).to_contain_text("while resting")


def test_commands_that_fail_stay_apart_and_a_retry_rolls_once(table, sit):
    gm, held = sit(table, table.gm), []
    gm.route("**/command/", lambda route: held.append(route), times=2)
    type_command(gm, "/gr 1d20 ambush")
    type_command(gm, "you walk on")
    for count in (1, 2):
        while len(held) < count:
            gm.wait_for_timeout(20)
        held[-1].fetch()
        held[-1].abort()
    expect(gm.locator(".unsent")).to_have_text("you walk on")
    expect(gm.locator("[name=command]")).to_have_value("/gr 1d20 ambush")
    gm.press("[name=command]", "Enter")
    type_command(gm, "afterwards")
    expect(cards(gm).last).to_contain_text("afterwards")
    assert table.campaign.entries.filter(kind="dice").count() == 1


def test_a_fetch_that_fails_is_tried_again(table, sit):
    ann = sit(table, table.ann)
    ann.context.set_offline(True)
    table.character("ImportedCharacter", seat=table.ann)
    table.fill_log(LONGEST_CATCH_UP + 1)
    ann.route("**/log/*", lambda route: route.abort(), times=1)
    ann.route("**/stage/*", lambda route: route.abort(), times=2)
    ann.context.set_offline(False)
    expect(cards(ann).last).to_contain_text(f"line {table.revision()}")
    expect(ann.get_by_role("heading", name="ImportedCharacter")).to_be_visible()


def test_a_log_that_something_shortens_goes_on_following(table, sit):
    table.fill_log(60)
    ann = sit(table, table.ann)
    ann.evaluate(
        """() => {
        document.querySelector(".tray").hidden = false;
        const card = '<article id="new" data-number="999" data-revision="999">new</article>';
        document.dispatchEvent(new CustomEvent("live:cards", { detail: [card] }));
    }"""
    )
    expect(ann.locator("#new")).to_be_in_viewport()
    expect(ann.locator(".log-jump")).to_be_hidden()
