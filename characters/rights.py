"""What a seat may do to a sheet, by the campaign's setting."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from dedrel_site.campaigns.models import Editing, Seat
from rules import Refusal

if TYPE_CHECKING:
    from characters.models import Character

MAX_CHARACTERS_A_PLAYER = 10


@dataclass(frozen=True)
class Rights:
    """`keep`: health, inventory, notes and spending awards. `build`: everything but the GM's."""

    gm: bool
    keep: bool
    build: bool

    def allow(self, right: str) -> bool:
        return bool(getattr(self, right))

    def require(self, right: str) -> None:
        if not self.allow(right):
            raise Refusal("gm_only")


def rights_of(seat: Seat, character: "Character | None") -> Rights:
    """With no character, the rights to the campaign's library."""
    if seat.is_gm or character is None or character.seat_id != seat.pk:
        return Rights(seat.is_gm, seat.is_gm, seat.is_gm)
    editing = seat.campaign.editing
    keep = editing != Editing.VIEW and not character.is_archived
    return Rights(
        gm=False, keep=keep, build=keep and (editing == Editing.FREE or character.is_draft)
    )


def may_create(seat: Seat) -> bool:
    return seat.is_gm or seat.campaign.editing != Editing.VIEW
