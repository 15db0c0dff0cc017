"""Attributes and the values derived from them: the extended rules."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from math import ceil
from types import MappingProxyType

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


def derive(
    attributes: Mapping[str, int],
    *,
    npc: bool = False,
    bonuses: Mapping[str, int] | None = None,
    overrides: Mapping[str, int] | None = None,
) -> Derived:
    """Work out the derived values. An attribute that is left out has rank 1.

    `bonuses` add to, and `overrides` replace, the fields of `Derived` that they name.
    """
    _require_known(attributes, ATTRIBUTES)
    rank = dict.fromkeys(ATTRIBUTES, DEFAULT_ATTRIBUTE) | dict(attributes)
    low, high = sorted((rank["con"], rank["will"]))
    values = asdict(
        Derived(
            max_hp=10 + 10 * rank["con"] + 5 * rank["will"],
            block=8 + rank["str"] + rank["rea"] // 2,
            dodge=8 + rank["dex"] + rank["rea"] // 2,
            mental_defence=8 + max(rank["int"], rank["log"]) + rank["will"] // 2,
            initiative=max(rank["int"], rank["rea"]),
            ap_universal=ceil((high + low / 2) / 2) + (high > 1),
            ap_manoeuvre=0 if npc else _pool(max(rank["str"], rank["dex"], rank["rea"])),
            ap_magic=0 if npc else _pool(max(rank["log"], rank["int"])),
            luck_points=0 if npc else rank["luck"],
            speed=(2 + rank["dex"]) * 2,
        )
    )
    bonuses, overrides = bonuses or {}, overrides or {}
    _require_known({**bonuses, **overrides}, values)
    return Derived(**{k: overrides.get(k, v + bonuses.get(k, 0)) for k, v in values.items()})


def _pool(rank: int) -> int:
    return ceil(rank / 2) + (rank > 1)


def _require_known(given: Mapping[str, object], known: Mapping[str, object]) -> None:
    for key in given:
        if key not in known:
            raise Refusal("unknown_key", f"There is no {key!r} on a sheet.", key=key)
