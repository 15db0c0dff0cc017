"""Reads the whole of a dice expression, or refuses and points at the cause.

sum     = product {("+" | "-") product}
product = operand {("*" | "/") operand}
operand = ("+" | "-") operand | "(" sum ")" | dice | number
"""

import re
import unicodedata
from functools import lru_cache

from rules.dice.comments import notation_in
from rules.dice.expression import (
    MAX_DEPTH,
    MAX_DICE,
    MAX_LENGTH,
    MAX_SIDES,
    DiceTerm,
    Expression,
    ExpressionRefusal,
    Operator,
    Span,
    Step,
    too_many_dice,
    within_range,
)

# Phone keyboards and word processors substitute their own dashes and signs.
_SIGNS: dict[str, Operator] = {
    **dict.fromkeys("+＋", "+"),
    **dict.fromkeys("-−–—‐‑‒－", "-"),
    **dict.fromkeys("*×·⋅∗✕＊", "*"),
    **dict.fromkeys("/÷∕⁄／", "/"),
}
_NUMBER = re.compile(r"[0-9]+")
_DICE = re.compile(r"(?P<count>[0-9]*)[dкд](?P<sides>[0-9]+|%)", re.IGNORECASE)
# Only the first dice may have spaces: in "1d6+2 к 3 целям" the letter is a word.
_SPACED_DICE = re.compile(r"(?P<count>[0-9]*)\s*[dкд]\s*(?P<sides>[0-9]+|%)", re.IGNORECASE)
_DICE_WITHOUT_SIDES = re.compile(r"[0-9]*[dкд](?!\w)", re.IGNORECASE)
_OPTION = re.compile(r"!|k(?P<end>[hl])(?P<keep>[0-9]*)", re.IGNORECASE)
# Letters, opening brackets and quotes, and pictures. Anything else may be a mistyped sign.
_STARTS_A_COMMENT = ("L", "Ps", "Pi", "So")


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """Read `text` as an expression with an optional trailing comment.

    Raises `ExpressionRefusal` unless every character is accounted for.
    """
    if len(text) > MAX_LENGTH:
        message = f"An expression can be at most {MAX_LENGTH} characters long."
        raise ExpressionRefusal("too_long", message, (MAX_LENGTH, len(text)), limit=MAX_LENGTH)
    if not text.strip():
        raise ExpressionRefusal("empty_expression", "There is nothing to roll.")
    return _Parser(text).expression()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.depth = 0
        self.dice_count = 0
        self.parts: list[int | DiceTerm | str] = []
        self.steps: list[Step] = []

    def expression(self) -> Expression:
        self.sum()
        return Expression(tuple(self.parts), self.comment(), tuple(self.steps))

    def sum(self) -> None:
        self.product()
        while sign := self.take_sign("+-"):
            start = self.at - 1
            self.product()
            self.steps.append(Step(sign, (start, self.at)))

    def product(self) -> None:
        self.operand()
        while sign := self.take_sign("*/"):
            start = self.at - 1
            self.operand()
            self.steps.append(Step(sign, (start, self.at)))

    def operand(self) -> None:
        if sign := self.take_sign("+-"):
            start = self.at - 1
            self.operand()
            if sign == "-":
                self.steps.append(Step("negate", (start, self.at)))
        elif self.peek() == "(":
            self.brackets()
        elif match := (_DICE if self.parts else _SPACED_DICE).match(self.text, self.at):
            self.add(self.dice(match), (match.start(), self.at))
        elif match := _DICE_WITHOUT_SIDES.match(self.text, self.at):
            raise _no_sides(match.span())
        elif match := _NUMBER.match(self.text, self.at):
            self.at = match.end()
            self.add(within_range(int(match[0]), match.span()), match.span())
        elif self.peek():
            raise self.unexpected()
        else:
            end = len(self.text.rstrip())
            raise ExpressionRefusal("unfinished", "A number or dice must follow.", (end - 1, end))

    def brackets(self) -> None:
        opening = (self.at, self.at + 1)
        self.depth += 1
        if self.depth > MAX_DEPTH:
            message = f"Brackets can nest at most {MAX_DEPTH} deep."
            raise ExpressionRefusal("too_deep", message, opening, limit=MAX_DEPTH)
        self.take("(")
        self.sum()
        if not self.peek():
            raise ExpressionRefusal("unclosed_bracket", "A bracket is not closed.", opening)
        if self.peek() != ")":
            raise self.unexpected()
        self.take(")")
        self.depth -= 1

    def dice(self, match: re.Match[str]) -> DiceTerm:
        self.at = match.end()
        explodes, keep, keep_lowest = False, None, False
        while option := _OPTION.match(self.text, self.at):
            if option["end"] and keep is None:
                keep, keep_lowest = int(option["keep"] or 1), option["end"] in "lL"
            elif not option["end"] and not explodes:
                explodes = True
            else:
                raise self.unexpected()
            self.at = option.end()
        sides = 100 if match["sides"] == "%" else int(match["sides"])
        term = DiceTerm(int(match["count"] or 1), sides, explodes, keep, keep_lowest)
        span = (match.start(), self.at)
        self.dice_count += term.count
        if self.dice_count > MAX_DICE:
            raise too_many_dice(span)
        _require_throwable(term, span)
        return term

    def comment(self) -> str:
        first = self.peek()
        if first in ("", "#"):
            return self.text[self.at + 1 :].strip()
        starts_a_word = self.text[self.at - 1].isspace()
        is_prose = unicodedata.category(first).startswith(_STARTS_A_COMMENT) or first in "\"'"
        if not (starts_a_word and is_prose):
            raise self.unexpected()
        comment = self.text[self.at :]
        if found := notation_in(comment):
            raise ExpressionRefusal(
                "notation_in_comment",
                f"Move {found[0]!r} into the expression, or start the comment with #.",
                (self.at + found.start(), self.at + found.end()),
            )
        return comment.strip()

    def peek(self) -> str:
        """Skip spaces and return the next character, or "" at the end."""
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        return self.text[self.at : self.at + 1]

    def take(self, symbol: str) -> None:
        self.at += 1
        self.parts.append(symbol)

    def take_sign(self, wanted: str) -> Operator | None:
        sign = _SIGNS.get(self.peek())
        if sign is None or sign not in wanted:
            return None
        self.take(sign)
        return sign

    def add(self, operand: int | DiceTerm, span: Span) -> None:
        self.parts.append(operand)
        self.steps.append(Step(operand, span))

    def unexpected(self) -> ExpressionRefusal:
        word = self.text[self.at :].split()[0]
        span = (self.at, self.at + len(word))
        return ExpressionRefusal("unexpected", f"{word!r} makes no sense here.", span)


def _no_sides(span: Span) -> ExpressionRefusal:
    message = f"A die needs from 1 to {MAX_SIDES} sides."
    return ExpressionRefusal("bad_sides", message, span, limit=MAX_SIDES)


def _require_throwable(term: DiceTerm, span: Span) -> None:
    if term.count == 0:
        raise ExpressionRefusal("no_dice", "Throw at least one die.", span)
    if not 1 <= term.sides <= MAX_SIDES:
        raise _no_sides(span)
    if term.explodes and term.sides == 1:
        raise ExpressionRefusal("endless_explosion", "A d1 would explode for ever.", span)
    if term.keep is not None and not 1 <= term.keep <= term.count:
        message = f"Keep from 1 to {term.count} of these dice."
        raise ExpressionRefusal("bad_keep", message, span, count=term.count)
