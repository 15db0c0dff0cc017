from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules.ddr.threshold import Threshold
from rules.dice import DiceSource

SIDES = 100
CRITICAL_FAILURE_FROM = 99


class Outcome(StrEnum):
    """From best to worst."""

    CRUSHING = "crushing"
    FULL = "full"
    PARTIAL = "partial"
    FAILURE = "failure"
    CRITICAL_FAILURE = "critical_failure"

    @property
    def is_success(self) -> bool:
        return self not in (Outcome.FAILURE, Outcome.CRITICAL_FAILURE)


class RollKind(StrEnum):
    FIRST = "first"
    ASPECT = "aspect"
    EFFORT = "effort"


@dataclass(frozen=True, slots=True)
class Roll:
    face: int
    kind: RollKind = RollKind.FIRST


@dataclass(frozen=True, slots=True)
class Check:
    """A check with every die thrown for it. The last one stands."""

    threshold: Threshold
    rolls: tuple[Roll, ...]

    @property
    def face(self) -> int:
        return self.rolls[-1].face

    @property
    def margin(self) -> int:
        """How far under the threshold the die fell: what a contest or a group compares."""
        return self.threshold.value - self.face

    @property
    def with_effort(self) -> bool:
        return self.rolls[-1].kind is RollKind.EFFORT

    @property
    def natural(self) -> bool:
        """Whether the face alone decided, whatever the threshold."""
        return self.face == 1 or self.face >= CRITICAL_FAILURE_FROM

    @property
    def plain_outcome(self) -> Outcome:
        """The outcome before risk and effort have their say."""
        if self.natural:
            return Outcome.CRUSHING if self.face == 1 else Outcome.CRITICAL_FAILURE
        if self.face <= self.threshold.full_at:
            return Outcome.FULL
        return Outcome.PARTIAL if self.margin >= 0 else Outcome.FAILURE

    @property
    def outcome(self) -> Outcome:
        plain = self.plain_outcome
        if self.with_effort and plain.is_success:
            return Outcome.PARTIAL
        if self.threshold.risky:
            return Outcome.CRUSHING if plain.is_success else Outcome.CRITICAL_FAILURE
        return plain

    @property
    def heavier_consequences(self) -> bool:
        return self.with_effort and not self.outcome.is_success

    def __str__(self) -> str:
        first, *rerolls = self.rolls
        faces = ", ".join([str(first.face), *(f"{roll.kind} {roll.face}" for roll in rerolls)])
        note = ", with heavier consequences" if self.heavier_consequences else ""
        return f"d100 [{faces}] against {self.threshold}: {self.outcome.replace('_', ' ')}{note}"


def check(threshold: Threshold, dice: DiceSource) -> Check:
    return Check(threshold, (Roll(dice.roll(SIDES)),))


@dataclass(frozen=True, slots=True, kw_only=True)
class Odds:
    """How many of the hundred faces give each outcome."""

    crushing: int = 0
    full: int = 0
    partial: int = 0
    failure: int = 0
    critical_failure: int = 0

    @property
    def success(self) -> Fraction:
        return Fraction(self.crushing + self.full + self.partial, SIDES)


def odds(threshold: Threshold) -> Odds:
    """The odds of a check, and of each aspect reroll of it."""
    return count_faces(threshold, RollKind.FIRST)


def count_faces(threshold: Threshold, kind: RollKind) -> Odds:
    checks = (Check(threshold, (Roll(face, kind),)) for face in range(1, SIDES + 1))
    return Odds(**Counter(each.outcome.value for each in checks))
