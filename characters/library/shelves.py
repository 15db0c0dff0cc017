"""Reading a campaign's library."""

from django.db.models import QuerySet

from characters.models import Part
from characters.sheets.games import game_of
from characters.sheets.part_forms import PartType
from characters.sheets.sheet import Sheet
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.text import fold


def shelf(campaign: Campaign, kind: PartType) -> QuerySet[Part]:
    return kind.model._default_manager.filter(library=campaign)


def shelved(campaign: Campaign, kind: PartType) -> list[Part]:
    parts = sorted(shelf(campaign, kind), key=lambda part: fold(part.name))
    for part in parts:
        part.library = campaign
    return parts


def shelves(campaign: Campaign) -> list[tuple[PartType, list[Part]]]:
    kinds = game_of(campaign).part_types(campaign).values()
    return [(kind, shelved(campaign, kind)) for kind in kinds if kind.in_library]


def offers(sheet: Sheet) -> list[tuple[PartType, Part]]:
    """What the GM has put a price on and the character lacks. Players see nothing else of it."""
    return [
        (kind, part)
        for kind, parts in shelves(sheet.campaign)
        for part in parts
        if part.is_for_sale
        if all(fold(own.name) != fold(part.name) for own in sheet.rows(kind.model))
    ]
