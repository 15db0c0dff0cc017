"""What a rest would do. The preview shows it, and the service does it."""

from dataclasses import dataclass
from math import ceil

from characters.models import EffectBase
from characters.sheets.sheet import Sheet
from encounters.fights.game import Refill, Remedy, game_fights
from rules.fight import ends_at_rest


@dataclass(frozen=True)
class Outlook:
    sheet: Sheet
    refills: list[Refill]
    ending: list[EffectBase]
    # The healing on offer: a remedy, its uses, and what they heal in all.
    regeneration: tuple[Remedy, int, int] | None


def outlook(sheet: Sheet, rest: str) -> Outlook:
    game = game_fights(sheet.campaign)
    ending = [each for each in sheet.effects if ends_at_rest(each.duration) and not each.is_lasting]
    regeneration = None
    if offer := game.regeneration(sheet):
        lost = ceil(sheet.gauges[0].maximum - sheet.gauges[0].value)
        regeneration = (*offer, min(lost, offer[1] * game.share(sheet, offer[0].percent)))
    return Outlook(sheet, list(game.refills(sheet, rest)), ending, regeneration)
