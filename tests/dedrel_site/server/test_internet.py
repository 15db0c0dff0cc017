import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from dedrel_site.accounts.models import Site, User
from tests.factories import client_of
from tests.pages import words

PAGE = "/server/internet/"


@pytest.fixture
def owner(db):
    return client_of(User.objects.create_superuser("Olga"))


def probe_on(response):
    url, answer = re.search(r'data-url="([^"]+)" data-answer="(\w+)"', response.text).groups()
    return urlsplit(url), answer


def test_the_steps_have_this_servers_port(owner):
    html = owner.get(PAGE, SERVER_PORT="8123").text
    for command in ("clo publish http 8123", "funnel 8123", "127.0.0.1:8123 nokey@localhost.run"):
        assert command in html


def test_only_the_page_that_tests_an_address_may_reach_it_and_only_it(owner):
    policy = owner.post(PAGE, {"address": "Table.Example/"})["Content-Security-Policy"]
    assert "connect-src 'self' https://table.example;" in f"{policy};"
    assert "connect-src" not in owner.get(PAGE)["Content-Security-Policy"]
    assert Site.load().address == ""


@pytest.mark.parametrize("typed", ["", "table.example/path", "a.example; script-src *", "*"])
def test_what_is_no_address_is_refused_beside_its_field(owner, typed):
    response = owner.post(PAGE, {"address": typed})
    assert 'id="id_address_error"' in response.text
    assert 'id="probe"' not in response.text
    assert "connect-src" not in response["Content-Security-Policy"]


def test_shirma_answers_its_question_at_an_address_that_is_not_saved_yet(owner):
    url, answer = probe_on(owner.post(PAGE, {"address": "table.example"}))
    stranger = Client(HTTP_HOST=url.netloc, HTTP_ORIGIN="http://127.0.0.1:8000")
    reply = stranger.get(f"{url.path}?{url.query}")
    assert (reply.text, reply["Access-Control-Allow-Origin"]) == (f"shirma {answer}", "*")
    assert answer not in url.geturl()
    assert "does not know this address" in words(stranger.get("/"))


def test_no_other_question_gets_an_answer(owner, client):
    url, _answer = probe_on(owner.post(PAGE, {"address": "table.example"}))
    for question in ("", "\0", "a" * 32, owner.cookies["shirma_session"].value):
        assert client.get(url.path, {"question": question}).text == "shirma "
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert client.get(f"{url.path}?{url.query}").text == "shirma "
