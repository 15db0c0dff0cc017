"""HP, wounds, rests, and the mutations that the rulebook names. A rest itself heals nothing."""

from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from math import ceil
from typing import NamedTuple, Self

from rules.dedrel.effects import Bonus, Effect, Target
from rules.fight.actions import share_of_hp

# The penalty for HP above each number of quarters of the maximum.
_WOUNDS = ((3, 0), (2, -1), (1, -3))
_WORST_WOUND = -5


@dataclass(frozen=True, slots=True)
class Health:
    """HP in exact tenths. `current` is kept between 0 and the maximum."""

    current: Decimal
    maximum: int
    temporary: Decimal = Decimal(0)

    def __post_init__(self) -> None:
        object.__setattr__(
            self, "current", max(Decimal(0), min(Decimal(self.current), Decimal(self.maximum)))
        )

    def hurt(self, amount: Decimal | int) -> Self:
        """Temporary HP go first."""
        absorbed = min(self.temporary, amount)
        current = self.current - (amount - absorbed)
        return replace(self, current=current, temporary=self.temporary - absorbed)

    def healed(self, amount: Decimal | int) -> Self:
        return replace(self, current=self.current + amount)

    @property
    def wound_penalty(self) -> int:
        above = (penalty for n, penalty in _WOUNDS if self.current * 4 > self.maximum * n)
        return next(above, _WORST_WOUND)

    @property
    def wounds(self) -> tuple[Effect, ...]:
        """The penalty, if there is one, as an effect named "wounds"."""
        targets = (Target.SKILL_CHECKS, Target.SAVES)
        bonuses = [Bonus(target, self.wound_penalty) for target in targets]
        return (Effect("wounds", bonuses),) if self.wound_penalty else ()


def peon_hits_left(hits: int, *, taken: Decimal | int, toughness: int) -> int:
    """A peon has no HP: damage that reaches its toughness takes one hit."""
    return max(0, hits - (taken > 0 and ceil(taken) >= toughness))


class Rest(StrEnum):
    SHORT = "short"
    LONG = "long"


_REFILLED = {Rest.SHORT: ("short_rest",), Rest.LONG: ("short_rest", "long_rest", "day")}


def recharges(recharge: str, rest: Rest) -> bool:
    """`recharge` is "short_rest", "long_rest", "day" or "none"."""
    return recharge in _REFILLED[rest]


def regeneration_uses(health: Health, *, percent: int, charges: int) -> int:
    """How many of its charges are worth spending."""
    each = share_of_hp(health.maximum, percent)
    return min(charges, ceil((health.maximum - health.current) / Decimal(each))) if each else 0


class Regeneration(NamedTuple):
    ap: int
    percent: int
    charges: int
    recharge: str


REGENERATION = Regeneration(ap=3, percent=10, charges=5, recharge="short_rest")
SOCIAL_ANIMAL_HELP = 4
