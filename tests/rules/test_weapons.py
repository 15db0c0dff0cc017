"""Hands, tempo, ammunition, misfires and creature types, through `apply`."""

from dataclasses import fields, replace
from decimal import Decimal

import pytest

from rules import dedrel, fight
from rules.dedrel import Grip
from rules.dedrel.simulation import Game, Matchup
from rules.dice import RandomDice
from rules.fight import Damage
from tests.rules.helpers import Fight, refused, someone


def blade(key, **more):
    return dedrel.Weapon(key, key.title(), "bladed_weapons", Damage("2d6", "slashing"), **more)


LONGSWORD = blade("longsword", grip=Grip.VARIABLE)
GREATSWORD = blade("greatsword", grip=Grip.TWO)
DAGGER = blade("dagger", is_held=True)
SHIELD = (dedrel.Armour(dedrel.ArmourKind.SHIELD),)
TAIL = (dedrel.Effect("tail", [dedrel.Bonus(dedrel.Target.SPECIAL, 1, "tail")]),)
ARROWS = dedrel.Ammunition(key="arrows", recovery_chance=50)
BOW = dedrel.Weapon("bow", "Bow", "bows", Damage("1d6", "piercing"), ammunition=ARROWS)
MUSKET = dedrel.Weapon(
    "musket", "Musket", "firearms", Damage("2d8", "piercing"), reload_ap=2, rarity="common"
)


def duel(*weapons, foe=None, **more):
    return Fight(someone("hero", weapons=weapons, **more), foe or someone("A"))


def quiver(left):
    return {"arrows": fight.Charges("Arrows", left)}


def held(play):
    return {each.key for each in play["hero"].weapons if each.is_held}


@pytest.mark.parametrize(
    ("others", "more", "formula"),
    [
        ((), {}, "2d8"),
        ((DAGGER,), {}, "2d6"),
        ((), {"armour": SHIELD}, "2d6"),
        ((DAGGER,), {"traits": TAIL}, "2d8"),
        ((replace(GREATSWORD, is_held=True),), {}, "2d8"),
    ],
)
def test_a_variable_grip_gains_a_step_from_an_empty_hand(others, more, formula):
    play = duel(LONGSWORD, *others, **more)
    assert play.act("hero", "swing", "A", 8, weapon="longsword").action.formula == formula


def test_drawing_a_weapon_is_free_and_stows_what_there_is_no_hand_for():
    play = duel(DAGGER, LONGSWORD, GREATSWORD)
    play.act("hero", "swing", "A", 8, weapon="longsword")
    assert (held(play), play.ap("hero").total) == ({"dagger", "longsword"}, 6)
    play.next_round()
    play.act("hero", "swing", "A", 8, weapon="greatsword")
    assert held(play) == {"greatsword"}


def test_a_shield_leaves_no_hand_for_a_greatsword_but_claws_need_none():
    play = duel(GREATSWORD, DAGGER, blade("claws", grip=Grip.NATURAL), armour=SHIELD)
    with refused("hands_full"):
        play.act("hero", "swing", "A", weapon="greatsword")
    play.act("hero", "swing", "A", 8, weapon="claws")
    assert held(play) == {"dagger"}


def test_an_auxiliary_weapon_blocks_only_beside_another():
    parrying = blade("parrying", traits=frozenset({"auxiliary"}), is_held=True)
    play = duel(parrying, LONGSWORD)
    assert play["hero"].derived.block == 8
    play.act("hero", "swing", "A", 8, weapon="longsword")
    assert play["hero"].derived.block == 9


def test_a_manoeuvre_takes_the_weapons_formula_of_its_own_type():
    sword = blade("sword", ways=(("piercing", "2d4"),))
    assert duel(sword).act("hero", "thrust", "A", 8, weapon="sword").action.damage == Damage(
        "2d4", "piercing"
    )
    with refused("part_gone"):
        duel(sword).act("hero", "bash", "A", weapon="sword")


def test_an_ability_finds_a_weapon_that_meets_its_needs():
    roll = dedrel.ActionRoll(is_attack=True)
    cleave = dedrel.Action(key="cleave", needs=("melee", "grip:two"), roll=roll)
    assert duel(DAGGER, GREATSWORD).act("hero", cleave, "A", 8).action.weapon == "Greatsword"
    with refused("needs_weapon"):
        duel(DAGGER).act("hero", cleave, "A")


