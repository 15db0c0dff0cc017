"""Talents, bonuses to the next attack, the extended conditions and load, through `apply`."""

from dataclasses import replace
from decimal import Decimal

import pytest

from rules import Name, dedrel, fight
from rules.dedrel import Bonus, Target
from rules.dedrel.effects import lasting_effect
from rules.dedrel.talents import birth_problems
from rules.fight import Damage, Healing
from tests.rules.helpers import Fight, refused, someone

SWORD = dedrel.Weapon("sword", "Sword", "bladed_weapons", Damage("2d6", "slashing"), is_held=True)
BOW = dedrel.Weapon("bow", "Bow", "bows", Damage("1d6", "piercing"))
CORE = dedrel.Core(max_hp=20, ap=8, initiative=1, defence=9)


def waiting(key, value, *only, **more):
    return Bonus(Target.NEXT_ATTACK, value, key, only=only, **more)


def duel(*bonuses, **more):
    effects = (dedrel.ActiveEffect(key="edge", bonuses=bonuses),) if bonuses else ()
    return Fight(someone("hero", weapons=(SWORD, BOW), effects=effects, **more), someone("A"))


def swing(play, die=8):
    return play.act("hero", "swing", "A", die, weapon="sword")


def shoot(play, die=8):
    return play.act("hero", "shot", "A", die, weapon="bow")


def talent(**specials):
    return (lasting_effect("Talent", [Bonus(Target.SPECIAL, n, k) for k, n in specials.items()]),)


def test_a_bonus_to_hit_waits_for_its_kind_of_attack_and_ends_with_the_roll():
    play = duel(waiting("attack", 3, "melee"))
    assert (shoot(play).check.total, len(play["hero"].effects)) == (8, 1)
    play.next_round()
    assert (swing(play, 2).check.total, play["hero"].effects) == (5, ())


def test_a_bonus_to_hit_is_under_the_one_modifier_law():
    assert swing(duel(waiting("attack", 3), Bonus(Target.ATTACKS, 2))).check.total == 11


def test_a_bonus_to_damage_is_kept_on_a_miss():
    play = duel(waiting("damage", 0, dice="1d4"), waiting("pierce", 2))
    swing(play, 2)
    play.next_round()
    assert swing(play).action.damage == Damage("2d6+1d4", "slashing", 2)
    assert play["hero"].effects == ()


def test_a_bonus_that_stays_is_never_used_up():
    play = duel(waiting("attack", 1, is_kept=True))
    swing(play)
    play.next_round()
    assert swing(play).check.total == 9


@pytest.mark.parametrize(("steps", "formula"), [((1, 1), "2d8"), ((1, -1), "2d6"), ((-9,), "1d4")])
def test_dice_steps_add_up_to_one_at_most(steps, formula):
    assert swing(duel(*(waiting("dice_step", n) for n in steps))).action.formula == formula


@pytest.mark.parametrize(
    ("bonuses", "cost"),
    [
        ([waiting("ap_discount", 1)], 2),
        ([waiting("ap_discount", 1, "skill:bows")], 2),
        ([waiting("ap_discount", 1), waiting("ap_set", 4), waiting("ap_set", 1)], 1),
    ],
)
def test_a_cost_in_pain_is_discounted_or_fixed_once(bonuses, cost):
    play = duel(*bonuses)
    play.inflict("hero", "pain")
    shoot(play)
    assert 8 - play.ap("hero").total == cost
    assert [each.key for each in play["hero"].effects] == ["pain"]


@pytest.mark.parametrize(("per_ap", "total"), [("spent", 11), ("over", 10)])
def test_a_manoeuvres_bonus_grows_with_the_ap_put_into_it(per_ap, total):
    effect = dedrel.ActiveEffect(key="feint", bonuses=(waiting("attack", 1, per_ap=per_ap),))
    manoeuvre = dedrel.Manoeuvre(Name("Feint", "Финт"), (dedrel.ManoeuvreType.ACTION,), 1, 3)
    feint = dedrel.Action(key="feint", manoeuvre=manoeuvre, own_effects=(effect,), opens_melee=True)
    play = duel(actions=(feint,))
    play.act("hero", replace(feint, ap=3))
    assert swing(play).check.total == total


