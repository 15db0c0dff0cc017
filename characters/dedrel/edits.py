from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from characters.dedrel.models import Attribute, CoreValues, Skill, Specialization
from characters.dedrel.sheet import SKILL_NAMES
from characters.edits import Difference, PerkEdit, edit_perks, set_values
from characters.models import Character
from dedrel_site.campaigns.gate import Change
from rules import dedrel


def start(change: Change, character: Character) -> None:
    change.create(CoreValues(character=character))
    for key in dedrel.ATTRIBUTES:
        change.create(Attribute(character=character, key=key))


@dataclass(frozen=True)
class Edits:
    core: Mapping[str, int] = field(default_factory=dict)
    attributes: Mapping[str, int] = field(default_factory=dict)
    skills: Mapping[str, int] = field(default_factory=dict)
    specializations: Sequence[PerkEdit] = ()

    def apply(self, change: Change, character: Character) -> Iterator[Difference]:
        yield from set_values(change, character.core_values, self.core)
        attributes = {row.key: row for row in character.attributes.all()}
        for key, rank in self.attributes.items():
            yield from set_values(change, attributes[key], {"rank": rank}, dedrel.ATTRIBUTES[key])
        skills = {row.key: row for row in character.dedrel_skills.all()}
        for key, rank in self.skills.items():
            row = skills.get(key) or Skill(character=character, key=key)
            yield from set_values(change, row, {"rank": rank}, SKILL_NAMES[key])
        yield from edit_perks(change, character, Specialization, self.specializations, SKILL_NAMES)
