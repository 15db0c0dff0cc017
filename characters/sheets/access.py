"""Which characters a seat may know of. One that is hidden from it does not exist."""

from collections.abc import Iterable, Sequence

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from characters.models import Character
from characters.models.character import ROSTER
from characters.models.limits import Rights
from dedrel_site.campaigns.models import Campaign, Editing, Seat

MAX_CHARACTERS_A_PLAYER = 10


def _as_listed(characters: QuerySet[Character]) -> QuerySet[Character]:
    return characters.select_related("seat", "portrait").defer("portrait__image", "portrait__whole")


def known_characters(seat: Seat) -> QuerySet[Character]:
    characters = _as_listed(seat.campaign.characters.all())
    return characters if seat.is_gm else characters.filter(is_hidden=False, is_archived=False)


def _remembered(campaign: Campaign, **among: Sequence[object]) -> list[Character]:
    def read() -> list[Character]:
        return [*_as_listed(Character.objects.filter(campaign=campaign, **among))]

    found = campaign.remembered(f"characters {among}", read, of=ROSTER)
    for character in found:
        character.campaign = campaign
    return found


def characters_of(campaign: Campaign, keys: Sequence[str]) -> dict[str, Character]:
    return {each.key: each for each in _remembered(campaign, key__in=sorted(keys))}


def characters_by_id(campaign: Campaign, ids: Iterable[int | None]) -> dict[int | None, Character]:
    return {each.pk: each for each in _remembered(campaign, pk__in=sorted(filter(None, ids)))}


def character_of(campaign: Campaign, key: str) -> Character | None:
    return characters_of(campaign, [key]).get(key)


def character_run_by(seat: Seat, key: str, right: str = "") -> Character:
    character = character_of(seat.campaign, key)
    if character is None or not (seat.is_gm or character.is_public):
        raise Http404
    if not character.is_run_by(seat) or (right and not rights_of(seat, character).allow(right)):
        raise PermissionDenied
    return character


def rights_of(seat: Seat, character: Character | None) -> Rights:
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
