"""DDR 3.0: d100 against a threshold; low is good.

>>> from rules import ddr
>>> from rules.dice import ScriptedDice
>>> shot = ddr.Threshold.for_skill(stat=45, points=30).with_aspect(1, "revolver")
>>> ddr.odds(shot).success
Fraction(63, 100)
>>> miss = ddr.check(shot, ScriptedDice([70]))
>>> print(ddr.make_effort(miss, ScriptedDice([5])))
d100 [70, effort 5] against 23 half stat + 30 skill + 10 revolver = 63: partial
"""

from rules.ddr.checks import *
from rules.ddr.combatant import *
from rules.ddr.sheet import *
from rules.ddr.stats import *
from rules.ddr.threshold import *

__all__ = [
    "AVERAGE_STAT",
    "MAX_ASPECT_LEVEL",
    "MAX_STAT",
    "SKILLS",
    "STATS",
    "ActiveEffect",
    "Aspect",
    "AspectBudget",
    "AspectReroll",
    "Check",
    "Combatant",
    "Effect",
    "Grade",
    "Moment",
    "Odds",
    "Outcome",
    "Parameters",
    "Refresh",
    "Roll",
    "RollKind",
    "Sheet",
    "Skill",
    "SkillLine",
    "Stat",
    "Term",
    "TermKind",
    "Threshold",
    "Weapon",
    "aspect_budget",
    "check",
    "effort_odds",
    "focus_options",
    "grade",
    "growth_cost",
    "initiative_rank",
    "make_effort",
    "odds",
    "parameters",
    "problems",
    "refreshes",
    "reroll_with_aspect",
    "settle_focus",
    "turn_order",
]
