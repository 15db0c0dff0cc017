"""A DDR character as pages and rolls read it."""

from dataclasses import dataclass
from functools import cached_property

from characters.ddr.models import Aspect, Focus, Skill
from characters.models import Character
from dedrel_site.text import local
from rules import Name, Refusal, ddr

RELATED = ("focus", "stats", "ddr_skills", "aspects")
SKILL_NAMES = {key: skill.name for key, skill in ddr.SKILLS.items()}


@dataclass(frozen=True)
class SkillLine:
    key: str
    name: Name
    stat: str
    points: int
    specialized: bool
    aspects: tuple[Aspect, ...]
    threshold: ddr.Threshold


@dataclass(frozen=True)
class StatLine:
    stat: ddr.Stat
    value: int
    parameter: int
    skills: list[SkillLine]


@dataclass(frozen=True)
class Sheet:
    character: Character
    focus: Focus
    stat_values: dict[str, int]
    skill_rows: dict[str, Skill]
    aspects: list[Aspect]

    @cached_property
    def parameters(self) -> ddr.Parameters:
        return ddr.parameters(self.stat_values)

    @cached_property
    def skills(self) -> dict[str, SkillLine]:
        return {key: self._line(skill) for key, skill in ddr.SKILLS.items()}

    @cached_property
    def stats(self) -> list[StatLine]:
        return [
            StatLine(
                stat,
                self.stat_values[key],
                getattr(self.parameters, stat.parameter),
                [line for line in self.skills.values() if line.stat == key],
            )
            for key, stat in ddr.STATS.items()
        ]

    @property
    def best(self) -> list[SkillLine]:
        """What a player reaches for most: specialized skills and those with aspects."""
        lines = [line for line in self.skills.values() if line.specialized or line.aspects]
        return sorted(lines, key=lambda line: -line.threshold.value)

    @cached_property
    def problems(self) -> list[Refusal]:
        """NPCs are not built by the rules, so they have none."""
        if self.character.is_npc:
            return []
        skills = [
            ddr.SkillLine(s.stat, s.points, s.specialized, [a.level for a in s.aspects], s.key)
            for s in self.skills.values()
        ]
        build = ddr.Sheet(self.stat_values, skills, self.focus.primary, self.focus.secondary)
        return [
            Refusal(
                p.code, stat=p.stat, amount=p.amount, skill=p.skill and local(SKILL_NAMES[p.skill])
            )
            for p in ddr.problems(build)
        ]

    def _line(self, skill: ddr.Skill) -> SkillLine:
        row = self.skill_rows.get(skill.key)
        points, specialized = (row.points, row.specialized) if row else (0, False)
        stat = self.stat_values[skill.stat]
        return SkillLine(
            skill.key,
            skill.name,
            skill.stat,
            points,
            specialized,
            tuple(aspect for aspect in self.aspects if aspect.skill == skill.key),
            ddr.Threshold.for_skill(stat, points, specialized=specialized),
        )


def read(character: Character) -> Sheet:
    if character.pk is None:
        return Sheet(character, Focus(), dict.fromkeys(ddr.STATS, ddr.AVERAGE_STAT), {}, [])
    return Sheet(
        character,
        character.focus,
        {row.key: row.value for row in character.stats.all()},
        {row.key: row for row in character.ddr_skills.all()},
        list(character.aspects.all()),
    )
