"""Dedrel: d10 + rank + modifiers against a DC; high is good.

>>> from rules import dedrel
>>> from rules.dice import ScriptedDice
>>> thief = dedrel.Roller(3, (dedrel.specialization("rooftops"), dedrel.situational(-2, "rain")))
>>> dedrel.check_odds(thief, dc=12).success
Fraction(1, 5)
>>> print(dedrel.check(thief, ScriptedDice([10, 4]), dc=12))
d10 [10+4] + rank 3 + 2 rooftops - 2 rain = 17 against DC 12: success
"""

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
from rules.dedrel.conditions import CONDITIONS, Condition, add_stack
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
from rules.dedrel.luck import LuckReroll, spend_luck
from rules.dedrel.manoeuvres import MANOEUVRES, Manoeuvre, ManoeuvreType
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
from rules.dedrel.skills import SKILL_GROUPS, SKILLS, Skill

__all__ = [
    "ATTRIBUTES",
    "CONDITIONS",
    "D10",
    "DAMAGE_TYPES",
    "DEFAULT_ATTRIBUTE",
    "LADDER",
    "MANOEUVRES",
    "MAX_ATTRIBUTE",
    "MAX_EXPLOSIONS",
    "SKILLS",
    "SKILL_GROUPS",
    "Armour",
    "ArmourKind",
    "Bonus",
    "Check",
    "Condition",
    "Core",
    "Derived",
    "Effect",
    "Gate",
    "Gated",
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
    "Roller",
    "Side",
    "Skill",
    "Target",
    "Term",
    "add_stack",
    "armour_effects",
    "armour_problems",
    "attribute_points_left",
    "attribute_price",
    "attributes_with",
    "check",
    "check_against",
    "check_odds",
    "closed_gates",
    "creation_problems",
    "damage_taken",
    "derive",
    "derive_core",
    "effect",
    "growth_cost",
    "help_bonus",
    "help_from",
    "is_unmodifiable",
    "joint_effort",
    "joint_member",
    "joint_odds",
    "luck_odds",
    "majority",
    "majority_member",
    "majority_odds",
    "odds_against",
    "oppose",
    "opposed_odds",
    "peon_hits_left",
    "roller_with",
    "save",
    "save_odds",
    "situational",
    "skill_points_left",
    "skill_price",
    "specialization",
    "specialization_problems",
    "spend_luck",
    "take5",
    "take10",
    "total_dr",
    "value_bonuses",
]
