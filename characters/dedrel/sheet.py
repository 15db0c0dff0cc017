"""A Dedrel character as pages and rolls read it."""

from dataclasses import dataclass
from functools import cached_property

from characters.dedrel.models import CoreValues, Specialization
from characters.models import Character
from rules import Name, dedrel

RELATED = ("core_values", "attributes", "dedrel_skills", "specializations")
SKILL_NAMES = {key: skill.name for key, skill in dedrel.SKILLS.items()}


@dataclass(frozen=True)
class Line:
    key: str
    name: Name
    rank: int
    specializations: tuple[Specialization, ...] = ()


@dataclass(frozen=True)
class Sheet:
    character: Character
    core: CoreValues
    attribute_ranks: dict[str, int]
    skill_ranks: dict[str, int]
    specializations: list[Specialization]

    @property
    def extended(self) -> bool:
        return self.character.campaign.extended

    @cached_property
    def derived(self) -> dedrel.Derived:
        return dedrel.derive(self.attribute_ranks, npc=self.character.is_npc)

    @property
    def max_hp(self) -> int:
        return self.derived.max_hp if self.extended else self.core.max_hp

    @cached_property
    def attributes(self) -> dict[str, Line]:
        return {
            key: Line(key, name, self.attribute_ranks.get(key, dedrel.DEFAULT_ATTRIBUTE))
            for key, name in dedrel.ATTRIBUTES.items()
        }

    @cached_property
    def skills(self) -> dict[str, Line]:
        return {
            key: Line(
                key,
                name,
                self.skill_ranks.get(key, 0),
                tuple(each for each in self.specializations if each.skill == key),
            )
            for key, name in SKILL_NAMES.items()
        }

    @property
    def trained(self) -> list[Line]:
        """What a player reaches for most, best first."""
        lines = [line for line in self.skills.values() if line.rank or line.specializations]
        return sorted(lines, key=lambda line: -line.rank)

    @property
    def untrained(self) -> list[tuple[Name, list[Line]]]:
        rest = [line for line in self.skills.values() if not (line.rank or line.specializations)]
        return [
            (name, lines)
            for group, name in dedrel.SKILL_GROUPS.items()
            if (lines := [line for line in rest if dedrel.SKILLS[line.key].group == group])
        ]


def read(character: Character) -> Sheet:
    if character.pk is None:
        return Sheet(character, CoreValues(), {}, {}, [])
    return Sheet(
        character,
        character.core_values,
        {row.key: row.rank for row in character.attributes.all()},
        {row.key: row.rank for row in character.dedrel_skills.all()},
        list(character.specializations.all()),
    )
