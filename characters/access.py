"""Which characters a seat may know of. One that is hidden from it does not exist."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from characters import lookups
from characters.models import Character
from characters.rights import rights_of
from dedrel_site.campaigns.models import Seat


def known_characters(seat: Seat) -> QuerySet[Character]:
    characters = seat.campaign.characters.select_related("seat", "portrait").defer(
        "portrait__image"
    )
    return characters if seat.is_gm else characters.filter(is_hidden=False, is_archived=False)


def character_run_by(seat: Seat, key: str, right: str = "") -> Character:
    character = lookups.character(seat.campaign, key)
    if character is None or not (seat.is_gm or character.is_public):
        raise Http404
    if not character.is_run_by(seat) or (right and not rights_of(seat, character).allow(right)):
        raise PermissionDenied
    return character
