"""Spells, from the builder to the card, and the bonuses that wait for an attack."""

import pytest

from characters.belongings.services import add_part, edit_part, step_part
from characters.dedrel.bonuses import are_valid
from characters.dedrel.edits import Edits
from characters.dedrel.models import (
    Ability,
    Ammunition,
    Armour,
    Doctrine,
    Effect,
    MagicItem,
    Trait,
    Weapon,
)
from tests.fights import Fight
from tests.pages import words
from tests.rules.helpers import refused

BOLT = {"doctrine": "pyromancy", "techniques": ["create"], "rank-range": "1", "rank-damage": "1"}


@pytest.fixture
def mage(table):
    numbers = Edits(attributes={"log": 4}, skills={"magical_attacks": 3})
    mage = table.character("Mage", numbers, seat=table.ann, balance=100)
    Doctrine.objects.create(character=mage, key="pyromancy", rank=3)
    table.give(mage, Trait, "Create", bonuses=[{"target": "knows:create", "value": 1}])
    table.give(mage, Weapon, "Wand", is_focus=True)
    return mage


@pytest.fixture
def rat(table):
    numbers = Edits(overrides={"max_hp": 30, "block": 7, "dodge": 7})
    return table.character("Rat", numbers, is_npc=True)


@pytest.fixture
def build(table, mage):
    def build(name="Bolt", **more):
        reply = table.post(table.ann, "build_spell", mage.key, **BOLT | {"name": name} | more)
        assert reply.status_code == 302, words(reply)
        return Ability.objects.filter(character=mage).latest("pk")

    return build


def apply(fight):
    assert fight.post(fight.gm, "stakes", fight.table.last_entry().key, apply="") == ""


def test_the_builder_shows_the_cost_the_chance_and_each_problem(table, mage):
    page = words(table.get(table.ann, "build_spell", mage.key, name="", **BOLT))
    assert "hits 9:" in page
    assert "above the caster" not in page
    too_much = BOLT | {"rank-damage": "4", "name": "Nova"}
    assert "above the caster" in words(table.get(table.ann, "build_spell", mage.key, **too_much))
    assert "cannot cast" in words(table.post(table.ann, "build_spell", mage.key, **too_much))
    assert not Ability.objects.exists()


def test_a_spell_is_paid_for_hits_and_is_undone(table, mage, rat, build, throw):
    bolt = build()
    fight = Fight(table, [mage, rat])
    before = fight.ap(mage)
    throw(8, 3, 1)
    assert fight.act(mage, bolt.action_key, target=rat.key) == ""
    assert fight.ap(mage) == before - bolt.ap
    assert "range" in fight.card(table.bo)
    apply(fight)
    assert fight.hp(rat) == 26
    fight.undo()
    assert fight.hp(rat) == 30


def test_without_a_focus_nothing_is_cast(table, mage, rat, build):
    bolt = build()
    table.post(table.ann, "step_part", mage.key, "weapon", Weapon.objects.get().key, "remove")
    assert not Weapon.objects.exists()
    assert "focus" in Fight(table, [mage, rat]).act(mage, bolt.action_key, target=rat.key)


@pytest.mark.parametrize(("face", "effects"), [(2, ["fear"]), (9, [])])
def test_who_is_hit_saves_when_it_is_applied(table, mage, rat, throw, face, effects):
    how = {"skill": "magical_attacks", "damage": "1d6", "save_with": "will", "save_dc": 8}
    dread = table.give(mage, Ability, "Dread", ap=1, conditions=["fear"], **how)
    fight = Fight(table, [mage, rat])
    throw(8, 4, face)
    fight.act(mage, dread.action_key, target=rat.key)
    card = table.last_entry()
    apply(fight)
    assert (fight.hp(rat), fight.effects(rat)) == (26, effects)
    assert "DC 8)" in fight.card(entry=card)
    assert "DC 8)" not in fight.card(table.bo, card)


