"""A DDR character as one value: its numbers, and all that follows from them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Self

from rules import fight
from rules.ddr.checks import Check, Moment, Outcome, Refresh, check, refreshes
from rules.ddr.stats import AVERAGE_STAT, STATS, initiative_rank, parameters
from rules.ddr.threshold import Effect, Threshold
from rules.dice import DiceSource
from rules.fight.combatants import Initiative


@dataclass(frozen=True, kw_only=True)
class ActiveEffect(fight.ActiveEffect):
    value: int = 0
    stat: str = ""
    skill: str = ""

    @property
    def rule(self) -> Effect:
        return Effect(str(self.name), self.value, self.stat, self.skill)


@dataclass(frozen=True, slots=True)
class Aspect:
    """Its rerolls are the `Charges` with the same key."""

    key: str
    skill: str
    name: str
    level: int


@dataclass(frozen=True, slots=True)
class Weapon:
    """The rulebook has no damage, so these formulas are the GM's own."""

    key: str
    name: str
    skill: str
    partial: str = ""
    full: str = ""
    crushing: str = ""

    @property
    def damage(self) -> dict[Outcome, str]:
        """By each grade of success. One that is left out does the same as the nearest below."""
        partial = self.partial or self.full or self.crushing
        full = self.full or partial
        return {
            Outcome.PARTIAL: partial,
            Outcome.FULL: full,
            Outcome.CRUSHING: self.crushing or full,
        }


@dataclass(frozen=True, kw_only=True)
class Combatant(fight.Combatant):
    """Its `levels` are "health" and "sanity". `points` and `typed` thresholds are by skill."""

    stats: Mapping[str, int] = field(default_factory=lambda: dict.fromkeys(STATS, AVERAGE_STAT))
    points: Mapping[str, int] = field(default_factory=dict)
    specialized: Collection[str] = ()
    typed: Mapping[str, int] = field(default_factory=dict)
    aspects: tuple[Aspect, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    effects: tuple[ActiveEffect, ...] = ()
    refresh: Refresh = Refresh.CHAPTER

    @property
    def maxima(self) -> dict[str, int]:
        values = parameters(self.stats)
        return {"health": values.health, "sanity": values.sanity}

    @property
    def is_exhausted(self) -> bool:
        return self.gauge("sanity").value == 0

    def threshold(
        self,
        stat: str,
        skill: str = "",
        *,
        composure: bool = False,
        aspect: str = "",
        ticks: Mapping[str, bool] = MappingProxyType({}),
    ) -> Threshold:
        """For a stat or one of its skills. `ticks` turn effects on or off, by key."""
        value = self.stats.get(stat, 0)
        if not skill:
            threshold = Threshold.for_composure(value) if composure else Threshold.for_stat(value)
        elif skill in self.typed:
            threshold = Threshold.typed(self.typed[skill])
        else:
            points, specialized = self.points.get(skill, 0), skill in self.specialized
            threshold = Threshold.for_skill(value, points, specialized=specialized)
        for each in self.aspects:
            if (each.key, each.skill) == (aspect, skill):
                threshold = threshold.with_aspect(each.level, each.name)
        effects = [each.rule for each in self.effects if ticks.get(each.key, each.is_on)]
        return threshold.with_effects(effects, stat, skill)

    def initiative(self, dice: DiceSource) -> Initiative:
        values = parameters(self.stats)
        return Initiative(initiative_rank(values), values.initiative)

    def rank_for(self, total: int) -> tuple[int, ...]:
        return total, parameters(self.stats).reaction

    def saving_throw(self, against: fight.Save, dice: DiceSource) -> tuple[Check, bool]:
        """A check of the stat, with the difficulty as its modifier."""
        made = check(self.threshold(against.stat).with_modifier(against.difficulty), dice)
        return made, made.outcome.is_success

    def refreshed(self, moment: Moment) -> Self:
        """With its rerolls back, if the table's rule gives them back at that moment."""
        due = self.aspects if refreshes(self.refresh, moment) else ()
        full = {each.key: replace(self.charges[each.key], left=each.level) for each in due}
        return replace(self, charges={**self.charges, **full})

    def recharges(self, charges: fight.Charges, rest: str) -> bool:
        return refreshes(self.refresh, Moment.REST)