@pytest.mark.parametrize(("core", "left"), [(None, 5), (CORE, 2)])
def test_an_own_melee_chain_is_free_after_a_riposte_by_the_extended_rules(core, left):
    types, tags = (dedrel.ManoeuvreType.CHAIN,), frozenset({"melee"})
    chain = dedrel.Manoeuvre(Name("Clout", "Тумак"), types, 3, follows=("riposte",), tags=tags)
    play = duel(core=core)
    play.act("hero", "riposte")
    play.act("hero", dedrel.Action(key="clout", manoeuvre=chain))
    assert play.ap("hero").total == left


def test_an_aim_opens_one_shot():
    play = duel()
    play.act("hero", "take_aim")
    assert (shoot(play).check.total, play.ap("hero").total) == (10, 6)
    with refused("action_used"):
        shoot(play)


def test_an_aim_does_nothing_for_a_throw():
    play = duel()
    play.act("hero", "take_aim")
    assert (play.act("hero", "throw", "A", 8).check.total, play.ap("hero").total) == (8, 4)


@pytest.mark.parametrize(("core", "total", "left"), [(None, 10, 6), (CORE, 8, 3)])
def test_an_aim_serves_a_talents_shot_by_the_extended_rules(core, total, left):
    chain = dedrel.Manoeuvre(Name("Pin", "Пригвоздить"), (dedrel.ManoeuvreType.CHAIN,), 3)
    pin = dedrel.Action.ability("pin", chain, skill="bows", damage=Damage("1d6"))
    play = duel(core=core)
    play.act("hero", "take_aim")
    assert (play.act("hero", pin, "A", 8).check.total, play.ap("hero").total) == (total, left)


@pytest.mark.parametrize(("core", "total"), [(None, 8), (CORE, 10)])
def test_an_aim_outlasts_the_round_only_by_the_core_rules(core, total):
    play = duel(core=core)
    play.act("hero", "take_aim")
    play.next_round()
    assert shoot(play).check.total == total


def test_a_talent_can_raise_hp_and_regenerate():
    play = duel(traits=talent(hp_percent=14, regenerates=3), levels={"hp": 40})
    assert play.hp("hero") == 43
    play.next_round()
    assert play.hp("hero") == 45


@pytest.mark.parametrize(
    ("added", "prices", "flaws", "codes"),
    [
        ((0, 0), (), 0, []),
        ((5, 5), (3, 2), 2, []),
        ((5, 4), (), 0, ["bloodline_points_unspent"]),
        ((5, 5), (3, 2), 1, ["mutation_points_overspent"]),
        ((5, 5), (3, 3), 3, ["mutation_points_overspent", "too_many_flaws"]),
    ],
)
def test_what_a_hero_is_born_with(added, prices, flaws, codes):
    bloodlines = {"elf": 1 + added[0], "fay": 1 + added[1]}
    assert [each.code for each in birth_problems(bloodlines, prices, flaws)] == codes


@pytest.mark.parametrize("condition", ["terror", "exhausted"])
def test_some_conditions_leave_only_interact_and_moving(condition):
    play = duel(levels={"hp": 1})
    play.inflict("hero", condition)
    with refused("condition_forbids"):
        swing(play)
    play.act("hero", "move")
    play.act("hero", dedrel.Action.consumable("potion", "Potion", "5"), ["hero"])
    assert play.hp("hero") == 6


def test_suffocation_deepens_to_a_knockout():
    play = duel()
    play.inflict("hero", "suffocating")
    play.next_round(8)
    assert (play["hero"].roller("con").bonus, play["hero"].can_act) == (1 - 9, True)
    play.next_round(2)
    assert play["hero"].conditions == {"suffocating": 10, "knockout": 1}


