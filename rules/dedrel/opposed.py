from dataclasses import dataclass, replace
from enum import StrEnum

from rules.dedrel.checks import Check, Mode, Outcome, check_against
from rules.dedrel.difficulty import admit
from rules.dedrel.modifiers import Roller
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
