import random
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
