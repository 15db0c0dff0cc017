"""The six stats and the parameters that they set."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType
from typing import TypeVar

from rules.names import Name

Who = TypeVar("Who")

MAX_STAT = 100
AVERAGE_STAT = 50


@dataclass(frozen=True, slots=True)
class Stat:
    """`parameter` is the field of `Parameters` that equals this stat."""

    key: str
    name: Name
    parameter: str
    parameter_name: Name


# The rulebook names the stats in English only; the Russian names are translations.
_STATS = (
    Stat("VIO", Name("Violence", "Насилие"), "health", Name("Health", "ОЗ")),
    Stat("AGL", Name("Agility", "Ловкость"), "reaction", Name("Reaction", "Реакция")),
    Stat("INT", Name("Intelligence", "Интеллект"), "wits", Name("Wits", "Сообразительность")),
    Stat("PRC", Name("Perception", "Восприятие"), "initiative", Name("Initiative", "Инициатива")),
    Stat("MNT", Name("Mentality", "Психика"), "sanity", Name("Sanity", "Психическое здоровье")),
    Stat("CHR", Name("Charisma", "Харизма"), "luck", Name("Luck", "Удача")),
)
STATS: Mapping[str, Stat] = MappingProxyType({stat.key: stat for stat in _STATS})


@dataclass(frozen=True, slots=True, kw_only=True)
class Parameters:
    health: int
    reaction: int
    wits: int
    initiative: int
    sanity: int
    luck: int


def parameters(stats: Mapping[str, int]) -> Parameters:
    """A stat that is left out is 0."""
    return Parameters(**{stat.parameter: stats.get(stat.key, 0) for stat in _STATS})


class Grade(StrEnum):
    POOR = "poor"
    AVERAGE = "average"
    EXCELLENT = "excellent"


def grade(stat: int) -> Grade:
    if stat <= 30:
        return Grade.POOR
    return Grade.EXCELLENT if stat >= 70 else Grade.AVERAGE


def turn_order(fighters: Mapping[Who, Parameters]) -> tuple[Who, ...]:
    """Highest initiative first, then highest reaction, then the order given."""
    return tuple(sorted(fighters, key=lambda who: initiative_rank(fighters[who]), reverse=True))


def initiative_rank(fighter: Parameters) -> tuple[int, ...]:
    """The `rank` of a place in a fight's queue."""
    return fighter.initiative, fighter.reaction
