"""Adding, changing and removing parts, on a sheet or, with no character, in the library."""

from copy import copy

from characters.history import Difference, as_fact, difference, set_values
from characters.models import Character, Part, Perk
from characters.models.parts import Values
from characters.rights import Rights, rights_of
from characters.services.base import current, finish_edit, log_preparation
from characters.sheet import read
from dedrel_site.campaigns.gate import Change, action
from dedrel_site.campaigns.models import Entry
from dedrel_site.records import plain_values
from rules import Refusal

MAX_PARTS = 200
MAX_LIBRARY_PARTS = 2000


def values_of(part: Part) -> Values:
    """What a copy of the part is made from."""
    return plain_values(part, omit=["key"])


@action
def add_part(
    change: Change, *, character: Character | None, model: type[Part], values: Values
) -> Entry | None:
    character, rights = _home(change, character)
    part = model()
    if not part.may_edit(rights):
        raise Refusal("gm_only")
    _require_own_fields(part, values, rights)
    part, differences = place(change, character, model, values, rights)
    return _finish(change, part, differences, secret=part.hidden_from_players)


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
    return change.create(part), [_presence(part, added=True)]


@action
def edit_part(change: Change, *, part: Part, values: Values) -> Entry | None:
    part, rights = _current(change, part)
    if not part.may_edit(rights):
        raise Refusal("gm_only")
    _require_own_fields(part, values, rights)
    values, edited = part.completed(values), copy(part)
    for name, value in values.items():
        setattr(edited, name, value)
    if part.character:
        edited.vet(read(part.character), rights)
    if edited.name != part.name:
        for other in type(part)._default_manager.filter(**part.home).exclude(pk=part.pk):
            change.update(other, **other.after_rename(part.name, edited.name))
    secret = part.hidden_from_players or edited.hidden_from_players
    return _finish(change, part, set_values(change, part, values, part.label), secret=secret)


@action
def step_part(change: Change, *, part: Part, step: str, seen: str = "") -> Entry | None:
    part, rights = _current(change, part, seen)
    rights.require(part.steps[step])
    values = getattr(part, f"step_{step}")()
    if values is None:
        return _remove(change, part)
    differences = set_values(change, part, values, part.label)
    return _finish(change, part, differences, secret=part.hidden_from_players)


@action
def remove_part(change: Change, *, part: Part, seen: str = "") -> Entry | None:
    part, rights = _current(change, part, seen)
    if not part.may_remove(rights):
        raise Refusal("gm_only")
    return _remove(change, part)


def _remove(change: Change, part: Part) -> Entry | None:
    change.delete(part)
    return _finish(change, part, [_presence(part, added=False)], secret=part.hidden_from_players)


def _home(change: Change, character: Character | None) -> tuple[Character | None, Rights]:
    character = current(change, character) if character else None
    return character, rights_of(change.seat, character)


def _current(change: Change, part: Part, seen: str = "") -> tuple[Part, Rights]:
    """`seen` is the version that a button was for, where that matters."""
    character, rights = _home(change, part.character)
    fresh = type(part)._default_manager.filter(pk=part.pk).first()
    if fresh is None or (fresh.hidden_from_players and not rights.gm):
        raise Refusal("part_gone")
    if seen and seen != fresh.version:
        raise Refusal("part_changed")
    fresh.character = character
    return fresh, rights


def _require_own_fields(part: Part, values: Values, rights: Rights) -> None:
    if any(values[name] != getattr(part, name) for name in part.gm_fields & values.keys()):
        rights.require("gm")


def _presence(part: Part, *, added: bool) -> Difference:
    label = str(part) if isinstance(part, Perk) else part.label
    of = part.show_skill() if isinstance(part, Perk) else None
    facts = difference(part, "", None if added else label, label if added else None, of)
    return facts | {"proposed": bool(added and getattr(part, "proposed", False))}


def _finish(
    change: Change, part: Part, differences: list[Difference], *, secret: bool
) -> Entry | None:
    if part.character:
        return finish_edit(change, part.character, differences, secret=secret)
    return log_preparation(change, "library", name=as_fact(part.label)) if differences else None
