"""What a command made happen. `who` is a combatant's key."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from rules.fight.actions import Action, Amount, Damage, Healing, Rolled, Save
from rules.fight.combatants import Combatant, Initiative
from rules.fight.timers import ActiveEffect


class Event:
    """`match` tells them apart."""


class Milestone(StrEnum):
    """What needs no more said of it than whom it happened to, if anyone, and in which round."""

    STARTED = "started"
    ROUND = "round"
    TURN = "turn"
    WAITING = "waiting"
    OVER = "over"
    JOINED = "joined"
    LEFT = "left"
    FALLEN = "fallen"
    MOVED = "moved"
    SKIPPED = "skipped"
    UNSKIPPED = "unskipped"


@dataclass(frozen=True, slots=True)
class Reached(Event):
    milestone: Milestone
    round: int
    who: str = ""


@dataclass(frozen=True, slots=True)
class InitiativeRolled(Event):
    who: str
    initiative: Initiative


@dataclass(frozen=True, slots=True)
class Acted(Event):
    """`paid` is the game's account of the cost. With no roll, the `amount` is known at once."""

    who: str
    action: Action
    paid: Any
    amount: Rolled | None = None
    targets: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class SaveRolled(Event):
    who: str
    check: Any
    succeeded: bool
    save: Save | None = None


@dataclass(frozen=True, slots=True)
class AmountRolled(Event):
    amount: Rolled
    targets: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Hurt(Event):
    """It has a `cause` if it is an effect's tick."""

    who: str
    before: Combatant
    after: Combatant
    damage: Damage
    amount: Rolled
    cause: ActiveEffect | None = None


@dataclass(frozen=True, slots=True)
class Healed(Event):
    """It has an `action` and its `uses` if it is regeneration at a rest."""

    who: str
    before: Combatant
    after: Combatant
    healing: Healing
    amount: Amount
    action: Action | None = None
    uses: int = 1


@dataclass(frozen=True, slots=True)
class EffectAdded(Event):
    who: str
    effect: ActiveEffect


@dataclass(frozen=True, slots=True)
class EffectEnded(Event):
    who: str
    effect: ActiveEffect


@dataclass(frozen=True, slots=True)
class Changed(Event):
    """Charges or a gauge that a rest refilled, luck that was spent, or "ap" that the GM gave."""

    who: str
    key: str
    before: Amount
    after: Amount
