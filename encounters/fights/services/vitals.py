"""Damage, healing and the end of an effect, as parts of some larger change."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from characters.history import in_both_languages
from characters.models import Character, EffectBase
from characters.services.base import settle
from characters.services.health import MAX_AMOUNT
from characters.sheet import Gauge, Sheet, read
from dedrel_site.campaigns.dice import dice_facts
from dedrel_site.campaigns.gate import Change
from dedrel_site.campaigns.visibility import veil
from encounters.fights.marshal import Blow, marshal_of
from encounters.fights.report import Report
from encounters.referee import Facts
from rules import Refusal
from rules.dice import DiceSource, roll


def amount_of(formula: str, dice: DiceSource) -> tuple[int, Facts | None]:
    """A number or dice, and the dice if there were any."""
    facts = dice_facts(roll(formula, dice))
    if facts["total"] > MAX_AMOUNT:
        raise Refusal("number_too_large")
    if facts["total"] < 0 and not facts["thrown"]:
        raise Refusal("amount_below_zero")
    return max(0, facts["total"]), facts if facts["thrown"] else None


def hurt(change: Change, report: Report, character: Character, blow: Blow, **told: Any) -> None:
    marshal, sheet = marshal_of(change.campaign), read(character)
    values, reckoning = marshal.harm(sheet, blow)
    told = {"amount": blow.amount, "type": marshal.damage_name(blow.kind)} | told
    _write(change, report, "hurt", sheet, values, reckoning, told)


def heal(
    change: Change,
    report: Report,
    character: Character,
    amount: int,
    kind: str = "",
    *,
    is_share: bool = False,
    **told: Any,
) -> None:
    """An amount that `is_share` of an NPC's maximum would give that away, and is veiled."""
    told["amount"] = veil(amount) if is_share and character.is_npc else amount
    sheet = read(character)
    gauge = _gauge(sheet, [kind])
    values = sheet.adjusted(gauge, "+", Decimal(amount))
    _write(change, report, "healed", sheet, values, {}, told)
    if amount and gauge.key == sheet.gauges[0].key:
        end_effects(change, report, character, [e for e in sheet.effects if e.is_ended_by_healing])


def _gauge(sheet: Sheet, keys: Iterable[str]) -> Gauge:
    return next((each for each in sheet.gauges if each.key in keys), sheet.gauges[0])


def _write(
    change: Change,
    report: Report,
    event: str,
    sheet: Sheet,
    values: Facts,
    details: Facts,
    told: Facts,
) -> None:
    character, before = sheet.character, _gauge(sheet, values)
    change.update(sheet.basics, **values)
    label = in_both_languages(getattr(sheet.basics._meta.get_field(before.key), "verbose_name", ""))
    details |= {"label": label, "from": before.value, "to": values[before.key]}
    if before.key == sheet.gauges[0].key:
        told |= {"vigour": read(character, secrets=False).vigour, "is_npc": character.is_npc}
    else:
        told["type"] = label
    report.changed.add(character)
    report.tell(event, character, details=details, **told)


def end_effects(
    change: Change, report: Report, character: Character, effects: Iterable[EffectBase]
) -> None:
    ending = list(effects)
    for effect in ending:
        report.tell_of_effect("ended", character, effect)
        change.delete(effect)
    if ending:
        character.batch = None
        settle(change, character)
