"""Dedrel: d10 + rank + modifiers against a DC; high is good.

>>> from rules import dedrel
>>> from rules.dice import ScriptedDice
>>> thief = dedrel.Roller(3, (dedrel.specialization("rooftops"), dedrel.situational(-2, "rain")))
>>> dedrel.check_odds(thief, dc=12).success
Fraction(1, 5)
>>> print(dedrel.check(thief, ScriptedDice([10, 4]), dc=12))
d10 [10+4] + rank 3 + 2 rooftops - 2 rain = 17 against DC 12: success
"""

from rules.dedrel.actions import *
from rules.dedrel.attacks import *
from rules.dedrel.attributes import *
from rules.dedrel.building import *
from rules.dedrel.casting import *
from rules.dedrel.checks import *
from rules.dedrel.combatant import *
from rules.dedrel.conditions import *
from rules.dedrel.doctrines import *
from rules.dedrel.effects import *
from rules.dedrel.gear import *
from rules.dedrel.groups import *
from rules.dedrel.health import *
from rules.dedrel.load import *
from rules.dedrel.manoeuvres import *
from rules.dedrel.odds import *
from rules.dedrel.rolls import *
from rules.dedrel.skills import *
from rules.dedrel.spells import *
from rules.dedrel.stats import *
from rules.dedrel.talents import *
from rules.dedrel.turns import *
from rules.dedrel.weapons import *
from rules.fight.actions import share_of_hp

__all__ = [
    "AIM",
    "ATTACKS",
    "ATTRIBUTES",
    "BLOODLINES",
    "CONDITIONS",
    "D10",
    "DAMAGE_LADDER",
    "DAMAGE_TYPES",
    "DEFAULT_ATTRIBUTE",
    "DOCTRINES",
    "IMPROVISED",
    "LADDER",
    "MANOEUVRES",
    "MAX_ATTRIBUTE",
    "MAX_BOUGHT_SKILL",
    "MAX_EXPLOSIONS",
    "REGENERATION",
    "SCHOOLS",
    "SKILLS",
    "SKILL_GROUPS",
    "SOCIAL_ANIMAL_HELP",
    "SPELL_MODIFIERS",
    "STARTING_ATTRIBUTE",
    "STARTING_SKILL",
    "TECHNIQUES",
    "USE_ITEM",
    "Action",
    "ActionPoints",
    "ActionRoll",
    "ActiveEffect",
    "AdjustAP",
    "Ammunition",
    "Armour",
    "ArmourKind",
    "Attack",
    "Bonus",
    "Boost",
    "Caster",
    "Check",
    "Choices",
    "Combatant",
    "Condition",
    "Core",
    "Defence",
    "Derived",
    "Effect",
    "Fighter",
    "Gate",
    "Gated",
    "Grip",
    "Harm",
    "Health",
    "JointEffort",
    "Load",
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
    "Peon",
    "Performed",
    "Pool",
    "Rest",
    "Roller",
    "Side",
    "Skill",
    "Source",
    "Specialization",
    "Spell",
    "SpellPart",
    "SpendLuck",
    "Target",
    "Term",
    "Tick",
    "Weapon",
    "add_stack",
    "ap_cost",
    "armour_effects",
    "armour_problems",
    "attack_odds",
    "attack_outcome",
    "attack_range",
    "attribute_points_left",
    "attribute_price",
    "attributes_behind",
    "attributes_with",
    "best_attack_skill",
    "bloodline_discount",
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
    "doctrine_price",
    "effect",
    "growth_cost",
    "help_bonus",
    "help_from",
    "initiative_rank",
    "initiative_roller",
    "is_incapacitated",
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
    "spell_action",
    "spell_problems",
    "spend_luck",
    "stack_restarts",
    "strike",
    "take5",
    "take10",
    "total_dr",
    "total_stacks",
    "value_bonuses",
    "weapons_for",
]
