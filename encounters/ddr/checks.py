from collections.abc import Iterator
from dataclasses import asdict
from typing import ClassVar

from django.db.models import QuerySet

from characters.ddr.models import Aspect
from characters.ddr.sheet import DdrSheet
from characters.models import Character
from characters.models.skills import skill_list
from dedrel_site.campaigns.models import Campaign
from dedrel_site.campaigns.writing import Change
from encounters.checks.game import (
    Facts,
    GameChecks,
    Judgement,
    Play,
    Reroll,
    Tally,
    counts,
    subject,
)
from encounters.ddr import forms
from encounters.models import Check, Roll, Status
from rules import Name, Refusal, ddr
from rules.dice import DiceSource

COMPOSURE = Name("Composure", "Хладнокровие")


class DdrChecks(GameChecks):
    sides = 100
    usual = ("observation", "stealth", "climbing", "toughness", "negotiation")
    outcomes = tuple(ddr.Outcome)
    failures = tuple(each for each in ddr.Outcome if not each.is_success)
    marks = ("crushing", "critical_failure")
    aliases: ClassVar = {
        f"stat-{key}": (stat.parameter_name.en, stat.parameter_name.ru)
        for key, stat in ddr.STATS.items()
        if stat.parameter in ("reaction", "wits", "luck")
    }

    def subjects(self, campaign: Campaign) -> dict[str, Facts]:
        skills = skill_list(campaign).values()
        return dict(
            [
                *(subject("stat", key, stat.name, stat=key) for key, stat in ddr.STATS.items()),
                subject("composure", "MNT", COMPOSURE, stat="MNT"),
                *(
                    subject("skill", s.key, s.name, hidden=s.is_hidden, stat=s.group)
                    for s in skills
                ),
            ]
        )

    def vet(self, play: Play) -> None:
        if play.check.method == "contest" and len(play.rolls) < 2:
            raise Refusal("two_sides_needed")
        if abs(play.check.difficulty or 0) > forms.LARGEST_MODIFIER:
            raise Refusal("modifier_too_large", limit=forms.LARGEST_MODIFIER)

    def basis(self, check: Check, roll: Roll, sheet: DdrSheet | None) -> Facts:
        aspect = ""
        if sheet is None:
            threshold = ddr.Threshold.typed(roll.bare or 0)
        else:
            threshold, aspect = _from_sheet(roll, sheet)
        threshold = threshold.with_risk() if roll.choices.get("risk") else threshold
        return {"terms": [asdict(term) for term in threshold.terms], "aspect": aspect}

    def forecast(self, play: Play, roll: Roll, basis: Facts) -> Facts:
        return _sum_facts(_threshold(play.check, roll, basis))

    def throw(self, play: Play, roll: Roll, dice: DiceSource) -> Facts:
        return _dice(ddr.check(_threshold(play.check, roll, roll.basis), dice))

    def judge(self, play: Play, bases: dict[str, Facts]) -> Judgement:
        results = {}
        for roll in play.with_status(Status.ROLLED):
            made = _made(play.check, roll, bases[roll.key])
            facts = _sum_facts(made.threshold) | roll.dice
            facts["difficulty"]["margin"] = made.margin
            results[roll.key] = facts | {
                "natural": made.natural,
                "effort": made.with_effort,
                "heavier_consequences": made.heavier_consequences,
                "outcome": made.outcome,
            }
        return Judgement(results)

    def rerolls(self, play: Play, roll: Roll) -> Iterator[Reroll]:
        made = _made(play.check, roll, roll.basis)
        if roll.character:
            aspect = _aspect_of(roll)
            is_open = aspect is not None and not made.with_effort
            fund, left = (_fund(aspect), aspect.rerolls_left) if aspect else ("", None)
            yield Reroll("aspect", roll.character, is_open, fund, left)
            yield Reroll(
                "effort", roll.character, not (made.with_effort or made.outcome.is_success)
            )

    def funds(self, characters: QuerySet[Character]) -> dict[str, int]:
        aspects = Aspect.objects.filter(character__in=characters).select_related("character")
        return {_fund(aspect): aspect.rerolls_left for aspect in aspects}

    def reroll(
        self,
        change: Change,
        play: Play,
        roll: Roll,
        way: Reroll,
        dice: DiceSource,
        *,
        die: int,
        overrule: bool,
    ) -> Facts:
        made = _made(play.check, roll, roll.basis)
        if way.kind == "effort":
            return {**roll.dice, **_dice(ddr.make_effort(made, dice, overrule=overrule))}
        aspect = _aspect_of(roll)
        left = aspect.rerolls_left if aspect else 0
        after = ddr.reroll_with_aspect(made, dice, rerolls_left=left, overrule=overrule)
        if aspect:
            change.update(aspect, rerolls_spent=aspect.level - after.rerolls_left)
        return {**roll.dice, **_dice(after.check)}

    def tally(self, result: Facts) -> Tally:
        outcome = ddr.Outcome(result["outcome"])
        marks = [outcome.value] if outcome in self.marks else []
        return Tally([each["face"] for each in result["rolls"]], outcome.is_success, marks)

    def reference(self) -> Facts:
        thresholds = [ddr.Threshold.typed(value) for value in range(10, 140, 10)]
        rows = [
            (t.value, asdict(ddr.odds(t)), ddr.odds(t).success, ddr.odds(t.with_risk()))
            for t in thresholds
        ]
        return {"rows": rows, "outcomes": self.outcomes}


