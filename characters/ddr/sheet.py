from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from django.utils.translation import gettext_lazy as _

from characters.ddr.models import Aspect, Basics, Effect, Skill, Stat, Weapon
from characters.models import Part
from characters.models.skills import SkillInfo
from characters.sheets.sheet import Sheet
from rules import Name, Problem, ddr
from rules.fight import Action, Charges, Healing

# With composure, four rows on a phone.
BEST_SKILLS = 7


@dataclass(frozen=True)
class SkillLine:
    """`base` is the threshold from the sheet alone, and `threshold` with the effects in force."""

    key: str
    name: Name
    stat: str
    is_custom: bool
    rule: ddr.SkillLine
    aspects: tuple[Aspect, ...]
    is_typed: bool
    base: ddr.Threshold
    threshold: int

    @property
    def agreed_aspects(self) -> list[Aspect]:
        return [aspect for aspect in self.aspects if aspect.level]


@dataclass(frozen=True)
class StatLine:
    stat: ddr.Stat
    value: int
    parameter: int
    skills: list[SkillLine]
    points_left: int
    specialized_due: int

    @property
    def grade(self) -> ddr.Grade:
        return ddr.grade(self.value)

    @property
    def specialized(self) -> int:
        return sum(line.rule.specialized for line in self.skills)


class DdrSheet(Sheet):
    GAUGES = {"health": (_("Health"), "heart"), "sanity": (_("Sanity"), "brain")}

    # What is stored. A preview changes these before anything is worked out from them.

    @cached_property
    def basics(self) -> Basics:
        return next(iter(self.rows(Basics)), Basics())

    @cached_property
    def stat_values(self) -> dict[str, int]:
        stored = {row.key: row.value for row in self.rows(Stat)}
        return dict.fromkeys(ddr.STATS, ddr.AVERAGE_STAT) | stored

    @cached_property
    def points(self) -> dict[str, int]:
        return {row.key: row.points for row in self.rows(Skill) if row.points}

    @cached_property
    def specialized(self) -> dict[str, bool]:
        return {row.key: True for row in self.rows(Skill) if row.specialized}

    @cached_property
    def typed(self) -> dict[str, int]:
        rows = self.rows(Skill) if self.character.is_npc else []
        return {row.key: row.typed for row in rows if row.typed is not None}

    @cached_property
    def focus(self) -> tuple[str, str]:
        return self.basics.primary, self.basics.secondary

    @property
    def effects(self) -> list[Effect]:
        return self.rows(Effect)

    @property
    def aspects(self) -> list[Aspect]:
        return self.rows(Aspect)

    # What follows from it.

    @cached_property
    def numbers(self) -> ddr.Combatant:
        return ddr.Combatant(
            **self._common(),
            stats=self.stat_values,
            points=self.points,
            specialized={key for key, is_starred in self.specialized.items() if is_starred},
            typed=self.typed,
            refresh=ddr.Refresh(self.campaign.refresh),
        )

    def combatant(self) -> ddr.Combatant:
        aspects, items = [each for each in self.aspects if each.level], self.consumables
        charges = {each.key: Charges(each.name, each.rerolls_left, each.level) for each in aspects}
        return replace(
            self.numbers,
            aspects=tuple(ddr.Aspect(a.key, a.skill, a.name, a.level) for a in aspects),
            weapons=tuple(each.rule() for each in self.rows(Weapon)),
            actions=tuple(
                Action(key=i.action_key, name=i.name, healing=Healing(i.healing)) for i in items
            ),
            charges=charges | {i.action_key: Charges(i.name, i.quantity) for i in items},
        )

    @property
    def usables(self) -> list[Part]:
        return [*self.aspects, *self.consumables]

    @cached_property
    def parameters(self) -> ddr.Parameters:
        return ddr.parameters(self.stat_values)

    @cached_property
    def skills(self) -> dict[str, SkillLine]:
        used = [*self.points, *self.specialized, *self.typed, *(a.skill for a in self.aspects)]
        return {skill.key: self.line(skill) for skill in self.skills_in_use(used)}

    def line(self, skill: SkillInfo) -> SkillLine:
        key, stat = skill.key, skill.group
        aspects = tuple(aspect for aspect in self.aspects if aspect.skill == key)
        points, specialized = self.points.get(key, 0), self.specialized.get(key, False)
        rule = ddr.SkillLine(stat, points, specialized, [each.wanted for each in aspects], key)
        base, threshold = (each.threshold(stat, key) for each in (self._bare, self.numbers))
        is_custom, is_typed = skill.is_custom, key in self.typed
        return SkillLine(
            key, skill.name, stat, is_custom, rule, aspects, is_typed, base, threshold.value
        )

    @cached_property
    def _bare(self) -> ddr.Combatant:
        return self.numbers.with_effects(())

    @property
    def composure(self) -> int:
        return self.numbers.threshold("MNT", composure=True).value

    @cached_property
    def stats(self) -> list[StatLine]:
        return [
            StatLine(
                stat,
                self.stat_values[key],
                getattr(self.parameters, stat.parameter),
                [line for line in self.skills.values() if line.stat == key],
                self.build.points_left(key),
                self.build.specialized_due(key),
            )
            for key, stat in ddr.STATS.items()
        ]

    @property
    def best(self) -> list[SkillLine]:
        """What a player reaches for most: every special skill, then the best trained ones."""
        ranked = sorted(self.skills.values(), key=lambda line: -line.threshold)
        special = [s for s in ranked if s.rule.specialized or s.agreed_aspects or s.is_typed]
        trained = [s for s in ranked if s.rule.points and s not in special]
        chosen = special + trained[: max(0, BEST_SKILLS - len(special))]
        return [line for line in ranked if line in chosen]

    def score(self, skill: str) -> int:
        return self.skills[skill].threshold if skill in self.skills else 0

    @property
    def rerolls_left(self) -> int:
        return sum(aspect.rerolls_left for aspect in self.aspects)

    @property
    def proposals(self) -> list[Aspect]:
        return [aspect for aspect in self.aspects if aspect.proposed]

    # The build rules.

    @cached_property
    def build(self) -> ddr.Sheet:
        return ddr.Sheet(
            self.stat_values, [line.rule for line in self.skills.values()], *self.focus
        )

    @property
    def stat_total(self) -> int | None:
        """The campaign's, which binds only a sheet that is still being built."""
        return self.campaign.stat_total if self.character.is_draft else None

    @property
    def stat_sum(self) -> int:
        return sum(self.stat_values.values())

    @property
    def focus_options(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        stats, primary = self.stat_values, self.focus[0]
        return ddr.focus_options(stats), ddr.focus_options(stats, primary)

    @property
    def aspect_budget(self) -> ddr.AspectBudget:
        return ddr.aspect_budget(self.build)

    @cached_property
    def aspect_payers(self) -> dict[str, tuple[int, int]]:
        """By each aspect's key, the levels that its skill pays for and those that INT does."""
        return {
            aspect.key: (paid, aspect.wanted - paid)
            for line in self.skills.values()
            for aspect, paid in zip(line.aspects, line.rule.levels_paid, strict=True)
        }

    def problems(self) -> Iterable[Problem]:
        return ddr.problems(self.build, stat_total=self.stat_total)

    def particulars(self, problem: Problem) -> str:
        starred = sorted(self.numbers.specialized)
        return f"{self.focus} {starred}" if problem.code == "wrong_specialized_skills" else ""

    def stat_name(self, key: str) -> str:
        return key

    def cost_from(self, before: Self) -> int:
        return ddr.growth_cost(before.build, self.build, points=self.character.balance)
