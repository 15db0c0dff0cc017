"""Whether a character is built and grown by the rules. A sheet with problems can still roll."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from types import MappingProxyType

from rules.ddr.stats import MAX_STAT, STATS
from rules.ddr.threshold import MAX_ASPECT_LEVEL, Threshold
from rules.problem import Problem, misspent
from rules.refusal import Refusal

SKILL_POINTS_PER_LEVEL = 20
INT_PER_LEVEL = 10


@dataclass(frozen=True, slots=True)
class SkillLine:
    """A skill on a sheet. `aspects` are the levels of its aspects; `key` names it in problems."""

    stat: str
    points: int = 0
    specialized: bool = False
    aspects: Sequence[int] = ()
    key: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "aspects", tuple(self.aspects))

    @property
    def levels_earned(self) -> int:
        """The aspect levels that the skill's own points pay for."""
        return self.points // SKILL_POINTS_PER_LEVEL

    @property
    def levels_paid(self) -> tuple[int, ...]:
        """For each aspect, how many of its levels the skill pays for. INT pays for the rest."""
        spent = [min(total, self.levels_earned) for total in accumulate(self.aspects, initial=0)]
        return tuple(after - before for before, after in pairwise(spent))


@dataclass(frozen=True, slots=True)
class Sheet:
    """A stat that is left out is 0. `primary` and `secondary` are keys of stats, once chosen."""

    stats: Mapping[str, int]
    skills: Sequence[SkillLine] = ()
    primary: str = ""
    secondary: str = ""

    def __post_init__(self) -> None:
        stats = dict.fromkeys(STATS, 0) | dict(self.stats)
        object.__setattr__(self, "stats", MappingProxyType(stats))
        object.__setattr__(self, "skills", tuple(self.skills))

    def threshold(self, skill: SkillLine) -> Threshold:
        stat = self.stats[skill.stat]
        return Threshold.for_skill(stat, skill.points, specialized=skill.specialized)

    def points_left(self, stat: str) -> int:
        """The stat's points that are not in its skills yet."""
        return self.stats[stat] - sum(skill.points for skill in self.skills if skill.stat == stat)

    def specialized_due(self, stat: str) -> int:
        return [self.primary, self.primary, self.secondary].count(stat)


def focus_options(stats: Mapping[str, int], primary: str = "") -> tuple[str, ...]:
    """The stats that may be primary or, given the primary, secondary. Several means a tie."""
    values = {key: stats.get(key, 0) for key in STATS if key != primary}
    return tuple(key for key, value in values.items() if value == max(values.values()))


def settle_focus(stats: Mapping[str, int], primary: str, secondary: str) -> tuple[str, str]:
    """The primary and secondary stat, keeping to the player's choices where ties allow."""
    options = focus_options(stats)
    first = next(key for key in (primary, secondary, *options) if key in options)
    options = focus_options(stats, first)
    return first, next(key for key in (secondary, primary, *options) if key in options)


@dataclass(frozen=True, slots=True)
class AspectBudget:
    """Aspect levels that skills pay for, that are left to INT, and that INT can pay for."""

    paid_by_skills: int
    charged_to_int: int
    int_allows: int


def aspect_budget(sheet: Sheet) -> AspectBudget:
    eligible = [skill for skill in sheet.skills if skill.points >= SKILL_POINTS_PER_LEVEL]
    levels = sum(sum(skill.aspects) for skill in eligible)
    paid = sum(sum(skill.levels_paid) for skill in eligible)
    return AspectBudget(paid, levels - paid, max(0, sheet.stats["INT"]) // INT_PER_LEVEL)


def problems(sheet: Sheet, *, stat_total: int | None = None) -> tuple[Problem, ...]:
    """Every build rule that the sheet breaks. `stat_total` is the campaign's, if it has one."""
    return (*_point_problems(sheet, stat_total), *_focus_problems(sheet), *_aspect_problems(sheet))


def _point_problems(sheet: Sheet, stat_total: int | None) -> Iterator[Problem]:
    if stat_total is not None:
        yield from misspent("stat", stat_total - sum(sheet.stats.values()))
    for stat, value in sheet.stats.items():
        if not 0 <= value <= MAX_STAT:
            yield Problem("stat_out_of_range", stat)
        yield from misspent("skill", sheet.points_left(stat), stat)


def _focus_problems(sheet: Sheet) -> Iterator[Problem]:
    chosen = (sheet.primary, sheet.secondary)
    if settle_focus(sheet.stats, *chosen) != chosen:
        yield Problem("wrong_primary_or_secondary")
    if specialized_wrongly(sheet):
        yield Problem("wrong_specialized_skills")


def specialized_wrongly(sheet: Sheet) -> bool:
    specialized = Counter(skill.stat for skill in sheet.skills if skill.specialized)
    return specialized != Counter([sheet.primary, sheet.primary, sheet.secondary])


def _aspect_problems(sheet: Sheet) -> Iterator[Problem]:
    for skill in sheet.skills:
        if any(not 1 <= level <= MAX_ASPECT_LEVEL for level in skill.aspects):
            yield Problem("aspect_level_out_of_range", skill.stat, skill.key)
        if skill.aspects and skill.points < SKILL_POINTS_PER_LEVEL:
            yield Problem("aspect_needs_skill_20", skill.stat, skill.key)
    budget = aspect_budget(sheet)
    if budget.charged_to_int > budget.int_allows:
        yield Problem("too_many_aspects", amount=budget.charged_to_int - budget.int_allows)


def growth_cost(before: Sheet, after: Sheet, *, points: int) -> int:
    """The stat points that it takes to grow `before` into `after`. Skills are matched by key.

    Skill points may be left to spend later, but not borrowed.
    """
    old = {skill.key: skill.points for skill in before.skills}
    new = {skill.key: skill.points for skill in after.skills}
    gains = [after.stats[key] - before.stats[key] for key in after.stats]
    if min(gains) < 0 or any(new.get(key, 0) < had for key, had in old.items()):
        raise Refusal("growth_only_adds", "Growth cannot lower anything.")
    if (cost := sum(gains)) > points:
        message = f"That costs {cost}, and there are {points}."
        raise Refusal("cannot_afford", message, cost=cost, balance=points)
    for stat in after.stats:
        if (left := after.points_left(stat)) < min(0, before.points_left(stat)):
            message = f"The skills of {stat} have {-left} points too many."
            raise Refusal("skill_points_overspent", message, stat=stat, amount=-left)
    _require_specialized_kept(before, after, grew=cost > 0)
    return cost


def _require_specialized_kept(before: Sheet, after: Sheet, *, grew: bool) -> None:
    was, now = ({s.key for s in sheet.skills if s.specialized} for sheet in (before, after))
    refocused = (before.primary, before.secondary) != (after.primary, after.secondary)
    may_choose = specialized_wrongly(before) or (refocused and grew)
    if not may_choose and (was != now or refocused):
        message = "Specialized skills change only with the primary or secondary stat."
        raise Refusal("specialized_skills_are_set", message)
    if was != now and specialized_wrongly(after):
        raise Refusal("wrong_specialized_skills", "Specialize in two skills and in one.")
