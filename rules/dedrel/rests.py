"""Rests refill charges. Only what is spent on it heals."""

from decimal import Decimal
from enum import StrEnum
from math import ceil

from rules.dedrel.health import Health
from rules.fight.amounts import share_of_hp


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
