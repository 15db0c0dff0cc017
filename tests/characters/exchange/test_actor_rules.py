"""An item or effect of a Foundry actor applies here when and as it does there."""

import json
import re
from pathlib import Path

import pytest

from characters.dedrel.foundry.formulas import dice_of, number_of
from characters.dedrel.models import Ability, Armour, Effect, MagicItem, Trait, Weapon
from characters.exchange.reading import read_file
from characters.models import Item
from rules import Duration
from rules.dedrel.actions import weapons_for
from tests.factories import Table
from tests.files import as_bytes, effect, inspected, item, upload
from tests.pages import words

FILES = Path(__file__).parent / "foundry"
RAW = re.compile(r"flags\b|system\.|@\w|isFavorite|[a-z]_[a-z]")


def sample(name):
    return json.loads((FILES / f"{name}.json").read_bytes())


def hero(*items, effects=(), **system):
    stats = {"attributes": {"will": {"rank": 3}, "cha": {"rank": 2}}, **system}
    return {"name": "Newt", "type": "npc", "system": stats, "items": items, "effects": effects}


def sheet_of(document):
    return read_file(as_bytes(document)).characters[0].sheet()


def actions(sheet):
    return {each.name: each for each in sheet.combatant().actions}


def used(*changes, to="", rounds=None, expiry="turnStart", **options):
    length = {"value": rounds, "units": "rounds", "expiry": expiry}
    flags = {"dedrel": {"applyTo": to}}
    return effect(*changes, transfer=False, duration=length, flags=flags, **options)


def mod(text):
    return "flags.dedrel.mod", "add", text


def slots(**held):
    return {slot: {"item_id": name} for slot, name in held.items()}


def test_a_percentage_heals_its_share_and_a_rest_offers_it():
    who = sheet_of(sample("percent-healing")).combatant()
    healed = {each.name: who.share(each.healing.percent) for each in who.actions}
    assert healed == {"Green draught": 10, "Knit flesh": 4}
    assert who.regeneration()[0].name == "Knit flesh"


def test_talents_multiply_hp_and_let_dice_explode():
    sheet = sheet_of(sample("hp-multiplier"))
    assert (sheet.derived.max_hp, sheet.numbers.roller("stealth").explosions) == (75, 100)


def test_a_talent_holds_in_a_core_campaign_too(db):
    table = Table(system="dedrel")
    upload(table, sample("hp-multiplier"))
    sheet = table.sheet(table.campaign.characters.get())
    assert (sheet.derived.max_hp, sheet.numbers.roller("stealth").explosions) == (75, 100)


def test_a_manoeuvre_attacks_with_a_weapon_that_fits():
    sheet = sheet_of(sample("weapon-manoeuvres"))
    who, own = sheet.combatant(), actions(sheet)
    shot = who.armed(own["Steady shot"], weapons_for(own["Steady shot"], who.weapons)[0].key)
    assert (shot.weapon, shot.skill, shot.roll.bonus) == ("Arbalest", "crossbows", 2)
    assert [each.name for each in weapons_for(who.repertoire["throw"], who.weapons)] == ["Javelin"]
    [block] = own["Duck"].own_effects[0].bonuses[1:]
    assert (block.key, block.per_ap) == ("block", "spent")


def test_the_strongest_weapon_comes_first():
    sheet = sheet_of(sample("best-weapon"))
    who, own = sheet.combatant(), actions(sheet)
    best = weapons_for(own["Nip"], who.weapons)[0].key
    assert [who.armed(own[name], best).formula for name in ("Nip", "Savage")] == ["2d6", "2d8"]


def test_a_spell_without_a_build_keeps_its_fields():
    sheet = sheet_of(sample("spell-fields"))
    own = actions(sheet)
    assert sheet.caster.doctrines == {"pyromancy": 3}
    assert [note.en for note in own["Ember ball"].notes] == ["range 10 m", "radius 4 m"]
    assert (own["Ash ward"].roll, own["Ash ward"].healing.kind) == (None, "temp_hp")
    assert (own["Shove"].formula, own["Puff"].roll.forbids) == ("2", "block")


