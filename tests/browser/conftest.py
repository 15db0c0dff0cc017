import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.actions import QUIET, chromium_path, wait_until_live
from tests.factories import Table
from tests.server import Server, session_of

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def chromium():
    path = chromium_path()
    if not path:
        pytest.skip("no Chromium on PATH: install it, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="package")
def server(chromium, django_db_setup):
    with Server() as running:
        yield running


@pytest.fixture
def table(transactional_db):
    return Table(system="dedrel", extended=True)


@pytest.fixture
def ddr_table(transactional_db):
    return Table(system="ddr")


@pytest.fixture
def new_page(chromium, server, transactional_db):
    """Opens a browser of its own. A script error or a blocked resource fails the test."""
    contexts, errors = [], []
    server.throw()

    def note(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(width=1440, base_url=server.url, **options):
        size = {"width": width, "height": 900 if width > 500 else 740}
        # A worker's own requests would pass by a test's routes, and outlive its database.
        options.setdefault("service_workers", "block")
        context = chromium.new_context(viewport=size, base_url=base_url, **options)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda failure: errors.append(failure.error))
        context.on("console", note)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def sit(new_page, server):
    """Opens the table page in a browser that holds the seat."""

    def open_table(table, seat, *, live=True, **options):
        page = new_page(**options)
        cookie = {"name": "shirma_session", "value": session_of(table, seat), "url": server.url}
        page.context.add_cookies([cookie])
        if live:
            page.goto(table.url("table"))
            wait_until_live(page)
        return page

    return open_table
