"""What a roll is made of: the d10 with its explosion and its fumble, and the modifiers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from rules.dice import DiceSource
from rules.refusal import Refusal

SIDES = 10
# Stands for "no limit", so that every roll ends and its odds stay exact.
MAX_EXPLOSIONS = 100


@dataclass(frozen=True, slots=True)
class D10:
    """The faces of one roll in the order thrown: the die, then explosions or a confirmation."""

    faces: tuple[int, ...]

    @property
    def confirmation(self) -> int | None:
        """The die thrown after a first 1. It never adds to the value."""
        return self.faces[1] if self.faces[0] == 1 else None

    @property
    def fumbled(self) -> bool:
        return self.confirmation == 1

    @property
    def exploded(self) -> bool:
        return self.faces[0] == SIDES and len(self.faces) > 1

    @property
    def value(self) -> int:
        return 1 if self.faces[0] == 1 else sum(self.faces)

    def __str__(self) -> str:
        if self.confirmation is not None:
            return f"d10 [1, then {self.confirmation}]"
        return f"d10 [{'+'.join(map(str, self.faces))}]"


def _another_is_due(faces: tuple[int, ...], explosions: int) -> bool:
    if not faces or faces == (1,):
        return True
    return faces[0] != 1 and faces[-1] == SIDES and len(faces) <= explosions


def throw(dice: DiceSource, explosions: int, kept: tuple[int, ...] = ()) -> D10:
    """Throw until the roll is complete, carrying on from the faces in `kept`."""
    faces = kept
    while _another_is_due(faces, explosions):
        faces += (dice.roll(SIDES),)
    return D10(faces)


@dataclass(frozen=True, slots=True)
class Spread:
    """In how many of `ways` equally likely ways a roll fumbles or comes to each value."""

    values: Counter[int]
    fumbles: int
    ways: int

    def at_least(self, value: int) -> int:
        return sum(count for result, count in self.values.items() if result >= value)


@lru_cache
def spread(explosions: int, kept: tuple[int, ...] = ()) -> Spread:
    """Every way in which `throw` can end."""
    longest = max(2, explosions + 1)
    values: Counter[int] = Counter()
    fumbles = 0
    unfinished = [kept]
    while unfinished:
        faces = unfinished.pop()
        if faces[-1:] == (SIDES,) and _another_is_due(faces, explosions):
            # Any face but another 10 ends an explosion, so those need no walking.
            ways, base = SIDES ** (longest - len(faces) - 1), SIDES * len(faces)
            values.update({base + face: ways for face in range(1, SIDES)})
            unfinished.append((*faces, SIDES))
            continue
        if _another_is_due(faces, explosions):
            unfinished += [(*faces, face) for face in range(1, SIDES + 1)]
            continue
        die, ways = D10(faces), SIDES ** (longest - len(faces))
        if die.fumbled:
            fumbles += ways
        else:
            values[die.value] += ways
    return Spread(values, fumbles, SIDES ** (longest - len(kept)))


SPECIALIZATION_BONUS = 2
HELP_BONUS = 2
HELPER_RANK = 2


class ModifierType(StrEnum):
    SPECIALIZATION = "specialization"
    HELP = "help"
    SITUATIONAL = "situational"
    EFFECT = "effect"


@dataclass(frozen=True, slots=True)
class Modifier:
    """A bonus or penalty that applies to this roll. Leave out those that do not."""

    type: ModifierType
    value: int
    source: str = ""
    permanent: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "type", ModifierType(self.type))


@dataclass(frozen=True, slots=True)
class Term:
    """A modifier after the one-modifier law: it counts, or a larger one suppresses it."""

    modifier: Modifier
    suppressed: bool

    def __str__(self) -> str:
        value, source = self.modifier.value, self.modifier.source or self.modifier.type
        text = f"{'-' if value < 0 else '+'} {abs(value)} {source}"
        return f"({text}, suppressed)" if self.suppressed else text


def specialization(name: str = "") -> Modifier:
    """A specialization that applies to the task."""
    return Modifier(ModifierType.SPECIALIZATION, SPECIALIZATION_BONUS, name, permanent=True)


def situational(value: int, source: str = "") -> Modifier:
    return Modifier(ModifierType.SITUATIONAL, value, source)


def effect(value: int, source: str = "", *, permanent: bool = False) -> Modifier:
    """A talent, mutation, condition, spell or item."""
    return Modifier(ModifierType.EFFECT, value, source, permanent)


def help_from(helper: str, rank: int, *, to: str, bonus: int = HELP_BONUS) -> Modifier:
    """Help from an ally who has `rank` in the same skill. A talent may raise `bonus`."""
    if helper == to:
        raise Refusal("help_needs_ally", "Nobody can help themselves.")
    if rank < HELPER_RANK:
        message = f"A helper needs rank {HELPER_RANK} in the same skill."
        raise Refusal("helper_needs_rank", message, rank=rank, needed=HELPER_RANK)
    return Modifier(ModifierType.HELP, bonus, helper)


@dataclass(frozen=True, slots=True)
class Roller:
    """A character's side of one roll. `explosions` is how often the die may explode."""

    rank: int = 0
    modifiers: Sequence[Modifier] = ()
    explosions: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "modifiers", tuple(self.modifiers))
        object.__setattr__(self, "explosions", max(0, min(self.explosions, MAX_EXPLOSIONS)))

    def has(self, wanted: ModifierType) -> bool:
        return any(modifier.type is wanted for modifier in self.modifiers)

    @property
    def terms(self) -> tuple[Term, ...]:
        """The modifiers in their own order. Of equals, the first counts."""
        largest: dict[tuple[ModifierType, bool], int] = {}
        for index, modifier in enumerate(self.modifiers):
            slot = (modifier.type, modifier.value < 0)
            if slot not in largest or abs(modifier.value) > abs(
                self.modifiers[largest[slot]].value
            ):
                largest[slot] = index
        counted = set(largest.values())
        return tuple(Term(m, index not in counted) for index, m in enumerate(self.modifiers))

    @property
    def bonus(self) -> int:
        """Rank and the modifiers that count: all that is added to the die."""
        if len(self.modifiers) < 2:
            return self.rank + sum(each.value for each in self.modifiers)
        return self.rank + sum(term.modifier.value for term in self.terms if not term.suppressed)


def passive(roller: Roller) -> Roller:
    """The roller with only permanent modifiers, so that passing ones suppress nothing."""
    lasting = [
        modifier
        for modifier in roller.modifiers
        if modifier.type is ModifierType.SPECIALIZATION
        or (modifier.type is ModifierType.EFFECT and modifier.permanent)
    ]
    return replace(roller, modifiers=lasting)
