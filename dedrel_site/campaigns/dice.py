from typing import Any

from rules.dice import ExpressionRoll, Throw

# More dice than this are kept as one line of text, which only the entry's own page shows.
MOST_DRAWN = 60


def dice_facts(roll: ExpressionRoll) -> dict[str, Any]:
    """A rolled expression as an entry stores it, for components/dice_roll.html."""
    throws = [part for part in roll.parts if isinstance(part, Throw)]
    thrown = sum(len(die.faces) for throw in throws for die in throw.dice)
    facts: dict[str, Any] = {"expression": str(roll.expression), "comment": roll.comment}
    facts |= {"thrown": thrown, "total": roll.total}
    if thrown > MOST_DRAWN:
        return facts | {"sum": " ".join(map(str, roll.parts))}
    parts = [_throw(part) if isinstance(part, Throw) else part for part in roll.parts]
    return facts | {"parts": parts}


def _throw(throw: Throw) -> dict[str, Any]:
    dice = [{"faces": list(die.faces), "kept": die.kept} for die in throw.dice]
    return {"sides": throw.term.sides, "dice": dice}
