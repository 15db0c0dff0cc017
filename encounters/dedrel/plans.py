from collections.abc import Sequence
from dataclasses import asdict, dataclass

from characters.dedrel.sheet import SKILL_NAMES, read
from characters.models import Character
from encounters.plans import Facts
from rules import dedrel
from rules.dice import DiceSource


@dataclass(frozen=True)
class SkillCheck:
    """`specializations` are the keys of those that apply."""

    skill: str
    dc: int | None = None
    situational: Sequence[int] = ()
    specializations: Sequence[str] = ()
    overrules: bool = False

    @property
    def subject(self) -> Facts:
        return {"type": "skill", "key": self.skill, "name": asdict(SKILL_NAMES[self.skill])}

    def forecast(self, character: Character) -> Facts:
        return self._forecast(self._roller(character))

    def roll(self, character: Character, dice: DiceSource) -> Facts:
        roller = self._roller(character)
        check = dedrel.check(roller, dice, dc=self.dc, waive_gates=self.overrules)
        return self._forecast(roller) | _result(check)

    def _roller(self, character: Character) -> dedrel.Roller:
        line = read(character).skills[self.skill]
        ticked = [each.name for each in line.specializations if each.key in self.specializations]
        modifiers = [*map(dedrel.specialization, ticked), *_situational(self.situational)]
        return dedrel.Roller(line.rank, modifiers)

    def _forecast(self, roller: dedrel.Roller) -> Facts:
        if self.dc is None:
            return _sum(roller)
        odds = dedrel.check_odds(roller, dc=self.dc, waive_gates=self.overrules)
        difficulty = {"dc": self.dc, "step": asdict(dedrel.LADDER[self.dc])}
        return _sum(roller) | {"difficulty": difficulty | {"chance": str(odds.success)}}


@dataclass(frozen=True)
class Save:
    attribute: str
    dc: int | None = None
    situational: Sequence[int] = ()
    overrules: bool = False

    @property
    def subject(self) -> Facts:
        name = asdict(dedrel.ATTRIBUTES[self.attribute])
        return {"type": "save", "key": self.attribute, "name": name}

    def forecast(self, character: Character) -> Facts:
        return self._forecast(self._roller(character))

    def roll(self, character: Character, dice: DiceSource) -> Facts:
        roller = self._roller(character)
        return self._forecast(roller) | _result(dedrel.save(roller, dice, dc=self.dc))

    def _roller(self, character: Character) -> dedrel.Roller:
        rank = read(character).attributes[self.attribute].rank
        return dedrel.Roller(rank, _situational(self.situational))

    def _forecast(self, roller: dedrel.Roller) -> Facts:
        if self.dc is None:
            return _sum(roller)
        chance = dedrel.save_odds(roller, dc=self.dc).success
        return _sum(roller) | {"difficulty": {"dc": self.dc, "chance": str(chance)}}


def _situational(values: Sequence[int]) -> list[dedrel.Modifier]:
    return [dedrel.situational(value) for value in values if value]


def _sum(roller: dedrel.Roller) -> Facts:
    terms = [asdict(term.modifier) | {"suppressed": term.suppressed} for term in roller.terms]
    return {"rank": roller.rank, "terms": terms, "explosions": roller.explosions}


def _result(check: dedrel.Check) -> Facts:
    assert check.die
    return {
        "faces": list(check.die.faces),
        "exploded": check.die.exploded,
        "confirmation": check.die.confirmation,
        "total": check.total,
        "outcome": check.outcome,
        "waived": list(check.waived),
    }
