"""Damage, healing and the end of an effect, as parts of some larger change."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from characters.models import Character, EffectBase
from characters.sheets.amounts import Amount
from characters.sheets.games import read
from characters.sheets.history import as_fact, in_both_languages
from characters.sheets.services.base import settle
from characters.sheets.sheet import Sheet
from dedrel_site.campaigns.visibility import veil
from dedrel_site.campaigns.writing import Change
from encounters.checks.game import Facts
from encounters.fights.game import Blow, game_fights
from encounters.fights.report import Report


def hurt(change: Change, report: Report, character: Character, blow: Blow, **told: Any) -> None:
    game, sheet = game_fights(change.campaign), read(character)
    values, reckoning = game.harm(sheet, blow)
    told = {"amount": blow.amount, "type": game.damage_name(blow.kind)} | told
    _write(change, report, "hurt", sheet, values, reckoning, told)


def heal(
    change: Change,
    report: Report,
    character: Character,
    amount: Amount,
    kind: str = "",
    *,
    is_share: bool = False,
    **told: Any,
) -> None:
    """An amount that `is_share` of an NPC's maximum would give that away, and is veiled."""
    told["amount"] = veil(as_fact(amount)) if is_share and character.is_npc else amount
    sheet = read(character)
    gauge = sheet.gauge(kind)
    values = sheet.adjusted(gauge, "+", Decimal(amount))
    _write(change, report, "healed", sheet, values, {}, told)
    end_effects(change, report, character, sheet.ended_by_healing(gauge, amount))


def _write(
    change: Change,
    report: Report,
    event: str,
    sheet: Sheet,
    values: Facts,
    details: Facts,
    told: Facts,
) -> None:
    character, before = sheet.character, sheet.gauge(*values)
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
