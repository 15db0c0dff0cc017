"""Ammunition, reloading, misfires and what a weapon slays, as the pages keep track of them."""

import pytest

from characters.dedrel.models import Ammunition, Trait, Weapon


@pytest.fixture
def pistol(table, cast):
    table.give(cast[0], Ammunition, "Shot", quantity=2, recovery_chance=0)
    how = {"skill": "firearms", "damage": "3", "reload_ap": 1, "ammunition": "shot"}
    return table.give(cast[0], Weapon, "Pistol", rarity="common", damage_type="piercing", **how)


def test_a_shot_spends_ammunition_and_the_load_and_undo_gives_them_back(pistol, fight, cast, throw):
    throw(9)
    assert fight.act(cast[0], "shot", target=cast[2].key) == ""
    assert (Ammunition.objects.get().quantity, Weapon.objects.get().is_loaded) == (1, False)
    fight.undo()
    assert (Ammunition.objects.get().quantity, Weapon.objects.get().is_loaded) == (2, True)


def test_ammunition_can_go_uncounted(table, pistol, fight, cast, throw):
    table.configure(counts_ammunition=False)
    throw(9)
    assert fight.act(cast[0], "shot", target=cast[2].key) == ""
    assert Ammunition.objects.get().quantity == 2


def test_an_empty_weapon_is_offered_only_with_its_reason(table, fight, cast):
    how = {"skill": "firearms", "damage": "3", "reload_ap": 1, "is_loaded": False}
    table.give(cast[0], Weapon, "Pistol", **how)
    assert "Pistol: reload first." in fight.panel(table.ann)
    assert "reload first" in fight.act(cast[0], "shot", target=cast[2].key)
    assert fight.act(cast[0], "reload") == ""
    assert Weapon.objects.get().is_loaded


def test_a_misfire_misses_even_the_helpless_and_luck_cannot_mend_it(
    table, pistol, fight, cast, throw
):
    fight.afflict(cast[2], "knockout")
    throw(1, 9)
    fight.act(cast[0], "shot", target=cast[2].key)
    card = fight.card(table.ann)
    assert "A misfire" in card
    assert "Luck" not in card
    assert "Damage" not in card


def test_a_weapon_slays_on_the_page_as_it_does_in_the_rules(table, fight, cast, throw):
    thief, _monk, ogre = cast
    table.give(ogre, Trait, "Undead", kind="creature_type")
    how = {"skill": "bladed_weapons", "damage": "4", "damage_type": "slashing"}
    table.give(thief, Weapon, "Silver", bonuses=[{"target": "slays:undead", "value": 2}], **how)
    before = fight.hp(ogre)
    throw(9)
    fight.act(thief, "swing", target=ogre.key)
    assert fight.post(table.gm, "stakes", table.last_entry().key, apply="") == ""
    assert before - fight.hp(ogre) > 4


def test_a_ready_made_bow_takes_ready_made_arrows_and_they_are_looked_for_afterwards(
    table, fight, cast, throw
):
    for kind, key in (("weapon", "bow"), ("ammunition", "arrows")):
        fight.post(table.ann, "add_part", cast[0].key, kind, query={"pick": key})
    throw(9, 50)
    assert fight.act(cast[0], "shot", target=cast[2].key) == ""
    assert Ammunition.objects.get().quantity == 19
    assert fight.post(table.gm, "end_fight", fight.key) == ""
    assert Ammunition.objects.get().quantity == 20