def test_a_flaw_is_no_item_and_flags_are_dropped():
    sheet = sheet_of(sample("flaw-and-flags"))
    assert ([each.kind for each in sheet.rows(Trait)], sheet.numbers.ranks["str"]) == (["flaw"], 1)
    assert (sheet.rows(Item), sheet.rows(Ability)[0].description, sheet.note) == ([], "", "")


def test_a_packs_flaw_and_a_tail_are_known_without_their_effects():
    flaw = item("condition", "Wheeze") | {"flags": {"dedrel": {"starting": True}}}
    sheet = sheet_of(hero(flaw, item("mutation", "Tail", key="newt_tail")))
    assert (sheet.rows(Trait)[0].kind, sheet.numbers.hands) == ("flaw", 3)


def test_conditions_keep_their_stacks_and_are_known_by_foundrys_keys():
    assert sheet_of(sample("condition-stacks")).numbers.conditions == {"bleeding": 3}
    known = sheet_of(sample("condition-keys")).numbers.conditions
    assert known.keys() == {"blinded", "poisoned", "large_cover"}


def test_a_condition_that_is_both_an_item_and_a_status_counts_once():
    fear = item(
        "condition", "Scared", effect(("system.bonuses.global_skill", "add", -2)), key="fear"
    )
    sheet = sheet_of(hero(fear, effects=[effect(statuses=["fear"])]))
    assert ([each.condition for each in sheet.effects], sheet.score("stealth")) == (["fear"], -2)


@pytest.mark.parametrize("name", ["actors.db", "exports.zip"])
def test_a_pack_or_a_zip_of_exports_is_read(table, name):
    upload(table, (FILES / name).read_bytes(), name)
    assert [each.name for each in table.campaign.characters.order_by("name")] == ["Otter", "Ox"]


@pytest.mark.parametrize(
    ("kind", "system", "worn", "holds"),
    [
        ("weapon", {"equipped": True}, {}, True),
        ("weapon", {}, {}, False),
        ("armor", {}, {"armor_upper": "It"}, True),
        ("armor", {"equipped": True}, {}, False),
        ("magic_item", {"equip_slot": "hand"}, {"acc_left_1": "It"}, True),
        ("magic_item", {"equip_slot": "hand"}, {}, False),
        ("loot", {"equip_slot": "neck"}, {}, False),
        *((kind, {}, {}, True) for kind in ("magic_item", "potion", "maneuver", "ammunition")),
    ],
)
def test_when_a_passive_effect_holds(kind, system, worn, holds):
    thing = item(kind, "It", effect(("system.dr.cold", "add", 2)), **system)
    sheet = sheet_of(hero(thing, equipment_slots=slots(**worn)))
    assert sheet.numbers.resistances == ({"cold": 2} if holds else {})


def test_gear_that_is_not_in_use_keeps_its_bonuses_for_later():
    coat = item("armor", "Coat", modifiers={"stealth": 2}, properties={"exclusive_slot": True})
    [armour] = sheet_of(hero(coat)).rows(Armour)
    assert (armour.is_worn, armour.allows) == (False, "none")
    assert armour.bonuses == [{"target": "skill:stealth", "value": 2}]


def test_bloodlines_doctrines_coins_and_experience():
    teaches = effect(
        ("system.doctrines.hydromancy.unlocked", "override", 1),
        ("system.doctrines.hydromancy.rank", "add", 1),
        ("system.doctrines.hydromancy.paths.ice", "override", True),
    )
    document = hero(
        item("talent", "Water lore", teaches),
        item("currency", "Pouch", denomination="silver", value=4),
        bloodlines={"fay": {"rank": 5}},
        doctrines={"hydromancy": {"rank": 2}},
        magic={"techniques": {"move": 1}},
        currency={"silver": 3},
        details={"xp": 6},
    )
    [found], sheet = inspected(document)["characters"], sheet_of(document)
    assert (found["doctrines"], found["bloodlines"]["fay"]) == ({"hydromancy": 3}, 5)
    assert (found["purse"]["silver"], found["text_only"], found["notes"]) == (7, [], "")
    assert (sheet.caster.knows, sheet.character.balance) == ({"ice", "move"}, 6)


