import json

import pytest

from characters.dedrel.models import Ability, Ammunition, Trait, Weapon
from rules import Refusal
from tests.factories import Table
from tests.files import actor, effect, inspected, item, upload
from tests.pages import words
from tests.server import shirma


def test_values_are_those_in_force():
    [knight] = inspected(actor())["characters"]
    assert (knight["attributes"]["dex"], knight["skills"]["athletics"]) == (3, 3)
    # Block: 8 + STR 3, the offset 1, and the buckler's 1 + 1. Dodge: 8 + DEX 3, rigid −1.
    assert [knight[key] for key in ("block", "dodge", "initiative")] == [14, 10, 1]
    assert (knight["max_hp"], float(knight["hp"]), knight["dr"]) == (40, 12.4, {"slashing": 3})
    assert knight["specializations"] == {"bladed_weapons": ["sabres"]}


def test_nothing_is_dropped_in_silence(table):
    report = " ".join(inspected(actor())["warnings"])
    assert all(word in report for word in ("Bloodlines", "Long legs", "Swing"))
    upload(table, actor())
    sheet = table.sheet(table.campaign.characters.get())
    assert sheet.note == "Sworn to the Lamp & tired.\n\n- Bloodlines · Moth: 2"
    assert [(i.name, i.quantity) for i in sheet.rows(Ammunition)] == [("Darts", 12)]
    assert sheet.purse.coins == {"100": 7}
    assert sheet.rows(Trait)[0].description == "Charm (switched off): Dodge +5"
    [bow], [flare] = sheet.numbers.weapons, sheet.rows(Ability)
    assert (bow.damage_as().formula, bow.damage_as().piercing) == ("1d6", 3)
    assert (flare.damage, flare.damage_type, flare.pool) == ("2d4", "radiant", "magic")
    assert (flare.charges, flare.max_charges, flare.recharge) == (1, 3, "day")
    assert flare.follows == ["swing"]
    assert "Flare" in words(table.get(table.gm, "table", sheet=sheet.character.key))


def test_odd_corners_of_an_actor_are_kept_too(table):
    odd = actor() | {"flags": {"dedrel": {"omen": "owl"}}, "prototypeToken": {"light": {"dim": 8}}}
    odd["effects"] = [effect(statuses=["prone", "blinded"])]
    odd["items"] = [
        item("creature_type", "Troll", effect(("system.dr.cold", "add", 5))),
        item("maneuver", "Swing", key="maneuver_swing", ap_cost=2, formula_damage="@weapon * 2"),
        item("weapon", "Wand", uses_value=2, uses_max="5"),
    ]
    upload(table, odd)
    sheet = table.sheet(table.campaign.characters.get())
    assert (sheet.numbers.conditions.keys(), sheet.resistances[0][1]) == ({"prone", "blinded"}, 5)
    assert sheet.note.endswith("Moth: 2\n- Dim light, m: 8")
    assert sheet.rows(Ability)[0].description == "Damage: the weapon’s damage * 2"
    assert sheet.rows(Weapon)[0].description == "Charges: 5"


def test_an_npcs_overrides_win():
    npc = actor() | {"type": "npc"}
    npc["system"]["overrides"] = {"hp_max": 77, "ap_max": 6, "movement_max": None}
    [boss] = inspected(npc)["characters"]
    assert [boss[key] for key in ("max_hp", "ap_universal", "speed")] == [77, 6, 10]


def test_a_core_campaign_gets_the_same_numbers(db):
    table = Table(system="dedrel")
    upload(table, actor())
    sheet = table.sheet(table.campaign.characters.get())
    assert (sheet.derived.max_hp, sheet.defence, sheet.derived.ap_universal) == (40, 14, 6)


def test_an_older_export_gives_the_same_values():
    text = json.dumps(actor()).replace('"type": "add"', '"mode": 2')
    old = json.loads(text.replace('"type": "override"', '"mode": 5'))
    del old["_stats"]
    for document in (old, *old["items"]):
        document["data"] = document.pop("system")
        for each in document.get("effects", ()):
            each["changes"] = each.pop("system")["changes"]
    assert inspected(old) == inspected(actor())


@pytest.mark.parametrize(
    ("document", "code"),
    [
        (actor() | {"_stats": {"systemId": "dnd5e"}}, "unknown_game"),
        (
            {"name": "A", "type": "character", "system": {"abilities": {"str": 14}}},
            "not_a_character",
        ),
        (actor() | {"type": "loot"}, "actor_is_no_character"),
        (actor() | {"items": [{"system": {"ap_cost": "lots"}}]}, "bad_value"),
        (json.dumps(actor())[:-9], "bad_json"),
    ],
)
def test_another_file_is_refused_and_never_a_blank_sheet(document, code):
    with pytest.raises(Refusal, match=code):
        inspected(document)


def test_the_other_games_campaign_refuses_it(ddr_table):
    response = upload(ddr_table, actor(), "knight.json")
    assert "knight.json: These characters are for Dedrel" in words(response)
    assert not ddr_table.campaign.characters.exists()


@pytest.mark.own_database
def test_inspect_prints_json_or_the_reason_and_stores_nothing(tmp_path):
    (file := tmp_path / "actor.json").write_text(json.dumps(actor()))
    assert json.loads(shirma(tmp_path, "inspect", file).stdout)["characters"][0]["block"] == 14
    file.write_text("{}")
    refused = shirma(tmp_path, "inspect", file)
    assert (refused.returncode, "neither a Shirma character" in refused.stderr) == (1, True)
    assert not (tmp_path / "shirma.sqlite3").exists()
