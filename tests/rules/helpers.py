from contextlib import contextmanager

import pytest

from rules import Refusal, dedrel, fight
from rules.dice import ScriptedDice


def faces(*values):
    return ScriptedDice(values)


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code


class Fight:
    """A running fight in the order given. Each step names every die that it throws."""

    def __init__(self, *combatants):
        self.state, self.events = fight.State.of(*combatants), ()
        self.do(fight.Start(), *(9, 5, 4, 3)[: len(combatants)])
        assert [place.key for place in self.state.queue.places] == [c.key for c in combatants]

    def __getitem__(self, key):
        return self.state[key]

    def do(self, command, *dice):
        source = _Counted(dice)
        self.state, self.events = fight.apply(self.state, command, source)
        assert source.thrown == len(dice), "a die was left over"

    def act(self, who, action, targets=(), *dice, weapon=""):
        """`action` may be the key of one in its repertoire."""
        action = self[who].repertoire[action] if isinstance(action, str) else action
        action = self[who].armed(action, weapon) if weapon else action
        self.do(fight.Act(who, action, list(targets)), *dice)
        return self.state.pending

    def resolve(self, *dice):
        self.do(fight.Resolve(), *dice)

    def inflict(self, who, *effects, **values):
        effects = [dedrel.ActiveEffect.of(e) if isinstance(e, str) else e for e in effects]
        self.do(fight.Inflict(fight.Action(effects=tuple(effects), **values), [who]))

    def next_round(self, times=1):
        for _ in range(times):
            number = self.state.queue.round
            while self.state.queue.round == number:
                self.do(fight.EndTurn())

    def hp(self, key):
        return self[key].gauge().value

    def ap(self, key):
        return self.state.queue[key].ap


class _Counted(ScriptedDice):
    thrown = 0

    def roll(self, sides):
        self.thrown += 1
        return super().roll(sides)


def someone(key, *, numbers=None, **more):
    """It has 40 HP, defences of 8 and 8 universal AP, and is not hindered by wounds."""
    usual = {"max_hp": 40, "block": 8, "dodge": 8, "ap_universal": 8}
    usual |= {"ap_manoeuvre": 0, "ap_magic": 0}
    return dedrel.Combatant(key=key, overrides=usual | (numbers or {}), takes_wounds=False, **more)
