import io
import json

import pytest
from PIL import Image

from characters.dedrel.edits import Edits
from characters.dedrel.models import Effect
from characters.library.services import add_skill
from characters.models.skills import custom_key
from characters.sheets.portraits import portrait_of
from characters.sheets.services.characters import write_note
from encounters.ddr import demo as ddr
from encounters.dedrel import demo as dedrel
from rules import Refusal
from tests.factories import Table, client_of
from tests.files import inspected, saved, upload
from tests.pages import words


def exported(seat, character):
    url = f"{seat.campaign.get_absolute_url()}characters/{character.key}/export/"
    return json.loads(saved(client_of(seat.user).get(url)))


@pytest.mark.parametrize("game", [dedrel, ddr])
def test_every_demo_character_comes_back_the_same(db, game):
    gm = game.build()
    documents = [exported(gm, each) for each in gm.campaign.characters.order_by("pk")]
    other = Table(system=gm.campaign.system, extended=gm.campaign.extended)
    upload(other, documents)
    twins = other.campaign.characters.order_by("pk")
    assert [exported(other.gm, each) for each in twins] == documents != []


def test_a_portrait_and_the_campaigns_own_skill_travel(table):
    Image.new("RGB", (9, 9), "red").save(image := io.BytesIO(), "PNG")
    add_skill(table.gm, "", name="Sailing", group="practical")
    edits = Edits(skills={custom_key("Sailing"): 2})
    hero = table.character("Hero", edits, portrait=portrait_of(image, 99))
    other = Table(system="dedrel", extended=True)
    upload(other, document := exported(table.gm, hero))
    assert exported(other.gm, other.campaign.characters.get()) == document
    assert other.campaign.skills.get().name == "Sailing"


def test_a_player_gets_no_secrets(table):
    hero = table.character(seat=table.ann)
    table.give(hero, Effect, "Curse", is_secret=True)
    write_note(table.gm, "", character=hero, text="A spy", secret=True)
    for seat, query, sees in [
        (table.gm, {"secrets": ""}, True),
        (table.gm, {}, False),
        (table.ann, {"secrets": ""}, False),
    ]:
        text = saved(table.get(seat, "export_character", hero.key, **query)).decode()
        assert ("Curse" in text, "A spy" in text) == (sees, sees)
    menus = [words(table.get(seat, "stage", sheet=hero.key)) for seat in (table.gm, table.ann)]
    assert ["with the GM’s secrets" in menu for menu in menus] == [True, False]


@pytest.mark.parametrize(
    ("name", "records", "path"),
    [
        ("effect", [{"name": "A", "target": "value:wings"}], "sheet.effect.0.target"),
        ("effect", [{"name": "A", "value": 100}], "sheet.effect.0.value"),
        ("weapon", [{"name": "A", "damage": "d"}], "sheet.weapon.0.damage"),
        ("item", [{"name": "A", "colour": "red"}], "sheet.item.0.colour"),
        ("skill", [{"key": "bows"}, {"key": "bows"}], "sheet.skill"),
        ("basics", [], "sheet.basics"),
    ],
)
def test_a_wrong_value_is_named(table, name, records, path):
    document = exported(table.gm, table.character())
    document["sheet"][name] = records
    with pytest.raises(Refusal) as refused:
        inspected(document)
    assert refused.value.details == {"path": path}


def test_a_newer_file_is_refused(table):
    with pytest.raises(Refusal, match="newer_file"):
        inspected(exported(table.gm, table.character()) | {"version": 3, "wings": 2})
