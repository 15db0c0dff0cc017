"""Playing a whole fight with `apply` and simple tactics, once or many times."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from math import sqrt
from typing import Any, Self

from rules.dedrel.actions import Action
from rules.dedrel.arming import readying_action
from rules.dedrel.combatant import Combatant
from rules.dedrel.tactics import Arsenal, best_first, reach_of
from rules.dedrel.turns import is_open
from rules.dice import DiceSource, RandomDice
from rules.fight import Act, EndTurn, Join, Resolve, RoundStyle, Start, State, apply
from rules.fight.state import Command

# A fight that lasts longer is left unfinished. In laps, what costs nothing could go on for ever,
# so nobody acts more often than that in a round.
MOST_ROUNDS, MOST_ACTS = 50, 10
BINS = 10


class Tactic(StrEnum):
    """All of a side attack whichever foe has the least health left, or take the foes in turn."""

    FOCUS = "focus"
    SPREAD = "spread"


@dataclass(frozen=True)
class Matchup:
    """Each item of a side is one combatant, or a group that shares its turns."""

    heroes: Sequence[Combatant]
    allies: Sequence[Sequence[Combatant]] = ()
    enemies: Sequence[Sequence[Combatant]] = ()
    style: RoundStyle = RoundStyle.SINGLE
    tactic: Tactic = Tactic.FOCUS

    @cached_property
    def sides(self) -> tuple[list[str], list[str]]:
        """The keys of the party with its allies, and those of the enemies."""
        friends = [*self.heroes, *(each for group in self.allies for each in group)]
        return [c.key for c in friends], [c.key for group in self.enemies for c in group]

    @cached_property
    def lined_up(self) -> State:
        state = State.of(*self.heroes, style=self.style)
        for group in [*self.allies, *self.enemies]:
            state, _events = apply(state, Join(group, together=len(group) > 1), RandomDice(0))
        return state

    @cached_property
    def arsenals(self) -> dict[str, Arsenal]:
        return {key: Arsenal.of(each) for key, each in self.lined_up.combatants.items()}

    @cached_property
    def _choices(self) -> dict[tuple[str, str, int], list[Action]]:
        return {}

    def attacks(self, who: str, target: str, foes: int) -> list[Action]:
        """Best first, as they stand at the start."""
        if (key := (who, target, foes)) not in self._choices:
            state, own = self.lined_up, self.arsenals[who].attacks
            self._choices[key] = best_first(state[who], own, state[target], foes)
        return self._choices[key]


class Game:
    """One fight of a matchup. `commands` plays it, and yields each command as it is applied."""

    def __init__(self, matchup: Matchup, dice: DiceSource) -> None:
        self.matchup, self.dice, self.state = matchup, dice, matchup.lined_up
        self.standing = [[k for k in side if not self.state[k].is_down] for side in matchup.sides]
        self.fallen: set[str] = set()
        self.turns = 0
        self._attacks_made = [0, 0]
        self._made: dict[tuple[int, str], list[str]] = defaultdict(list)

    @property
    def is_won(self) -> bool:
        return bool(self.standing[0]) and not self.standing[1]

    @property
    def _is_over(self) -> bool:
        queue = self.state.queue
        return not all(self.standing) or queue.round > MOST_ROUNDS

    def commands(self) -> Iterator[Command]:
        yield self._apply(Start())
        while not self._is_over:
            for place in self.state.queue.acting:
                yield from self._turn(place.key)
            if not self._is_over:
                yield self._apply(EndTurn("next"))

    def _turn(self, who: str) -> Iterator[Command]:
        self.turns += self.state.queue[who].can_act
        made = self._made[self.state.queue.round, who]
        while len(made) < MOST_ACTS and not self._is_over and (act := self._choose(who, made)):
            made.append(act.action.key)
            yield self._apply(act)
            if self.state.pending:
                yield self._apply(Resolve())

    def _apply(self, command: Command) -> Command:
        before, (self.state, _events) = self.state, apply(self.state, command, self.dice)
        if (now := self.state.combatants) is not before.combatants:
            self.standing = [[k for k in side if not now[k].is_down] for side in self.matchup.sides]
            self.fallen.update(c.key for c in self.matchup.heroes if now[c.key].is_down)
        return command

    def _choose(self, who: str, made: Sequence[str]) -> Act | None:
        state, matchup, actor = self.state, self.matchup, self.state[who]
        side = 0 if who in matchup.sides[0] else 1

        def can(action: Action) -> bool:
            if not action.manoeuvre.ap and action.key in made:
                return False
            is_paid = is_open(state.queue, who, action.manoeuvre) and actor.has_charge(action)
            return is_paid and not actor.obstacle(action)

        arsenal, foes = matchup.arsenals[who], self.standing[1 - side]
        if arsenal.remedies and (fallen := [k for k in matchup.sides[side] if state[k].is_down]):
            for remedy in filter(can, arsenal.remedies):
                return Act(who, remedy, fallen[: reach_of(remedy)])
        if matchup.tactic is Tactic.FOCUS:
            foes = sorted(foes, key=lambda key: state.combatants[key].gauges[0].value)
        else:
            first = self._attacks_made[side] % len(foes)
            foes = foes[first:] + foes[:first]
        for attack in filter(can, matchup.attacks(who, foes[0], len(foes))):
            self._attacks_made[side] += 1
            return Act(who, attack, foes[: reach_of(attack)])
        if not all(each.is_loaded and not each.is_jammed for each in actor.weapons):
            readying = readying_action(actor)
            return Act(who, readying) if can(readying) else None
        return None


class Verdict(StrEnum):
    EASY = "easy"
    FAIR = "fair"
    HARD = "hard"
    DEADLY = "deadly"


@dataclass(frozen=True)
class Tally:
    """Sums over so many `fights`. `losses` counts them by the tenths of the party's HP lost."""

    fights: int = 0
    wins: int = 0
    unfinished: int = 0
    with_a_fall: int = 0
    rounds: int = 0
    turns: int = 0
    falls: Mapping[str, int] = field(default_factory=Counter)
    hp_lost: Mapping[str, float] = field(default_factory=Counter)
    losses: Mapping[int, int] = field(default_factory=Counter)

    @classmethod
    def of(cls, game: Game) -> Self:
        heroes = game.matchup.heroes
        left = {c.key: game.state[c.key].gauge().value for c in heroes}
        lost = {c.key: max(0, float(c.gauge().value - left[c.key])) for c in heroes}
        share = sum(lost.values()) / (float(sum(c.gauge().value for c in heroes)) or 1)
        return cls(
            fights=1,
            wins=game.is_won,
            unfinished=all(game.standing),
            with_a_fall=bool(game.fallen),
            rounds=min(game.state.queue.round, MOST_ROUNDS),
            turns=game.turns,
            falls=Counter(game.fallen),
            hp_lost=Counter(lost),
            losses=Counter([min(int(share * BINS), BINS - 1)]),
        )

    def __add__(self, other: Self) -> Self:
        sums: dict[str, Any] = {name: n + getattr(other, name) for name, n in vars(self).items()}
        return type(self)(**sums)

    def margin(self, count: int) -> float:
        """How far a chance that was seen `count` times may be out, 19 times in 20 (Wilson)."""
        n, share, z = self.fights, count / self.fights, 1.96
        centre = (share + z * z / (2 * n)) / (1 + z * z / n)
        half = z * sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n)
        return abs(centre - share) + half

    @property
    def verdict(self) -> Verdict:
        wins, falls = self.wins / self.fights, self.with_a_fall / self.fights
        if wins + self.unfinished / self.fights < 0.6:
            return Verdict.DEADLY
        if wins < 0.85 or falls >= 0.6:
            return Verdict.HARD
        return Verdict.FAIR if wins < 0.97 or falls >= 0.15 else Verdict.EASY


def simulate(matchup: Matchup, seeds: range, seconds: float = float("inf")) -> Tally:
    """One fight for each seed, or for as many of the first as there is time for."""
    tally, deadline = Tally(), time.monotonic() + seconds
    for seed in seeds:
        game = Game(matchup, RandomDice(seed))
        for _command in game.commands():
            pass
        tally += Tally.of(game)
        if time.monotonic() > deadline:
            break
    return tally
