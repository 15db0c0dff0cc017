from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, asdict, dataclass, field

from characters.dedrel.labels import BUILT_IN_EFFECTS
from characters.dedrel.sheet import DedrelSheet
from characters.history import as_fact, in_both_languages
from characters.skills import skill_list
from encounters.plans import Facts, counts
from rules import dedrel
from rules.dice import DiceSource


@dataclass(frozen=True)
class _Roll(ABC):
    """`key` is that of the skill or attribute."""

    key: str
    dc: int | None = None
    situational: Sequence[int] = ()
    _: KW_ONLY
    ticks: Mapping[str, bool] = field(default_factory=dict)
    overrules: bool = False

    def forecast(self, sheet: DedrelSheet) -> Facts:
        roller = self._roller(sheet)
        facts = {"rank": roller.rank, "explosions": roller.explosions}
        terms = {"terms": [_term(term, sheet) for term in roller.terms]}
        difficulty = {} if self.dc is None else {"difficulty": self._difficulty(roller, self.dc)}
        return facts | terms | difficulty

    def roll(self, sheet: DedrelSheet, dice: DiceSource) -> Facts:
        check = self._check(sheet, dice)
        assert check.die
        return self.forecast(sheet) | {
            "faces": list(check.die.faces),
            "exploded": check.die.exploded,
            "confirmation": check.die.confirmation,
            "total": check.total,
            "outcome": check.outcome,
            "waived": list(check.waived),
            "unmodifiable": check.unmodifiable,
        }

    def _effects(self, sheet: DedrelSheet) -> list[dedrel.Effect]:
        own = [effect.rule() for effect in sheet.effects if counts(effect, self.ticks)]
        return [*own, *sheet.armour_effects, *sheet.wounds]

    def _situational(self) -> list[dedrel.Modifier]:
        return [dedrel.situational(value) for value in self.situational if value]

    @abstractmethod
    def _roller(self, sheet: DedrelSheet) -> dedrel.Roller: ...

    @abstractmethod
    def _difficulty(self, roller: dedrel.Roller, dc: int) -> Facts: ...

    @abstractmethod
    def _check(self, sheet: DedrelSheet, dice: DiceSource) -> dedrel.Check: ...


@dataclass(frozen=True)
class SkillCheck(_Roll):
    """`specializations` are the keys of those that apply."""

    specializations: Sequence[str] = ()

    def subject(self, sheet: DedrelSheet) -> Facts:
        name = skill_list(sheet.campaign)[self.key].name
        return {"type": "skill", "key": self.key, "name": asdict(name)}

    def _roller(self, sheet: DedrelSheet) -> dedrel.Roller:
        perks = sheet.skills[self.key].specializations if self.key in sheet.skills else ()
        ticked = [dedrel.specialization(p.name) for p in perks if p.key in self.specializations]
        return dedrel.roller_with(
            self._effects(sheet),
            rank=sheet.skill_ranks.get(self.key, 0),
            skill=self.key,
            modifiers=ticked + self._situational(),
        )

    def _difficulty(self, roller: dedrel.Roller, dc: int) -> Facts:
        odds = dedrel.check_odds(roller, dc=dc, waive_gates=self.overrules)
        return {"dc": dc, "step": asdict(dedrel.LADDER[dc]), "chance": str(odds.success)}

    def _check(self, sheet: DedrelSheet, dice: DiceSource) -> dedrel.Check:
        locked = dedrel.is_unmodifiable(self._effects(sheet), skill=self.key)
        roller = self._roller(sheet)
        return dedrel.check(
            roller, dice, dc=self.dc, waive_gates=self.overrules, unmodifiable=locked
        )


@dataclass(frozen=True)
class Save(_Roll):
    def subject(self, sheet: DedrelSheet) -> Facts:
        return {"type": "save", "key": self.key, "name": asdict(dedrel.ATTRIBUTES[self.key])}

    def _roller(self, sheet: DedrelSheet) -> dedrel.Roller:
        rank, modifiers = sheet.attributes[self.key].rank, self._situational()
        return dedrel.roller_with(self._effects(sheet), rank=rank, skill=None, modifiers=modifiers)

    def _difficulty(self, roller: dedrel.Roller, dc: int) -> Facts:
        return {"dc": dc, "chance": str(dedrel.save_odds(roller, dc=dc).success)}

    def _check(self, sheet: DedrelSheet, dice: DiceSource) -> dedrel.Check:
        return dedrel.save(self._roller(sheet), dice, dc=self.dc)


def _term(term: dedrel.Term, sheet: DedrelSheet) -> Facts:
    facts = asdict(term.modifier) | {"suppressed": term.suppressed}
    if term.modifier.type is dedrel.ModifierType.EFFECT:
        key = term.modifier.source
        label = next((effect.label for effect in sheet.effects if effect.key == key), None)
        facts["source"] = as_fact(label or in_both_languages(BUILT_IN_EFFECTS[key]))
    return facts
