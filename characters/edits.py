"""The pieces from which a game builds its sheet edits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Protocol

from characters.models import Character, Perk, SheetRow
from dedrel_site.campaigns.gate import Change
from dedrel_site.text import fold
from rules import Name, Refusal

# What the log says of one changed value.
Difference = dict[str, Any]


class SheetEdits(Protocol):
    """Only what was changed, so that two people can save different parts of one sheet."""

    def apply(self, change: Change, character: Character) -> Iterator[Difference]: ...


def difference(what: str, before: object, after: object, of: Name | None = None) -> Difference:
    return {"what": what, "of": asdict(of) if of else None, "from": before, "to": after}


def set_values(
    change: Change, row: SheetRow, values: Mapping[str, Any], of: Name | None = None
) -> list[Difference]:
    """Write values to a row. One that is unsaved stands for defaults, and is saved if need be."""
    before = {name: getattr(row, name) for name in values if getattr(row, name) != values[name]}
    if row.pk:
        change.update(row, **values)
    elif before:
        for name, value in values.items():
            setattr(row, name, value)
        change.create(row)
    return [difference(name, old, values[name], of) for name, old in before.items()]


@dataclass(frozen=True)
class PerkEdit:
    """A perk to add, or with a `key` one to replace or remove."""

    skill: str = ""
    name: str = ""
    details: Mapping[str, Any] = field(default_factory=dict)
    key: str = ""
    remove: bool = False


def edit_perks(
    change: Change,
    character: Character,
    model: type[Perk],
    edits: Sequence[PerkEdit],
    skills: Mapping[str, Name],
) -> Iterator[Difference]:
    owner = {"character": character}
    perks = {perk.key: perk for perk in model._default_manager.filter(**owner)}
    what = model.__name__.lower()
    # Removals go first, to free their names.
    for edit in sorted(edits, key=lambda edit: not edit.remove):
        perk = perks.pop(edit.key, None)
        before, old_skill = (str(perk), perk.skill) if perk else (None, edit.skill)
        if edit.remove:
            if perk:
                change.delete(perk)
                yield difference(what, before, None, skills[old_skill])
            continue
        if any((p.skill, fold(p.name)) == (edit.skill, fold(edit.name)) for p in perks.values()):
            raise Refusal("perk_repeated", name=edit.name)
        # If someone has removed it meanwhile, what was typed is kept as a new one.
        perk = perk or model(**owner)
        if set_values(change, perk, {"skill": edit.skill, "name": edit.name, **edit.details}):
            if old_skill != edit.skill:
                yield difference(what, before, None, skills[old_skill])
                before = None
            yield difference(what, before, str(perk), skills[edit.skill])
        perks[perk.key] = perk
