"""From a manoeuvre and a weapon to a hit, and from a hit to lost HP."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from types import MappingProxyType

from rules.dedrel.attributes import Derived
from rules.dedrel.checks import Check, Outcome
from rules.dedrel.effects import Bonus, Effect, Target
from rules.dedrel.gear import damage_taken
from rules.dedrel.health import Health
from rules.dedrel.odds import Odds, odds_against
from rules.dedrel.rolls import Roller
from rules.dedrel.skills import MELEE_SKILLS, RANGED_SKILLS
from rules.dice import parse
from rules.dice.sources import SampleDice
from rules.fight.actions import roll_amount
from rules.names import Name
from rules.refusal import Refusal

AIM = Effect("take_aim", [Bonus(Target.SKILL_CHECKS, 2)])
DAMAGE_LADDER = ("1d4", "1d6", "2d4", "2d6", "2d8", "3d6")
SAMPLES = 200
PHYSICAL = ("slashing", "piercing", "bludgeoning")


@dataclass(frozen=True, slots=True)
class Attack:
    """The skills that a basic attack is made with, and the physical damage that it does."""

    skills: frozenset[str]
    damage_type: str = ""

    def suits(self, skill: str) -> bool:
        """A weapon of no combat skill, or of none at all, suits any attack."""
        return skill in self.skills or not attack_range(skill)

    def damage_with(self, weapon_type: str) -> str:
        """A blade's point pierces and its edge slashes, but a torch burns however it is swung."""
        return (self.damage_type or weapon_type) if weapon_type in PHYSICAL else weapon_type


ATTACKS: Mapping[str, Attack] = MappingProxyType(
    {
        "swing": Attack(MELEE_SKILLS, "slashing"),
        "thrust": Attack(MELEE_SKILLS, "piercing"),
        "bash": Attack(MELEE_SKILLS, "bludgeoning"),
        "shot": Attack(RANGED_SKILLS - {"throwing"}),
        "throw": Attack(frozenset({"throwing"})),
    }
)


def attack_range(skill: str) -> Target | None:
    """The `against` for the target's `value_bonuses`. None if the skill is no weapon's."""
    if skill in RANGED_SKILLS:
        return Target.RANGED_ATTACKS
    return Target.MELEE_ATTACKS if skill in MELEE_SKILLS else None


def best_attack_skill(skills: Iterable[str], ranks: Mapping[str, int]) -> str:
    """For an attack with no weapon. Bare hands win a tie."""
    return max(sorted(skills), key=lambda key: (ranks.get(key, 0), key == "unarmed_combat"))


@dataclass(frozen=True, slots=True)
class Defence:
    """`kind` is "block", "dodge" or "mental_defence"."""

    kind: str
    value: int


def defence_against(
    derived: Derived,
    *,
    denied: Collection[str] = (),
    can_act: bool = True,
    named: str = "",
    block: int = 0,
    dodge: int = 0,
) -> Defence | None:
    """The defence that the GM has `named`, or else the higher of Block and Dodge.

    `block` and `dodge` are what those manoeuvres add. None means that there is no defence.
    """
    values = {
        "block": derived.block + block,
        "dodge": derived.dodge + dodge,
        "mental_defence": derived.mental_defence,
    }
    kinds = [named] if named else ["block", "dodge"]
    usable = [Defence(kind, values[kind]) for kind in kinds if can_act and kind not in denied]
    return max(usable, key=lambda each: each.value, default=None)


def attack_outcome(check: Check) -> Outcome:
    """With no defence as its DC, all but a fumble hits."""
    return check.outcome or Outcome.SUCCESS


def attack_odds(roller: Roller, defence: Defence | None) -> Odds:
    return odds_against(roller, target=defence.value if defence else roller.bonus)


def _mean(dice: str) -> float:
    count, sides = map(int, dice.split("d"))
    return count * (sides + 1) / 2


@lru_cache(maxsize=1024)
def mean_amount(formula: str) -> float:
    """By throwing it, since kept and exploding dice have no simple mean. 0 if it cannot be."""
    dice = SampleDice()
    try:
        return float(sum(roll_amount(formula, dice).total for _ in range(SAMPLES))) / SAMPLES
    except Refusal:
        return 0


def shift_dice(formula: str, steps: int) -> str:
    """Move a formula's first dice along the ladder, by one step up at most.

    For dice that are not on it, the first step is to the nearest by average in that direction.
    """
    if not steps:
        return formula
    canonical = str(parse(formula))
    if not (dice := re.search(r"[0-9]+d[0-9]+", canonical)):
        return formula
    ahead = [each for each in DAMAGE_LADDER if (_mean(each) - _mean(dice[0])) * steps > 0]
    if not ahead:
        return formula
    shifted = ahead[0] if steps > 0 else ahead[max(steps, -len(ahead))]
    return canonical[: dice.start()] + shifted + canonical[dice.end() :]


@dataclass(frozen=True, slots=True)
class Harm:
    """`dr` is before piercing. Of what is `taken`, temporary HP have `absorbed` some."""

    dr: int
    taken: Decimal
    absorbed: Decimal
    health: Health


def strike(
    health: Health,
    damage: int | Decimal,
    *,
    damage_type: str = "",
    piercing: int = 0,
    resistances: Mapping[str, int] = MappingProxyType({}),
    potency: int = 0,
    bypassed: int = 0,
) -> Harm:
    """`potency` is the weapon's against this kind of creature, and `bypassed` the DR it ignores."""
    dr = resistances.get(damage_type, 0) - bypassed
    damage = Decimal(damage) * (10 + potency) / 10 if potency else damage
    taken = damage_taken(max(0, damage), dr=dr, piercing=piercing)
    after = health.hurt(taken)
    return Harm(dr, taken, health.temporary - after.temporary, after)


CREATURE_TYPES: Mapping[str, Name] = MappingProxyType(
    {
        "human": Name("Human", "Человек"),
        "elf": Name("Elf", "Эльф"),
        "fay": Name("Fay", "Фей"),
        "demon": Name("Demon", "Демон"),
        "dragon": Name("Dragon", "Дракон"),
        "beast": Name("Beast", "Животное"),
        "magical_beast": Name("Magical beast", "Магический зверь"),
        "undead": Name("Undead", "Нежить"),
        "construct": Name("Construct", "Конструкт"),
        "elemental": Name("Elemental", "Элементаль"),
        "ooze": Name("Ooze", "Слизь"),
        "plant": Name("Plant", "Растение"),
        "spirit": Name("Spirit", "Дух"),
        "shade": Name("Shade", "Тень"),
        "astral": Name("Astral", "Астральное существо"),
        "ethereal": Name("Ethereal", "Эфирное существо"),
        "cosmic": Name("Cosmic", "Космическое существо"),
    }
)
