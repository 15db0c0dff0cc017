from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from django.template.loader import render_to_string

from characters.ddr.keywords import KEYWORDS
from characters.ddr.models import Aspect
from characters.models import Character
from characters.models.skills import skill_list
from characters.sheets.games import combatant_of
from dedrel_site.campaigns.facts import Json
from dedrel_site.campaigns.models import Campaign
from dedrel_site.campaigns.writing import Change
from encounters.checks.facts import Subject
from encounters.checks.game import (
    GameChecks,
    Judgement,
    Perk,
    Play,
    Reroll,
    Tally,
    basis_of,
    subject,
    subject_of,
)
from encounters.ddr import forms, reference
from encounters.ddr.facts import Basis, Difficulty, Face, Result, RollChoices, Term, Thrown
from encounters.models import Check, Roll, Status
from rules import Name, Refusal, ddr
from rules.dice import DiceSource

COMPOSURE = Name("Composure", "Хладнокровие")
# The parameters that are rolled. Each is a check on its stat, under its own name.
ROLLED = [stat for stat in ddr.STATS.values() if stat.parameter in ("reaction", "wits", "luck")]
BROAD = (
    *(subject("stat", key, stat.name, stat=key) for key, stat in ddr.STATS.items()),
    subject("composure", "MNT", COMPOSURE, stat="MNT"),
    *(subject("parameter", s.parameter, s.parameter_name, stat=s.key) for s in ROLLED),
)


class DdrChecks(GameChecks):
    sides = 100
    usual = ("observation", "stealth", "climbing", "toughness", "negotiation")
    outcomes = tuple(ddr.Outcome)
    failures = tuple(each for each in ddr.Outcome if not each.is_success)
    marks = ("crushing", "critical_failure")
    keywords = KEYWORDS

    def list_subjects(self, campaign: Campaign) -> list[Subject]:
        skills = skill_list(campaign).values()
        return [*BROAD, *(subject("skill", s.key, s.name, s.is_hidden, s.group) for s in skills)]

    def hint(self, subject_id: str) -> str:
        if subject_id not in KEYWORDS:
            return ""
        kind, _dash, key = subject_id.partition("-")
        return render_to_string(f"characters/ddr/hints.html#{kind if kind == 'composure' else key}")

    def vet(self, play: Play) -> None:
        if play.check.method == "contest" and len(play.rolls) < 2:
            raise Refusal("two_sides_needed")
        if abs(play.check.difficulty or 0) > forms.LARGEST_MODIFIER:
            raise Refusal("modifier_too_large", limit=forms.LARGEST_MODIFIER)

    def basis(self, check: Check, roll: Roll, *, secrets: bool = True) -> Basis:
        asked, chosen = subject_of(roll), RollChoices.load(roll.choices)
        threshold = ddr.Threshold.typed(roll.bare or 0)
        if roll.character:
            threshold = combatant_of(roll.character, secrets=secrets).threshold(
                asked.stat,
                asked.key if asked.type == "skill" else "",
                composure=asked.type == "composure",
                aspect=chosen.aspect,
                ticks=chosen.ticks,
            )
        terms = (threshold.with_risk() if chosen.risk else threshold).terms
        aspect = chosen.aspect if threshold.has(ddr.TermKind.ASPECT) else ""
        return Basis(terms=[Term(**asdict(term)) for term in terms], aspect=aspect)

    def forecast(self, play: Play, roll: Roll, basis: Json) -> Result:
        threshold = _threshold(play.check, roll, basis)
        return Result(outcome=None, difficulty=_difficulty(roll, threshold), risk=threshold.risky)

    def throw(self, play: Play, roll: Roll, dice: DiceSource) -> Thrown:
        return Thrown(rolls=_faces(ddr.check(_threshold(play.check, roll, roll.basis), dice)))

    def judge(self, play: Play, *, secrets: bool = True) -> Judgement:
        results = {}
        for roll in play.with_status(Status.ROLLED):
            made = _made(play.check, roll, basis_of(roll, secrets=secrets))
            results[roll.key] = Result(
                **dict(Thrown.load(roll.dice)),
                outcome=made.outcome,
                difficulty=_difficulty(roll, made.threshold).but(margin=made.margin),
                risk=made.threshold.risky,
                natural=made.natural,
                effort=made.with_effort,
                heavier_consequences=made.heavier_consequences,
            )
        return Judgement(results)

    def perks(self, roll: Roll) -> list[Perk]:
        assert roll.character
        asked, aspects = subject_of(roll), combatant_of(roll.character).aspects
        own = [each for each in aspects if asked.type == "skill" and each.skill == asked.key]
        return [Perk(e.name, "aspect", e.key, RollChoices(aspect=e.key).stored()) for e in own]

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
        self, change: Change, play: Play, roll: Roll, way: Reroll, dice: DiceSource
    ) -> Thrown:
        made, thrown = _made(play.check, roll, roll.basis), Thrown.load(roll.dice)
        if way.kind == "effort":
            return thrown.but(rolls=_faces(ddr.make_effort(made, dice, overrule=way.overrule)))
        aspect = _aspect_of(roll)
        left = aspect.rerolls_left if aspect else 0
        after = ddr.reroll_with_aspect(made, dice, rerolls_left=left, overrule=way.overrule)
        if aspect:
            change.update(aspect, **aspect.with_left(after.rerolls_left))
        return thrown.but(rolls=_faces(after.check))

    def tally(self, result: Json) -> Tally:
        outcome = ddr.Outcome(result["outcome"])
        marks = [outcome.value] if outcome in self.marks else []
        return Tally([each["face"] for each in result["rolls"]], outcome.is_success, marks)

    def reference(self) -> dict[str, Any]:
        thresholds = [ddr.Threshold.typed(value) for value in range(10, 140, 10)]
        rows = [
            (t.value, asdict(ddr.odds(t)), ddr.odds(t).success, ddr.odds(t.with_risk()))
            for t in thresholds
        ]
        return {"rows": rows, "outcomes": self.outcomes} | reference.lists(BROAD, self.hint)


def _aspect_of(roll: Roll) -> Aspect | None:
    used = Aspect.objects.filter(character=roll.character, key=roll.basis["aspect"])
    return used.select_related("character").first() if roll.basis["aspect"] else None


def _fund(aspect: Aspect) -> str:
    assert aspect.character
    return f"{aspect.character.key}-{aspect.key}"


def _threshold(check: Check, roll: Roll, basis: Json) -> ddr.Threshold:
    terms = (ddr.Term(each.kind, each.value, each.source) for each in Basis.load(basis).terms)
    modifier = 0 if roll.is_opponent else check.difficulty
    return ddr.Threshold(tuple(terms)).with_modifier(modifier or 0)


def _made(check: Check, roll: Roll, basis: Json) -> ddr.Check:
    rolls = (ddr.Roll(each.face, each.kind) for each in Thrown.load(roll.dice).rolls)
    return ddr.Check(_threshold(check, roll, basis), tuple(rolls))


def _faces(made: ddr.Check) -> list[Face]:
    return [Face(face=each.face, kind=each.kind) for each in made.rolls]


def _difficulty(roll: Roll, threshold: ddr.Threshold) -> Difficulty:
    odds = ddr.odds(threshold)
    return Difficulty(
        terms=[Term(**asdict(term)).shown(source=roll.audience) for term in threshold.terms],
        threshold=threshold.value,
        full_at=threshold.full_at,
        odds=asdict(odds),
        chance=str(odds.success),
    )
