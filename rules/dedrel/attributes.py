"""Attributes and the values derived from them: the extended rules."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from math import ceil
from types import MappingProxyType
from typing import Self

from rules.names import Name
from rules.refusal import Refusal

ATTRIBUTES: Mapping[str, Name] = MappingProxyType(
    {
        "int": Name("Intuition", "Интуиция"),
        "dex": Name("Dexterity", "Ловкость"),
        "log": Name("Logic", "Логика"),
        "rea": Name("Reaction", "Реакция"),
        "str": Name("Strength", "Сила"),
        "will": Name("Willpower", "Сила воли"),
        "con": Name("Constitution", "Телосложение"),
        "luck": Name("Luck", "Удача"),
        "cha": Name("Charisma", "Харизма"),
    }
)
DEFAULT_ATTRIBUTE = 1
MAX_ATTRIBUTE = 6


@dataclass(frozen=True, slots=True, kw_only=True)
class Derived:
    """`speed` is in metres a round."""

    max_hp: int
    block: int
    dodge: int
    mental_defence: int
    initiative: int
    ap_universal: int
    ap_manoeuvre: int
    ap_magic: int
    luck_points: int
    speed: int

    def defence(self, denied: Collection[str] = ()) -> int | None:
        """What an attack must meet: the higher of Block and Dodge, of those that can be used."""
        both = {"block": self.block, "dodge": self.dodge}
        return max((value for key, value in both.items() if key not in denied), default=None)

    def usable(self, denied: Collection[str] = ()) -> dict[str, int | None]:
        """The values by name. One that is denied is None, but a denied speed is 0."""
        return asdict(self) | {key: 0 if key == "speed" else None for key in denied}


def derive(
    attributes: Mapping[str, int],
    *,
    npc: bool = False,
    bonuses: Mapping[str, int] | None = None,
    overrides: Mapping[str, int] | None = None,
) -> Derived:
    """Work out the derived values. An attribute that is left out has rank 1.

    `overrides` replace the formulas of the fields of `Derived` that they name, and `bonuses` are
    added after that.
    """
    _require_known(attributes, ATTRIBUTES)
    rank = dict.fromkeys(ATTRIBUTES, DEFAULT_ATTRIBUTE) | dict(attributes)
    low, high = sorted((rank["con"], rank["will"]))
    values = {
        "max_hp": 10 + 10 * rank["con"] + 5 * rank["will"],
        "block": 8 + rank["str"] + rank["rea"] // 2,
        "dodge": 8 + rank["dex"] + rank["rea"] // 2,
        "mental_defence": 8 + max(rank["int"], rank["log"]) + rank["will"] // 2,
        "initiative": max(rank["int"], rank["rea"]),
        "ap_universal": ceil((high + low / 2) / 2) + (high > 1),
        "ap_manoeuvre": 0 if npc else _pool(max(rank["str"], rank["dex"], rank["rea"])),
        "ap_magic": 0 if npc else _pool(max(rank["log"], rank["int"])),
        "luck_points": 0 if npc else rank["luck"],
        "speed": (2 + rank["dex"]) * 2,
    }
    bonuses, overrides = bonuses or {}, overrides or {}
    _require_known({**bonuses, **overrides}, values)
    totals = {key: overrides.get(key, value) + bonuses.get(key, 0) for key, value in values.items()}
    floors = {"max_hp": 1, "initiative": totals["initiative"]}
    return Derived(**{key: max(total, floors.get(key, 0)) for key, total in totals.items()})


def attributes_behind(value: str) -> set[str]:
    """The attributes that the formula of this field of `Derived` reads."""
    usual = getattr(derive({}), value)
    return {key for key in ATTRIBUTES if getattr(derive({key: MAX_ATTRIBUTE}), value) != usual}


@dataclass(frozen=True, slots=True, kw_only=True)
class Core:
    """What a core campaign types in."""

    max_hp: int
    ap: int
    initiative: int
    defence: int

    @classmethod
    def like(cls, derived: Derived) -> Self:
        """The typed values that play most like these, with the AP that one turn can spend."""
        return cls(
            max_hp=derived.max_hp,
            ap=derived.ap_universal + max(derived.ap_manoeuvre, derived.ap_magic),
            initiative=derived.initiative,
            defence=derived.defence() or 0,
        )


def derive_core(
    core: Core, *, luck: int, npc: bool = False, bonuses: Mapping[str, int] | None = None
) -> Derived:
    """Typed values in the same form: one pool of AP, and one defence as both Block and Dodge."""
    typed = {"max_hp": core.max_hp, "initiative": core.initiative, "ap_universal": core.ap}
    typed |= {"block": core.defence, "dodge": core.defence, "ap_manoeuvre": 0, "ap_magic": 0}
    return derive({"luck": luck}, npc=npc, bonuses=bonuses, overrides=typed)


def _pool(rank: int) -> int:
    return ceil(rank / 2) + (rank > 1)


def _require_known(given: Mapping[str, object], known: Mapping[str, object]) -> None:
    for key in given:
        if key not in known:
            raise Refusal("unknown_key", f"There is no {key!r} on a sheet.", key=key)
