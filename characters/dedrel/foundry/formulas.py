"""Foundry's formulas, which can refer to the actor, as numbers and as dice that we can roll."""

import re
from collections.abc import Mapping
from math import prod
from typing import NamedTuple

from characters.dedrel.foundry.shapes.fields import SKILL_KEYS
from characters.models.limits import FORMULA_LENGTH
from characters.models.parts import is_formula
from rules import dedrel

OF_WEAPON = re.compile(r"@weapon[\w.]*")
_ON_TOP = re.compile(r"@weapon[\w.]*\s*(?:\+(?P<more>.+))?")
REFERENCE = re.compile(r"@([A-Za-z][\w.]*)")
_ADDS = re.compile(r"(?:(?P<dice>[^@]+)\+)?\s*@attributes\.(?P<key>\w+)\.rank")
_PRODUCT = r"[0-9]{1,6}(?:\*[0-9]{1,6}){0,3}"
_SUM = re.compile(rf"[-+]?{_PRODUCT}(?:[-+]{_PRODUCT})*")
_BRACKETS = re.compile(r"(max|min)?\(([-+*,0-9]+)\)")


class Dice(NamedTuple):
    formula: str = ""
    kind: str = ""
    # The attribute whose rank is added.
    adds: str = ""


def _sum(text: str) -> int | None:
    if not _SUM.fullmatch(text):
        return None
    return sum(prod(map(int, term.split("*"))) for term in re.findall(r"[-+]?[0-9*]+", text))


def _filled(text: str, known: Mapping[str, int]) -> str:
    """With the references that are known, and the brackets that then hold only numbers, done."""

    def value(match: re.Match[str]) -> str:
        path = ".".join(SKILL_KEYS.get(step, step) for step in match[1].split("."))
        return str(known.get(path, match[0]))

    def worked_out(match: re.Match[str]) -> str:
        terms = [_sum(each) for each in match[2].split(",")]
        numbers = [each for each in terms if each is not None]
        return str((min if match[1] == "min" else max)(numbers)) if numbers == terms else match[0]

    text = re.sub(r" ?([-+*,()]) ?", r"\1", REFERENCE.sub(value, text[:200]).strip())
    while (simpler := _BRACKETS.sub(worked_out, text)) != text:
        text = simpler
    return text.replace("+-", "-")


def number_of(text: str, known: Mapping[str, int]) -> int | None:
    return _sum(_filled(text, known))


def added_to_weapon(text: str) -> str | None:
    """What follows the weapon's damage and a plus. None if it does anything else with that."""
    match = _ON_TOP.fullmatch(text)
    return (match["more"] or "").strip() if match else None


def percent_of(text: str) -> int | None:
    match = re.fullmatch(r"([1-9][0-9]{0,2}) ?%", text)
    return int(match[1]) if match else None


def dice_of(text: str, known: Mapping[str, int], *, may_add: bool = False) -> Dice:
    """Of such as "2d4[sonic]". It has no formula if we cannot roll it.

    With `may_add`, an attribute at its end is kept apart, so that it follows the sheet.
    """
    tags = {tag.casefold() for tag in re.findall(r"\[([^\]]*)\]", text)}
    kinds = [k for k, n in dedrel.DAMAGE_TYPES.items() if tags & {k, n.ru.casefold()}]
    text, adds = re.sub(r"\[[^\]]*\]", "", text).strip(), ""
    if may_add and (match := _ADDS.fullmatch(text)) and match["key"] in dedrel.ATTRIBUTES:
        text, adds = match["dice"] or "0", match["key"]
    dice = _filled(text, known)
    if (
        len(dice) > FORMULA_LENGTH
        or not re.fullmatch(r"[0-9dDкКдД+\-*/()khl!]+", dice)
        or not is_formula(dice)
    ):
        return Dice()
    return Dice(dice, next(iter(kinds), ""), adds)
