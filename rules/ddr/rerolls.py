"""Aspect rerolls, effort, and when rerolls come back."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.ddr.checks import SIDES, Check, Odds, Roll, RollKind, count_faces
from rules.ddr.threshold import TermKind
from rules.dice import DiceSource
from rules.refusal import Refusal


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
