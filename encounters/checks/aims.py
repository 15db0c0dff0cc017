"""Whom the damage, healing or effects that ride on a check would land on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from encounters.checks.facts import Aim, PendingDamage
from encounters.checks.game import GameChecks, Play, pending_of
from encounters.models import Roll, Status


@dataclass(frozen=True)
class Aims:
    game: GameChecks
    play: Play
    facts: PendingDamage

    @classmethod
    def of(cls, game: GameChecks, play: Play) -> Self | None:
        facts = pending_of(play.check)
        return cls(game, play, facts) if facts else None

    @cached_property
    def all(self) -> list[Aim]:
        rolls, target = self.play.rolls, self.play.check.target
        if self.facts.on_rollers:
            own = [(roll, roll.character) for roll in rolls if not roll.is_opponent]
            return [Aim(roll=roll.key, target=who.key) for roll, who in own if who]
        return self.facts.aims or ([Aim(roll=rolls[0].key, target=target.key)] if target else [])

    @property
    def is_save(self) -> bool:
        return self.facts.save_avoids_damage is not None

    @property
    def has_one_amount(self) -> bool:
        """Otherwise each roll that lands throws its own."""
        return self.is_save or len({aim.roll for aim in self.all}) == 1

    def roll(self, aim: Aim) -> Roll:
        return next(roll for roll in self.play.rolls if roll.key == aim.roll)

    def formula(self, aim: Aim) -> str | None:
        """None if it has no amount, and "" if the GM must say how much."""
        grades = self.facts.grades
        return grades.get(self.roll(aim).outcome) if grades else self.facts.formula

    def is_saved(self, aim: Aim) -> bool:
        return self.is_save and self.roll(aim).outcome not in self.game.failures

    def lands(self, aim: Aim) -> bool:
        roll, facts = self.roll(aim), self.facts
        if roll.status != Status.ROLLED or self.play.check.is_cancelled:
            return False
        if facts.grades:
            return roll.outcome in facts.grades
        if self.is_save:
            return not self.is_saved(aim) or bool(facts.formula and not facts.save_avoids_damage)
        return self.game.hits(self.play, roll, aim)

    @cached_property
    def current(self) -> PendingDamage:
        """A reroll that changes the grade takes back an amount that was rolled for the old one."""
        facts = self.facts
        if not (facts.grades and self.has_one_amount) or facts.lines is not None:
            return facts
        formula = self.formula(self.all[0])
        if formula == facts.formula:
            return facts
        return facts.but(formula=formula, amount=None, roll=None, preview=None, typed=None)
