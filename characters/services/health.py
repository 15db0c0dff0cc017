import re
from decimal import Decimal
from typing import Any

from characters.history import difference, set_values
from characters.models import Character
from characters.services.base import current, log
from characters.sheet import Sign, read
from dedrel_site.campaigns.dice import dice_facts
from dedrel_site.campaigns.gate import Change, action
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.visibility import veil
from rules import Refusal
from rules.dice import DiceSource, roll

MAX_AMOUNT = 99_999
_SIGNS: dict[str, Sign] = {"-": "-", "−": "-", "–": "-", "—": "-", "+": "+", "=": "="}
_PLAIN_NUMBER = re.compile(r"[0-9]{1,6}(?:[.,][0-9])?")


def amount_of(formula: str, dice: DiceSource) -> tuple[int, dict[str, Any] | None]:
    """A number or dice, and the dice if there were any."""
    facts = dice_facts(roll(formula, dice))
    if facts["total"] > MAX_AMOUNT:
        raise Refusal("number_too_large")
    if facts["total"] < 0 and not facts["thrown"]:
        raise Refusal("amount_below_zero")
    return max(0, facts["total"]), facts if facts["thrown"] else None


@action
def adjust_gauge(
    change: Change,
    *,
    character: Character,
    gauge: str,
    typed: str,
    dice: DiceSource,
    sign: Sign = "-",
) -> Entry:
    """Apply "-7", "+2d4" or "=12" to the value as it is now. `sign` is for when none is typed."""
    character = current(change, character, "keep")
    typed = typed.strip()
    if typed[:1] in _SIGNS:
        sign, typed = _SIGNS[typed[0]], typed[1:].strip()
    thrown = None
    if _PLAIN_NUMBER.fullmatch(typed):
        amount = Decimal(typed.replace(",", "."))
    else:
        total, thrown = amount_of(typed, dice)
        amount = Decimal(total)
    if amount > MAX_AMOUNT:
        raise Refusal("number_too_large")
    sheet = read(character)
    found = next((each for each in sheet.adjustable if each.key == gauge), None)
    if found is None:
        raise Refusal("part_gone")
    values = sheet.adjusted(found, sign, amount)
    # A full gauge is stored as None, which is no value to show as the old one.
    change.update(sheet.basics, **{k: v for k, v in sheet.gauge_values.items() if k in values})
    differences: list[Any] = set_values(change, sheet.basics, values)
    for effect in sheet.ended_by_healing(found, amount) if sign == "+" else ():
        change.delete(effect)
        ended = difference(effect, "", effect.label, None)
        differences.append(veil(ended) if effect.is_secret else ended)
    adjustment = {"sign": sign, "amount": float(amount)}
    return log(change, character, differences, adjustment=adjustment, roll=thrown)