def test_a_weapon_with_no_rank_behind_it_is_the_last_choice():
    torch = dedrel.Weapon("torch", "Torch", "blunt_weapons", Damage("3d6", "fire"), is_held=True)
    finish = dedrel.Action(key="finish", needs=("melee",), roll=dedrel.ActionRoll(is_attack=True))
    assert duel(DAGGER, torch).act("hero", finish, "A", 8).action.weapon == "Torch"
    fencer = duel(DAGGER, torch, skills={"bladed_weapons": 2})
    assert fencer.act("hero", finish, "A", 8).action.weapon == "Dagger"


@pytest.mark.parametrize(("tempo", "cost"), [(-1, 2), (0, 3), (1, 4)])
def test_tempo_bears_on_a_riposte_and_not_on_a_swing(tempo, cost):
    play = duel(replace(DAGGER, tempo=tempo))
    play.act("hero", "swing", "A", 8, weapon="dagger")
    play.do(fight.EndTurn())
    play.act("hero", "riposte")
    assert play.ap("hero").total == 8 - 2 - cost


def test_a_bow_cannot_block_and_a_shield_can_be_hidden_behind():
    with refused("nothing_to_block_with"):
        duel(BOW).act("hero", "block")
    play = duel(BOW, armour=SHIELD)
    play.act("hero", replace(play["hero"].repertoire["hide_behind_shield"], ap=3))
    play.do(fight.EndTurn())
    assert play.act("A", "bash", ["hero"], 8).defences["hero"].value == 8 + 3 + 2
    play.next_round()
    assert play["hero"].conditions == {}


def test_a_tower_shield_gives_large_cover():
    tower = dedrel.Effect("Pavise", [dedrel.Bonus(dedrel.Target.SPECIAL, 1, "tower_shield")], True)
    play = duel(BOW, armour=SHIELD, traits=(tower,))
    play.act("hero", replace(play["hero"].repertoire["hide_behind_shield"], ap=3))
    play.do(fight.EndTurn())
    assert play.act("A", "bash", ["hero"], 8).defences["hero"].value == 8 + 3 + 4


def test_a_braced_shot_comes_with_rank_3():
    assert "braced_shot" not in duel(MUSKET, skills={"firearms": 2})["hero"].repertoire
    play = duel(MUSKET, skills={"firearms": 3})
    assert play.act("hero", "braced_shot", "A", 4).check.total == 9
    assert (play.ap("hero").total, play["hero"].weapons[0].is_loaded) == (4, False)


def test_a_shot_spends_an_arrow_hit_or_miss_and_needs_one():
    play = duel(BOW, charges=quiver(1))
    assert play.act("hero", "shot", "A", 2, weapon="bow").hits == ()
    play.next_round()
    with refused("no_ammunition"):
        play.act("hero", "shot", "A", weapon="bow")


def test_arrows_are_looked_for_after_the_fight():
    play = duel(BOW, charges=quiver(5))
    for _ in range(3):
        play.act("hero", "shot", "A", 2, weapon="bow")
        play.next_round()
    play.do(fight.End(), 50, 51, 7)
    assert play["hero"].charges["arrows"].left == 4
    assert play["hero"].weapons[0].ammunition.shot == 0


@pytest.mark.parametrize(("kind", "taken"), [("piercing", "6.3"), ("heat", "5.6")])
def test_ammunition_of_another_type_is_a_separate_hit_with_no_piercing(kind, taken):
    bow = replace(BOW, ammunition=replace(ARROWS, damage=Damage("1d4", kind, piercing=4)))
    hide = (dedrel.Armour(dedrel.ArmourKind.NATURAL, {"piercing": 5, "heat": 5}),)
    play = duel(bow, charges=quiver(1), foe=someone("A", armour=hide))
    play.act("hero", "shot", "A", 8, weapon="bow")
    play.resolve(4, 4 if kind == "heat" else 3)
    assert 40 - play.hp("A") == Decimal(taken)


def test_aim_shot_and_reload_cost_two_nothing_and_two():
    play = duel(MUSKET)
    with refused("already_loaded"):
        play.act("hero", "reload")
    play.act("hero", "take_aim")
    assert play.act("hero", "shot", "A", 6, weapon="musket").check.total == 8
    assert (play.ap("hero").total, play["hero"].weapons[0].is_loaded) == (6, False)
    play.act("hero", "reload")
    assert (play.ap("hero").total, play["hero"].weapons[0].is_loaded) == (4, True)


