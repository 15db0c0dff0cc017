from dataclasses import dataclass, replace

from rules.dedrel.checks import Check, Mode
from rules.dedrel.die import D10, throw
from rules.dice import DiceSource
from rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class LuckReroll:
    check: Check
    points_left: int


def spend_luck(
    check: Check, dice: DiceSource, *, points: int, die: int = 0, by: str = "roller"
) -> LuckReroll:
    """Reroll the die at index `die`: those before it stay, and those after it go.

    `by` tells the roller from the target of the roll, since each may spend one point on it.
    """
    old = rerollable_die(check)
    if points < 1:
        raise Refusal("no_luck", "There are no luck points left.")
    if by in check.luck_spent_by:
        raise Refusal("luck_already_spent", "A character can spend one luck point on a check.")
    rerolled = replace(
        check,
        die=throw(dice, check.roller.explosions, faces_before(old, die)),
        replaced=(*check.replaced, old),
        luck_spent_by=(*check.luck_spent_by, by),
    )
    return LuckReroll(rerolled, points - 1)


def rerollable_die(check: Check) -> D10:
    if check.unmodifiable:
        raise Refusal("unmodifiable", "Luck cannot change this roll.")
    if check.mode is not Mode.ROLL or check.die is None:
        raise Refusal("luck_needs_skill_roll", "Luck rerolls only the die of a skill check.")
    return check.die


def faces_before(die: D10, index: int) -> tuple[int, ...]:
    if not 0 <= index < len(die.faces):
        raise Refusal("no_such_die", "This roll has no such die.", die=index)
    return die.faces[:index]
