"""How characters and the rows of their sheets are read."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from django.db.models import Model, QuerySet

from characters.models import Character
from dedrel_site.campaigns import lookups
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.prepared import prepared


@prepared
def _character(campaign_id: int, key: str) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id, key=key)


def character(campaign: Campaign, key: str) -> Character | None:
    for found in _character(campaign.pk, key):
        found.campaign = campaign
        if found.seat_id:
            [found.seat] = lookups.seat(found.seat_id)
        return found
    return None


def characters(campaign: Campaign, keys: Iterable[str]) -> list[Character]:
    found = list(campaign.characters.filter(key__in=keys))
    seats = {seat.pk: seat for seat in lookups.seats(campaign.pk)}
    for each in found:
        each.seat = seats.get(each.seat_id or 0)
    return found


@cache
def _of_one(model: type[Model]) -> Callable[[int], list[Any]]:
    return prepared(lambda pk: model._default_manager.filter(character=pk))


class Batch:
    """Sheets that are read together: each table once for them all, and only if it is needed."""

    def __init__(self, characters: Sequence[Character]) -> None:
        self.ids = [each.pk for each in characters]
        self.tables: dict[type[Model], dict[int, list[Any]]] = {}

    def rows(self, model: type[Model], character: Character) -> list[Any]:
        if model not in self.tables:
            self.tables[model] = grouped = defaultdict(list)
            for row in model._default_manager.filter(character__in=self.ids):
                grouped[row.character_id].append(row)  # type: ignore[attr-defined]
        return self.tables[model][character.pk]


def rows_of(model: type[Model], character: Character) -> list[Any]:
    batch = character.batch
    rows = batch.rows(model, character) if batch else _of_one(model)(character.pk)
    for row in rows:
        row.character = character
    return rows
