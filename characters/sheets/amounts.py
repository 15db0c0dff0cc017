"""Damage and healing as people type them."""

import re
from decimal import Decimal
from typing import Any

from dedrel_site.campaigns.dice import dice_facts
from rules import Refusal
from rules.dice import DiceSource, roll

MAX_AMOUNT = 99_999
# HP are kept in tenths.
Amount = int | Decimal
_NUMBER = r"[0-9]{1,6}(?:[.,][0-9])?"
IN_TENTHS = re.compile(r"[0-9]{1,6}[.,][0-9]")
_FROM_A_NUMBER = re.compile(rf"(?P<number>{_NUMBER})\s*(?P<sign>[-+−–—])")


def amount_of(formula: str, dice: DiceSource) -> tuple[Amount, dict[str, Any] | None]:
    """A number or dice, and the dice if there were any."""
    facts = None if IN_TENTHS.fullmatch(formula) else dice_facts(roll(formula, dice))
    total: Amount = facts["total"] if facts else Decimal(formula.replace(",", "."))
    thrown = facts if facts and facts["thrown"] else None
    if total > MAX_AMOUNT:
        raise Refusal("number_too_large")
    if total < 0 and not thrown:
        raise Refusal("amount_below_zero")
    return max(0, total), thrown


def require_clear(formula: str, value: Amount, *, is_directed: bool) -> None:
    """Refuse "40-4" beside 40 HP: it could be the amount, or the value that is wanted.

    `is_directed` says that a sign or a button has told whether it is damage or healing.
    """
    if match := _FROM_A_NUMBER.match(formula):
        is_the_value = Decimal(match["number"].replace(",", ".")) == value
        is_the_value &= not re.search("[dкд]", formula, re.IGNORECASE)
        if is_the_value or match["sign"] != "+" or not is_directed:
            raise Refusal("amount_unclear", typed=formula[:40])
