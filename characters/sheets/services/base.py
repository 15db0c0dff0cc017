"""How every write to a sheet begins and ends."""

from collections.abc import Callable
from typing import Any

from characters.models import Character, Mention
from characters.sheets import kinds
from characters.sheets.access import character_of, rights_of
from characters.sheets.games import read
from characters.sheets.history import Difference, set_values
from characters.sheets.kinds import PreparationFacts, SheetFacts
from characters.sheets.sheet import Sheet
from dedrel_site.campaigns.kinds import Kind
from dedrel_site.campaigns.models import Entry, Seat
from dedrel_site.campaigns.visibility import Visibility
from dedrel_site.campaigns.writing import Change
from rules import Refusal
from rules.names import Label

# Upper apps keep their rows in step with a character's standing here. The first are called when
# it may have another player or none, and the second when it is archived. Those may write the entry.
after_handover: list[Callable[[Change, Character], None]] = []
after_archiving: list[Callable[[Change, Character], None]] = []


def current(change: Change, character: Character, right: str = "") -> Character:
    """The character as it is under the lock, if the acting seat still has that right to it."""
    fresh = character_of(change.campaign, character.key)
    if fresh is None or not fresh.is_run_by(change.seat):
        raise Refusal("not_your_character")
    if right:
        rights_of(change.seat, fresh).require(right)
    return fresh


def settle(change: Change, character: Character) -> list[Difference]:
    """Clamp each gauge to its maximum, and pin it there, so that a later rise leaves it alone.

    A draft's gauges follow their maxima until something changes them.
    """
    sheet = read(character)
    full = {k: v for k, v in sheet.gauge_values.items() if getattr(sheet.basics, k) is None}
    if not character.is_draft:
        change.update(sheet.basics, **full)
    return set_values(
        change, sheet.basics, {k: v for k, v in sheet.gauge_values.items() if k not in full}
    )


def vet_effects(seat: Seat, sheet: Sheet) -> None:
    """For a character that may have stopped being an NPC, whose secrets can be of any kind."""
    for effect in sheet.effects:
        effect.vet(sheet, rights_of(seat, sheet.character))


def log(
    change: Change,
    character: Character,
    differences: list[Difference],
    *,
    kind: Kind = kinds.SHEET,
    secret: bool = False,
    listed: bool = True,
    **facts: Any,
) -> Entry:
    """Write the entry, for the GMs and the character's player. A draft's get no card."""
    player_knows = character.seat and character.is_public and not secret
    entry = change.log(
        kind,
        SheetFacts(character=character.name, differences=differences, **facts),
        visibility=Visibility.PRIVATE if player_knows else Visibility.SECRET,
        owners=[character.seat],
        listed=listed
        and not (character.in_library or (character.is_draft and kind is kinds.SHEET)),
    )
    Mention.objects.create(entry=entry, character=character)
    return entry


def finish_edit(
    change: Change, character: Character, differences: list[Difference], **options: Any
) -> Entry | None:
    if not differences:
        return None
    return log(change, character, differences + settle(change, character), **options)


def log_preparation(change: Change, event: str, name: Label | None = None) -> Entry:
    """For the GM's work between games, which needs no card."""
    facts = PreparationFacts(event=event, name=name)
    return change.log(kinds.PREPARATION, facts, visibility=Visibility.SECRET, listed=False)
