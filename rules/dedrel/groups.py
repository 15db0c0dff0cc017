"""Opposed checks, majority checks and joint efforts.

A group can roll at once, or member by member as people answer: `Majority` and `JointEffort`
only judge the checks that they are given, so they also re-judge after a luck reroll.
"""

from collections.abc import Sequence, Sized
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.dedrel.checks import (
    Check,
    Gate,
    Mode,
    Outcome,
    admit,
    check,
    check_against,
    closed_gates,
)
from rules.dedrel.rolls import Roller
from rules.dice import DiceSource
from rules.refusal import Refusal


class Side(StrEnum):
    FIRST = "first"
    SECOND = "second"


@dataclass(frozen=True, slots=True)
class Opposed:
    """The first total is the second's DC. `second` is None if a fumble spared them the roll."""

    first: Check
    second: Check | None

    @property
    def winner(self) -> Side:
        if self.first.fumbled or self.second is None or self.second.succeeded:
            return Side.SECOND
        return Side.FIRST

    @property
    def outcomes(self) -> tuple[Outcome, Outcome | None]:
        """Each side's. A fumble stays one, and a side that was spared has none."""

        def of(check: Check, side: Side) -> Outcome:
            if check.fumbled:
                return Outcome.FUMBLE
            return Outcome.SUCCESS if self.winner is side else Outcome.FAILURE

        return of(self.first, Side.FIRST), of(self.second, Side.SECOND) if self.second else None

    def __str__(self) -> str:
        return f"{self.first} | {self.second or 'no roll'} | the {self.winner} wins"


def oppose(
    first: Check, second: Roller | Check, dice: DiceSource, *, in_combat: bool = False
) -> Opposed:
    """Answer a roll or a passive score.

    After luck has changed either side, call it again: a `second` that is already a `Check`
    keeps its dice and is judged anew.
    """
    if first.mode is Mode.TAKE10 or (isinstance(second, Check) and second.mode is Mode.TAKE10):
        raise Refusal("take10_opposed", "Nobody can take 10 in an opposed check.")
    if isinstance(second, Check):
        if second.mode is Mode.TAKE5:
            raise Refusal("passive_goes_first", "A passive score is always the first side.")
        return Opposed(first, replace(second, dc=first.total))
    admit(second, None, in_combat=in_combat)
    if first.fumbled:
        return Opposed(first, None)
    return Opposed(first, check_against(second, dice, target=first.total))


def require_members(members: Sized) -> None:
    if not len(members):
        raise Refusal("empty_group", "A group check needs at least one member.")


def successes_needed(members: int) -> int:
    return (members + 1) // 2


@dataclass(frozen=True, slots=True)
class Gated:
    """A member of a majority check who may not roll, and so fails."""

    roller: Roller
    gate: Gate


@dataclass(frozen=True, slots=True)
class Majority:
    members: Sequence[Check | Gated]

    def __post_init__(self) -> None:
        require_members(self.members)
        object.__setattr__(self, "members", tuple(self.members))

    @property
    def successes(self) -> int:
        return sum(isinstance(member, Check) and member.succeeded for member in self.members)

    @property
    def needed(self) -> int:
        return successes_needed(len(self.members))

    @property
    def outcome(self) -> Outcome:
        return Outcome.SUCCESS if self.successes >= self.needed else Outcome.FAILURE

    def __str__(self) -> str:
        return f"{self.successes} of {len(self.members)}, {self.needed} needed: {self.outcome}"


@dataclass(frozen=True, slots=True)
class JointEffort:
    """Totals summed against `dc`, a step of the ladder, times the number of members."""

    dc: int
    members: Sequence[Check]

    def __post_init__(self) -> None:
        require_members(self.members)
        object.__setattr__(self, "members", tuple(self.members))

    @property
    def shares(self) -> tuple[int, ...]:
        """What each member adds: their total, or nothing on a fumble."""
        return tuple(0 if member.fumbled else member.total for member in self.members)

    @property
    def total(self) -> int:
        return sum(self.shares)

    @property
    def target(self) -> int:
        return self.dc * len(self.members)

    @property
    def outcome(self) -> Outcome:
        return Outcome.SUCCESS if self.total >= self.target else Outcome.FAILURE

    def __str__(self) -> str:
        shares = " + ".join(map(str, self.shares))
        return f"{shares} = {self.total} against {self.target}: {self.outcome}"


def majority_member(
    roller: Roller, dice: DiceSource, *, dc: int, in_combat: bool = False, waive_gates: bool = False
) -> Check | Gated:
    gates = closed_gates(roller, dc)
    if gates and not waive_gates:
        return Gated(roller, gates[0])
    return check(roller, dice, dc=dc, in_combat=in_combat, waive_gates=waive_gates)


def majority(
    rollers: Sequence[Roller],
    dice: DiceSource,
    *,
    dc: int,
    in_combat: bool = False,
    waive_gates: bool = False,
) -> Majority:
    """Everyone rolls against one DC, and at least half must succeed."""
    return Majority(
        [
            majority_member(roller, dice, dc=dc, in_combat=in_combat, waive_gates=waive_gates)
            for roller in rollers
        ]
    )


def joint_member(
    roller: Roller, dice: DiceSource, *, dc: int, in_combat: bool = False, waive_gates: bool = False
) -> Check:
    """One member's share. It is gated on the step, but has no DC of its own to meet."""
    gated = check(roller, dice, dc=dc, in_combat=in_combat, waive_gates=waive_gates)
    return replace(gated, dc=None)


def joint_effort(
    rollers: Sequence[Roller],
    dice: DiceSource,
    *,
    dc: int,
    in_combat: bool = False,
    waive_gates: bool = False,
) -> JointEffort:
    """Everyone rolls and the totals add up. Nobody rolls if anyone may not."""
    for roller in rollers:
        admit(roller, dc, in_combat=in_combat, waive_gates=waive_gates)
    return JointEffort(dc, [joint_member(r, dice, dc=dc, waive_gates=waive_gates) for r in rollers])
