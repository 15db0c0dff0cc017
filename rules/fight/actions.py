"""What someone does, in three stages: its targets, what decides it, and what it does to them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.fight.amounts import Rolled
from rules.fight.timers import ActiveEffect
from rules.names import Label


@dataclass(frozen=True, slots=True)
class Damage:
    """`kind` is a damage type or a gauge. A game ignores one that it does not know."""

    formula: str = ""
    kind: str = ""
    piercing: int = 0


@dataclass(frozen=True, slots=True)
class Healing:
    """A `percent` of the maximum heals only its bearer. `kind` is a gauge, or else health."""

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
