"""A check, its rerolls, and when those come back."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from rules.ddr.threshold import TermKind, Threshold
from rules.dice import DiceSource
from rules.refusal import Refusal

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


@dataclass(frozen=True, slots=True)
class AspectReroll:
    check: Check
    rerolls_left: int


def reroll_with_aspect(
    check: Check, dice: DiceSource, *, rerolls_left: int, overrule: bool = False
) -> AspectReroll:
    """Spend a reroll of the aspect that the check uses. An aspect of level N starts with N."""
    can_pay = rerolls_left > 0 and check.threshold.has(TermKind.ASPECT)
    if not overrule:
        _require_no_effort(check)
        if not can_pay:
            raise Refusal("no_rerolls", "This check has no aspect with a reroll left.")
    left = rerolls_left - 1 if can_pay else rerolls_left
    return AspectReroll(_reroll(check, dice, RollKind.ASPECT), left)


def make_effort(check: Check, dice: DiceSource, *, overrule: bool = False) -> Check:
    """Reroll a failure for free: a partial success at best, and a worse failure otherwise."""
    if not overrule:
        _require_effort_allowed(check)
    return _reroll(check, dice, RollKind.EFFORT)


def effort_odds(check: Check) -> Odds:
    _require_effort_allowed(check)
    return count_faces(check.threshold, RollKind.EFFORT)


def _reroll(check: Check, dice: DiceSource, kind: RollKind) -> Check:
    return replace(check, rolls=(*check.rolls, Roll(dice.roll(SIDES), kind)))


def _require_no_effort(check: Check) -> None:
    if check.with_effort:
        raise Refusal("effort_is_final", "No reroll can follow an effort.")


def _require_effort_allowed(check: Check) -> None:
    _require_no_effort(check)
    if check.outcome.is_success:
        raise Refusal("effort_needs_failure", "Effort rerolls only a failure.")


class Refresh(StrEnum):
    """A campaign's choice of when aspect rerolls come back."""

    CHAPTER = "chapter"
    REST = "rest"
    RESTORE_POINT = "restore_point"
    NEVER = "never"


class Moment(StrEnum):
    CHAPTER_END = "chapter_end"
    REST = "rest"
    RESTORE_POINT = "restore_point"


_REFRESHED_AT = {
    Refresh.CHAPTER: {Moment.CHAPTER_END, Moment.RESTORE_POINT},
    Refresh.REST: {Moment.CHAPTER_END, Moment.REST, Moment.RESTORE_POINT},
    Refresh.RESTORE_POINT: {Moment.RESTORE_POINT},
    Refresh.NEVER: set(),
}


def refreshes(setting: Refresh, moment: Moment) -> bool:
    return moment in _REFRESHED_AT[setting]