def test_a_weapon_keeps_how_it_is_handled():
    handling = {"is_twohanded": True, "is_slow": True, "is_reloading": True, "reload_cost": 3}
    gun = item(
        "weapon",
        "Blunderbuss",
        skill="firearms",
        rarity="very rare",
        loaded=False,
        damage_type={"piercing": True},
        damage_formula="3d6",
        consume_target="Pellets",
        vs_creature={"fey": 3, "undead": 0},
        **handling,
    )
    pellets = item(
        "ammunition", "Pellets", quantity=5, damage_bonus="1d4", damage_bonus_type="heat"
    )
    [weapon] = sheet_of(hero(gun, pellets)).numbers.weapons
    assert (weapon.grip, weapon.tempo, weapon.reload_ap, weapon.is_loaded) == ("two", 1, 3, False)
    assert (weapon.rarity, weapon.formulas) == ("very_rare", {"piercing": "3d6"})
    assert (weapon.damage.slays, weapon.ammunition.damage.kind) == ((("fay", 3),), "heat")


def test_a_built_spell_is_cast_from_its_build_at_its_stored_cost():
    build = {
        "doctrine": "shadowmancy",
        "chosen_techniques": ["create"],
        "chosen_modifiers": [{"key": "power", "rank": 3, "option": "blind"}],
    }
    document = hero(item("spell", "Soot", ap_cost=4, save_attribute="Con", **build))
    cast = actions(sheet_of(document))["Soot"]
    assert (cast.manoeuvre.ap, cast.save.stat, cast.save.difficulty) == (4, "con", 14)
    assert [each.condition for each in cast.effects] == ["blinded"]
    assert "its build comes to 5" in " ".join(inspected(document)["warnings"])


def test_a_formula_that_was_typed_over_a_build_wins():
    build = {"chosen_techniques": ["create"], "chosen_modifiers": [{"key": "damage", "rank": 1}]}
    spell = item("spell", "Spark", doctrine="pyromancy", formula_damage="5d6[heat]", **build)
    assert actions(sheet_of(hero(spell)))["Spark"].formula == "5d6"


def test_a_scroll_and_a_ring_hold_their_spell():
    spell = item("spell", "Spark", key="spark", formula_damage="2d4[heat]")
    spell["flags"] = {"dedrel": {"ephemeral": True}}
    scroll = item("scroll", "Scroll", spell_key="spark", rarity="rare", uses_max="1")
    ring = item("magic_item", "Ring", spell_id="Item.Spark", uses_value=1, uses_max="2")
    sheet = sheet_of(hero(spell, scroll, ring))
    costs = {name: (each.manoeuvre.ap, each.formula) for name, each in actions(sheet).items()}
    assert costs == {"Scroll": (5, "2d4"), "Ring": (0, "2d4")}
    assert [each.uses.left for each in sheet.rows(MagicItem)] == [1, 1]


def test_effects_go_on_the_maker_or_on_the_targets():
    stance = used(
        mod("attack:@spentAp; filter:melee|key:maneuver_bow_shot"),
        mod("damage:1d4[cold]"),
        ("system.defenses.block", "add", "@overspent*2+1"),
        to="self",
        rounds=1,
    )
    jeer = used(("system.bonuses.global_roll", "add", -2), rounds=3)
    save = {"save_attribute": "will", "save_dc_formula": "max(@attributes.will.rank, 1)+9"}
    sheet = sheet_of(
        hero(
            item("maneuver", "Stance", stance, ap_cost=1, hide_combat_buttons=True, skill="bows"),
            item("maneuver", "Jeer", jeer, **save),
        )
    )
    own = actions(sheet)
    assert sheet.rows(Ability)[0].bonuses == [
        {"target": "next:attack", "value": 1, "per_ap": "spent", "only": ["melee", "key:shot"]},
        {"target": "next:damage", "value": 0, "dice": "1d4", "kind": "cold"},
        {"target": "value:block", "value": 1},
        {"target": "value:block", "value": 2, "per_ap": "over"},
    ]
    assert (own["Stance"].roll, own["Stance"].own_effects[0].duration) == (
        None,
        Duration.TURN_START,
    )
    assert (own["Jeer"].effects[0].rounds, own["Jeer"].save.difficulty) == (3, 12)
    assert sheet.score("stealth") == 0


