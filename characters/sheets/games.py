"""What a game must supply for its sheets. Its app registers one `Game` when it is ready."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import models
from django.http import Http404

from characters.models import Character, SheetRow
from characters.sheets import lookups
from characters.sheets.part_forms import PartType
from characters.sheets.sheet import Sheet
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


def read(character: Character, *, secrets: bool = True) -> Sheet:
    return game_of(character.campaign).sheet(character, secrets=secrets)


def sheet_for(seat: Seat, character: Character) -> Sheet:
    return read(character, secrets=seat.is_gm)


def fetch_sheets(characters: Sequence[Character]) -> None:
    """Have these characters' sheets read with one query for each table, however many there are."""
    batch = lookups.Batch(characters)
    for character in characters:
        character.batch = batch