def _aspect_of(roll: Roll) -> Aspect | None:
    used = Aspect.objects.filter(character=roll.character, key=roll.basis["aspect"])
    return used.select_related("character").first() if roll.basis["aspect"] else None


def _fund(aspect: Aspect) -> str:
    assert aspect.character
    return f"{aspect.character.key}-{aspect.key}"


def _from_sheet(roll: Roll, sheet: DdrSheet) -> tuple[ddr.Threshold, str]:
    kind, key, used = roll.subject["type"], roll.subject["key"], ""
    if kind == "skill":
        line = sheet.line(skill_list(sheet.campaign)[key])
        threshold = line.base
        for aspect in line.agreed_aspects:
            if aspect.key == roll.choices.get("aspect"):
                threshold, used = threshold.with_aspect(aspect.level, aspect.name), aspect.key
    else:
        start = ddr.Threshold.for_composure if kind == "composure" else ddr.Threshold.for_stat
        threshold = start(sheet.stat_values[key])
    effects = [each.rule() for each in sheet.effects if counts(each, roll)]
    skill = key if kind == "skill" else ""
    return threshold.with_effects(effects, roll.subject["stat"], skill), used


def _threshold(check: Check, roll: Roll, basis: Facts) -> ddr.Threshold:
    terms = (ddr.Term(ddr.TermKind(t["kind"]), t["value"], t["source"]) for t in basis["terms"])
    modifier = 0 if roll.is_opponent else check.difficulty
    return ddr.Threshold(tuple(terms)).with_modifier(modifier or 0)


def _made(check: Check, roll: Roll, basis: Facts) -> ddr.Check:
    rolls = (ddr.Roll(each["face"], ddr.RollKind(each["kind"])) for each in roll.dice["rolls"])
    return ddr.Check(_threshold(check, roll, basis), tuple(rolls))


def _dice(made: ddr.Check) -> Facts:
    return {"rolls": [asdict(each) for each in made.rolls]}


def _sum_facts(threshold: ddr.Threshold) -> Facts:
    odds = ddr.odds(threshold)
    difficulty = {
        "terms": [asdict(term) for term in threshold.terms],
        "threshold": threshold.value,
        "full_at": threshold.full_at,
        "odds": asdict(odds),
        "chance": str(odds.success),
    }
    return {"difficulty": difficulty, "risk": threshold.risky}
