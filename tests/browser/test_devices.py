"""Narrow screens, other keyboards, and a proxy that holds streams back."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from playwright.sync_api import expect

from encounters.ddr import demo as ddr_demo
from tests.browser.actions import cards, type_command, wait_until_live
from tests.factories import client_of
from tests.fights import Fight

pytestmark = pytest.mark.slow

BROKEN_NUMBERS = r"""() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    while (texts.nextNode()) for (const number of texts.currentNode.data.matchAll(/\d{2,}/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, number.index);
        range.setEnd(texts.currentNode, number.index + number[0].length);
        if (range.getClientRects().length > 1) broken.push(texts.currentNode.data);
    }
    return broken;
}"""


@pytest.fixture
def holding_proxy(server):
    """It passes a reply on only when all of it has come, as a Cloudflare quick tunnel does."""

    class Handler(BaseHTTPRequestHandler):
        def forward(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = dict(self.headers) | {"Accept-Encoding": "identity"}
            with contextlib.suppress(httpx.TransportError, ConnectionError):
                reply = client.request(self.command, self.path, headers=headers, content=body)
                self.send_response(reply.status_code)
                for name, value in reply.headers.multi_items():
                    if name != "transfer-encoding":
                        self.send_header(name, value)
                self.end_headers()
                self.wfile.write(reply.content)

        do_GET = do_POST = forward  # noqa: N815

        def log_message(self, *args):
            pass

    client = httpx.Client(base_url=server.url, trust_env=False, timeout=20)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_port}"
        proxy.shutdown()


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    return all(
        a[start] < b[start] + b[size] and b[start] < a[start] + a[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_play_goes_on_behind_a_proxy_that_holds_streams(table, sit, holding_proxy):
    gm, ann = sit(table, table.gm), sit(table, table.ann, base_url=holding_proxy)
    for page, text in [(ann, "/r 1d6 mine"), (gm, "theirs"), (ann, "mine again")]:
        type_command(page, text)
        expect(cards(ann).last).to_contain_text(text.split()[-1])
    ann.reload()
    wait_until_live(ann)
    expect(ann.get_by_text("Reconnecting")).to_be_hidden()


@pytest.mark.parametrize(("key", "code"), [("c", "KeyI"), ("с", "KeyC")], ids=["Dvorak", "Russian"])
def test_shortcuts_follow_the_layout(table, sit, key, code):
    table.character("Thief", seat=table.ann)
    gm = sit(table, table.gm)
    gm.dispatch_event("body", "keydown", {"key": key, "code": code})
    expect(gm.get_by_label("What to roll")).to_be_visible()


@pytest.mark.parametrize("width", [320, 360])
def test_no_number_breaks_and_nothing_covers_the_avatars(new_page, server, sit, width):
    gm = ddr_demo.build()
    character = gm.campaign.characters.exclude(seat=None).get()
    page = new_page(width, locale="ru")
    session = client_of(gm.user).cookies["shirma_session"].value
    page.context.add_cookies([{"name": "shirma_session", "value": session, "url": server.url}])
    page.goto(f"{gm.campaign.get_absolute_url()}?sheet={character.key}")
    wait_until_live(page)
    assert page.evaluate(BROKEN_NUMBERS) == []
    assert page.evaluate("document.documentElement.scrollWidth") == width
    avatars = page.locator(".presence .avatar:visible").all()
    assert {overlap(page.locator("[data-key=KeyC]"), each) for each in avatars} == {False}


@pytest.mark.parametrize("width", [360, 1440])
def test_a_notice_covers_no_button(table, sit, width):
    cast = [table.character("Thief", seat=table.ann), table.character("Ogre", is_npc=True)]
    Fight(table, cast)
    gm = sit(table, table.gm, width=width)
    gm.route("**/next/**", lambda route: route.fulfill(status=500))
    next_turn = gm.locator("[data-key=KeyN]")
    next_turn.click()
    expect(gm.locator(".notice")).to_be_visible()
    assert not overlap(gm.locator(".notice"), next_turn)
