"""Effects, gear, health, budgets and growth."""

from decimal import Decimal

import pytest

from rules import Problem, dedrel
from rules.dedrel import Armour, ArmourKind, Bonus, Effect, Health, Target
from tests.rules.helpers import refused


def condition(key):
    return Effect(key, dedrel.CONDITIONS[key].bonuses)


@pytest.mark.parametrize(
    ("key", "bonuses"),
    [("fear", [-2, -2, -2, 0]), ("fatigued", [-5] * 4), ("blinded", [-4, -8, 0, 0])],
)
def test_what_a_condition_does_to_each_kind_of_roll(key, bonuses):
    rolls = ["bladed_weapons", "magical_attacks", "armor_use", None]
    assert [dedrel.roller_with([condition(key)], rank=0, skill=s).bonus for s in rolls] == bonuses


def test_an_effect_that_does_not_apply_suppresses_nothing():
    effects = [
        Effect("aim", [Bonus(Target.SKILL, 5, "bows")]),
        Effect("luck", [Bonus(Target.ALL_ROLLS, 1)]),
    ]
    assert dedrel.roller_with(effects, rank=0, skill="stealth").bonus == 1
    assert dedrel.roller_with(effects, rank=0, skill="bows").bonus == 5


def test_traits_hold_only_for_the_rolls_that_they_cover():
    trait = [Effect("x", [Bonus(Target.SKILL, 0, "bows")], explosions=3, unmodifiable=True)]
    bows, other = (dedrel.roller_with(trait, rank=0, skill=s) for s in ("bows", "stealth"))
    assert (bows.explosions, bows.modifiers, other.explosions) == (3, (), 1)
    assert [dedrel.is_unmodifiable(trait, skill=s) for s in ("bows", None)] == [True, False]
    assert [dedrel.help_bonus(e) for e in (trait, [Effect("y", help_bonus=4)])] == [2, 4]


def test_bonuses_to_ranks_and_values_add_up():
    effects = [Effect(name, [Bonus(Target.ATTRIBUTE, 1, "con")]) for name in "ab"]
    assert dedrel.attributes_with(effects, {"con": 2})["con"] == 4
    lying = [condition("prone"), condition("small_cover"), condition("blinded")]
    assert dedrel.value_bonuses(lying) == {"block": -2, "dodge": -4}
    assert dedrel.value_bonuses(lying, against=Target.MELEE_ATTACKS) == {"block": -4, "dodge": -6}
    assert dedrel.value_bonuses(lying, against=Target.RANGED_ATTACKS) == {"block": -2, "dodge": -2}


def test_a_core_defence_is_the_better_of_what_can_be_used():
    core = dedrel.Core(max_hp=20, ap=4, initiative=-1, defence=10)
    derived = dedrel.derive_core(core, luck=2, bonuses={"block": 2, "max_hp": -30})
    assert (derived.max_hp, derived.initiative, derived.luck_points) == (1, -1, 2)
    assert [derived.defence(d) for d in ([], ["block"], ["block", "dodge"])] == [12, 10, None]


def test_stacks_stop_at_their_limit_and_a_third_disorientation_stuns():
    assert [dedrel.add_stack("poisoned", n) for n in (2, 3)] == [("poisoned", 3)] * 2
    assert [dedrel.add_stack("disoriented", n)[0] for n in (1, 2)] == ["disoriented", "stunned"]


@pytest.mark.parametrize(
    ("worn", "armor_use", "values", "stealth"),
    [
        ([Armour(ArmourKind.LIGHT)], 0, {"block": -1, "dodge": 1}, 0),
        ([Armour(ArmourKind.LIGHT), Armour(ArmourKind.MEDIUM, rigid=True)], 2, {"dodge": -1}, 0),
        ([Armour(ArmourKind.MEDIUM)], 1, {"initiative": -2, "speed": -4}, -2),
        ([Armour(ArmourKind.HEAVY, loud=True)] * 2, 4, {"block": 1, "dodge": -1}, -4),
        ([Armour(ArmourKind.SHIELD, deflection=2), Armour(ArmourKind.NATURAL)], 0, {"block": 2}, 0),
    ],
)
def test_armour(worn, armor_use, values, stealth):
    effects = dedrel.armour_effects(worn, armor_use=armor_use)
    assert dedrel.value_bonuses(effects) == values
    assert dedrel.roller_with(effects, rank=0, skill="stealth").bonus == stealth


