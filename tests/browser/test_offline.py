"""A seat's copy, as the service worker keeps it and as a file."""

import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect

from characters.models import Item
from dedrel_site.campaigns import seats
from tests.browser.actions import cards, show, tap, type_command, wait_until_live
from tests.browser.gateway import Gateway
from tests.factories import GuestFactory, Table
from tests.notebooks import Notebook
from tests.server import session_of

KEPT = """async () => {
    const kept = [];
    for (const name of await caches.keys()) {
        for (const request of await (await caches.open(name)).keys()) {
            const reply = await caches.match(request, { cacheName: name });
            kept.push(request.url.endsWith("?copy") ? "(a picture)" : await reply?.text());
        }
    }
    return kept.join(" ");
}"""


def wait_until_kept(page, holds):
    deadline = time.monotonic() + 45
    while not holds(page.evaluate(KEPT)):
        assert time.monotonic() < deadline, "the copy did not change"
        page.wait_for_timeout(200)


def wait_until_dropped(page):
    wait_until_kept(page, lambda kept: kept == "")


@pytest.fixture
def story(table):
    """Ann has a hero, a page and a handout with a picture."""
    book = Notebook(table)
    table.hero = table.character("Magpie", seat=table.ann)
    book.page("Diary", "I trust [[Magpie]] alone", by=table.ann)
    table.post(table.gm, "show_picture", book.picture().key, title="The map", to="all")
    table.handout = book.last_page()
    return table


@pytest.fixture
def keeping(sit, story, server):
    """Opens Ann's table at an address, and waits for her browser to have the copy."""

    def open_table(address=server.url):
        ann = sit(
            story, story.ann, live=False, width=360, base_url=address, service_workers="allow"
        )
        ann.goto(story.url("table"))
        wait_until_kept(ann, lambda kept: "Magpie" in kept and "(a picture)" in kept)
        return ann

    return open_table


def expect_the_copy(page):
    expect(page.locator("#copy-mark")).to_contain_text("This is a copy")
    expect(page.locator("#handouts img")).to_have_js_property("naturalWidth", 60)


def test_with_the_server_off_a_player_reads_the_copy(keeping, story, own_server):
    ann = keeping(own_server.url)
    own_server.kill()
    for path in ("/", f"/join/{story.campaign.invite}/", story.url("story"), story.url("table")):
        ann.goto(path)
        expect_the_copy(ann)
    assert "UTC" not in ann.locator("#copy-mark").inner_text()
    assert ann.evaluate("document.documentElement.scrollWidth") == 360
    ann.get_by_role("navigation").get_by_role("link", name="Notebook").click()
    expect(ann.get_by_text("I trust")).to_be_in_viewport()
    ann.locator("#notes").get_by_role("link", name="Magpie").click()
    expect(ann.get_by_role("heading", name="Magpie")).to_be_in_viewport()
    own_server.start()
    ann.get_by_role("link", name="Try the table again").click()
    wait_until_live(ann)


def test_a_tunnels_errors_and_silence_bring_the_copy_but_a_slow_page_does_not(
    keeping, story, server
):
    with Gateway(server.url) as tunnel:
        ann = keeping(tunnel.url)
        tunnel.delay = 6
        ann.goto(story.url("people") + "?slow")
        expect(ann.get_by_role("heading", name="Seats")).to_be_visible()
        # The page is still open when the tunnel says 404, and that must not pass for a removal.
        tunnel.failure = 404
        ann.wait_for_timeout(4000)
        for tunnel.failure in (404, 502, 503, 530, "silence"):
            ann.goto(story.url("table"))
            expect_the_copy(ann)
        tunnel.failure = 502
        ann.goto(Table(system="ddr").url("table"))
        expect(ann.locator("body")).to_have_text("The tunnel's own page")


