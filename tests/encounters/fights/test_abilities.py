"""Abilities with several targets, saves and effects."""

import pytest

from characters.dedrel.models import Ability, Weapon
from tests.pages import words

BLAST = {"save_with": "rea", "save_dc": 8, "damage": "2d6", "damage_type": "heat", "max_targets": 3}


@pytest.fixture
def ability(table):
    def give(who, **values):
        return table.give(who, Ability, "Blast", ap=1, description="It roars.", **values).action_key

    return give


def apply(fight, card, seat=None):
    return fight.post(seat or fight.gm, "stakes", card.key, apply="")


def test_saves_are_asked_for_and_one_tap_applies_it_all(table, fight, cast, ability, throw, play):
    thief, monk, ogre = cast
    blast, before = ability(thief, conditions=["burning"], **BLAST), [*map(fight.hp, cast)]
    throw(2, 9, 3, 4)
    assert fight.act(thief, blast, target=[monk.key, ogre.key]) == ""
    card = table.last_entry()
    assert "Reaction save" in words(table.get(table.bo, "prompts"))
    assert "Thief Blast" in fight.card(table.bo)
    assert "It roars." in fight.card(table.bo)
    play.answer(table, card, monk)
    assert "GM" in apply(fight, card, table.ann)
    assert apply(fight, card) == ""
    assert [*map(fight.hp, cast)] == [*before[:2], before[2] - 7]
    assert (fight.effects(monk), fight.effects(ogre)) == ([], ["burning"])
    fight.undo()
    assert ([*map(fight.hp, cast)], fight.effects(ogre)) == (before, [])


def test_a_save_may_avoid_only_the_effects(table, fight, cast, ability, throw):
    blast = ability(cast[0], conditions=["burning"], save_avoids_damage=False, **BLAST)
    before = fight.hp(cast[2])
    throw(9, 3, 4)
    fight.act(cast[0], blast, target=cast[2].key)
    apply(fight, table.last_entry())
    assert (fight.hp(cast[2]), fight.effects(cast[2])) == (before - 7, [])


def test_the_caster_rolls_the_damage_and_the_gm_rolls_for_the_slow(
    table, fight, cast, ability, throw
):
    blast, before = ability(cast[0], **BLAST), fight.hp(cast[1])
    throw(5, 6, 2)
    fight.act(cast[0], blast, target=cast[1].key)
    card = table.last_entry()
    assert fight.post(table.bo, "stakes", card.key) != ""
    assert fight.post(table.ann, "stakes", card.key) == ""
    apply(fight, card)
    assert fight.hp(cast[1]) == before - 11


def test_one_attack_roll_meets_each_defence(table, fight, cast, ability, throw):
    thief, monk, ogre = cast
    sweep = ability(thief, skill="bladed_weapons", damage="1d6", max_targets=2)
    before = fight.hp(monk), fight.hp(ogre)
    throw(7, 5)
    fight.act(thief, sweep, target=[monk.key, ogre.key])
    assert "Monk: hit Ogre: miss" in fight.card(table.bo)
    apply(fight, table.last_entry())
    assert (fight.hp(monk), fight.hp(ogre)) == (before[0] - 5, before[1])


def test_an_attack_may_have_only_an_effect(table, fight, cast, ability, throw):
    hex_ = ability(cast[0], skill="bladed_weapons", effect_value=-2)
    before = fight.hp(cast[2])
    throw(9)
    fight.act(cast[0], hex_, target=cast[2].key)
    assert apply(fight, table.last_entry()) == ""
    assert (fight.hp(cast[2]), fight.effects(cast[2])) == (before, ["Blast"])


def test_what_takes_no_roll_lands_at_once(table, fight, cast, ability):
    bless = ability(cast[0], effect_value=1, max_targets=2)
    assert fight.act(cast[0], bless, target=[cast[0].key, cast[1].key]) == ""
    assert [fight.effects(each) for each in cast] == [["Blast"], ["Blast"], []]
    assert "It roars." in fight.card(table.bo)


def test_too_many_targets_cost_nothing(fight, cast, ability):
    blast, ap = ability(cast[0], **BLAST | {"max_targets": 1}), fight.ap(cast[0])
    assert "1 at most" in fight.act(cast[0], blast, target=[c.key for c in cast[1:]])
    assert fight.ap(cast[0]) == ap


def test_an_npcs_description_and_a_hidden_target_stay_with_the_gm(table, fight, cast, ability):
    lurker = table.character("Lurker", is_npc=True, is_hidden=True)
    fight.post(table.gm, "reinforce", fight.key, npcs=[lurker.key], hidden="on")
    blast = ability(cast[2], **BLAST)
    fight.act(cast[2], blast, query={"overrule": ""}, target=[cast[0].key, lurker.key])
    apply(fight, card := table.last_entry())
    assert all(word in fight.card(entry=card) for word in ("It roars.", "Lurker"))
    assert not any(word in fight.card(table.ann, card) for word in ("roars", "Lurker", "Someone"))


def test_the_unarmed_are_not_offered_reload(table, fight, cast, ability):
    def offered():
        return fight.panel(table.ann).partition("With other weapons")[0].partition("Not now")[0]

    ability(cast[0], **BLAST)
    assert offered().index("Blast") < offered().index("Swing")
    assert "Reload" not in offered()
    table.give(cast[0], Weapon, "Bow", skill="bows", damage="1d6")
    assert "Shot" in offered()
    assert "Reload" not in offered()
    table.give(cast[0], Weapon, "Crossbow", skill="crossbows", damage="1d6")
    assert "Reload" in offered()


def test_a_hidden_casters_ability_is_not_named_by_its_effect(table, fight, cast):
    curse = table.give(cast[2], Ability, "Zorblax", skill="bladed_weapons", effect_value=-1)
    fight.order(cast[2], "hide")
    fight.act(cast[2], curse.action_key, query={"overrule": ""}, target=cast[0].key)
    assert ["Zorblax" in fight.card(seat) for seat in (table.gm, table.ann)] == [True, False]


def test_a_players_damage_that_nothing_can_stop_is_the_gms_to_place(table, fight, cast):
    smite, before = table.give(cast[0], Ability, "Smite", damage="30"), fight.hp(cast[2])
    assert fight.act(cast[0], smite.action_key, target=cast[2].key) == ""
    assert (fight.hp(cast[2]), "Choose who takes it" in fight.card()) == (before, True)
