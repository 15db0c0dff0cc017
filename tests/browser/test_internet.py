"""The owner's browser tests an address. Each one here is a server of the test's own."""

import socket

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dedrel_site.accounts.models import Site, User
from tests.browser.actions import press, tap
from tests.browser.gateway import Gateway
from tests.server import Server


@pytest.fixture
def owner(sit, table):
    User.objects.filter(pk=table.gm.user_id).update(is_owner=True)
    page = sit(table, table.gm, live=False, width=360)
    page.goto("/server/internet/")
    return page


def expect_verdict(page, address, verdict):
    page.fill("[name=address]", address)
    with page.expect_navigation():
        tap(page.get_by_role("button", name="Test from this browser"))
    expect(page.locator("#probe > :visible")).to_contain_text(verdict)


def test_the_verdicts(owner, tmp_path):
    with Gateway(failure=502) as tunnel:
        expect_verdict(owner, tunnel.url, "Something else answers there.")
    with Server(SHIRMA_DATA_DIR=str(tmp_path)) as another:
        expect_verdict(owner, another.url, "Another Shirma answers there.")
    # A port that is ours, and on which nobody listens.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        expect_verdict(owner, f"127.0.0.1:{closed.getsockname()[1]}", "Nothing answers there.")
    expect(owner.get_by_role("button", name="Use it in invites")).to_be_hidden()


def test_an_address_that_leads_here_is_saved_in_one_tap(owner, server):
    with Gateway(server.url) as tunnel:
        address = tunnel.url.replace("127.0.0.1", "localhost")
        expect_verdict(owner, address, "This very Shirma answers there.")
    assert [each["id"] for each in Axe().run(owner).response["violations"]] == []
    assert owner.evaluate("document.documentElement.scrollWidth") == 360
    assert Site.load().address == ""
    owner.wait_for_timeout(420)
    press(owner, "Use it in invites")
    expect(owner.get_by_text("Saved.")).to_be_visible()
    assert Site.load().address == address
