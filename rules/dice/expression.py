"""What a dice expression is once it has been read."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rules.refusal import Refusal

MAX_LENGTH = 200
MAX_DICE = 1000
MAX_DEPTH = 20
MAX_SIDES = 1_000_000
# Keeps every value exact in JSON and in a spreadsheet.
MAX_VALUE = 10**15

Span = tuple[int, int]


class ExpressionRefusal(Refusal):
    """An expression that cannot be rolled. `text[start:end]` is the cause."""

    def __init__(self, code: str, message: str = "", span: Span = (0, 0), **details: object):
        super().__init__(code, message, **details)
        self.start, self.end = span


def too_many_dice(span: Span) -> ExpressionRefusal:
    message = f"A roll can throw at most {MAX_DICE} dice."
    return ExpressionRefusal("too_many_dice", message, span, limit=MAX_DICE)


def within_range(value: int, span: Span) -> int:
    if abs(value) > MAX_VALUE:
        raise ExpressionRefusal("number_too_large", "That number is too large.", span)
    return value


@dataclass(frozen=True, slots=True)
class DiceTerm:
    """One `NdM` with its options. `keep` is how many dice count; None means all."""

    count: int
    sides: int
    explodes: bool = False
    keep: int | None = None
    keep_lowest: bool = False

    def __str__(self) -> str:
        keep = "" if self.keep is None else f"{'kl' if self.keep_lowest else 'kh'}{self.keep}"
        return f"{self.count}d{self.sides}{'!' if self.explodes else ''}{keep}"


Operator = Literal["+", "-", "*", "/"]


@dataclass(frozen=True, slots=True)
class Step:
    """One step of the calculation, in postfix order, with the text that it came from."""

    action: int | DiceTerm | Operator | Literal["negate"]
    span: Span


@dataclass(frozen=True, slots=True)
class Expression:
    """A checked expression from `parse`. `str()` gives its canonical form, less the comment.

    `parts` are its numbers, dice and signs in reading order.
    """

    parts: tuple[int | DiceTerm | str, ...]
    comment: str
    _steps: tuple[Step, ...]

    def __str__(self) -> str:
        return "".join(map(str, self.parts))


def spaced(parts: Iterable[object]) -> str:
    """Join parts for reading: spaces around the signs that stand between two operands."""
    text, after_operand = "", False
    for part in parts:
        is_sign = part in ("+", "-", "*", "/")
        text += f" {part} " if is_sign and after_operand else str(part)
        after_operand = not is_sign and part != "("
    return text
