import re
from decimal import Decimal

from characters.models import Character
from characters.models.parts import Values
from characters.sheets.games import read
from characters.sheets.history import Adjustment, difference, set_values
from characters.sheets.services.base import current, log
from dedrel_site.campaigns.dice import dice_of
from dedrel_site.campaigns.facts import everyone_if
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from rules import Refusal
from rules.dice import DiceSource
from rules.fight.actions import Amount, Sign, roll_amount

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


_SIGNS: dict[str, Sign] = {"-": "-", "−": "-", "–": "-", "—": "-", "+": "+", "=": "="}


@action
def adjust_gauge(
    change: Change,
    *,
    character: Character,
    gauge: str,
    typed: str,
    dice: DiceSource,
    sign: Sign | None = None,
) -> Entry:
    """Apply "-7", "+2d4" or "=12" to the value as it is now. With no sign at all, it is damage."""
    character = current(change, character, "keep")
    typed = typed.strip()
    if typed[:1] in _SIGNS:
        sign, typed = _SIGNS[typed[0]], typed[1:].strip()
    sheet = read(character)
    found = next((each for each in sheet.adjustable if each.key == gauge), None)
    if found is None:
        raise Refusal("part_gone")
    if sign != "=":
        require_clear(typed, found.value, is_directed=sign is not None)
    amount, sign, before = roll_amount(typed, dice), sign or "-", sheet.numbers
    levels = (after := before.adjusted(found, sign, Decimal(amount.total))).levels
    values = {k: n for k, n in levels.items() if k == found.key or n != before.levels.get(k)}
    # A full gauge is stored as None, which is no value to show as the old one.
    change.update(sheet.basics, **{k: v for k, v in sheet.gauge_values.items() if k in values})
    differences = set_values(change, sheet.basics, values)
    rows = {each.key: each for each in sheet.effects}
    for effect in before.ended_by_healing(found, amount.total) if sign == "+" else ():
        change.delete(rows[effect.key])
        ended = difference(rows[effect.key], "", effect.name, None)
        differences.append(ended.only_for(everyone_if(not effect.is_secret)))
    adjustment = Adjustment(sign=sign, amount=float(amount.total))
    exhausted = (after.is_exhausted and not before.is_exhausted) or None
    facts: Values = {"adjustment": adjustment, "roll": dice_of(amount), "exhausted": exhausted}
    return log(change, character, differences, **facts)
