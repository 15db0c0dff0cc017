"""The six stats, the parameters that they set, and their skills."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType
from typing import TypeVar

from rules.names import Name, key_of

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


@dataclass(frozen=True, slots=True)
class Skill:
    key: str
    name: Name
    stat: str


_NAMES = {
    "VIO": (
        Name("Brawling", "Рукопашный бой"),
        Name("Throwing", "Метание"),
        Name("Weightlifting", "Тяжелая атлетика"),
        Name("Marathon", "Марафон"),
        Name("Blunt Weapons", "Дробящее оружие"),
        Name("Heavy Weapons", "Тяжелое оружие"),
        Name("Shotguns", "Дробовики"),
        Name("Intimidation", "Устрашение"),
        Name("Toughness", "Стойкость"),
    ),
    "AGL": (
        Name("Acrobatics", "Акробатика"),
        Name("Climbing", "Альпинизм"),
        Name("Sprint", "Спринт"),
        Name("Swimming", "Плавание"),
        Name("Blades", "Клинки"),
        Name("Polearms", "Древковое"),
        Name("Pistols", "Пистолеты"),
        Name("Dancing", "Танцы"),
        Name("Riding", "Верховая езда"),
    ),
    "INT": (
        Name("Medicine", "Медицина"),
        Name("Tactics", "Тактика"),
        Name("Strategy", "Стратегия"),
        Name("Repair", "Ремонт"),
        Name("Engineering", "Инженерия"),
        Name("Tech", "Техника"),
        Name("Hacking", "Хакинг"),
        Name("Crafting", "Крафт"),
        Name("Education", "Образование"),
        Name("Learning", "Обучение"),
        Name("Analysis", "Анализ"),
        Name("Surgery", "Хирургия"),
    ),
    "PRC": (
        Name("Driving", "Вождение"),
        Name("Piloting", "Пилотирование"),
        Name("Operator", "Оператор"),
        Name("Rifles", "Винтовки"),
        Name("Automatic Weapons", "Автоматическое оружие"),
        Name("Lockpicking", "Взлом"),
        Name("Traps", "Ловушки"),
        Name("Observation", "Наблюдение"),
        Name("Survival", "Выживание"),
        Name("Hearing", "Слух"),
    ),
    "MNT": (
        Name("Torture", "Пытки"),
        Name("Stealth", "Скрытность"),
        Name("Diving", "Дайвинг"),
        Name("Bows and Crossbows", "Луки и арбалеты"),
        Name("Explosives", "Взрывчатки"),
        Name("Empathy", "Эмпатия"),
        Name("Deception", "Ложь / блеф"),
        Name("Psychoanalysis", "Психоанализ"),
    ),
    "CHR": (
        Name("Negotiation", "Переговоры"),
        Name("Charm", "Обаяние"),
        Name("Barter", "Бартер"),
        Name("Leadership", "Лидерство"),
        Name("Performance", "Перфоманс"),
        Name("Cooking", "Кулинария"),
        Name("Art", "Искусство"),
        Name("Gambling", "Азартные игры"),
    ),
}

SKILLS: Mapping[str, Skill] = MappingProxyType(
    {
        key_of(name): Skill(key_of(name), name, stat)
        for stat, names in _NAMES.items()
        for name in names
    }
)
