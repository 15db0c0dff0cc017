"""Putting a part on a sheet or in the library, and saving what play does to a sheet."""

from characters.models import Character, Part, Perk
from characters.models.parts import Values
from characters.models.rights import Rights
from characters.sheets.access import rights_of
from characters.sheets.games import game_of, read
from characters.sheets.history import Difference, difference, set_values
from dedrel_site.campaigns.writing import Change
from dedrel_site.files.records import plain_values
from rules import Refusal
from rules.fight import Combatant

MAX_PARTS = 200
MAX_LIBRARY_PARTS = 2000


def values_of(part: Part) -> Values:
    """What a copy of the part is made from."""
    return plain_values(part, omit=["key"])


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
    return change.create(part), [presence(part, added=True)]


def presence(part: Part, *, added: bool) -> Difference:
    label = str(part) if isinstance(part, Perk) else part.label
    of = part.show_skill() if isinstance(part, Perk) else None
    facts = difference(part, "", None if added else label, label if added else None, of)
    return facts.but(proposed=bool(added and getattr(part, "proposed", False)))


def save_combatant(
    change: Change, character: Character, old: Combatant, new: Combatant, added: Values
) -> None:
    """Write what the rules have changed. `added` are the values of an effect that is new."""
    sheet = read(character)
    if levels := {key: n for key, n in new.levels.items() if n != old.levels.get(key)}:
        change.update(sheet.basics, **levels)
    for part in sheet.usables if new.charges != old.charges else ():
        if (charges := new.charges.get(part.action_key)) != old.charges.get(part.action_key):
            change.update(part, **part.with_left(charges.left if charges else 0))
    if new.effects == old.effects:
        return
    effects = {each.key: each for each in new.effects}
    for row in sheet.effects:
        if effect := effects.pop(row.key, None):
            change.update(row, **row.values_from(effect))
        else:
            change.delete(row)
    model = game_of(change.campaign).part_types(change.campaign)["effect"].model
    for key in effects:
        place(change, character, model, added | {"key": key}, rights_of(change.seat, character))
