"""Reading a campaign's library."""

from collections.abc import Collection, Iterable, Mapping

from django.db.models import Q, QuerySet

from characters.models import Part
from characters.models.character import LIBRARY
from characters.sheets.games import game_of
from characters.sheets.part_forms import PartType
from characters.sheets.sheet import Sheet
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.paging import Listed, Page, Search
from dedrel_site.web.tags import findable
from dedrel_site.web.text import fold
from rules import Name


def shelf(campaign: Campaign, kind: PartType) -> QuerySet[Part]:
    return kind.model._default_manager.filter(library=campaign)


def _names(campaign: Campaign, kind: PartType) -> list[Listed]:
    # One that was made from the game's own is found by its name in either language.
    labels = [each.label for each in kind.presets().values() if isinstance(each.label, Name)]
    both = {name: f"{each.en} {each.ru}" for each in labels for name in (each.en, each.ru)}
    rows = sorted(shelf(campaign, kind).values_list("key", "name"), key=lambda row: fold(row[1]))
    return [Listed(key, name, both.get(name, "")) for key, name in rows]


def listed(campaign: Campaign, kind: PartType) -> list[Listed]:
    return campaign.shared(f"shelf {kind.key}", lambda: _names(campaign, kind), of=LIBRARY)


def _in_order(campaign: Campaign, parts: Iterable[Part]) -> list[Part]:
    found = sorted(parts, key=lambda part: fold(part.name))
    for part in found:
        part.library = campaign
    return found


def shelved(campaign: Campaign, kind: PartType, keys: Iterable[str]) -> list[Part]:
    return _in_order(campaign, shelf(campaign, kind).filter(key__in=list(keys)))


def page_of(
    campaign: Campaign, kind: PartType, search: Search, kept: Collection[str] = ()
) -> Page[Part]:
    page = search.page(listed(campaign, kind), kept)
    return Page(shelved(campaign, kind, (each.key for each in page.items)), page.left, page.more)


def kinds_of(campaign: Campaign) -> list[PartType]:
    return [kind for kind in game_of(campaign).part_types(campaign).values() if kind.in_library]


def offers(sheet: Sheet) -> list[tuple[PartType, Part]]:
    """What the GM has put a price on and the character lacks. Players see nothing else of it."""
    campaign = sheet.campaign
    return [
        (kind, part)
        for kind in kinds_of(campaign)
        if hasattr(kind.model, "price") and not kind.is_learned
        for part in _in_order(campaign, shelf(campaign, kind).filter(Q(price__gt=0)))
        if part.is_for_sale
        if all(fold(own.name) != fold(part.name) for own in sheet.rows(kind.model))
    ]


def presets_for(campaign: Campaign, kind: PartType) -> dict[str, Part]:
    return {key: part for key, part in kind.presets().items() if part.suits(campaign)}


def ready_made(
    library: Campaign | None, kind: PartType, presets: Mapping[str, Part], search: Search
) -> Page[tuple[str, Part]]:
    """What can be added in one tap, by key: a page of the library's, then the game's own."""
    page = page_of(library, kind, search) if library else Page([], 0, 0)
    own = [(k, part) for k, part in presets.items() if search.text in findable(part.label)]
    return Page([*((part.key, part) for part in page.items), *own], page.left, page.more)
