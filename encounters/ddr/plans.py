from dataclasses import asdict, dataclass

from characters.ddr.sheet import SKILL_NAMES, read
from characters.models import Character
from encounters.plans import Facts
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
    overrules: bool = False

    @property
    def subject(self) -> Facts:
        is_skill = self.kind == "skill"
        return {
            "type": self.kind,
            "key": self.key,
            "name": asdict(SKILL_NAMES[self.key] if is_skill else ddr.STATS[self.key].name),
            "stat": ddr.SKILLS[self.key].stat if is_skill else self.key,
        }

    def forecast(self, character: Character) -> Facts:
        return self._forecast(self._threshold(character))

    def roll(self, character: Character, dice: DiceSource) -> Facts:
        check = ddr.check(self._threshold(character), dice)
        return self._forecast(check.threshold) | {
            "rolls": [asdict(each) for each in check.rolls],
            "natural": check.natural,
            "outcome": check.outcome,
        }

    def _threshold(self, character: Character) -> ddr.Threshold:
        sheet = read(character)
        if self.kind == "skill":
            line = sheet.skills[self.key]
            threshold = line.threshold
            for aspect in line.aspects:
                if aspect.key == self.aspect:
                    threshold = threshold.with_aspect(aspect.level, aspect.name)
        elif self.kind == "composure":
            threshold = ddr.Threshold.for_composure(sheet.stat_values[self.key])
        else:
            threshold = ddr.Threshold.for_stat(sheet.stat_values[self.key])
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
