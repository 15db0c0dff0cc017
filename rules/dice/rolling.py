import operator
from collections.abc import Callable
from dataclasses import dataclass

from rules.dice.expression import (
    MAX_DICE,
    DiceTerm,
    Expression,
    ExpressionRefusal,
    Span,
    spaced,
    too_many_dice,
    within_range,
)
from rules.dice.parser import parse
from rules.dice.sources import DiceSource

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True, slots=True)
class Die:
    """One die. Explosions add faces to it, so they are kept or dropped with it."""

    faces: tuple[int, ...]
    kept: bool = True

    @property
    def value(self) -> int:
        return sum(self.faces)

    def __str__(self) -> str:
        faces = "+".join(map(str, self.faces))
        return faces if self.kept else f"({faces})"


@dataclass(frozen=True, slots=True)
class Throw:
    """The dice of one term, as they fell."""

    term: DiceTerm
    dice: tuple[Die, ...]

    @property
    def value(self) -> int:
        return sum(die.value for die in self.dice if die.kept)

    def __str__(self) -> str:
        return f"{self.term} [{', '.join(map(str, self.dice))}]"


@dataclass(frozen=True, slots=True)
class ExpressionRoll:
    """A rolled expression. `parts` are the expression's, with a `Throw` for each dice term."""

    expression: Expression
    parts: tuple[int | Throw | str, ...]
    total: int

    @property
    def comment(self) -> str:
        return self.expression.comment

    def __str__(self) -> str:
        return f"{spaced(self.parts)} = {self.total}"


def roll(expression: str | Expression, dice: DiceSource) -> ExpressionRoll:
    """Throw an expression's dice from left to right and work out its total."""
    if isinstance(expression, str):
        expression = parse(expression)
    cup = _Cup(dice)
    stack: list[int] = []
    for step in expression._steps:
        match step.action:
            case int(number):
                stack.append(number)
            case DiceTerm() as term:
                stack.append(cup.throw(term, step.span).value)
            case "negate":
                stack.append(-stack.pop())
            case "/" if stack[-1] == 0:
                raise ExpressionRefusal("division_by_zero", "That divides by zero.", step.span)
            case sign:
                right, left = stack.pop(), stack.pop()
                stack.append(within_range(_OPERATIONS[sign](left, right), step.span))
    throws = iter(cup.throws)
    parts = tuple(next(throws) if isinstance(p, DiceTerm) else p for p in expression.parts)
    return ExpressionRoll(expression, parts, stack.pop())


class _Cup:
    """Throws the terms of one expression, counting explosions towards its limit of dice."""

    def __init__(self, source: DiceSource) -> None:
        self.source = source
        self.thrown = 0
        self.throws: list[Throw] = []

    def throw(self, term: DiceTerm, span: Span) -> Throw:
        dice = [self.faces(term, span) for _ in range(term.count)]
        ranked = sorted(range(term.count), key=lambda i: sum(dice[i]), reverse=not term.keep_lowest)
        kept = set(ranked[: term.keep])
        self.throws.append(Throw(term, tuple(Die(f, i in kept) for i, f in enumerate(dice))))
        return self.throws[-1]

    def faces(self, term: DiceTerm, span: Span) -> tuple[int, ...]:
        faces: list[int] = []
        while not faces or (term.explodes and faces[-1] == term.sides):
            self.thrown += 1
            if self.thrown > MAX_DICE:
                raise too_many_dice(span)
            faces.append(self.source.roll(term.sides))
        return tuple(faces)
