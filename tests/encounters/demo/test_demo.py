import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import translation

from characters.models import Character
from characters.sheets.games import read
from dedrel_site.campaigns import seats
from dedrel_site.campaigns.models import Campaign, Seat
from dedrel_site.notebook.models import Page
from dedrel_site.notebook.rendering import PageRenderer
from encounters.demo import links


@pytest.fixture
def start(db, monkeypatch):
    def start_server():
        monkeypatch.setenv(links.VARIABLE, "{}")
        output = StringIO()
        call_command("demo", port=8000, stdout=output)
        return dict(line.split(": ") for line in output.getvalue().splitlines())

    return start_server


def test_the_demo_is_added_once_with_legal_characters(start):
    start()
    start()
    assert sorted(Campaign.objects.values_list("system", flat=True)) == ["ddr", "dedrel"]
    assert Character.objects.filter(is_npc=False).count() == 8
    assert not any(read(each).flaws for each in Character.objects.all())


def test_links_are_reusable_until_the_server_stops(start):
    printed = start()
    for link in [*printed.values()] * 2:
        assert 'role="log"' in Client().post(link, follow=True).text
    start()
    assert Client().post(printed["DDR GM"]).status_code == 404


def test_a_demo_account_owns_nothing_else(start, table, client):
    client.post(start()["Dedrel GM"])
    assert [client.get(url).status_code for url in ("/new/", "/account/")] == [403, 403]
    client.post(reverse("join", args=[table.campaign.invite]), {"name": "Visitor"})
    assert not table.campaign.seats.get(name="Visitor").user.is_demo


def test_the_demo_starts_after_a_visitor_removed_its_player(start):
    start()
    gm = Seat.objects.get(campaign__system="ddr", is_gm=True)
    seats.remove_seat(gm, "", seat=gm.campaign.seats.get(is_gm=False))
    assert Client().post(start()["DDR player"], follow=True).status_code == 200


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_link_and_command_of_the_adventures_works(start, language):
    with translation.override(language):
        start()
    pages = Page.objects.all()
    assert len(pages) == 9
    for page in pages:
        html = PageRenderer(page.campaign.seats.get(is_gm=True), page).html()
        assert not re.search("unwritten|<code>|no picture", html), page.title