def test_a_knockout_lies_prone_until_a_save_ends_it():
    play = Fight(someone("hero"), someone("A", attributes={"con": 3}))
    play.inflict("A", "knockout")
    assert play["A"].defence(dedrel.ActionRoll(), play.state.queue) is None
    assert "prone" in [each.name for each in play["A"].active]
    play.do(fight.EndTurn(), 8)
    assert play.state.queue.at == "hero"
    play.do(fight.EndTurn(), 9)
    assert (play.state.queue.at, play["A"].conditions) == ("A", {})


def test_full_paralysis_takes_three_turns():
    play = duel()
    play.inflict("A", "full_paralysis")
    turns = []
    for _ in range(4):
        play.do(fight.EndTurn())
        turns.append(play.state.queue.at)
    assert turns == ["hero", "hero", "hero", "A"]


def test_withering_lowers_every_attacks_dice():
    play = duel()
    play.inflict("hero", "withering")
    assert swing(play).action.formula == "2d4"
    play.next_round()
    assert shoot(play).action.formula == "1d4"


def test_of_the_conditions_that_the_gm_judges_only_paralysis_runs_out():
    play = duel()
    play.inflict("A", "partial_paralysis", "clinch", "curse")
    play.next_round(2)
    assert (len(play["A"].conditions), play["A"].can_act) == (3, True)
    play.next_round()
    assert [*play["A"].conditions] == ["clinch", "curse"]


def test_frenzy_ignores_wounds():
    play = Fight(replace(someone("hero", levels={"hp": 5}), takes_wounds=True))
    assert play["hero"].roller("stealth").bonus == -5
    play.inflict("hero", "frenzy")
    assert play["hero"].roller("stealth").bonus == 0


def test_false_life_stops_healing_until_its_temporary_hp_go():
    play = duel(levels={"hp": 10})
    play.inflict("hero", "false_life", "bleeding", healing=Healing("6", kind="temp_hp"))
    play.inflict("hero", damage=Damage("5"))
    play.inflict("hero", healing=Healing("9"))
    assert (play.hp("hero"), [*play["hero"].conditions]) == (10, ["false_life", "bleeding"])
    play.inflict("hero", damage=Damage("1"))
    play.inflict("hero", healing=Healing("9"))
    assert (play.hp("hero"), play["hero"].conditions) == (19, {})


@pytest.mark.parametrize(
    ("more", "left"),
    [
        ({}, [["fatigued"], ["fatigued", "exhausted"]]),
        ({"is_npc": True}, [[], []]),
        ({"core": CORE}, [[], []]),
    ],
)
def test_a_hero_who_is_healed_from_dying_is_fatigued_and_then_exhausted(more, left):
    play = duel(**more)
    for conditions in left:
        play.inflict("hero", damage=Damage("99"))
        play.inflict("hero", healing=Healing("5"))
        play.inflict("hero", healing=Healing("5"))
        assert [*play["hero"].conditions] == conditions


def test_pressed_and_off_guard_end_with_the_first_attack():
    play = duel()
    play.inflict("A", "pressed", "off_guard")
    assert (swing(play, 2).hits, play["A"].conditions) == (("A",), {})


def test_interact_puts_out_a_fire():
    play = duel()
    play.inflict("hero", "burning", "entangled")
    play.act("hero", "put_out")
    assert ([*play["hero"].conditions], play.ap("hero").total) == (["entangled"], 7)
    assert "speed" in play["hero"].denied


@pytest.mark.parametrize(
    ("kilograms", "specials", "total"),
    [
        (20, {}, 8),
        (21, {}, 7),
        (31, {}, 5),
        (31, {"load_percent": 5}, 7),
        (99, {"ignores_load": 1}, 8),
    ],
)
def test_load_bears_on_an_attack(kilograms, specials, total):
    play = duel(carries=Decimal(kilograms), traits=talent(**specials))
    assert swing(play).check.total == total


def test_load_follows_strength_and_does_not_add_to_a_worse_penalty():
    play = duel(Bonus(Target.ATTRIBUTE, 3, "str"), carries=Decimal(35))
    assert play["hero"].load.level == "light"
    play = duel(carries=Decimal(35))
    play.inflict("hero", "fatigued")
    assert swing(play).check.total == 3
