"""What someone does: its targets, what decides it, and the damage, healing or effects."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Literal

from rules.dice import DiceSource, ExpressionRoll, Throw, roll
from rules.fight.timers import ActiveEffect
from rules.names import Label
from rules.refusal import Refusal

MAX_AMOUNT = 99_999
# HP are kept in tenths.
Amount = int | Decimal
IN_TENTHS = re.compile(r"[0-9]{1,6}[.,][0-9]")
# Damage, healing, or setting the value outright.
Sign = Literal["-", "+", "="]


@dataclass(frozen=True, slots=True)
class Rolled:
    """An amount, with its `roll` if any dice were thrown for it."""

    total: Amount
    roll: ExpressionRoll | None = None


def roll_amount(formula: str, dice: DiceSource) -> Rolled:
    """`formula` is a dice expression, or a number in tenths. Dice that come out below 0 give 0."""
    if not formula:
        raise Refusal("amount_needed", "Say how much.")
    made = None if IN_TENTHS.fullmatch(formula) else roll(formula, dice)
    total = made.total if made else Decimal(formula.replace(",", "."))
    has_dice = made is not None and any(isinstance(part, Throw) for part in made.parts)
    if total > MAX_AMOUNT:
        raise Refusal("number_too_large", "That number is too large.")
    if total < 0 and not has_dice:
        raise Refusal("amount_below_zero", "An amount cannot be below zero.")
    return Rolled(max(0, total), made if has_dice else None)


def whole(amount: Amount) -> int:
    if amount != int(amount):
        raise Refusal("whole_number_needed", "That is counted in whole numbers.")
    return int(amount)


@dataclass(frozen=True)
class Gauge:
    """A value that play wears down, such as "hp" or "sanity"."""

    key: str
    value: Amount
    maximum: int

    def moved(self, sign: Sign, amount: Amount) -> Amount:
        value = {"-": self.value - amount, "+": self.value + amount, "=": amount}[sign]
        return max(0, min(value, self.maximum))


class Vigour(StrEnum):
    UNHURT = "unhurt"
    SCRATCHED = "scratched"
    HURT = "hurt"
    BADLY_HURT = "badly_hurt"
    NEAR_DEATH = "near_death"
    DOWN = "down"


_ABOVE_QUARTERS = (Vigour.NEAR_DEATH, Vigour.BADLY_HURT, Vigour.HURT, Vigour.SCRATCHED)


def vigour(current: Decimal | int, maximum: int) -> Vigour:
    """Health as an onlooker would judge it, by quarters."""
    if current <= 0:
        return Vigour.DOWN
    if current >= maximum:
        return Vigour.UNHURT
    return _ABOVE_QUARTERS[sum(current * 4 > maximum * n for n in (1, 2, 3))]


def share_of_hp(max_hp: int, percent: int) -> int:
    """What one use of Regeneration heals. Halves round up."""
    return (max_hp * percent + 50) // 100


@dataclass(frozen=True, slots=True)
class Damage:
    """`kind` is a damage type or a gauge. A game ignores one that it does not know.

    It `slays` some types of creature, each with a potency, and `bypasses` the DR of some.
    """

    formula: str = ""
    kind: str = ""
    piercing: int = 0
    slays: tuple[tuple[str, int], ...] = ()
    bypasses: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Healing:
    """`percent` is of the patient's maximum. `kind` is a gauge, or else health."""

    formula: str = ""
    percent: int = 0
    kind: str = ""


@dataclass(frozen=True, slots=True)
class Save:
    """Whoever is hit rolls `stat`. Success avoids the effects, and perhaps the damage."""

    stat: str
    difficulty: int
    avoids_damage: bool = False


@dataclass(frozen=True, kw_only=True)
class Action:
    """It spends one of the actor's `Charges` with the same key, if there are such."""

    key: str = ""
    name: Label = ""
    max_targets: int | None = 1
    save: Save | None = None
    damage: Damage | None = None
    healing: Healing | None = None
    effects: tuple[ActiveEffect, ...] = ()
    description: str = ""
    # Separate hits that come with its damage.
    riders: tuple[Damage, ...] = ()
    # What its card states for the table to heed, such as a distance.
    notes: tuple[Label, ...] = ()
    # It can be given to another, as a potion can.
    is_given: bool = False

    @property
    def heals_only_its_bearer(self) -> bool:
        """As Regeneration does. A share that goes to another gauge is a gift like any other."""
        healing = self.healing
        return bool(healing and healing.percent and not (healing.kind or self.is_given))

    @property
    def skill(self) -> str:
        """That of the roll which decides it, if it has one."""
        return ""

    @property
    def formula(self) -> str:
        result = self.healing or self.damage
        return result.formula if result else ""


@dataclass(frozen=True, slots=True)
class Charges:
    """The uses left of an ability, an item or an aspect. A rest may refill them to `most`."""

    name: Label
    left: int
    most: int = 0
    recharge: str = "none"


@dataclass(frozen=True, kw_only=True)
class Pending:
    """An action that is made and paid for, but has done nothing to its targets yet."""

    actor: str
    action: Action
    targets: tuple[str, ...]
    hits: tuple[str, ...]
    # By target, whether its save succeeded.
    saves: Mapping[str, bool] = field(default_factory=dict)
    amount: Rolled | None = None