@pytest.mark.parametrize(
    ("rarity", "on_a_one", "on_a_fumble"),
    [
        ("common", "jam", "jam"),
        ("uncommon", "lost", "jam"),
        ("rare", "", "lost"),
        ("very_rare", "", "lost"),
        ("legendary", "", ""),
    ],
)
def test_a_misfire_goes_by_rarity(rarity, on_a_one, on_a_fumble):
    def shot(*dice):
        play = duel(replace(MUSKET, rarity=rarity), skills={"firearms": 7})
        return play.act("hero", "shot", "A", *dice, weapon="musket")

    assert (shot(1, 5).misfire, shot(1, 1).misfire, shot(2).misfire) == (on_a_one, on_a_fumble, "")
    assert bool(shot(1, 5).hits) == (not on_a_one)


def test_a_jam_stands_against_luck_and_is_cleared_before_reloading_helps():
    play = duel(MUSKET)
    play.act("hero", "shot", "A", 1, 5, weapon="musket")
    play.do(dedrel.SpendLuck("hero"), 9)
    assert play.state.pending.hits == ()
    for code, remedy in (("weapon_jammed", "clear_jam"), ("weapon_unloaded", "reload")):
        play.next_round()
        with refused(code):
            play.act("hero", "shot", "A", weapon="musket")
        play.act("hero", remedy)
    play.next_round()
    assert play.act("hero", "shot", "A", 8, weapon="musket").hits == ("A",)
    play.do(fight.End())
    assert play["hero"].weapons[0].is_loaded


def test_the_core_rules_know_no_misfires_or_loading():
    play = duel(MUSKET, core=dedrel.Core(max_hp=9, ap=4, initiative=1, defence=9))
    assert play.act("hero", "shot", "A", 1, 5, weapon="musket").misfire == ""
    assert play["hero"].weapons == (MUSKET,)


def test_a_weapon_and_its_ammunition_slay_together_by_the_best_type():
    damage = Damage("1d6", "piercing", slays=(("undead", 2), ("beast", 4), ("demon", 9)))
    blessed = replace(ARROWS, damage=Damage(slays=(("undead", 3),), bypasses=("undead",)))
    wolf = someone(
        "A",
        armour=(dedrel.Armour(dedrel.ArmourKind.NATURAL, {"piercing": 7}),),
        creature_types={"undead": {"piercing": 5}, "beast": {}},
    )
    play = duel(replace(BOW, damage=damage, ammunition=blessed), charges=quiver(1), foe=wolf)
    play.act("hero", "shot", "A", 8, weapon="bow")
    play.resolve(6)
    assert 40 - play.hp("A") == Decimal("7.2")


def moves_of(hero):
    wall = someone("A", is_npc=True, numbers={"max_hp": 500, "ap_universal": 0})
    commands = Game(Matchup([hero], enemies=[[wall]]), RandomDice(3)).commands()
    return [each.action.key for each in commands if isinstance(each, fight.Act)]


def test_the_forecast_reloads_clears_jams_and_runs_out_of_arrows():
    gunner = moves_of(someone("hero", weapons=(MUSKET,)))
    assert gunner[:3] == ["shot", "reload", "shot"]
    assert "shot" in gunner[gunner.index("clear_jam") :]
    archer = moves_of(someone("hero", weapons=(BOW,), charges=quiver(2)))
    assert archer[:4] == ["shot", "shot", "bash", "bash"]


def armed_matchup(style):
    keen = (dedrel.Bonus(dedrel.Target.VALUE, 2, "block"),)
    heroes = [
        someone("archer", weapons=(BOW, DAGGER), charges=quiver(3)),
        someone("gunner", weapons=(MUSKET,)),
        someone("knight", weapons=(blade("keen", tempo=-1, bonuses=keen),), armour=SHIELD),
    ]
    foes = [someone(key, weapons=(GREATSWORD,), is_npc=True) for key in "ABC"]
    heroes = [replace(each, takes_wounds=True) for each in heroes]
    return Matchup(heroes, enemies=[foes[:2], foes[2:]], style=style)


@pytest.mark.parametrize("style", fight.RoundStyle)
def test_what_a_value_has_cached_is_never_stale(style):
    """`changed` keeps a value's cached properties, and `replace` works them out anew."""
    checked = set()
    for seed in range(5):
        game = Game(armed_matchup(style), RandomDice(seed))
        for _command in game.commands():
            for value in (game.state.queue, *game.state.combatants.values()):
                fresh = replace(value)
                for name in vars(value).keys() - {each.name for each in fields(value)}:
                    assert getattr(value, name) == getattr(fresh, name), name
                    checked.add(name)
    assert {"health", "is_down", "derived"} <= checked
