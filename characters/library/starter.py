"""Stocking a library with Shirma's own things, and taking a hero who has no player."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from characters.library.shelves import kinds_of, shelf
from characters.models import Character, Part
from characters.models.limits import Rights
from characters.sheets import history
from characters.sheets.access import character_of, may_create
from characters.sheets.games import ReadyMade, game_of, read
from characters.sheets.history import in_both_languages, set_values
from characters.sheets.services.base import (
    Equipped,
    after_handover,
    log,
    log_preparation,
    place,
    values_of,
)
from characters.sheets.services.characters import new_character
from characters.sheets.sheet import Sheet, Tables
from dedrel_site.campaigns.models import Campaign, Entry, Seat
from dedrel_site.campaigns.writing import Change, action
from rules import Refusal

GEAR = ("weapon", "armour")
MOST_ON_OFFER = 20
FOLDER = _("Shirma’s starter set")


def _create(change: Change, ready: ReadyMade, **standing: object) -> Character:
    profile = {"name": ready.name, "concept": ready.concept, **standing}
    return new_character(change, profile, Equipped(ready.edits, ready.parts))


@action
def stock_library(change: Change) -> Entry:
    """It adds only what the library has nothing by the name of."""
    change.require_gm()
    campaign, rights = change.campaign, Rights(gm=True, keep=True, build=True)
    for kind in [each for each in kinds_of(campaign) if each.key in GEAR]:
        there = {*shelf(campaign, kind).values_list("name", flat=True)}
        for part in [each for each in kind.presets().values() if each.name not in there]:
            place(change, None, kind.model, values_of(part), rights)
    shelved = campaign.characters.filter(in_library=True, is_archived=False)
    there, folder = {*shelved.values_list("name", flat=True)}, str(FOLDER)
    for ready in game_of(campaign).npcs(campaign).values():
        if ready.name not in there:
            _create(change, ready, is_npc=True, is_hidden=True, in_library=True, folder=folder)
    return log_preparation(change, "library")


def is_stocked(campaign: Campaign) -> bool:
    """Whether any of the set is still in its folder, which was named in the GM's language."""
    folders = in_both_languages(FOLDER)
    shelved = campaign.characters.filter(in_library=True, is_archived=False)
    return shelved.filter(folder__in=[folders.en, folders.ru]).exists()


@dataclass(frozen=True)
class FreeHero:
    """What a player is shown of it: no notes, and no secrets."""

    key: str
    sheet: Sheet
    parts: list[Part]
    is_ready_made: bool = False


def _unplayed(seat: Seat) -> list[Character]:
    standing = {"is_npc": False, "is_archived": False, "is_draft": False}
    return [*seat.campaign.characters.filter(seat=None, **standing).order_by("pk")[:MOST_ON_OFFER]]


def _ready_made(seat: Seat) -> dict[str, ReadyMade]:
    """Those that the party does not have yet."""
    campaign = seat.campaign
    party = {
        *campaign.characters.filter(is_npc=False, is_archived=False).values_list("name", flat=True)
    }
    heroes = game_of(campaign).heroes(campaign) if may_create(seat) else {}
    return {key: each for key, each in heroes.items() if each.name not in party}


def may_take(seat: Seat) -> bool:
    return seat.is_gm or not seat.characters.filter(is_archived=False).exists()


def free_heroes(seat: Seat) -> list[FreeHero]:
    found, kinds = [], game_of(seat.campaign).part_types(seat.campaign).values()
    tables = Tables(unplayed := [] if seat.is_gm else _unplayed(seat))
    for character in unplayed:
        sheet = read(character, secrets=False, tables=tables)
        found.append(
            FreeHero(character.key, sheet, [p for k in kinds for p in sheet.rows(k.model)])
        )
    for key, ready in _ready_made(seat).items():
        sheet = read(Character(campaign=seat.campaign, name=ready.name, concept=ready.concept))
        ready.edits.preview(sheet)
        found.append(FreeHero(key, sheet, [*ready.parts], is_ready_made=True))
    return found


@action
def take_hero(change: Change, *, key: str) -> Entry:
    """A player who has no character takes one. A GM adds a ready-made one to the party."""
    seat = change.seat
    if not may_take(seat):
        raise Refusal("has_a_hero")
    if ready := _ready_made(seat).get(key):
        hero = _create(change, ready, seat=None if seat.is_gm else seat)
        return log(change, hero, [], kind=history.CHARACTER)
    free = character_of(change.campaign, key)
    if seat.is_gm or free is None or free not in _unplayed(seat):
        raise Refusal("hero_taken")
    differences = set_values(change, free, {"seat": seat})
    for follow in after_handover:
        follow(change, free)
    return log(change, free, differences)
