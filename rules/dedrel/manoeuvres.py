from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType

from rules.names import Name, key_of


class ManoeuvreType(StrEnum):
    ACTION = "action"
    CHAIN = "chain"
    REACTION = "reaction"
    FREE = "free"


class Pool(StrEnum):
    MANOEUVRE = "manoeuvre"
    MAGIC = "magic"
    UNIVERSAL = "universal"


@dataclass(frozen=True, slots=True)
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

    @property
    def key(self) -> str:
        return self.alias or key_of(self.name)


_ACTION = (ManoeuvreType.ACTION,)
_CHAINS = (ManoeuvreType.ACTION, ManoeuvreType.CHAIN)
_REACTS = (ManoeuvreType.ACTION, ManoeuvreType.REACTION)
OPENERS = ("attack_of_opportunity", "riposte")
_BASIC = (
    Manoeuvre(Name("Swing", "Взмах"), _CHAINS, 2, follows=OPENERS),
    Manoeuvre(Name("Thrust", "Выпад"), _CHAINS, 2, follows=OPENERS),
    Manoeuvre(Name("Bash", "Удар"), _CHAINS, 2, follows=OPENERS),
    Manoeuvre(Name("Shot", "Выстрел"), _CHAINS, 2, follows=("take_aim",)),
    Manoeuvre(Name("Throw", "Метнуть"), _CHAINS, 2, follows=("take_aim",)),
    Manoeuvre(Name("Take Aim", "Прицеливание"), _ACTION, 2),
    Manoeuvre(Name("Reload", "Перезарядка"), _CHAINS, 1, 3, follows=("shot",)),
    Manoeuvre(Name("Block", "Блок"), _CHAINS, 1, 5),
    Manoeuvre(Name("Dodge", "Уклонение"), _CHAINS, 1, 5),
    Manoeuvre(Name("Move", "Перемещение"), (ManoeuvreType.FREE,), 0),
    Manoeuvre(Name("Interact", "Взаимодействие"), _ACTION, 1),
    Manoeuvre(Name("Disengage", "Разорвать дистанцию"), _REACTS, 2),
    Manoeuvre(Name("Attack of Opportunity", "Атака по возможности"), _REACTS, 2),
    Manoeuvre(Name("Riposte", "Ответная атака"), _REACTS, 3),
)
MANOEUVRES: Mapping[str, Manoeuvre] = MappingProxyType({key_of(m.name): m for m in _BASIC})

# Whatever a sheet lacks. It leaves the action unused, since nobody knows whether it is one.
IMPROVISED = Manoeuvre(Name("Other", "Другое"), (ManoeuvreType.FREE, ManoeuvreType.REACTION), 0, 3)
USE_ITEM = Manoeuvre(Name("Use Item", "Использовать предмет"), _ACTION, 1, pool=Pool.UNIVERSAL)
