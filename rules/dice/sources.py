import random
import re
import secrets
from collections import deque
from collections.abc import Iterable
from typing import Protocol

from rules.refusal import Refusal


class DiceSource(Protocol):
    """Where faces come from. Everything that throws dice takes one."""

    def roll(self, sides: int) -> int:
        """Return a face from 1 to `sides`."""
        ...


class RandomDice:
    """Fair dice from the operating system, or a repeatable run of them if given a seed."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = secrets.SystemRandom() if seed is None else random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


class SampleDice:
    """Always the same run of faces, for an estimate. No throw at the table comes from it."""

    def __init__(self) -> None:
        self._random = random.Random(0)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


class ScriptedDice:
    """Faces that are already known, such as those of physical dice, in the order thrown."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = deque(faces)

    def roll(self, sides: int) -> int:
        if not self._faces:
            raise Refusal("die_needed", f"Another d{sides} is due.", sides=sides)
        face = self._faces.popleft()
        if not 1 <= face <= sides:
            raise Refusal("no_such_face", f"A d{sides} has no {face}.", sides=sides, face=face)
        return face


class PhysicalDice:
    """Faces as people read them off real dice, such as "10 4". A 0 or 00 is the highest face."""

    def __init__(self, typed: str) -> None:
        # A phone's keypad has a comma or a point, but no space.
        words = re.split(r"[\s,.;+]+", typed.strip())
        if not all(re.fullmatch(r"[0-9]{1,3}", word) for word in words):
            raise Refusal("faces_unreadable", "Type the faces as numbers with spaces between.")
        self._faces = deque(map(int, words))

    def roll(self, sides: int) -> int:
        faces = [self._faces.popleft()] if self._faces else []
        has_zero = sides in (10, 100)
        return ScriptedDice(sides if face == 0 and has_zero else face for face in faces).roll(sides)

    def finish(self) -> None:
        """Refuse if faces are left over, since the roll was then not what its owner thought."""
        if self._faces:
            raise Refusal("too_many_faces", "This roll takes fewer dice.", extra=len(self._faces))


# For what throws none.
NO_DICE = ScriptedDice(())