@pytest.mark.parametrize("text", ["attak:3", "attack:", "attack:1; filter:odd", "attack:1; when"])
def test_a_mistyped_bonus_is_ignored_as_in_foundry(text):
    document = hero(item("maneuver", "Lunge", used(mod(text), to="self")))
    assert sheet_of(document).rows(Ability)[0].bonuses == []
    assert "mistyped" in inspected(document)["warnings"][0]


def test_what_a_talent_grants_goes_with_it():
    claws = item("weapon", "Claws", key="claws", properties={"natural": True}, damage_formula="1d6")
    calm = item("talent", "Calm", uses_max="max(@attributes.will.rank, @attributes.cha.rank)")
    mutation = item("mutation", "Clawed", adds_items=["claws"], xp_cost=2, starting=True)
    sheet = sheet_of(hero(mutation, claws, calm))
    assert [each.granted_by for each in sheet.rows(Weapon)] == ["Clawed"]
    assert (sheet.rows(Trait)[0].show_granted(), sheet.creation.mutation_points_left) == (
        "Claws",
        1,
    )
    assert [(a.granted_by, a.charges) for a in sheet.rows(Ability)] == [("Calm", 3)]


def test_an_actors_own_effect_keeps_its_length_and_a_disabled_one_waits():
    quick = ("system.initiative", "add", 2)
    sheet = sheet_of(hero(effects=[used(quick, rounds=4), effect(quick, disabled=True)]))
    assert [(each.rounds, each.is_on) for each in sheet.rows(Effect)] == [(4, True), (1, False)]
    assert sheet.derived.initiative == sheet_of(hero()).derived.initiative + 2


def test_what_stays_text_is_named_and_in_words(table):
    document = hero(
        item("mutation", "Glow", effect(("token.light.bright", "override", 12))),
        item("talent", "Odd", effect(("system.some_new.rule_name", "add", "@attributes.cha.rank"))),
        item("talent", "Tale", description="<p>Only @UUID[Item.x]{prose}.</p>"),
        item("scroll", "Lost scroll", spell_key="lost_spell"),
        item("weapon", "Torch", effect(("token.light.dim", "override", 8)), damage_formula="1d4"),
        item(
            "maneuver",
            "Trip",
            action_type={"chain": True},
            chain_trigger_maneuvers=["maneuver_a_b"],
        ),
    )
    report = inspected(document)
    assert report["characters"][0]["text_only"] == ["Glow", "Odd", "Lost scroll"]
    assert report["warnings"][-1].endswith("Torch.")
    upload(table, document)
    page = words(table.get(table.gm, "print", table.campaign.characters.get().key))
    assert "Bright light, m: 12" in page
    assert not RAW.search(page)


@pytest.mark.parametrize(
    ("text", "number"),
    [("12", 12), ("8 + 2*@a", 14), ("min(@a, 2) - (1+1)", 0), ("@b", None), ("1 2", None)],
)
def test_numbers_in_formulas(text, number):
    assert number_of(text, {"a": 3}) == number


def test_dice_in_formulas():
    assert dice_of("2d4+2 [Огонь]", {}) == ("2d4+2", "heat", "")
    assert dice_of("1d10 + @attributes.log.rank", {}, may_add=True) == ("1d10", "", "log")
    assert dice_of("(@stacks)d4", {"stacks": 2}).formula == "2d4"
    assert not dice_of("2d6 fire", {}).formula
