from decimal import Decimal
from enum import StrEnum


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
