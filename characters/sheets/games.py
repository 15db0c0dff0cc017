"""What a game must supply for its sheets. Its app registers one `Game` when it is ready."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.core.cache import caches
from django.db import models
from django.http import Http404

from characters.models import Character, SheetRow
from characters.sheets.part_forms import PartType
from characters.sheets.sheet import Sheet, Tables
from dedrel_site.campaigns.models import Campaign, Seat


@dataclass(frozen=True)
class Game:
    """Its templates are in `characters/<system>/`."""

    sheet: type[Sheet]
    # The rows that a new character starts with.
    first_rows: Callable[[Character], list[SheetRow]]
    # The models besides parts that make up a sheet.
    rows: tuple[type[models.Model], ...]
    parts: tuple[PartType, ...]

    def part_types(self, campaign: Campaign) -> dict[str, PartType]:
        return {
            each.key: each for each in self.parts if campaign.extended or not each.extended_only
        }

    @property
    def models(self) -> list[Any]:
        return [*self.rows, *(each.model for each in self.parts)]


_games: dict[str, Game] = {}


def register(system: str, game: Game) -> None:
    _games[system] = game


def systems() -> list[str]:
    return list(_games)


def game_of(campaign: Campaign) -> Game:
    return _games[campaign.system]


def part_type(seat: Seat, kind: str) -> PartType:
    if found := game_of(seat.campaign).part_types(seat.campaign).get(kind):
        return found
    raise Http404


def read(character: Character, *, secrets: bool = True, tables: Tables | None = None) -> Sheet:
    return game_of(character.campaign).sheet(character, secrets=secrets, tables=tables)


def sheet_for(seat: Seat, character: Character, tables: Tables | None = None) -> Sheet:
    return read(character, secrets=seat.is_gm, tables=tables)


def combatants_of(characters: Sequence[Character]) -> dict[str, Any]:
    """By key. A sheet is read again only once the campaign's `sheets_mark` has changed."""
    names = {f"{each.pk}:{each.campaign.sheets_mark}": each for each in characters}
    found = caches["sheets"].get_many(names)
    missing = {name: each for name, each in names.items() if name not in found}
    tables = Tables(list(missing.values()))
    for name, each in missing.items():
        found[name] = combatant = read(each, tables=tables).combatant()
        # Worked out first, its numbers are kept with it.
        assert combatant.gauges
        caches["sheets"].set(name, combatant)
    return {each.key: found[name] for name, each in names.items()}


def combatant_of(character: Character, *, secrets: bool = True) -> Any:
    if character.worked_out[0] != (mark := character.campaign.sheets_mark):
        character.worked_out = mark, combatants_of([character])[character.key]
    combatant = character.worked_out[1]
    return combatant if secrets else combatant.without_secrets()
