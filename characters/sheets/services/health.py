from decimal import Decimal
from typing import Any

from characters.models import Character
from characters.sheets.amounts import amount_of, require_clear
from characters.sheets.games import read
from characters.sheets.history import difference, set_values
from characters.sheets.services.base import current, log
from characters.sheets.sheet import Sign
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.visibility import veil
from dedrel_site.campaigns.writing import Change, action
from rules import Refusal
from rules.dice import DiceSource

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
    (amount, thrown), sign = amount_of(typed, dice), sign or "-"
    values = sheet.adjusted(found, sign, Decimal(amount))
    # A full gauge is stored as None, which is no value to show as the old one.
    change.update(sheet.basics, **{k: v for k, v in sheet.gauge_values.items() if k in values})
    differences: list[Any] = set_values(change, sheet.basics, values)
    for effect in sheet.ended_by_healing(found, amount) if sign == "+" else ():
        change.delete(effect)
        ended = difference(effect, "", effect.label, None)
        differences.append(veil(ended) if effect.is_secret else ended)
    adjustment = {"sign": sign, "amount": float(amount)}
    return log(change, character, differences, adjustment=adjustment, roll=thrown)
