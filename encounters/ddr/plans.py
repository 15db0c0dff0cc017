from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from characters.ddr.models import Effect
from characters.ddr.sheet import DdrSheet
from characters.skills import skill_list
from encounters.plans import Facts, counts
from rules import ddr
from rules.dice import DiceSource


@dataclass(frozen=True)
class Check:
    """`kind` is "skill", "stat" or "composure"; `aspect` is the key of the one in use."""

    kind: str
    key: str
    aspect: str = ""
    modifier: int = 0
    risk: bool = False
    ticks: Mapping[str, bool] = field(default_factory=dict)
    overrules: bool = False

    def subject(self, sheet: DdrSheet) -> Facts:
        skill = skill_list(sheet.campaign)[self.key] if self.kind == "skill" else None
        name, stat = (skill.name, skill.group) if skill else (ddr.STATS[self.key].name, self.key)
        return {"type": self.kind, "key": self.key, "name": asdict(name), "stat": stat}

    def effects(self, sheet: DdrSheet) -> list[Effect]:
        """Those that bear on this check, ticked or not."""
        stat, skill = self.subject(sheet)["stat"], self.key if self.kind == "skill" else ""
        return [effect for effect in sheet.effects if effect.rule().covers(stat, skill)]

    def forecast(self, sheet: DdrSheet) -> Facts:
        return self._forecast(self._threshold(sheet))

    def roll(self, sheet: DdrSheet, dice: DiceSource) -> Facts:
        check = ddr.check(self._threshold(sheet), dice)
        return self._forecast(check.threshold) | {
            "rolls": [asdict(each) for each in check.rolls],
            "natural": check.natural,
            "outcome": check.outcome,
        }

    def _threshold(self, sheet: DdrSheet) -> ddr.Threshold:
        if self.kind == "skill":
            line = sheet.line(skill_list(sheet.campaign)[self.key])
            threshold = line.base
            for aspect in line.agreed_aspects:
                if aspect.key == self.aspect:
                    threshold = threshold.with_aspect(aspect.level, aspect.name)
        elif self.kind == "composure":
            threshold = ddr.Threshold.for_composure(sheet.stat_values[self.key])
        else:
            threshold = ddr.Threshold.for_stat(sheet.stat_values[self.key])
        for effect in self.effects(sheet):
            if counts(effect, self.ticks):
                threshold = threshold.with_modifier(effect.value, effect.name)
        threshold = threshold.with_modifier(self.modifier)
        return threshold.with_risk() if self.risk else threshold

    def _forecast(self, threshold: ddr.Threshold) -> Facts:
        odds = ddr.odds(threshold)
        difficulty = {
            "terms": [asdict(term) for term in threshold.terms],
            "threshold": threshold.value,
            "full_at": threshold.full_at,
            "odds": asdict(odds),
            "chance": str(odds.success),
        }
        return {"difficulty": difficulty, "aspect": self.aspect, "risk": threshold.risky}
