"""Armour, shields and damage resistance: the extended rules."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from itertools import permutations
from types import MappingProxyType

from rules.dedrel.effects import Bonus, Effect, Target
from rules.names import Name, key_of
from rules.problem import Problem

_DAMAGE_TYPES = (
    Name("Slashing", "Режущий"),
    Name("Piercing", "Колющий"),
    Name("Bludgeoning", "Дробящий"),
    Name("Heat", "Огонь"),
    Name("Cold", "Холод"),
    Name("Necrotic", "Некротический"),
    Name("Radiant", "Лучистый"),
    Name("Electric", "Электрический"),
    Name("Sonic", "Звуковой"),
    Name("Acid", "Кислотный"),
)
DAMAGE_TYPES: Mapping[str, Name] = MappingProxyType({key_of(n): n for n in _DAMAGE_TYPES})
MAX_LAYERS = 3
MAX_DR = 10
# A universal piece is worn as the lower or the middle layer.
ARMOUR_SLOTS = ("lower", "middle", "upper", "universal")


class ArmourKind(StrEnum):
    """A hide or a shell is `NATURAL`: it resists damage, but is no layer."""

    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"
    SHIELD = "shield"
    NATURAL = "natural"


# For each class of layer, lightest first: what it moves from Dodge to Block, and the rank it needs.
_CLASSES = {ArmourKind.LIGHT: (-1, 0), ArmourKind.MEDIUM: (0, 2), ArmourKind.HEAVY: (1, 4)}


@dataclass(frozen=True, slots=True)
class Armour:
    """A piece that is worn or held. `dr` is by damage type.

    `slot` is one of `ARMOUR_SLOTS`, if it is known. It `allows` any other layers, only "light"
    ones, or "none".
    """

    kind: ArmourKind
    dr: Mapping[str, int] = field(default_factory=dict)
    rigid: bool = False
    loud: bool = False
    deflection: int = 0
    slot: str = ""
    allows: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "dr", MappingProxyType(dict(self.dr)))

    def __reduce__(self) -> tuple[object, ...]:
        # Pickle cannot take a read-only mapping.
        rest = self.rigid, self.loud, self.deflection, self.slot, self.allows
        return Armour, (self.kind, dict(self.dr), *rest)


def armour_effects(worn: Sequence[Armour], *, armor_use: int) -> tuple[Effect, ...]:
    """What wearing all this does, as effects named "armour" and "untrained_armour"."""
    layers = [piece for piece in worn if piece.kind in _CLASSES]
    to_block, needed = max((_CLASSES[piece.kind] for piece in layers), default=(0, 0))
    bonuses = [
        Bonus(Target.VALUE, to_block + sum(piece.deflection for piece in worn), "block"),
        Bonus(Target.VALUE, -to_block - sum(piece.rigid for piece in layers), "dodge"),
        Bonus(Target.SKILL, -2 * sum(piece.loud for piece in layers), "stealth"),
    ]
    effects = [Effect("armour", [bonus for bonus in bonuses if bonus.value], permanent=True)]
    if armor_use < needed:
        slowed = [Bonus(Target.VALUE, -2, "initiative"), Bonus(Target.VALUE, -4, "speed")]
        clumsy = Bonus(Target.SKILL_CHECKS, -2)
        effects.append(Effect("untrained_armour", [clumsy, *slowed], permanent=True))
    return tuple(effect for effect in effects if effect.bonuses)


def armour_problems(worn: Sequence[Armour]) -> tuple[Problem, ...]:
    layers = [piece for piece in worn if piece.kind in _CLASSES]
    slots = Counter(piece.slot for piece in layers)
    under = slots["lower"] + slots["middle"] + slots["universal"]
    extra = {
        "too_many_layers": len(layers) - MAX_LAYERS,
        "too_many_in_slot": max(under - 2, *(slots[slot] - 1 for slot in ARMOUR_SLOTS[:3])),
        "too_many_with_it": sum(_excludes(*pair) for pair in permutations(layers[:9], 2)),
        "too_many_shields": sum(piece.kind is ArmourKind.SHIELD for piece in worn) - 1,
    }
    return tuple(Problem(code, amount=amount) for code, amount in extra.items() if amount > 0)


def _excludes(piece: Armour, other: Armour) -> bool:
    return piece.allows == "none" or (
        piece.allows == "light" and other.kind is not ArmourKind.LIGHT
    )


def total_dr(worn: Iterable[Armour]) -> dict[str, int]:
    """DR by damage type, leaving out those with none."""
    pieces = list(worn)
    sums = {key: sum(piece.dr.get(key, 0) for piece in pieces) for key in DAMAGE_TYPES}
    return {key: dr for key, dr in sums.items() if dr}


def damage_taken(damage: int | Decimal, *, dr: int = 0, piercing: int = 0) -> Decimal:
    """In tenths, a half rounded up. Untyped damage ignores DR, so leave `dr` out for it."""
    if dr > 0:
        dr = min(max(dr - piercing, 0), MAX_DR)
    return Decimal(damage * (MAX_DR - dr)).to_integral_value(ROUND_HALF_UP).scaleb(-1)
