"""A campaign's characters as one seat sees them."""

import re
from dataclasses import dataclass, field

from characters.models import Character
from characters.sheets.access import known_characters
from characters.sheets.games import sheet_for
from characters.sheets.sheet import Sheet, Tables
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.text import fold


@dataclass(frozen=True)
class Member:
    """`sheet` is None where the seat sees only the public face."""

    character: Character
    sheet: Sheet | None


@dataclass(frozen=True)
class Roster:
    party: list[Member] = field(default_factory=list)
    npcs: list[Member] = field(default_factory=list)
    library: list[Member] = field(default_factory=list)
    archived: list[Member] = field(default_factory=list)

    @property
    def present(self) -> list[Member]:
        """The party, less those who are absent tonight."""
        return [member for member in self.party if not member.character.is_absent]

    def named(self, key: str | None) -> Member | None:
        members = self.party + self.npcs + self.library + self.archived
        return next((member for member in members if member.character.key == key), None)

    def own(self, seat: Seat) -> Member | None:
        return next((m for m in self.party if m.character.seat_id == seat.pk), None)

    def best_at(self, skill: str) -> list[Member]:
        scores = [(m, m.sheet.score(skill)) for m in self.present if m.sheet]
        top = max((score for _member, score in scores), default=0)
        return [member for member, score in scores if score == top]


def natural(name: str) -> str:
    """Sorts "Goblin 2" before "Goblin 10"."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(8), fold(name))


def roster(seat: Seat) -> Roster:
    characters = sorted(
        known_characters(seat), key=lambda c: (c.seat_id != seat.pk, natural(c.name))
    )
    tables = Tables([each for each in characters if each.is_run_by(seat)])
    result = Roster()
    for character in characters:
        sheet = sheet_for(seat, character, tables) if character.is_run_by(seat) else None
        if character.is_archived:
            members = result.archived
        elif character.in_library:
            members = result.library
        else:
            members = result.npcs if character.is_npc else result.party
        members.append(Member(character, sheet))
    return result