def test_a_spell_is_cast_on_the_spot_between_fights(table, mage, rat, throw):
    client = table.client(table.ann)
    sent = client.post(table.url("build_spell", mage.key), BOLT | {"name": "", "cast": "on"})
    assert "Tap a target" in words(client.get(sent.url))
    throw(8)
    assert client.post(sent.url, {"target": mage.key}).status_code == 200
    table.post(table.gm, "build_spell", mage.key, **BOLT, name="", cast="on")
    assert Ability.objects.count() == 1


def test_what_is_used_from_the_sheet_works_in_and_out_of_a_fight(table, mage, rat):
    ward = {"name": "Ward", "effect_value": 2, "effect_on_self": True, "is_action": True}
    scroll = table.give(mage, MagicItem, "Scroll", kind="scroll", quantity=2, ability=ward)
    assert table.post(table.bo, "use", mage.key, scroll.action_key).status_code == 403
    assert table.post(table.ann, "use", mage.key, scroll.action_key).status_code == 302
    scroll.refresh_from_db()
    assert (scroll.quantity, Effect.objects.get().name) == (1, "Ward")
    fight = Fight(table, [mage, rat])
    led_to = table.get(table.ann, "use", mage.key, scroll.action_key).url
    assert led_to == f"{table.url('act', mage.key, scroll.action_key)}?turn={fight.loaded.turn}"


def test_a_card_says_when_the_scenes_source_is_too_weak(table, mage, rat, build, throw):
    bolt = build(source="abundant")
    fight = Fight(table, [mage, rat])
    throw(8, 8)
    fight.act(mage, bolt.action_key, target=rat.key)
    assert "too weak" in fight.card()
    fight.undo()
    assert table.submit(table.gm, "sources", pyromancy="abundant").status_code == 302
    fight.act(mage, bolt.action_key, target=rat.key)
    assert "too weak" not in fight.card()


def waiting(*bonuses):
    return [{"target": f"next:{key}", "value": value, **more} for key, value, more in bonuses]


def test_a_bonus_to_the_next_attack_is_on_the_card_and_is_used_up(table, fight, cast, throw):
    thief, _monk, ogre = cast
    table.give(thief, Weapon, "Knife", skill="bladed_weapons", damage="1d4", damage_type="slashing")
    bonuses = waiting(("attack", 3, {}), ("damage", 0, {"dice": "1d6", "kind": "heat"}))
    table.give(thief, Effect, "Oil", bonuses=bonuses, duration="until_removed")
    before = fight.hp(ogre)
    throw(5, 2, 6)
    assert fight.act(thief, "swing", target=ogre.key) == ""
    assert "+3 Oil" in fight.card(table.ann)
    assert fight.effects(thief) == []
    apply(fight)
    assert fight.hp(ogre) == before - 2 - 6


def test_a_secret_bonus_to_the_next_attack_is_not_on_its_bearers_card(table, fight, cast, throw):
    hex_ = waiting(("attack", -2, {}))
    table.give(cast[0], Effect, "Hex", bonuses=hex_, duration="until_removed", is_secret=True)
    throw(5)
    fight.act(cast[0], "swing", target=cast[2].key, damage="1")
    assert "Hex" in fight.card()
    assert "Hex" not in table.all_sent_to(table.ann)


def test_learning_costs_experience_and_only_what_was_on_show(table, mage):
    def learn(**what):
        return table.post(table.ann, "learn", mage.key, **what)

    assert learn(trait="technique_move.0").status_code == 200
    assert learn(doctrine="hydromancy.2").status_code == 200
    assert learn(doctrine="hydromancy.1").status_code == 302
    sheet = table.sheet(mage)
    assert sheet.caster.doctrines["hydromancy"] == 1
    assert sheet.character.balance == 98
    assert "move" not in sheet.caster.knows


