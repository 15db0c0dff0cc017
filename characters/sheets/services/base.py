"""How every write to a sheet begins, puts things on it, and ends."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, cast

from characters.models import Character, EffectBase, LedgerLine, Mention, Part, Perk
from characters.models.limits import Rights
from characters.models.parts import Values
from characters.sheets import history
from characters.sheets.access import character_of, rights_of
from characters.sheets.games import game_of, read
from characters.sheets.history import Difference, difference, set_values
from characters.sheets.sheet import Sheet, SheetEdits
from dedrel_site.campaigns.facts import Visibility, plain
from dedrel_site.campaigns.kinds import Kind
from dedrel_site.campaigns.models import Campaign, Entry, Seat
from dedrel_site.campaigns.writing import Change
from dedrel_site.files.records import plain_values
from rules import Refusal
from rules.fight import Combatant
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
    """Store each gauge as the rules now have it, so that a later rise in its maximum leaves it.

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
    kind: Kind = history.SHEET,
    secret: bool = False,
    listed: bool = True,
    **facts: Any,
) -> Entry:
    """Write the entry, for the GMs and the character's player. A draft's get no card."""
    player_knows = character.seat and character.is_public and not secret
    entry = change.log(
        kind,
        history.SheetFacts(character=character.name, differences=differences, **facts),
        visibility=Visibility.PRIVATE if player_knows else Visibility.SECRET,
        owners=[character.seat],
        listed=listed
        and not (character.in_library or (character.is_draft and kind is history.SHEET)),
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
    facts = history.PreparationFacts(event=event, name=name)
    return change.log(history.PREPARATION, facts, visibility=Visibility.SECRET, listed=False)


MAX_PARTS = 200
MAX_LIBRARY_PARTS = 2000


def values_of(part: Part) -> Values:
    """What a copy of the part is made from."""
    return plain_values(part, omit=["key", "granted_by", "paid", "is_starting"])


def place(
    change: Change, character: Character | None, model: type[Part], values: Values, rights: Rights
) -> tuple[Part, list[Difference]]:
    """Create a part, or add it to one that is there. Return that part and what changed."""
    home: Values = {"character": character} if character else {"library": change.campaign}
    others = list(model._default_manager.filter(**home))
    limit = MAX_PARTS if character else MAX_LIBRARY_PARTS
    if len(others) >= limit:
        raise Refusal("list_is_full", limit=limit)
    part = model(**home, **model().completed(values))
    if character:
        part.vet(read(character), rights)
        alike = [each for each in others if each.hidden_from_players == part.hidden_from_players]
        if stacked := part.stacked_on(alike):
            part, values = stacked
            return part, set_values(change, part, values, part.label)
    return change.create(part), [presence(part, added=True), *add_grants(change, part)]


def add_grants(change: Change, part: Part) -> list[Difference]:
    rights, differences = Rights(gm=True, keep=True, build=True), []
    for model, values in part.grants() if part.character else ():
        granted = values | {"granted_by": part.name}
        differences += place(change, part.character, model, granted, rights)[1]
    return differences


def granted_with(part: Part) -> list[Part]:
    if not (part.character and any(part.grants())):
        return []
    sheet, models = read(part.character), dict.fromkeys(model for model, _values in part.grants())
    return [each for model in models for each in sheet.rows(model) if each.granted_by == part.name]


def spend(
    change: Change, character: Character, cost: int, bought: list[Difference]
) -> list[Difference]:
    """Pay from its awards for what has changed. A negative cost is a refund."""
    if cost > character.balance:
        raise Refusal("cannot_afford", cost=cost, balance=character.balance)
    if bought:
        change.create(LedgerLine(character=character, amount=-cost, differences=plain(bought)))
    return bought + set_values(change, character, {"balance": character.balance - cost})


@dataclass(frozen=True)
class Equipped:
    """`SheetEdits` that also put copies of these parts on the sheet."""

    edits: SheetEdits
    parts: Sequence[Part]

    def preview(self, sheet: Sheet) -> None:
        self.edits.preview(sheet)

    def apply(self, change: Change, sheet: Sheet, *, bought: bool = False) -> Iterator[Difference]:
        yield from self.edits.apply(change, sheet)
        rights = Rights(gm=True, keep=True, build=True)
        for part in self.parts:
            yield from place(change, sheet.character, type(part), values_of(part), rights)[1]


def presence(part: Part, *, added: bool) -> Difference:
    label = str(part) if isinstance(part, Perk) else part.label
    of = part.show_skill() if isinstance(part, Perk) else None
    facts = difference(part, "", None if added else label, label if added else None, of)
    return facts.but(proposed=bool(added and getattr(part, "proposed", False)))


def save_combatant(
    change: Change, character: Character, old: Combatant, new: Combatant, added: Values
) -> None:
    """Write what the rules have changed. `added` are the values of a new effect's row, if known."""
    sheet = read(character)
    if levels := {key: n for key, n in new.levels.items() if n != old.levels.get(key)}:
        change.update(sheet.basics, **levels)
    for part in sheet.usables if new.charges != old.charges else ():
        if (charges := new.charges.get(part.action_key)) != old.charges.get(part.action_key):
            change.update(part, **part.with_left(charges.left if charges else 0))
    if getattr(new, "weapons", ()) != getattr(old, "weapons", ()):
        for part, values in sheet.changes_to(new):
            change.update(part, **values)
    if new.effects == old.effects:
        return
    effects = {each.key: each for each in new.effects}
    for row in sheet.effects:
        if effect := effects.pop(row.key, None):
            change.update(row, **row.values_from(effect))
        else:
            change.delete(row)
    model, rights = effect_model(change.campaign), rights_of(change.seat, character)
    for key, effect in effects.items():
        place(change, character, model, (added or model.values_for(effect)) | {"key": key}, rights)


def effect_model(campaign: Campaign) -> type[EffectBase]:
    return cast(type[EffectBase], game_of(campaign).part_types(campaign)["effect"].model)
