"""Adding, changing and removing parts, on a sheet or, with no character, in the library."""

from copy import copy

from characters.models import Character, Part
from characters.models.limits import Rights
from characters.models.parts import Values
from characters.sheets.access import rights_of
from characters.sheets.games import read
from characters.sheets.history import Difference, set_values
from characters.sheets.services.base import (
    add_grants,
    current,
    finish_edit,
    granted_with,
    log_preparation,
    place,
    presence,
    spend,
)
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from rules import Refusal


@action
def add_part(
    change: Change, *, character: Character | None, model: type[Part], values: Values
) -> Entry | None:
    character, rights = _home(change, character)
    _require_may_edit(model(), values, rights)
    part, differences = place(change, character, model, values, rights)
    return _finish(change, part, differences, secret=part.hidden_from_players)


@action
def edit_part(change: Change, *, part: Part, values: Values) -> Entry | None:
    part, rights = _current(change, part)
    _require_may_edit(part, values, rights)
    values, edited = part.completed(values), copy(part)
    for name, value in values.items():
        setattr(edited, name, value)
    if part.character:
        edited.vet(read(part.character), rights)
    if edited.name != part.name:
        for other in type(part)._default_manager.filter(**part.home).exclude(pk=part.pk):
            change.update(other, **other.after_rename(part.name, edited.name))
    secret = part.hidden_from_players or edited.hidden_from_players
    granted = granted_with(part)
    differences = set_values(change, part, values, part.label)
    if any(each.field == "granted" for each in differences):
        for each in granted:
            change.delete(each)
        add_grants(change, part)
    else:
        for each in granted:
            change.update(each, granted_by=part.name)
    return _finish(change, part, differences, secret=secret)


@action
def step_part(change: Change, *, part: Part, step: str, seen: str = "") -> Entry | None:
    part, rights = _current(change, part, seen)
    rights.require(part.steps[step])
    values = getattr(part, f"step_{step}")()
    if part.granted_by and (values is None or "stacks" in values):
        rights.require("gm")
    if values is None:
        return _remove(change, part)
    differences = set_values(change, part, values, part.label)
    if part.character:
        for other, new in part.displaces(read(part.character)):
            differences += set_values(change, other, new, other.label)
    return _finish(change, part, differences, secret=part.hidden_from_players)


@action
def remove_part(change: Change, *, part: Part, seen: str = "") -> Entry | None:
    part, rights = _current(change, part, seen)
    if not part.may_remove(rights):
        raise Refusal("gm_only")
    return _remove(change, part)


def _remove(change: Change, part: Part) -> Entry | None:
    differences = []
    for each in [part, *granted_with(part)]:
        change.delete(each)
        differences.append(presence(each, added=False))
    if part.character and (paid := getattr(part, "paid", 0)):
        differences = spend(change, part.character, -paid, differences)
    return _finish(change, part, differences, secret=part.hidden_from_players)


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


def _require_may_edit(part: Part, values: Values, rights: Rights) -> None:
    if not part.may_edit(rights):
        raise Refusal("gm_only")
    if any(values[name] != getattr(part, name) for name in part.gm_fields & values.keys()):
        rights.require("gm")


def _finish(
    change: Change, part: Part, differences: list[Difference], *, secret: bool
) -> Entry | None:
    if part.character:
        return finish_edit(change, part.character, differences, secret=secret)
    return log_preparation(change, "library", part.label) if differences else None
