"""What a player character can carry."""

from dataclasses import dataclass
from decimal import Decimal

from rules.dedrel.effects import Bonus, Effect, Target
from rules.names import Name

COIN_WEIGHT = Decimal("0.01")
LOADS = {
    "light": Name("light", "лёгкий"),
    "medium": Name("medium", "средний"),
    "heavy": Name("heavy", "тяжёлый"),
    "overloaded": Name("overloaded", "перегружен"),
}
_ROLLS = {"medium": -1, "heavy": -3, "overloaded": -3}


@dataclass(frozen=True, slots=True, kw_only=True)
class Load:
    """`weight` is in kilograms. `strength` is Strength and Constitution together."""

    weight: Decimal
    strength: int
    more_percent: int = 0
    more_kilograms: int = 0
    is_ignored: bool = False

    @property
    def limits(self) -> list[Decimal]:
        scale = Decimal(100 + self.more_percent) / 100
        return [(10 + n * self.strength) * scale + self.more_kilograms for n in (5, 10, 15)]

    @property
    def level(self) -> str:
        return [*LOADS][sum(self.weight > limit for limit in self.limits)]

    @property
    def name(self) -> Name:
        return LOADS[self.level]

    @property
    def effects(self) -> tuple[Effect, ...]:
        """The penalty, if there is one, as an effect named "load"."""
        if self.is_ignored or (level := self.level) not in _ROLLS:
            return ()
        bonuses = [Bonus(Target.ALL_ROLLS, _ROLLS[level])]
        bonuses += [Bonus(Target.VALUE, -2, "speed")] if level == "heavy" else []
        return (Effect("load", bonuses, denies=["speed"] if level == "overloaded" else ()),)
