"""A campaign's characters as one seat sees them."""

from dataclasses import dataclass
from typing import Any

from django.db.models import prefetch_related_objects

from characters.access import known_characters
from characters.games import game_of
from characters.models import Character
from dedrel_site.campaigns.models import Seat
from dedrel_site.text import fold


@dataclass(frozen=True)
class Member:
    """`sheet` is None where the seat sees only the public face."""

    character: Character
    sheet: Any | None


@dataclass(frozen=True)
class Roster:
    party: list[Member]
    npcs: list[Member]
    archived: list[Member]

    def chosen(self, key: str | None) -> Member | None:
        """The character with that key, or else the first that the seat runs."""
        in_play = self.party + self.npcs
        named = (member for member in in_play + self.archived if member.character.key == key)
        return next(named, None) or next((member for member in in_play if member.sheet), None)


def roster(seat: Seat) -> Roster:
    game = game_of(seat.campaign)
    characters = sorted(known_characters(seat), key=lambda c: (c.seat_id != seat.pk, fold(c.name)))
    prefetch_related_objects([each for each in characters if each.is_run_by(seat)], *game.related)
    result = Roster([], [], [])
    for character in characters:
        in_play = result.npcs if character.is_npc else result.party
        member = Member(character, game.read(character) if character.is_run_by(seat) else None)
        (result.archived if character.is_archived else in_play).append(member)
    return result
