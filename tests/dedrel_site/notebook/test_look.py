"""A campaign's mood and cover."""

import io

from django.test import Client
from django.urls import reverse

from dedrel_site.campaigns.services import renew_invite, set_screen_link
from dedrel_site.files.archives.reading import import_campaign
from dedrel_site.files.archives.writing import archive_of
from dedrel_site.notebook.pictures import display_of
from tests.factories import HostFactory
from tests.notebooks import Notebook, image_file
from tests.pages import words


def cover_of(table):
    table.campaign.refresh_from_db()
    return table.campaign.pictures.filter(key=display_of(table.campaign).cover).first()


def test_a_campaign_has_its_games_mood_until_it_picks_one(table, ddr_table):
    assert 'data-mood="parchment"' in table.get(table.ann, "table").text
    assert 'data-mood="steel"' in ddr_table.get(ddr_table.ann, "table").text
    table.submit(table.gm, "look", mood="neon")
    assert 'data-mood="neon"' in table.get(table.ann, "table").text
    assert "valid choice" in words(table.post(table.gm, "look", mood="plaid"))


def test_a_cover_is_seen_at_the_table_by_the_invite_and_on_the_screen(table):
    set_screen_link(table.gm, "", is_open=True)
    table.post(table.gm, "look", cover=image_file())
    cover, stranger = cover_of(table), Client()
    by_invite = reverse("invite_cover", args=[table.campaign.invite])
    on_screen = reverse("screen_picture", args=[table.campaign.screen, cover.key, "large"])
    assert by_invite in stranger.get(reverse("join", args=[table.campaign.invite])).text
    assert cover.key in table.client(table.ann).get("/").text

    def who_sees():
        by_link = [stranger.get(url).status_code == 200 for url in (by_invite, on_screen)]
        return [Notebook(table).sees(table.ann, cover), *by_link]

    assert who_sees() == [True, True, True]
    assert "cover" in words(table.post(table.gm, "delete_picture", cover.key, htmx=True))
    renew_invite(table.gm, "")
    assert who_sees() == [True, False, True]
    table.post(table.gm, "look", no_cover="on")
    assert who_sees() == [False, False, False]


def test_a_bad_cover_is_explained_and_changes_nothing(table):
    file = io.BytesIO(b"not a picture")
    file.name = "cover.png"
    assert 'id="id_cover_error"' in table.post(table.gm, "look", mood="neon", cover=file).text
    assert (cover_of(table), table.campaign.mood) == (None, "")


def test_an_archive_carries_the_look(table):
    picture = Notebook(table).picture()
    table.post(table.gm, "show_picture", picture.key, to="cover")
    table.submit(table.gm, "look", mood="gothic")
    table.campaign.refresh_from_db()
    copy = import_campaign(
        HostFactory(), "", file=io.BytesIO(b"".join(archive_of(table.campaign)))
    ).campaign
    assert (copy.mood, display_of(copy).cover) == ("gothic", picture.key)
