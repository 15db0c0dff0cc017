"""The manoeuvres that anyone can make, and the action points that pay for them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from types import MappingProxyType
from typing import Self

from rules.dedrel.attributes import Derived
from rules.names import Name, key_of
from rules.values import changed


class ManoeuvreType(StrEnum):
    ACTION = "action"
    CHAIN = "chain"
    REACTION = "reaction"
    FREE = "free"


class Pool(StrEnum):
    MANOEUVRE = "manoeuvre"
    MAGIC = "magic"
    UNIVERSAL = "universal"


@dataclass(frozen=True)
class Manoeuvre:
    """It costs from `ap` to `max_ap`. A chain comes straight after what it `follows`."""

    name: Name
    types: tuple[ManoeuvreType, ...]
    ap: int
    max_ap: int | None = None
    # With none listed, it follows anything.
    follows: tuple[str, ...] = ()
    pool: Pool = Pool.MANOEUVRE
    # What chains know it by, if not by its English name in snake_case.
    alias: str = ""
    # What a bonus to the next attack may wait for, such as "melee" or "doctrine:pyromancy".
    tags: frozenset[str] = frozenset()
    # Whether a fast or slow weapon changes its cost.
    has_tempo: bool = False

    @cached_property
    def key(self) -> str:
        return self.alias or key_of(self.name)

    @property
    def all_tags(self) -> set[str]:
        return {*self.tags, f"key:{self.key}"}


_ACTION = (ManoeuvreType.ACTION,)
_CHAINS = (ManoeuvreType.ACTION, ManoeuvreType.CHAIN)
_REACTS = (ManoeuvreType.ACTION, ManoeuvreType.REACTION)
_MELEE, _RANGED = frozenset({"melee"}), frozenset({"ranged"})
OPENERS = ("attack_of_opportunity", "riposte")
MELEE_ATTACKS = ("swing", "thrust", "bash")
_BASIC = (
    Manoeuvre(
        Name("Swing", "Взмах"), _CHAINS, 2, follows=OPENERS, tags=_MELEE | {"dtype:slashing"}
    ),
    Manoeuvre(
        Name("Thrust", "Выпад"), _CHAINS, 2, follows=OPENERS, tags=_MELEE | {"dtype:piercing"}
    ),
    Manoeuvre(
        Name("Bash", "Удар"), _CHAINS, 2, follows=OPENERS, tags=_MELEE | {"dtype:bludgeoning"}
    ),
    Manoeuvre(Name("Shot", "Выстрел"), _CHAINS, 2, follows=("take_aim",), tags=_RANGED),
    Manoeuvre(Name("Throw", "Метнуть"), _CHAINS, 2, follows=("take_aim",), tags=_RANGED),
    Manoeuvre(Name("Take Aim", "Прицеливание"), _ACTION, 2),
    Manoeuvre(Name("Reload", "Перезарядка"), _CHAINS, 1, 3, follows=("shot",)),
    Manoeuvre(Name("Block", "Блок"), _CHAINS, 1, 5),
    Manoeuvre(Name("Dodge", "Уклонение"), _CHAINS, 1, 5),
    Manoeuvre(Name("Move", "Перемещение"), (ManoeuvreType.FREE,), 0),
    Manoeuvre(Name("Interact", "Взаимодействие"), _ACTION, 1),
    Manoeuvre(Name("Disengage", "Разорвать дистанцию"), _REACTS, 2),
    Manoeuvre(Name("Attack of Opportunity", "Атака по возможности"), _REACTS, 2, has_tempo=True),
    Manoeuvre(Name("Riposte", "Ответная атака"), _REACTS, 3, has_tempo=True),
)
MANOEUVRES: Mapping[str, Manoeuvre] = MappingProxyType({key_of(m.name): m for m in _BASIC})
_EXTENDED = (
    Manoeuvre(
        Name("Hide Behind Shield", "Спрятаться за щитом"), _CHAINS, 1, 5, tags=frozenset({"shield"})
    ),
    Manoeuvre(Name("Finishing Blow", "Добивание"), (ManoeuvreType.REACTION,), 2, tags=_MELEE),
    Manoeuvre(Name("Braced Shot", "Выстрел с упора"), _ACTION, 4, tags=_RANGED),
)
# For those who have the shield or the skill, under the extended rules.
EXTENDED_MANOEUVRES: Mapping[str, Manoeuvre] = MappingProxyType({m.key: m for m in _EXTENDED})

# Whatever a sheet lacks. It leaves the action unused, since nobody knows whether it is one.
IMPROVISED = Manoeuvre(Name("Other", "Другое"), (ManoeuvreType.FREE, ManoeuvreType.REACTION), 0, 3)
USE_ITEM = Manoeuvre(Name("Use Item", "Использовать предмет"), _ACTION, 1, pool=Pool.UNIVERSAL)
# For what is in a quick slot.
USE_QUICK_ITEM = replace(USE_ITEM, types=(ManoeuvreType.FREE,), ap=0)


def ap_cost(
    base: int, *, discount: int = 0, surcharge: int = 0, fixed: int | None = None, tempo: int = 0
) -> int:
    """A `fixed` cost replaces the rest, but for the weapon's `tempo` on what is not free."""
    cost = max(0, base - discount + surcharge) if base else 0
    cost = cost if fixed is None else fixed
    return max(0, cost + tempo) if cost else 0


@dataclass(frozen=True)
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
        return changed(self, **{pool.value: max(0, points)})

    def usable(self, pool: Pool) -> int:
        return self.universal + (0 if pool is Pool.UNIVERSAL else self.in_pool(pool))

    def spent(self, cost: int, pool: Pool) -> Self:
        """From its own pool first, then from the universal one. No pool goes below 0."""
        own = min(cost, self.in_pool(pool))
        left = self.with_pool(pool, self.in_pool(pool) - own) if own else self
        if cost == own:
            return left
        return type(self)(max(0, left.universal - (cost - own)), left.manoeuvre, left.magic)
