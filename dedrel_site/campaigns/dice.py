from typing import Any

from rules.dice import ExpressionRoll, Throw


def dice_facts(roll: ExpressionRoll) -> dict[str, Any]:
    """A rolled expression as an entry stores it, for components/dice_roll.html."""
    throws = [part for part in roll.parts if isinstance(part, Throw)]
    return {
        "expression": str(roll.expression),
        "comment": roll.comment,
        "parts": [_throw(part) if isinstance(part, Throw) else part for part in roll.parts],
        "thrown": sum(len(die.faces) for throw in throws for die in throw.dice),
        "total": roll.total,
    }


def _throw(throw: Throw) -> dict[str, Any]:
    dice = [{"faces": list(die.faces), "kept": die.kept} for die in throw.dice]
    return {"sides": throw.term.sides, "dice": dice}
