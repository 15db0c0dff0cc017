"""What spells are built from: doctrines, their paths, techniques and modifiers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from types import MappingProxyType

from rules.names import Name

MAX_DOCTRINE = 6
TECHNIQUE_PRICE, PATH_PRICE = 1, 2
AREAS = ("area_cone", "area_circle", "area_line")
SPELL_DICE = ("2d4", "2d6", "2d8", "3d6", "3d8", "4d8")


class Source(StrEnum):
    """How much of a doctrine's element there is at hand, least first."""

    NONE = "none"
    ANY = "any"
    ABUNDANT = "abundant"

    def covers(self, needed: "Source") -> bool:
        return [*Source].index(self) >= [*Source].index(needed)


TECHNIQUES: Mapping[str, Name] = MappingProxyType(
    {
        "create": Name("Create", "Создать"),
        "move": Name("Move", "Направить"),
        "transform": Name("Transform", "Изменить"),
        "sense": Name("Sense", "Воспринять"),
        "imbue": Name("Imbue", "Насытить"),
    }
)


@dataclass(frozen=True)
class SpellModifier:
    """`ranks` has what each rank gives. Only a doctrine or path that owns it has one `is_owned`."""

    name: Name
    ranks: Mapping[int, int | str]
    is_owned: bool = False
    allows_save: bool = False


def _from(first: int, *values: int | str) -> dict[int, int | str]:
    return dict(enumerate(values, first))


def _resisted(name: Name, ranks: Mapping[int, int | str]) -> SpellModifier:
    return SpellModifier(name, ranks, is_owned=True, allows_save=True)


SPELL_MODIFIERS: Mapping[str, SpellModifier] = MappingProxyType(
    {
        "range": SpellModifier(Name("Range", "Дальность"), _from(1, 2, 10, 20, 40, 60)),
        "targets": SpellModifier(Name("Targets", "Цели"), _from(2, 2, 3, 4, 5)),
        "area_cone": SpellModifier(Name("Cone", "Конус"), _from(2, 4, 8, 12, 16)),
        "area_circle": SpellModifier(Name("Circle", "Площадь"), _from(2, 2, 4, 6, 8)),
        "area_line": SpellModifier(Name("Line", "Линия"), _from(1, 8, 12, 16, 20, 24)),
        "damage": SpellModifier(Name("Damage", "Урон"), _from(1, *SPELL_DICE[:5])),
        "heal": SpellModifier(Name("Healing", "Лечение"), _from(1, *SPELL_DICE[:5]), is_owned=True),
        "power": _resisted(Name("Power", "Сила"), _from(1, -1, -2, -2, -3, 0)),
        "constrain": _resisted(
            Name("Constrain", "Сковывание"), {2: "", 3: "entangled", 5: "full_paralysis"}
        ),
        "knockdown": _resisted(Name("Knockdown", "Сбивание"), _from(2, 0, 4)),
        "dust_veil": SpellModifier(Name("Dust veil", "Пыльная завеса"), {2: -2}, is_owned=True),
        "choke": _resisted(Name("Choke", "Удушение"), {4: "suffocating"}),
        "adapt": _resisted(Name("Adaptation", "Адаптация"), _from(1, 1, 2, 3, 4, 5)),
        "accuracy": SpellModifier(Name("Accuracy", "Точность"), _from(1, 1, 2, 3, 4, 5)),
        "duration": SpellModifier(
            Name("Duration", "Длительность"), _from(2, 6, 10, "concentration", "day")
        ),
        "imbuement": SpellModifier(Name("Imbuement", "Насыщение"), _from(1, 1, 2, 3, 1)),
        "durability": SpellModifier(Name("Durability", "Прочность"), _from(1, 5, 10, 15, 20, 25)),
        "form": SpellModifier(Name("Form", "Форма"), {2: ""}),
        "actionType": SpellModifier(
            Name("Action type", "Тип действия"), _from(1, "chain", "reaction")
        ),
        "forbidDefense": SpellModifier(Name("No defence", "Запрет защиты"), {4: ""}),
    }
)
# By rank of Power, what it may do. Rank 5 has no penalty.
POWER_OPTIONS = {
    1: ("penalty",),
    2: ("penalty",),
    3: ("penalty", "disoriented", "blinded", "fear"),
    4: ("penalty", "suffocating", "pain", "partial_paralysis", "burning", "bleeding", "withering"),
    5: ("fatigued", "stunned", "knockout", "terror", "full_paralysis"),
}


