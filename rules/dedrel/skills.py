from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from rules.names import Name, key_of


@dataclass(frozen=True, slots=True)
class Skill:
    key: str
    name: Name
    group: str


SKILL_GROUPS: Mapping[str, Name] = MappingProxyType(
    {
        "combat": Name("Combat", "Боевые"),
        "intellectual": Name("Intellectual", "Интеллектуальные"),
        "practical": Name("Practical", "Практические"),
        "social": Name("Social", "Социальные"),
    }
)

_NAMES = {
    "combat": (
        Name("Crossbows", "Арбалеты"),
        Name("Unarmed Combat", "Бой голыми руками"),
        Name("Pole Weapons", "Древковое оружие"),
        Name("Blunt Weapons", "Дробящее оружие"),
        Name("Artillery", "Артиллерия"),
        Name("Firearms", "Огнестрельное оружие"),
        Name("Throwing", "Метание"),
        Name("Exotic Weapons", "Экзотическое оружие"),
        Name("Magical Attacks", "Магические атаки"),
        Name("Bows", "Луки"),
        Name("Bladed Weapons", "Лезвийное оружие"),
        Name("Armor Use", "Ношение доспехов"),
    ),
    "intellectual": (
        Name("Cultural Awareness", "Культурная осведомлённость"),
        Name("Knowledge", "Знание"),
        Name("Logic and Reasoning", "Логика и рассуждение"),
        Name("Interpretation", "Интерпретация"),
        Name("Research", "Исследование"),
    ),
    "practical": (
        Name("Craftsmanship", "Ремесло"),
        Name("Stealth", "Скрытность"),
        Name("Thievery", "Воровство"),
        Name("Healing", "Лечение"),
        Name("Survival", "Выживание"),
        Name("Engineering", "Инженерное дело"),
        Name("Athletics", "Атлетика"),
        Name("Perception", "Внимательность"),
    ),
    "social": (
        Name("Persuasion", "Убеждение"),
        Name("Insight", "Проницательность"),
        Name("Deception", "Обман"),
        Name("Intimidation", "Запугивание"),
        Name("Performance", "Выступление"),
    ),
}

SKILLS: Mapping[str, Skill] = MappingProxyType(
    {
        key_of(name): Skill(key_of(name), name, group)
        for group, names in _NAMES.items()
        for name in names
    }
)

MELEE_SKILLS = frozenset(
    {"unarmed_combat", "pole_weapons", "blunt_weapons", "exotic_weapons", "bladed_weapons"}
)
# Magic counts as ranged wherever the rules tell attacks apart.
RANGED_SKILLS = frozenset(
    {"crossbows", "artillery", "firearms", "throwing", "magical_attacks", "bows"}
)
