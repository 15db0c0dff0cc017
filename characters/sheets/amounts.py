"""Damage and healing as people type them."""

import re
from decimal import Decimal

from rules import Refusal
from rules.fight.amounts import Amount

_NUMBER = r"[0-9]{1,6}(?:[.,][0-9])?"
_FROM_A_NUMBER = re.compile(rf"(?P<number>{_NUMBER})\s*(?P<sign>[-+−–—])")


def require_clear(formula: str, value: Amount, *, is_directed: bool) -> None:
    """Refuse "40-4" beside 40 HP: it could be the amount, or the value that is wanted.

    `is_directed` says that a sign or a button has told whether it is damage or healing.
    """
    if match := _FROM_A_NUMBER.match(formula):
        is_the_value = Decimal(match["number"].replace(",", ".")) == value
        is_the_value &= not re.search("[dкд]", formula, re.IGNORECASE)
        if is_the_value or match["sign"] != "+" or not is_directed:
            raise Refusal("amount_unclear", typed=formula[:40])
