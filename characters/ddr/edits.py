from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from characters.ddr.models import Aspect, Focus, Skill, Stat
from characters.ddr.sheet import SKILL_NAMES
from characters.edits import Difference, PerkEdit, edit_perks, set_values
from characters.models import Character
from dedrel_site.campaigns.gate import Change
from rules import Name, ddr


def start(change: Change, character: Character) -> None:
    change.create(Focus(character=character))
    for key in ddr.STATS:
        change.create(Stat(character=character, key=key))


@dataclass(frozen=True)
class Edits:
    stats: Mapping[str, int] = field(default_factory=dict)
    focus: Mapping[str, str] = field(default_factory=dict)
    points: Mapping[str, int] = field(default_factory=dict)
    specialized: Mapping[str, bool] = field(default_factory=dict)
    aspects: Sequence[PerkEdit] = ()

    def apply(self, change: Change, character: Character) -> Iterator[Difference]:
        stats = {row.key: row for row in character.stats.all()}
        for key, value in self.stats.items():
            yield from set_values(change, stats[key], {"value": value}, Name(key, key))
        yield from set_values(change, character.focus, self.focus)
        skills = {row.key: row for row in character.ddr_skills.all()}
        given: dict[str, Mapping[str, int]] = {
            "points": self.points,
            "specialized": self.specialized,
        }
        for key in {**self.points, **self.specialized}:
            row = skills.get(key) or Skill(character=character, key=key)
            values = {name: by_skill[key] for name, by_skill in given.items() if key in by_skill}
            yield from set_values(change, row, values, SKILL_NAMES[key])
        yield from edit_perks(change, character, Aspect, self.aspects, SKILL_NAMES)
