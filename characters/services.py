from collections.abc import Mapping
from typing import Any

from characters import kinds
from characters.edits import Difference, SheetEdits, difference
from characters.games import game_of
from characters.models import Character, Mention
from dedrel_site.campaigns.gate import Change, action
from dedrel_site.campaigns.kinds import Kind
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.visibility import Visibility, veil
from rules import Refusal


def current(change: Change, character: Character) -> Character:
    """The character as it is under the lock, if the acting seat still runs it."""
    fresh = change.campaign.characters.select_related("seat").get(pk=character.pk)
    if not fresh.is_run_by(change.seat):
        raise Refusal("not_your_character")
    return fresh


@action
def create_character(
    change: Change, *, profile: Mapping[str, Any], sheet: SheetEdits | None = None
) -> Entry:
    """`profile` holds fields of `Character`. The entry's fact `key` names the new one."""
    change.require_gm()
    character = change.create(Character(campaign=change.campaign, **profile))
    game_of(change.campaign).start(change, character)
    if sheet:
        list(sheet.apply(change, character))
    return _log(change, kinds.CHARACTER, character)


@action
def edit_character(
    change: Change,
    *,
    character: Character,
    profile: Mapping[str, Any] | None = None,
    sheet: SheetEdits | None = None,
) -> Entry | None:
    change.require_gm()
    character = current(change, character)
    before = _public_face(character)
    change.update(character, **(profile or {}))
    after = _public_face(character)
    differences = [difference(k, before[k], after[k]) for k in after if before[k] != after[k]]
    if sheet:
        differences += sheet.apply(change, character)
    return _log(change, kinds.SHEET, character, differences) if differences else None


def _public_face(character: Character) -> dict[str, object]:
    player = character.seat
    return {
        "name": character.name,
        "concept": character.concept,
        "player": {"key": player.key, "name": player.name} if player else None,
        "is_npc": character.is_npc,
        "is_hidden": character.is_hidden,
        "is_archived": character.is_archived,
    }


def _log(
    change: Change, kind: Kind, character: Character, differences: list[Difference] | None = None
) -> Entry:
    # What a character was before this player got it, a hidden NPC perhaps, is not theirs to see.
    handed_over = any(each["what"] == "player" for each in differences or ())
    shown = [
        veil(each) if handed_over and each["what"] != "player" else each
        for each in differences or ()
    ]
    facts = {"character": character.name, "key": character.key, "differences": shown}
    archived_now = [each["what"] for each in differences or ()] == ["is_archived"]
    player_knows = character.seat and (character.is_public or archived_now)
    visibility = Visibility.PRIVATE if player_knows else Visibility.SECRET
    entry = change.log(kind, facts, visibility=visibility, owner=character.seat)
    Mention.objects.create(entry=entry, character=character)
    return entry
