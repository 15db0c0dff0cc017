"""Exact chances. Each function refuses whatever its roll would refuse."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import prod

from rules.dedrel.checks import Check, admit, closed_gates, faces_before, rerollable_die
from rules.dedrel.groups import require_members, successes_needed
from rules.dedrel.rolls import SIDES, Roller, Spread, spread
from rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Odds:
    """The chances of one roll's three outcomes, which add up to 1."""

    success: Fraction
    fumble: Fraction

    @property
    def failure(self) -> Fraction:
        return 1 - self.success - self.fumble


def _odds(die: Spread, needed: int) -> Odds:
    return Odds(Fraction(die.at_least(needed), die.ways), Fraction(die.fumbles, die.ways))


def check_odds(
    roller: Roller, *, dc: int, in_combat: bool = False, waive_gates: bool = False
) -> Odds:
    admit(roller, dc, in_combat=in_combat, waive_gates=waive_gates)
    return odds_against(roller, target=dc)


def odds_against(roller: Roller, *, target: int, in_combat: bool = False) -> Odds:
    """The odds against a defence, a passive score, or a total that is already rolled."""
    admit(roller, None, in_combat=in_combat)
    return _odds(spread(roller.explosions), target - roller.bonus)


def save_odds(roller: Roller, *, dc: int, save_bonus: int = 0) -> Odds:
    return odds_against(roller, target=dc - save_bonus)


def luck_odds(check: Check, *, die: int = 0) -> Odds:
    """The odds of `check` if luck rerolled the die at that index."""
    kept = faces_before(rerollable_die(check), die)
    if check.dc is None:
        raise Refusal("no_dc", "A check with no DC has no odds.")
    return _odds(spread(check.roller.explosions, kept), check.dc - check.roller.bonus)


def opposed_odds(first: Roller, second: Roller, *, in_combat: bool = False) -> Fraction:
    """The chance that `first` wins, before either has rolled."""
    for roller in (first, second):
        admit(roller, None, in_combat=in_combat)
    opening, answer = spread(first.explosions), spread(second.explosions)
    lead = first.bonus - second.bonus
    wins = sum(
        ways * (answer.ways - answer.at_least(value + lead))
        for value, ways in opening.values.items()
    )
    return Fraction(wins, opening.ways * answer.ways)


def majority_odds(
    rollers: Sequence[Roller],
    *,
    dc: int,
    in_combat: bool = False,
    waive_gates: bool = False,
    gated: int = 0,
) -> Fraction:
    """The chance that the group succeeds. `gated` counts further members who may not roll."""
    require_members(rollers)
    never, by_successes = Fraction(0), [Fraction(1)]
    for roller in rollers:
        if closed_gates(roller, dc) and not waive_gates:
            continue
        chance = odds_against(roller, target=dc, in_combat=in_combat).success
        by_successes = [
            same * (1 - chance) + one_fewer * chance
            for same, one_fewer in zip([*by_successes, never], [never, *by_successes], strict=True)
        ]
    return sum(by_successes[successes_needed(len(rollers) + gated) :], never)


def joint_odds(
    rollers: Sequence[Roller], *, dc: int, in_combat: bool = False, waive_gates: bool = False
) -> Fraction:
    """The chance that the group succeeds."""
    require_members(rollers)
    for roller in rollers:
        admit(roller, dc, in_combat=in_combat, waive_gates=waive_gates)
    # Counted up from each member's worst share, a sum can only grow. So only the sums that
    # still fall short need following, and no explosion beyond them.
    dice = cache(spread)
    shortfall = dc * len(rollers) - sum(min(_shares(roller, dice(1))) for roller in rollers)
    if shortfall <= 0:
        return Fraction(1)
    members = [_shares(r, dice(min(r.explosions, shortfall // SIDES + 1))) for r in rollers]
    all_ways = prod(shares.total() for shares in members)
    # The ways to each sum are the digits of one huge number, the lowest sum first. A gain shifts
    # them all at once, and sums that succeed fall off the end.
    digit = all_ways.bit_length() + 1
    failing = 1 << digit * (shortfall - 1)
    for shares in members:
        worst = min(shares)
        failing = sum((failing >> digit * (n - worst)) * ways for n, ways in shares.items())
    # The sum of the digits, as in casting out nines.
    return 1 - Fraction(failing % ((1 << digit) - 1), all_ways)


def _shares(roller: Roller, die: Spread) -> Counter[int]:
    bonus = roller.bonus
    shares = Counter({value + bonus: ways for value, ways in die.values.items()})
    shares[0] += die.fumbles
    return shares
