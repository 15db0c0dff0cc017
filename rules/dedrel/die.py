"""The d10, with its explosion and its fumble."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from rules.dice import DiceSource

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
