from decimal import Decimal

import pytest

from characters.dedrel.edits import Edits
from characters.dedrel.models import Ability, Armour, Weapon
from tests.factories import Table
from tests.fights import Fight
from tests.pages import words


@pytest.fixture(autouse=True)
def _arm(table, cast):
    table.give(
        cast[0], Weapon, "Knife", skill="bladed_weapons", damage="1d6+1", damage_type="piercing"
    )
    table.give(
        cast[2],
        Weapon,
        "Club",
        skill="blunt_weapons",
        damage="2d6",
        damage_type="bludgeoning",
        piercing=1,
    )
    table.give(cast[0], Armour, "Pads", kind="natural", dr_bludgeoning=4)


def attack(fight, attacker, manoeuvre, target, **data):
    assert fight.act(attacker, manoeuvre, target=target.key, **data) == ""
    return fight.table.last_entry()


def test_a_boss_hits_and_the_card_works_it_all_out(table, fight, cast, throw):
    thief, _monk, ogre = cast
    for gauge, amount in {"hp": "=30", "temp_hp": "=2"}.items():
        table.post(table.gm, "gauge", thief.key, gauge, amount=amount)
    fight.go(), fight.go(), throw(9, 5, 6)
    entry = attack(fight, ogre, "bash", thief)
    assert "Hit 11 vs DC 11" in fight.card(table.ann)
    assert "Luck: Thief" in fight.card(table.ann)
    fight.post(table.gm, "stakes", entry.key, apply="")
    reckoning = "DR: 4, armour piercing 1 takes 7.7 Temporary HP −2 HP: 30 → 24.3 wounds −1"
    assert reckoning in fight.card(table.ann)
    assert "damage 11, bludgeoning hurt" in fight.card(table.bo)
    assert "24.3" not in fight.card(table.bo)
    assert (fight.hp(thief), fight.ap(ogre)) == (Decimal("24.3"), 2)
    assert "already been settled" in fight.post(table.gm, "stakes", entry.key, apply="")
    fight.undo(entry)
    assert (fight.hp(thief), table.sheet(thief).numbers.health.temporary, fight.ap(ogre)) == (
        30,
        2,
        4,
    )


def test_the_targets_luck_turns_a_hit_into_a_miss(table, fight, cast, throw, play):
    thief, _monk, ogre = cast
    fight.go(), fight.go(), throw(9, 2)
    entry = attack(fight, ogre, "bash", thief)
    play.reroll(table, entry, ogre, by=thief)
    assert "Miss" in fight.card()
    assert "apply" not in fight.card()


def test_a_player_rolls_damage_and_only_the_gm_applies_it(table, fight, cast, throw, play):
    thief, _monk, ogre = cast
    throw(8, 4)
    entry = attack(fight, thief, "swing", ogre)
    assert "DC" not in fight.card(table.ann)
    assert "not yours" in fight.post(table.bo, "stakes", entry.key)
    assert "Only the GM" in fight.post(table.ann, "stakes", entry.key, apply="")
    fight.post(table.ann, "stakes", entry.key)
    assert "already been settled" in fight.post(table.ann, "stakes", entry.key)
    assert ("Damage: 5, slashing" in fight.card(table.ann), fight.hp(ogre)) == (True, 25)
    fight.post(table.gm, "stakes", entry.key, apply="")
    assert (fight.hp(ogre), "HP" in fight.card(table.ann)) == (20, False)
    assert "closed to rerolls" in words(play.reroll(table, entry, thief))


def test_a_miss_has_no_damage(table, fight, cast, throw):
    throw(2)
    entry = attack(fight, cast[0], "thrust", cast[2])
    assert "nothing to roll" in fight.post(table.ann, "stakes", entry.key)


def test_the_last_attack_is_repeated_in_one_tap(table, fight, cast, throw):
    throw(2, 9)
    attack(fight, cast[0], "thrust", cast[2])
    fight.go("end_round")
    assert "Again: Thrust → Ogre" in fight.panel(table.ann)
    fight.post(table.ann, "attack_again", cast[0].key, query={"turn": fight.loaded.turn})
    assert "Thief Thrust → Ogre Knife" in fight.card()
    assert "Repeat it from the fight" in fight.post(table.ann, "repeat")


@pytest.mark.parametrize(
    ("condition", "manoeuvre", "expected"),
    [
        ("prone", "swing", "Block Hit 10 vs DC 9"),
        ("prone", "throw", "Block Miss 7 vs DC 11"),
        ("off_guard", "swing", "Dodge Hit 10 vs DC 9"),
        ("knockout", "throw", "No defence Hit 7"),
    ],
)
def test_conditions_decide_the_defence(fight, cast, throw, condition, manoeuvre, expected):
    fight.afflict(cast[2], condition), throw(7)
    attack(fight, cast[0], manoeuvre, cast[2])
    assert expected in fight.card()


