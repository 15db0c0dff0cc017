"""Dedrel: d10 + rank + modifiers against a DC; high is good.

>>> from rules import dedrel
>>> from rules.dice import ScriptedDice
>>> thief = dedrel.Roller(3, (dedrel.specialization("rooftops"), dedrel.situational(-2, "rain")))
>>> dedrel.check_odds(thief, dc=12).success
Fraction(1, 5)
>>> print(dedrel.check(thief, ScriptedDice([10, 4]), dc=12))
d10 [10+4] + rank 3 + 2 rooftops - 2 rain = 17 against DC 12: success
"""

from rules.dedrel.attributes import ATTRIBUTES, DEFAULT_ATTRIBUTE, MAX_ATTRIBUTE, Derived, derive
from rules.dedrel.checks import Check, Mode, Outcome, check, check_against, save, take5, take10
from rules.dedrel.die import D10, MAX_EXPLOSIONS
from rules.dedrel.difficulty import LADDER, Gate, closed_gates
from rules.dedrel.groups import (
    Gated,
    JointEffort,
    Majority,
    joint_effort,
    joint_member,
    majority,
    majority_member,
)
from rules.dedrel.luck import LuckReroll, spend_luck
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
    "D10",
    "DEFAULT_ATTRIBUTE",
    "LADDER",
    "MAX_ATTRIBUTE",
    "MAX_EXPLOSIONS",
    "SKILLS",
    "SKILL_GROUPS",
    "Check",
    "Derived",
    "Gate",
    "Gated",
    "JointEffort",
    "LuckReroll",
    "Majority",
    "Mode",
    "Modifier",
    "ModifierType",
    "Odds",
    "Opposed",
    "Outcome",
    "Roller",
    "Side",
    "Skill",
    "Term",
    "check",
    "check_against",
    "check_odds",
    "closed_gates",
    "derive",
    "effect",
    "help_from",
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
    "save",
    "save_odds",
    "situational",
    "specialization",
    "spend_luck",
    "take5",
    "take10",
]
