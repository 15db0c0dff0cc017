"""Making a character, and changing its numbers and its standing."""

from collections.abc import Mapping
from typing import Any

from characters.models import Character, LedgerLine, Note, Waiver
from characters.sheets import history
from characters.sheets.access import MAX_CHARACTERS_A_PLAYER, may_create
from characters.sheets.games import game_of, read
from characters.sheets.history import Difference, difference, set_values
from characters.sheets.services.base import (
    after_archiving,
    after_handover,
    current,
    finish_edit,
    log,
    log_preparation,
    settle,
    vet_effects,
)
from characters.sheets.sheet import Flaw, SheetEdits
from dedrel_site.campaigns.facts import GMS
from dedrel_site.campaigns.models import Entry, Seat
from dedrel_site.campaigns.writing import Change, action
from rules import Refusal

PLAYERS_FIELDS = {"name", "concept", "portrait", "emblem"}


@action
def create_character(
    change: Change, *, profile: Mapping[str, Any], sheet: SheetEdits | None = None
) -> Entry:
    """`profile` holds fields of `Character`. A player's is always their own, and a draft."""
    if not change.seat.is_gm:
        if not may_create(change.seat) or profile.keys() - PLAYERS_FIELDS:
            raise Refusal("gm_only")
        if change.seat.characters.filter(is_archived=False).count() >= MAX_CHARACTERS_A_PLAYER:
            raise Refusal("too_many_characters", limit=MAX_CHARACTERS_A_PLAYER)
        profile = {**profile, "seat": change.seat, "is_draft": True}
    return log(change, new_character(change, profile, sheet), [], kind=history.CHARACTER)


def new_character(
    change: Change, profile: Mapping[str, Any], sheet: SheetEdits | None
) -> Character:
    character = Character(campaign=change.campaign, **_stored(profile))
    if change.campaign.extended and not character.is_npc:
        character.balance += change.campaign.starting_experience
    change.create(character)
    if character.balance:
        change.create(LedgerLine(character=character, amount=character.balance))
    for row in game_of(change.campaign).first_rows(character):
        change.create(row)
    list(sheet.apply(change, read(character)) if sheet else ())
    settle(change, character)
    return character


@action
def edit_character(
    change: Change,
    *,
    character: Character,
    profile: Mapping[str, Any] | None = None,
    sheet: SheetEdits | None = None,
) -> Entry | None:
    profile = dict(profile or {})
    character = current(change, character, "build" if sheet else "keep")
    # A player may throw away a draft of their own.
    if profile.keys() - PLAYERS_FIELDS - ({"is_archived"} if character.is_draft else set()):
        change.require_gm()
    if profile.get("is_npc"):
        profile["is_draft"] = False
    if character.in_library and not profile.get("is_hidden", True):
        raise Refusal("library_stays_hidden")
    was_public = character.is_public
    differences: list[Difference] = set_values(change, character, _stored(profile))
    is_handed_over = any(each.field in ("seat", "is_npc", "is_archived") for each in differences)
    if "is_npc" in profile:
        vet_effects(change.seat, read(character))
    if sheet:
        differences += _apply(change, character, sheet)
    if not was_public or any(each.field == "seat" for each in differences):
        # What the character was until now, a hidden NPC perhaps, is not its player's to see.
        told = ("seat", "is_archived")
        differences = [each if each.field in told else each.only_for(GMS) for each in differences]
    if is_handed_over:
        for follow in after_handover + (after_archiving if character.is_archived else []):
            follow(change, character)
    return change.entry or finish_edit(change, character, differences)


def _stored(profile: Mapping[str, Any]) -> dict[str, Any]:
    if (portrait := profile.get("portrait")) and not portrait.pk:
        portrait.save()
    return dict(profile)


def _apply(change: Change, character: Character, edits: SheetEdits) -> list[Difference]:
    sheet = read(character)
    unhurt = [gauge.key for gauge in sheet.gauges if gauge.value == gauge.maximum]
    differences = list(edits.apply(change, sheet))
    if differences and character.is_npc:
        # Editing an NPC is preparation, not play, so one that is unhurt stays so.
        change.update(sheet.basics, **dict.fromkeys(unhurt))
    return differences


@action
def finish_draft(change: Change, *, character: Character) -> Entry | None:
    """A GM who finishes a sheet that has problems overrules them."""
    character = current(change, character, "build")
    flaws = read(character).flaws if character.is_draft else []
    if flaws and not change.seat.is_gm:
        raise Refusal("sheet_has_problems")
    differences = [_waive(change, character, flaw) for flaw in flaws]
    return finish_edit(
        change, character, set_values(change, character, {"is_draft": False}) + differences
    )


@action
def set_awaiting(change: Change, *, character: Character, awaits_gm: bool) -> Entry | None:
    """The player asks the GM to look at a draft, or the GM puts that aside."""
    character = current(change, character, "build")
    if character.awaits_gm == awaits_gm:
        return None
    change.overwrite(character, awaits_gm=awaits_gm)
    return log_preparation(change, "draft")


@action
def overrule(change: Change, *, character: Character, problem: str) -> Entry:
    character = current(change, character, "gm")
    for flaw in read(character).flaws:
        if flaw.id == problem:
            return log(change, character, [_waive(change, character, flaw)])
    raise Refusal("problem_gone")


def _waive(change: Change, character: Character, flaw: Flaw) -> Difference:
    waiver = change.create(Waiver(character=character, problem=flaw.id))
    return difference(waiver, "problem", None, flaw.facts)


@action
def write_note(change: Change, *, character: Character, text: str, secret: bool) -> Entry | None:
    character = current(change, character, "gm" if secret else "keep")
    blank = Note(character=character, is_secret=secret)
    note = Note.objects.filter(character=character, is_secret=secret).first() or blank
    differences = set_values(change, note, {"text": text})
    return finish_edit(change, character, differences, secret=secret, listed=False)


def made_by(seat: Seat, entry: Entry | None) -> Character:
    return seat.campaign.characters.get(mentions__entry=entry)
