from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from rules.dice import DiceSource
from rules.fight.actions import (
    Action,
    Amount,
    Charges,
    Damage,
    Gauge,
    Pending,
    Save,
    Sign,
    Vigour,
    share_of_hp,
    vigour,
    whole,
)
from rules.fight.queue import Beat, Place, Queue
from rules.fight.timers import ActiveEffect
from rules.refusal import Refusal
from rules.values import changed


@dataclass(frozen=True, slots=True)
class Initiative:
    """`rank` orders the queue, `total` is shown, and `check` is the game's if it rolls one."""

    rank: tuple[int, ...]
    total: int
    check: Any = None


@dataclass(frozen=True, kw_only=True)
class Combatant(ABC):
    """A character as the rules see it, in a fight or out of one. Each game adds its numbers.

    `levels` holds the gauges' values by key, and a gauge that is left out is full.
    """

    key: str
    is_npc: bool = False
    is_away: bool = False
    levels: Mapping[str, Amount] = field(default_factory=dict)
    effects: tuple[Any, ...] = ()
    actions: tuple[Any, ...] = ()
    charges: Mapping[str, Charges] = field(default_factory=dict)

    # The cached properties that depend on `levels`. The others outlive a change of them.
    cached_from_levels: ClassVar[tuple[str, ...]] = ("gauges", "is_down")

    @property
    @abstractmethod
    def maxima(self) -> Mapping[str, int]:
        """Of each gauge, health first."""

    @abstractmethod
    def initiative(self, dice: DiceSource) -> Initiative: ...

    def rank_for(self, total: int) -> tuple[int, ...]:
        """The `rank` of an initiative that the GM has typed."""
        return (total,)

    @abstractmethod
    def saving_throw(self, against: Save, dice: DiceSource) -> tuple[Any, bool]:
        """The game's check, and whether it succeeds."""

    @abstractmethod
    def recharges(self, charges: Charges, rest: str) -> bool: ...

    @cached_property
    def gauges(self) -> tuple[Gauge, ...]:
        return tuple(Gauge(k, min(self.levels.get(k, n), n), n) for k, n in self.maxima.items())

    def gauge(self, key: str = "") -> Gauge:
        """The gauge with that key, or else health."""
        return next((each for each in self.gauges if each.key == key), self.gauges[0])

    @cached_property
    def is_down(self) -> bool:
        return self.gauges[0].value == 0

    @property
    def is_exhausted(self) -> bool:
        """Whether it has run out of something besides health that the whole table would notice."""
        return False

    @property
    def can_act(self) -> bool:
        return not (self.is_down or self.is_away)

    @property
    def is_conscious(self) -> bool:
        return not self.is_down

    @property
    def vigour(self) -> Vigour:
        return vigour(self.gauges[0].value, self.gauges[0].maximum)

    @property
    def has_secrets(self) -> bool:
        return any(effect.is_secret for effect in self.effects)

    def without_secrets(self) -> Self:
        """As its player knows it."""
        known = tuple(effect for effect in self.effects if not effect.is_secret)
        return replace(self, effects=known) if self.has_secrets else self

    def with_effects(self, effects: Iterable[ActiveEffect]) -> Self:
        """What a lower maximum cuts off a gauge does not come back."""
        changed = replace(self, effects=tuple(effects))
        levels = {key: min(n, changed.maxima.get(key, n)) for key, n in self.levels.items()}
        return changed if levels == self.levels else changed.with_levels(**levels)

    def with_levels(self, **levels: Amount) -> Self:
        new = changed(self, levels={**self.levels, **levels})
        for name in self.cached_from_levels:
            vars(new).pop(name, None)
        return new

    def with_charges(self, key: str, left: int) -> Self:
        """Nothing that a combatant caches may depend on its charges."""
        return changed(self, charges={**self.charges, key: replace(self.charges[key], left=left)})

    def adjusted(self, gauge: Gauge, sign: Sign, amount: Amount) -> Self:
        return self.with_levels(**{gauge.key: gauge.moved(sign, whole(amount))})

    def hurt(self, damage: Damage, amount: Amount) -> Self:
        return self.adjusted(self.gauge(damage.kind), "-", amount)

    def share(self, percent: int) -> int:
        """What healing of so many per cent comes to."""
        return share_of_hp(self.gauge().maximum, percent)

    def ended_by_healing(self, gauge: Gauge, amount: Amount) -> list[ActiveEffect]:
        heals = amount and gauge.key == self.gauges[0].key
        return [each for each in self.effects if heals and each.is_ended_by_healing]

    def ticks(self, beat: Beat) -> Iterator[tuple[ActiveEffect, Damage]]:
        """Each effect that hurts its bearer at this beat of theirs."""
        return iter(())

    def ended_by_harm(self, before: Self) -> list[ActiveEffect]:
        """What does not outlast the damage that it has just taken."""
        return []

    def after_recovery(self, before: Self) -> list[ActiveEffect]:
        """What is left behind by the state that healing has just brought it out of."""
        return []

    # The game's own doings at points of a fight. `step` is the `Step` of the `apply` in hand.

    def upkeep(self, step: Any) -> None:  # noqa: B027
        """As its first turn of a round starts."""

    def follow_up(self, step: Any, acted: Any) -> None:  # noqa: B027
        """After the action that this `Acted` event tells of."""

    def after_fight(self, step: Any) -> None:  # noqa: B027
        """As the fight ends."""

    def prepared(self, action: Any, queue: Queue[Any], *, overrule: bool = False) -> Any:
        """The action with whatever waits to be added to it. It refuses one that cannot be made."""
        return action

    def place(self, **kept: Any) -> Place:
        """Its place in a queue. `kept` are the fields that play has set, such as its `rank`."""
        kept |= {"key": self.key, "can_act": self.can_act}
        return Place(**kept)

    def pay(self, action: Any, queue: Queue[Any], *, overrule: bool) -> tuple[Queue[Any], Any]:
        """The queue once an action in a fight is paid for, and the game's account of that."""
        if not (self.can_act or overrule):
            raise Refusal("cannot_act", "This character cannot act.")
        return queue, None

    def attempt(
        self, action: Any, targets: Sequence[Any], queue: Queue[Any], paid: Any, dice: DiceSource
    ) -> Pending | None:
        """Make the roll that decides an action. None if it takes no roll."""
        return None

    @property
    def remedies(self) -> list[Action]:
        """The ways in which it can heal, those with a formula first."""
        return sorted((a for a in self.actions if a.healing), key=lambda a: not a.formula)

    def regeneration(self) -> tuple[Action, int, int] | None:
        """What it can heal itself with at a rest, the uses worth spending, and what they heal."""
        return None

    def rested(self, rest: str) -> Self:
        charges = {
            key: replace(c, left=c.most) if c.left < c.most and self.recharges(c, rest) else c
            for key, c in self.charges.items()
        }
        return replace(self, charges=charges)

    def fresh(self, key: str) -> Self:
        """A copy that is unhurt, has all its charges, and bears only what is innate."""
        charges = {k: replace(c, left=max(c.left, c.most)) for k, c in self.charges.items()}
        effects = tuple(each for each in self.effects if each.is_innate)
        return replace(self, key=key, is_away=False, levels={}, charges=charges, effects=effects)