def test_dr_adds_up_over_three_layers_at_most():
    worn = [Armour(ArmourKind.LIGHT, {"cold": 1, "heat": heat}) for heat in (2, -2, 0, 0)]
    assert dedrel.total_dr(worn) == {"cold": 4}
    assert dedrel.armour_problems(worn) == (Problem("too_many_layers", amount=1),)
    assert dedrel.armour_problems([*worn[:3], Armour(ArmourKind.SHIELD)]) == ()


@pytest.mark.parametrize(
    ("hp", "penalty"), [("30.1", 0), ("30", -1), ("20.1", -1), ("20", -3), ("10.1", -3), ("10", -5)]
)
def test_wounds(hp, penalty):
    assert Health(Decimal(hp), 40).wound_penalty == penalty


def test_temporary_hp_go_first_and_hp_stay_within_bounds():
    health = Health(Decimal(20), 25, Decimal(3))
    assert health.hurt(Decimal("4.9")) == Health(Decimal("18.1"), 25)
    assert (health.hurt(2).temporary, health.hurt(99).current) == (1, 0)
    assert health.healed(99) == Health(Decimal(25), 25, Decimal(3))


@pytest.mark.parametrize(
    ("taken", "toughness", "left"), [("2.1", 3, 1), ("2", 3, 2), ("99", 3, 1), ("0", 0, 2)]
)
def test_a_peon_loses_one_hit_to_damage_that_reaches_its_toughness(taken, toughness, left):
    assert dedrel.peon_hits_left(2, taken=Decimal(taken), toughness=toughness) == left


def test_creation_budgets():
    attributes, skills = {"dex": 4, "rea": 4, "con": 4, "luck": 2}, dict.fromkeys("abcde", 3)
    assert dedrel.creation_problems(attributes, skills) == ()
    assert dedrel.creation_problems(attributes | {"dex": 5, "str": 0}, {"a": 4}) == (
        Problem("attribute_points_overspent", amount=1),
        Problem("attribute_out_of_range", "dex", amount=5),
        Problem("attribute_out_of_range", "str", amount=0),
        Problem("rank_points_unspent", amount=11),
        Problem("skill_too_high", skill="a", amount=4),
    )


def test_a_specialization_comes_with_rank_3():
    assert dedrel.specialization_problems({"a": 3, "b": 2, "c": 4}, ["b", "c"]) == (
        Problem("specialization_due", skill="a"),
        Problem("specialization_early", skill="b"),
    )


def test_experience_prices():
    assert [dedrel.attribute_price(rank) for rank in range(2, 8)] == [2, 4, 8, 16, 32, None]
    growth = {"attributes": ({}, {"con": 3}), "skills": ({"a": 2}, {"a": 4, "b": 1})}
    assert dedrel.growth_cost(**growth, experience=22) == 2 + 4 + 6 + 8 + 2
    with refused("cannot_afford"):
        dedrel.growth_cost(**growth, experience=21)
    for rank, code in [(7, "rank_not_for_sale"), (1, "growth_only_adds")]:
        with refused(code):
            dedrel.growth_cost(attributes=({}, {}), skills=({"a": 2}, {"a": rank}), experience=999)


def test_what_feeds_a_value_and_what_denial_leaves_of_it():
    assert dedrel.attributes_behind("max_hp") == {"con", "will"}
    usable = dedrel.derive({}).usable({"dodge", "speed"})
    assert (usable["block"], usable["dodge"], usable["speed"]) == (9, None, 0)
