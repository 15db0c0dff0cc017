import re

import pytest
from django.conf import settings

from characters.exchange.documents import write_document
from dedrel_site.web import emblems
from dedrel_site.web.emblems import face_of


def emblems_in(response):
    return re.findall(r"emblems[.\w]*svg#([\w-]+)", response.text)


def test_each_emblem_has_a_shape_and_stems_of_its_own():
    sprite = (settings.ASSETS_DIR / "static" / emblems.SPRITE).read_text()
    assert re.findall(r'<symbol id="([^"]+)"', sprite) == [*emblems.EMBLEMS]
    stems = [stem for each in emblems.EMBLEMS.values() for stem in each.stems.split()]
    assert len(stems) == len({*stems})


@pytest.mark.parametrize(
    ("name", "about", "emblem"),
    [
        ("Старый ВОЛК 3", "", "wolf-head"),
        ("Грета", "наёмница с севера", "broadsword"),
        ("Wolf", "a knight's pet", "wolf-head"),
        ("Маг", "", "wizard-face"),
        ("Царь Горох", "", "crown"),
        ("Орки", "", "ogre"),
    ],
)
def test_a_word_suggests_an_emblem(name, about, emblem):
    assert face_of(name, about).emblem == emblem


@pytest.mark.parametrize("name", ["Магазин", "Ration", "Аня", "42", "🙂"])
def test_any_other_name_keeps_a_heraldic_one_whatever_its_number(name):
    assert face_of(name).emblem in emblems.HERALDIC
    assert face_of(name) == face_of(f"{name} 2")


def test_a_player_picks_an_emblem_and_it_travels_in_the_file(table):
    hero = table.character("Wolf", seat=table.ann)
    table.submit(table.ann, "edit_profile", hero.key, emblem="lyre")
    assert "lyre" in emblems_in(table.get(table.bo, "party", htmx=True))
    hero.refresh_from_db()
    assert write_document(table.sheet(hero))["character"]["emblem"] == "lyre"


def test_a_hidden_speakers_emblem_does_not_tell_what_it_is(table):
    count = table.character("Stranger", concept="a vampire", is_npc=True, is_hidden=True)
    assert count.face.emblem == "bat"
    table.post(table.gm, "command", command="Good evening", speaker=count.key)
    assert emblems_in(table.get(table.ann, "log_page", after=0)) == [face_of("Stranger").emblem]