def test_only_the_gm_puts_bonuses_on_gear_or_multiplies_a_magic_item(table, mage):
    boon = [{"target": "attribute:str", "value": 3}]
    for model in (Weapon, Ammunition, Armour):
        with refused("gm_only"):
            add_part(
                table.ann, "", character=mage, model=model, values={"name": "X", "bonuses": boon}
            )
    scroll = table.give(mage, MagicItem, "Scroll", kind="scroll")
    with refused("gm_only"):
        edit_part(table.ann, "", part=scroll, values={"quantity": 50})


def test_nobody_reaches_into_a_fight_from_outside_or_acts_as_a_draft(table, mage, rat):
    draft = table.character("Draft", seat=table.bo, is_draft=True)
    curses = [table.give(each, Ability, "Curse", conditions=["fear"]) for each in (mage, draft)]
    table.post(table.bo, "use", draft.key, curses[1].action_key, target=mage.key)
    Fight(table, [rat])
    table.post(table.ann, "use", mage.key, curses[0].action_key, target=rat.key)
    assert not Effect.objects.exists()
    table.post(table.ann, "use", mage.key, curses[0].action_key, target=mage.key)
    assert Effect.objects.get().character == mage


def test_a_passing_bonus_does_not_raise_the_refund_of_a_rank(table):
    draft = table.character("Draft", seat=table.bo, is_draft=True, balance=10)
    table.post(table.bo, "learn", draft.key, doctrine="pyromancy.1")
    table.give(draft, Effect, bonuses=[{"target": "doctrine:pyromancy", "value": 3}])
    assert table.sheet(draft).character.balance == 8
    table.post(table.bo, "learn", draft.key, doctrine="pyromancy.3")
    assert table.sheet(draft).character.balance == 10


def test_a_spell_that_is_saved_unchanged_keeps_the_gms_cost(table, mage, build):
    bolt = build()
    edit_part(table.gm, "", part=bolt, values={"ap": 9})
    assert table.submit(table.ann, "rebuild_spell", mage.key, bolt.key).status_code == 302
    assert Ability.objects.get().ap == 9


def test_a_flaws_condition_goes_only_with_the_flaw(table):
    draft = table.character("Draft", seat=table.bo, is_draft=True)
    granted = [{"kind": "effect", "values": {"name": "Fear", "condition": "fear"}}]
    table.give(draft, Trait, "Timid", kind="flaw", granted=granted)
    with refused("gm_only"):
        step_part(table.bo, "", part=Effect.objects.get(), step="less")


@pytest.mark.parametrize("target", ["slays", "bypasses"])
def test_a_bonus_that_names_no_creature_is_not_valid(target):
    assert not are_valid([{"target": target, "value": 1}])
    assert are_valid([{"target": f"{target}:undead", "value": 1}])


def test_a_ring_does_nothing_until_it_is_worn(table, mage):
    ring = table.give(mage, MagicItem, "Ring", slot="hand", ability={"name": "Glow", "ap": 1})
    assert ring.action_key not in table.sheet(mage).combatant().repertoire
    step_part(table.ann, "", part=ring, step="toggle")
    assert ring.action_key in table.sheet(mage).combatant().repertoire


def test_the_builder_and_the_sheet_say_what_a_spell_does(table, mage, build):
    weakening = {"rank-damage": "", "rank-power": "2", "option-power": "penalty"}
    Doctrine.objects.create(character=mage, key="shadowmancy", rank=3)
    build(doctrine="shadowmancy", **weakening)
    shown = table.get(table.ann, "rebuild_spell", mage.key, Ability.objects.get().key)
    for page in (shown, table.get(table.ann, "stage")):
        assert "All rolls −2, 1 round save DC" in words(page)


def test_between_fights_a_spell_may_cost_more_than_a_round_gives(table, mage):
    rite = table.give(mage, Ability, "Rite", ap=20, effect_value=1, effect_on_self=True)
    assert 'value="20">' in table.get(table.ann, "use", mage.key, rite.action_key).text
