"""A rolled expression as an entry stores it, for components/dice_roll.html."""

from dedrel_site.campaigns.facts import Facts, Public
from rules.dice import ExpressionRoll, Throw
from rules.fight import Rolled

# More dice than this are kept as one line of text, which only the entry's own page shows.
MOST_DRAWN = 60


class DieFacts(Facts):
    faces: Public[tuple[int, ...]]
    kept: Public[bool]


class ThrowFacts(Facts):
    sides: Public[int]
    dice: Public[list[DieFacts]]


class DiceFacts(Facts):
    expression: Public[str]
    comment: Public[str]
    thrown: Public[int]
    total: Public[int]
    sum: Public[str | None] = None
    parts: Public[list[ThrowFacts | int | str] | None] = None
    # What a repeat rolls.
    typed: Public[str | None] = None


def dice_facts(roll: ExpressionRoll) -> DiceFacts:
    throws = [part for part in roll.parts if isinstance(part, Throw)]
    thrown = sum(len(die.faces) for throw in throws for die in throw.dice)
    text = str(roll.expression)
    facts = DiceFacts(expression=text, comment=roll.comment, thrown=thrown, total=roll.total)
    if thrown > MOST_DRAWN:
        return facts.but(sum=" ".join(map(str, roll.parts)))
    return facts.but(parts=[_throw(p) if isinstance(p, Throw) else p for p in roll.parts])


def dice_of(amount: Rolled | None) -> DiceFacts | None:
    return dice_facts(amount.roll) if amount and amount.roll else None


def _throw(throw: Throw) -> ThrowFacts:
    dice = [DieFacts(faces=die.faces, kept=die.kept) for die in throw.dice]
    return ThrowFacts(sides=throw.term.sides, dice=dice)
