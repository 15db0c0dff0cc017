"""Whether a character is built by the rules. A sheet with problems can still roll."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

from rules.ddr.stats import MAX_STAT, STATS
from rules.ddr.threshold import MAX_ASPECT_LEVEL, Threshold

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


@dataclass(frozen=True, slots=True)
class Problem:
    """A broken build rule: where it is, and by how many points or levels if that applies."""

    code: str
    stat: str = ""
    skill: str = ""
    amount: int = 0


@dataclass(frozen=True, slots=True)
class AspectBudget:
    """Aspect levels that skills pay for, that are left to INT, and that INT can pay for."""

    paid_by_skills: int
    charged_to_int: int
    int_allows: int


def aspect_budget(sheet: Sheet) -> AspectBudget:
    eligible = [skill for skill in sheet.skills if skill.points >= SKILL_POINTS_PER_LEVEL]
    levels = sum(sum(skill.aspects) for skill in eligible)
    paid = sum(min(sum(s.aspects), s.points // SKILL_POINTS_PER_LEVEL) for s in eligible)
    return AspectBudget(paid, levels - paid, max(0, sheet.stats["INT"]) // INT_PER_LEVEL)


def problems(sheet: Sheet, *, stat_total: int | None = None) -> tuple[Problem, ...]:
    """Every build rule that the sheet breaks. `stat_total` is the campaign's, if it has one."""
    return (*_point_problems(sheet, stat_total), *_focus_problems(sheet), *_aspect_problems(sheet))


def _point_problems(sheet: Sheet, stat_total: int | None) -> Iterator[Problem]:
    if stat_total is not None and (left := stat_total - sum(sheet.stats.values())):
        code = "stat_points_unspent" if left > 0 else "stat_points_overspent"
        yield Problem(code, amount=abs(left))
    for stat, value in sheet.stats.items():
        if not 0 <= value <= MAX_STAT:
            yield Problem("stat_out_of_range", stat)
        if left := value - sum(skill.points for skill in sheet.skills if skill.stat == stat):
            code = "skill_points_unspent" if left > 0 else "skill_points_overspent"
            yield Problem(code, stat, amount=abs(left))


def _focus_problems(sheet: Sheet) -> Iterator[Problem]:
    chosen = [sheet.stats.get(sheet.primary), sheet.stats.get(sheet.secondary)]
    if sheet.primary == sheet.secondary or chosen != sorted(sheet.stats.values(), reverse=True)[:2]:
        yield Problem("wrong_primary_or_secondary")
    specialized = Counter(skill.stat for skill in sheet.skills if skill.specialized)
    if specialized != Counter([sheet.primary, sheet.primary, sheet.secondary]):
        yield Problem("wrong_specialized_skills")


def _aspect_problems(sheet: Sheet) -> Iterator[Problem]:
    for skill in sheet.skills:
        if any(not 1 <= level <= MAX_ASPECT_LEVEL for level in skill.aspects):
            yield Problem("aspect_level_out_of_range", skill.stat, skill.key)
        if skill.aspects and skill.points < SKILL_POINTS_PER_LEVEL:
            yield Problem("aspect_needs_skill_20", skill.stat, skill.key)
    budget = aspect_budget(sheet)
    if budget.charged_to_int > budget.int_allows:
        yield Problem("too_many_aspects", amount=budget.charged_to_int - budget.int_allows)
