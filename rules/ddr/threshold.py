from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Effect:
    """A named modifier to thresholds: to one skill's, to all under one stat, or else to all."""

    name: str
    value: int
    stat: str = ""
    skill: str = ""

    def covers(self, stat: str, skill: str = "") -> bool:
        return self.stat in ("", stat) and self.skill in ("", skill)


ASPECT_BONUS = 10
MAX_ASPECT_LEVEL = 3
RISK_PENALTY = -30
FULL_MARGIN = 30


class TermKind(StrEnum):
    STAT = "stat"
    HALF_STAT = "half_stat"
    COMPOSURE = "composure"
    TYPED = "typed"
    SKILL = "skill"
    ASPECT = "aspect"
    MODIFIER = "modifier"
    RISK = "risk"


@dataclass(frozen=True, slots=True)
class Term:
    kind: TermKind
    value: int
    source: str = ""


@dataclass(frozen=True, slots=True)
class Threshold:
    """The number to roll under, as the terms that add up to it. It is never clamped.

    Start from a `for_…` constructor or `typed`, then add what applies with `with_…`.
    """

    terms: tuple[Term, ...]

    @classmethod
    def for_stat(cls, stat: int) -> Self:
        return cls((Term(TermKind.STAT, stat),))

    @classmethod
    def for_skill(cls, stat: int, points: int, *, specialized: bool = False) -> Self:
        """The whole stat for a specialized skill, else half of it rounded up, plus the skill."""
        half = Term(TermKind.HALF_STAT, (stat + 1) // 2)
        return cls(
            (Term(TermKind.STAT, stat) if specialized else half, Term(TermKind.SKILL, points))
        )

    @classmethod
    def for_composure(cls, mnt: int) -> Self:
        return cls((Term(TermKind.COMPOSURE, mnt),))

    @classmethod
    def typed(cls, value: int) -> Self:
        """A threshold that the GM gives directly, as for an NPC with no full sheet."""
        return cls((Term(TermKind.TYPED, value),))

    def with_aspect(self, level: int, name: str = "") -> Self:
        if not 1 <= level <= MAX_ASPECT_LEVEL:
            message = f"An aspect has a level from 1 to {MAX_ASPECT_LEVEL}."
            raise Refusal("aspect_level_out_of_range", message, level=level)
        if self.has(TermKind.COMPOSURE):
            raise Refusal("composure_is_bare", "Composure is rolled on bare MNT.")
        if self.has(TermKind.ASPECT):
            raise Refusal("one_aspect", "A check can use one aspect.")
        return self._plus(Term(TermKind.ASPECT, ASPECT_BONUS * level, name))

    def with_modifier(self, value: int, source: str = "") -> Self:
        return self._plus(Term(TermKind.MODIFIER, value, source)) if value else self

    def with_effects(self, effects: Iterable[Effect], stat: str, skill: str = "") -> Self:
        """Add those of the effects that cover a check of this stat or skill."""
        threshold = self
        for effect in effects:
            if effect.covers(stat, skill):
                threshold = threshold.with_modifier(effect.value, effect.name)
        return threshold

    def with_risk(self) -> Self:
        return self if self.risky else self._plus(Term(TermKind.RISK, RISK_PENALTY))

    def has(self, kind: TermKind) -> bool:
        return any(term.kind is kind for term in self.terms)

    @property
    def value(self) -> int:
        return sum(term.value for term in self.terms)

    @property
    def full_at(self) -> int:
        """The highest face that is a full success rather than a partial one."""
        return self.value - FULL_MARGIN

    @property
    def risky(self) -> bool:
        return self.has(TermKind.RISK)

    def _plus(self, term: Term) -> Self:
        return replace(self, terms=(*self.terms, term))

    def __str__(self) -> str:
        terms = (f"{t.value} {t.source or t.kind.replace('_', ' ')}" for t in self.terms)
        return f"{' + '.join(terms).replace('+ -', '- ')} = {self.value}"
