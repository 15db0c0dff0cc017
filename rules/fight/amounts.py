"""Damage and healing as numbers, and the gauges that they move."""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Literal

from rules.dice import DiceSource, ExpressionRoll, Throw, roll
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
