from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from rules.names import Name, key_of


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