def test_blocking_then_a_riposte_off_turn(table, fight, cast, throw):
    thief, _monk, ogre = cast
    fight.act(thief, "dodge", ap=2), fight.go(), fight.go(), throw(9, 9)
    attack(fight, ogre, "bash", thief)
    assert "Miss 11 vs DC 13" in fight.card()
    fight.act(thief, "attack_of_opportunity")
    attack(fight, thief, "thrust", ogre)
    assert "chain, 0 AP" in fight.card()


def test_aim_adds_two_and_only_the_gm_names_a_defence(table, fight, cast, throw):
    fight.act(cast[0], "take_aim"), throw(5)
    attack(fight, cast[0], "shot", cast[2], defence="mental_defence")
    assert "chain, 0 AP Block Miss 7 vs DC 11 5 +0 rank +2 aim" in fight.card()


def test_a_peon_loses_hits_and_a_player_at_zero_is_dying(table, cast):
    peon = table.character("Rat", Edits({"is_peon": True}), is_npc=True)
    fight = Fight(table, [peon, cast[1], cast[2]])
    fight.strike(peon, "2"), fight.strike(peon, "3")
    assert "Toughness 3 Hits left: 2 → 1" in fight.card()
    fight.strike(cast[1], "40"), fight.go()
    assert fight.now == (1, "Ogre")
    assert "Monk dying" in fight.panel(table.ann)


def test_an_ability_with_no_check_rolls_damage_for_the_gm_to_place(table, fight, cast, throw):
    blast = table.give(cast[0], Ability, "Blast", damage="2d4", damage_type="heat")
    throw(3, 4), fight.act(cast[0], f"ability-{blast.key}")
    assert "formula=7&amp;kind=heat" in table.get(table.gm, "log_page").text
    assert "formula=7" not in table.get(table.ann, "log_page").text
    fight.post(table.gm, "strike", targets=[cast[1].key, cast[2].key], formula="7", kind="heat")
    assert [fight.hp(each) for each in cast] == [35, 18, 18]


def test_a_core_attack_meets_the_typed_defence_and_takes_typed_damage(throw):
    table = Table(system="dedrel")
    hero = table.character("Hero", Edits(skills={"pole_weapons": 2}), seat=table.ann)
    wolf = table.character("Wolf", Edits({"defence": 8}), is_npc=True)
    fight = Fight(table, [hero, wolf])
    throw(6)
    entry = attack(fight, hero, "thrust", wolf)
    assert "Pole Weapons action, 2 AP Defence Hit 8 vs DC 8" in fight.card()
    assert "Say how much" in fight.post(table.gm, "stakes", entry.key, apply="")
    fight.post(table.gm, "stakes", entry.key, formula="6", apply="")
    assert fight.hp(wolf) == 19


def test_damage_that_is_typed_over_a_formula_says_so(table, fight, cast, throw):
    throw(9)
    entry = attack(fight, cast[0], "swing", cast[2])
    fight.post(table.ann, "stakes", entry.key, formula="50")
    assert "Typed in place of 1d6+1." in fight.card(entry=entry)


def test_the_difficulty_stands_once_damage_is_applied(table, fight, cast, throw):
    throw(9, 1)
    entry = attack(fight, cast[0], "swing", cast[2])
    fight.post(table.gm, "stakes", entry.key, apply="")
    table.post(table.gm, "manage_check", entry.key, difficulty=18)
    assert "Hit 12 vs DC 11" in fight.card(entry=entry)


def test_the_gm_is_offered_only_rerolls_that_can_be_made(table, fight, cast, throw):
    fight.go(), fight.go(), throw(9)
    entry = attack(fight, cast[2], "bash", cast[0])
    table.post(table.gm, "rule", entry.key, "close")
    offered = words(table.get(table.gm, "manage_check", entry.key, htmx=True))
    assert "Luck: Thief → Ogre" in offered
    assert "Luck: Ogre" not in offered


def test_damage_may_be_in_tenths(table, cast, fight, throw):
    thief, monk, _ogre = cast
    fight.strike(thief, "2,5")
    assert (fight.hp(thief), "damage 2.5" in fight.card()) == (32.5, True)
    throw(9)
    fight.act(thief, "swing", target=monk.key, damage="1.5", query={"weapon": ""})
    assert fight.post(table.gm, "stakes", table.last_entry().key, apply="") == ""
    assert fight.hp(monk) == 23.5


@pytest.mark.parametrize("stored", ["2d6 AP2", "2d6 + 0 or half of it"])
def test_a_stored_formula_with_a_doubtful_comment_goes_on_rolling(
    table, cast, fight, throw, stored
):
    _thief, monk, ogre = cast
    Weapon.objects.filter(character=ogre).update(damage=stored)
    fight.go(), fight.go(), throw(9, 5, 6)
    entry = attack(fight, ogre, "bash", monk)
    assert fight.post(table.gm, "stakes", entry.key, apply="") == ""
    assert fight.hp(monk) == 14


def test_dice_that_start_with_the_targets_hp_are_damage(cast, fight, throw):
    throw(2)
    fight.strike(cast[1], "25+1d4")
    assert "damage 27" in fight.card()