@dataclass(frozen=True, kw_only=True)
class School:
    """A doctrine, or one of its paths. `cheaper` and `dearer` parts cost 1 AP less or more.

    A path adds to its doctrine, but its `forms`, `damage_type` and `caps` replace the doctrine's.
    """

    name: Name
    cheaper: tuple[str, ...] = ()
    dearer: tuple[str, ...] = ()
    damage_type: str = ""
    damage_steps: int = 0
    forms: tuple[str, ...] = ()
    owns: tuple[str, ...] = ()
    bans: tuple[str, ...] = ()
    caps: Mapping[str, int] = field(default_factory=dict)
    # What is at hand unless the GM says otherwise. None if it needs no source.
    source: Source | None = Source.NONE
    paths: Mapping[str, "School"] = field(default_factory=dict)

    def along(self, path: "School") -> "School":
        joined = {n: getattr(self, n) + getattr(path, n) for n in ("cheaper", "dearer", "owns")}
        return School(
            name=path.name,
            damage_type=path.damage_type or self.damage_type,
            damage_steps=self.damage_steps,
            forms=path.forms or self.forms,
            bans=self.bans,
            caps={**self.caps, **path.caps},
            source=self.source,
            **joined,
        )


_ROUND_AREAS = ("area_cone", "area_circle")
SCHOOLS: Mapping[str, School] = MappingProxyType(
    {
        "pyromancy": School(
            name=Name("Pyromancy", "Пиромантия"),
            cheaper=("damage",),
            dearer=("accuracy",),
            damage_type="heat",
            damage_steps=1,
        ),
        "geomancy": School(
            name=Name("Geomancy", "Геомантия"),
            cheaper=("duration", "durability", "imbue"),
            dearer=("range", *_ROUND_AREAS),
            forms=("bludgeoning",),
            source=Source.ANY,
        ),
        "hydromancy": School(
            name=Name("Hydromancy", "Гидромантия"),
            forms=("bludgeoning", "slashing"),
            paths={
                "flow": School(
                    name=Name("Path of Flow", "Путь Потока"),
                    cheaper=("area_circle", "move"),
                    owns=("knockdown",),
                    caps={"durability": 2},
                ),
                "ice": School(
                    name=Name("Path of Ice", "Путь Льда"),
                    cheaper=("durability", "form"),
                    forms=("piercing",),
                    owns=("constrain",),
                ),
            },
        ),
        "ventomancy": School(
            name=Name("Ventomancy", "Вентомантия"),
            dearer=("damage", "accuracy"),
            forms=("slashing",),
            owns=("knockdown", "dust_veil", "choke"),
            source=Source.ANY,
            paths={
                "squall": School(name=Name("Path of Squall", "Путь Шквала"), cheaper=_ROUND_AREAS),
                "echo": School(
                    name=Name("Path of Echo", "Путь Эха"),
                    cheaper=("power", "targets", "duration"),
                    damage_type="sonic",
                    owns=("power",),
                    caps={"power": 3},
                ),
            },
        ),
        "shadowmancy": School(
            name=Name("Shadowmancy", "Тенемантия"),
            cheaper=("duration",),
            dearer=("damage",),
            damage_type="necrotic",
            owns=("power",),
            bans=AREAS,
        ),
        "biomancy": School(
            name=Name("Biomancy", "Биомантия"),
            owns=("heal", "adapt"),
            bans=("create", "damage", *AREAS),
            caps={"range": 2, "heal": 3, "adapt": 3},
            source=None,
            paths={
                "mending": School(
                    name=Name("Path of Mending", "Путь Врачевания"),
                    cheaper=("heal", "targets"),
                    caps={"heal": 5},
                ),
                "sculpting": School(
                    name=Name("Path of Sculpting", "Путь Ваяния"),
                    cheaper=("adapt", "duration"),
                    caps={"adapt": 5, "range": 1},
                ),
            },
        ),
    }
)
PATHS: Mapping[str, Name] = MappingProxyType(
    {key: path.name for school in SCHOOLS.values() for key, path in school.paths.items()}
)
# All but the `SCHOOLS` have ranks, and no spells to build.
DOCTRINES: Mapping[str, Name] = MappingProxyType(
    {key: school.name for key, school in SCHOOLS.items()}
    | {
        "aetheromancy": Name("Aetheromancy", "Эфиромантия"),
        "electromancy": Name("Electromancy", "Электромантия"),
        "temporalmancy": Name("Temporalmancy", "Хрономантия"),
        "astralomancy": Name("Astralomancy", "Астраломантия"),
        "aether_song": Name("Aether Song", "Песнь Эфира"),
        "blood_magic": Name("Blood Magic", "Магия Крови"),
        "chaos_magic": Name("Chaos Magic", "Магия Хаоса"),
        "shapeshifting": Name("Shapeshifting", "Оборотничество"),
        "feral_magic": Name("Feral Magic", "Дикая Магия"),
        "telekinesis": Name("Telekinesis", "Телекинез"),
        "telepathy": Name("Telepathy", "Телепатия"),
        "zero": Name("Zero", "Зеро"),
    }
)


def doctrine_price(rank: int) -> int | None:
    """The experience that raises a doctrine to `rank`, or None if it cannot be bought."""
    return max(2, 1 << (rank - 1)) if 1 <= rank <= MAX_DOCTRINE else None
