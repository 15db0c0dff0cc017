"""Dedrel: d10 + rank + modifiers against a DC; high is good.

>>> from rules import dedrel
>>> from rules.dice import ScriptedDice
>>> thief = dedrel.Roller(3, (dedrel.specialization("rooftops"), dedrel.situational(-2, "rain")))
>>> dedrel.check_odds(thief, dc=12).success
Fraction(1, 5)
>>> print(dedrel.check(thief, ScriptedDice([10, 4]), dc=12))
d10 [10+4] + rank 3 + 2 rooftops - 2 rain = 17 against DC 12: success
"""

from rules.dedrel.action_points import ActionPoints
from rules.dedrel.attacks import (
    AIM,
    ATTACKS,
    DAMAGE_LADDER,
    Attack,
    Defence,
    Harm,
    attack_odds,
    attack_outcome,
    attack_range,
    defence_against,
    shift_dice,
    strike,
)
from rules.dedrel.attributes import (
    ATTRIBUTES,
    DEFAULT_ATTRIBUTE,
    MAX_ATTRIBUTE,
    Core,
    Derived,
    derive,
    derive_core,
)
from rules.dedrel.building import (
    attribute_points_left,
    attribute_price,
    creation_problems,
    growth_cost,
    skill_points_left,
    skill_price,
    specialization_problems,
)
from rules.dedrel.checks import Check, Mode, Outcome, check, check_against, save, take5, take10
from rules.dedrel.conditions import CONDITIONS, Condition, Tick, add_stack
from rules.dedrel.die import D10, MAX_EXPLOSIONS
from rules.dedrel.difficulty import LADDER, Gate, closed_gates
from rules.dedrel.effects import (
    Bonus,
    Effect,
    Target,
    attributes_with,
    help_bonus,
    is_unmodifiable,
    roller_with,
    value_bonuses,
)
from rules.dedrel.gear import (
    DAMAGE_TYPES,
    Armour,
    ArmourKind,
    armour_effects,
    armour_problems,
    damage_taken,
    total_dr,
)
from rules.dedrel.groups import (
    Gated,
    JointEffort,
    Majority,
    joint_effort,
    joint_member,
    majority,
    majority_member,
)
from rules.dedrel.health import Health, peon_hits_left
from rules.dedrel.initiative import initiative_rank, initiative_roller
from rules.dedrel.luck import LuckReroll, spend_luck
from rules.dedrel.manoeuvres import IMPROVISED, MANOEUVRES, USE_ITEM, Manoeuvre, ManoeuvreType, Pool
from rules.dedrel.modifiers import (
    Modifier,
    ModifierType,
    Roller,
    Term,
    effect,
    help_from,
    situational,
    specialization,
)
from rules.dedrel.odds import (
    Odds,
    check_odds,
    joint_odds,
    luck_odds,
    majority_odds,
    odds_against,
    opposed_odds,
    save_odds,
)
from rules.dedrel.opposed import Opposed, Side, oppose
from rules.dedrel.rests import Rest, recharges, regeneration_uses, share_of_hp
from rules.dedrel.skills import SKILL_GROUPS, SKILLS, Skill
from rules.dedrel.turns import AIMED, Fighter, Performed, cost_of, open_types, perform

__all__ = [
    "AIM",
    "AIMED",
    "ATTACKS",
    "ATTRIBUTES",
    "CONDITIONS",
    "D10",
    "DAMAGE_LADDER",
    "DAMAGE_TYPES",
    "DEFAULT_ATTRIBUTE",
    "IMPROVISED",
    "LADDER",
    "MANOEUVRES",
    "MAX_ATTRIBUTE",
    "MAX_EXPLOSIONS",
    "SKILLS",
    "SKILL_GROUPS",
    "USE_ITEM",
    "ActionPoints",
    "Armour",
    "ArmourKind",
    "Attack",
    "Bonus",
    "Check",
    "Condition",
    "Core",
    "Defence",
    "Derived",
    "Effect",
    "Fighter",
    "Gate",
    "Gated",
    "Harm",
    "Health",
    "JointEffort",
    "LuckReroll",
    "Majority",
    "Manoeuvre",
    "ManoeuvreType",
    "Mode",
    "Modifier",
    "ModifierType",
    "Odds",
    "Opposed",
    "Outcome",
    "Performed",
    "Pool",
    "Rest",
    "Roller",
    "Side",
    "Skill",
    "Target",
    "Term",
    "Tick",
    "add_stack",
    "armour_effects",
    "armour_problems",
    "attack_odds",
    "attack_outcome",
    "attack_range",
    "attribute_points_left",
    "attribute_price",
    "attributes_with",
    "check",
    "check_against",
    "check_odds",
    "closed_gates",
    "cost_of",
    "creation_problems",
    "damage_taken",
    "defence_against",
    "derive",
    "derive_core",
    "effect",
    "growth_cost",
    "help_bonus",
    "help_from",
    "initiative_rank",
    "initiative_roller",
    "is_unmodifiable",
    "joint_effort",
    "joint_member",
    "joint_odds",
    "luck_odds",
    "majority",
    "majority_member",
    "majority_odds",
    "odds_against",
    "open_types",
    "oppose",
    "opposed_odds",
    "peon_hits_left",
    "perform",
    "recharges",
    "regeneration_uses",
    "roller_with",
    "save",
    "save_odds",
    "share_of_hp",
    "shift_dice",
    "situational",
    "skill_points_left",
    "skill_price",
    "specialization",
    "specialization_problems",
    "spend_luck",
    "strike",
    "take5",
    "take10",
    "total_dr",
    "value_bonuses",
]