def test_the_copy_follows_the_table_and_play_goes_on_beside_it(keeping, story, server):
    ann = keeping()
    ann.reload()
    wait_until_live(ann)
    assert ann.evaluate("navigator.serviceWorker.controller !== null")
    show(ann, "Log")
    type_command(ann, "/r 2d6 onward")
    expect(cards(ann).last).to_contain_text("onward")
    story.give(story.hero, Item, "Lantern")
    with server.client(story, story.gm) as gm:
        gm.post(story.url("take_back", story.handout.key))
    wait_until_kept(ann, lambda k: "Lantern" in k and "The map" not in k and "(a picture)" not in k)
    assert ann.goto(story.url("page", "nowhere")).status == 404
    expect(ann.get_by_role("heading", name="Nothing here for you")).to_be_visible()
    ann.goto(story.url("files"))
    with ann.expect_download() as download:
        ann.get_by_role("link", name="Save my copy").click()
    assert "Lantern" in download.value.path().read_text(encoding="utf-8")
    assert "Lantern" in ann.evaluate(KEPT)


@pytest.mark.slow
def test_a_change_of_the_sheet_reaches_the_copy_without_its_pictures_again(keeping, story, server):
    ann, asked = keeping(), []
    wait_until_live(ann)
    ann.context.on("request", lambda request: request.service_worker and asked.append(request.url))
    with server.client(story, story.gm) as gm:
        for _ in range(3):
            gm.post(story.url("gauge", story.hero.key, "hp"), data={"amount": "-1"})
    hp = story.sheet(story.hero).gauges[0]
    assert hp.value == hp.maximum - 3
    wait_until_kept(ann, lambda kept: f"{hp.maximum - 3} / {hp.maximum}" in kept)
    assert asked == [server.url + story.url("copy")]


def test_signing_out_drops_the_copy(keeping, story, own_server):
    ann = keeping(own_server.url)
    ann.goto("/account/")
    ann.on("dialog", lambda dialog: dialog.accept())
    ann.locator("main").get_by_role("button", name="Sign out").click()
    ann.wait_for_url("**/sign-in/")
    wait_until_dropped(ann)
    own_server.kill()
    with pytest.raises(Error, match="net::ERR"):
        ann.goto(story.url("table"))


def test_removal_drops_the_copy_of_an_open_page(keeping, story, server):
    ann = keeping()
    wait_until_live(ann)
    with server.client(story, story.gm) as gm:
        gm.post(story.url("remove_seat", story.ann.key))
    expect(ann.get_by_role("heading", name="Nothing here for you")).to_be_visible()
    wait_until_dropped(ann)


def test_a_seat_that_was_handed_over_loses_its_copy_on_any_page(keeping, story):
    ann = keeping()
    ann.goto("about:blank")
    seats.claim_seat(story.ann, GuestFactory(name="Cy"))
    story.post(story.gm, "answer_claim", story.ann.claims.get().key, answer="approve")
    ann.goto("/")
    wait_until_dropped(ann)


def test_another_user_does_not_inherit_the_copy(keeping, story, server):
    ann = keeping()
    cookie = {"name": "shirma_session", "value": session_of(story, story.bo), "url": server.url}
    ann.context.add_cookies([cookie])
    ann.goto("/")
    wait_until_dropped(ann)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_end_of_a_game_session_offers_a_file_in_one_tap(sit, story, server, tmp_path, scheme):
    story.post(story.gm, "start_session", 1)
    ann = sit(story, story.ann, width=360, color_scheme=scheme)
    with server.client(story, story.gm) as gm:
        gm.post(story.url("end_session"))
    with ann.expect_download() as download:
        tap(ann.locator("#copy-offer").get_by_role("link", name="Save"))
    expect(ann.locator("#copy-offer")).to_be_hidden()
    ann.reload()
    expect(ann.locator("#copy-offer")).to_have_count(0)
    download.value.save_as(path := tmp_path / "copy.html")
    ann.context.set_offline(True)
    ann.goto(path.as_uri())
    expect_the_copy(ann)
    assert [each["id"] for each in Axe().run(ann).response["violations"]] == []
