from dataclasses import dataclass, replace
from typing import Self

from rules.dedrel.attributes import Derived
from rules.dedrel.manoeuvres import Pool


@dataclass(frozen=True, slots=True)
class ActionPoints:
    universal: int = 0
    manoeuvre: int = 0
    magic: int = 0

    @classmethod
    def of(cls, derived: Derived) -> Self:
        return cls(derived.ap_universal, derived.ap_manoeuvre, derived.ap_magic)

    @property
    def total(self) -> int:
        return self.universal + self.manoeuvre + self.magic

    def in_pool(self, pool: Pool) -> int:
        points: int = getattr(self, pool)
        return points

    def with_pool(self, pool: Pool, points: int) -> Self:
        return replace(self, **{pool.value: max(0, points)})

    def usable(self, pool: Pool) -> int:
        return self.universal + (0 if pool is Pool.UNIVERSAL else self.in_pool(pool))

    def spent(self, cost: int, pool: Pool) -> Self:
        """From its own pool first, then from the universal one. No pool goes below 0."""
        own = min(cost, self.in_pool(pool))
        left = self.with_pool(pool, self.in_pool(pool) - own)
        return left.with_pool(Pool.UNIVERSAL, left.universal - (cost - own))
