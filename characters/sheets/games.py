"""What a game must supply for its sheets. Its app registers one `Game` when it is ready."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.db import models
from django.db.models import Q
from django.http import Http404

from characters.models import Character, Part, SheetRow
from characters.sheets.part_forms import PartType
from characters.sheets.sheet import Sheet, SheetEdits, Tables
from dedrel_site.campaigns.models import Campaign, Seat
from dedrel_site.web import frozen


@dataclass(frozen=True)
class ReadyMade:
    name: str
    concept: str
    edits: SheetEdits
    parts: Sequence[Part] = ()


@dataclass(frozen=True)
class Game:
    """Its templates are in `characters/<system>/`."""

    sheet: type[Sheet]
    # The rows that a new character starts with.
    first_rows: Callable[[Character], list[SheetRow]]
    # The models besides parts that make up a sheet.
    rows: tuple[type[models.Model], ...]
    parts: tuple[PartType, ...]
    # Shirma's own heroes and NPCs for that campaign, by key, in the current language.
    heroes: Callable[[Campaign], Mapping[str, ReadyMade]]
    npcs: Callable[[Campaign], Mapping[str, ReadyMade]]
    # The characters with something on their sheets that waits for the GM's word.
    proposing: Q = field(default_factory=Q)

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
    """By key, for characters of one campaign. A sheet is read again only once it has changed."""
    if not characters:
        return {}
    subjects = [subject for each in characters for subject in (each.key, each.health_subject)]
    marks = characters[0].campaign.marks_of(subjects)
    kept = {each.key: frozen.get(("combatant", each.pk), marks[each.key]) for each in characters}
    stale = [c for c in characters if not kept[c.key] or kept[c.key][0] != marks[c.health_subject]]
    tables = Tables(stale)
    for each in stale:
        sheet, old = read(each, tables=tables), kept[each.key]
        combatant = replace(old[1], levels=sheet.levels) if old else sheet.combatant()
        kept[each.key] = marks[each.health_subject], combatant
        frozen.keep(("combatant", each.pk), marks[each.key], kept[each.key])
    return {key: combatant for key, (_health, combatant) in kept.items()}


def combatant_of(character: Character, *, secrets: bool = True) -> Any:
    combatant = combatants_of([character])[character.key]
    return combatant if secrets else combatant.without_secrets()
