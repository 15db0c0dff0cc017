"""The forecast against duels that are solved exactly, from the rulebook's die alone."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from rules import Name, dedrel, fight
from rules.dedrel.simulation import Game, Matchup, Tactic, Tally, Verdict, simulate
from rules.dedrel.tactics import Arsenal
from rules.dice import RandomDice

TENTH = Fraction(1, 10)


def duellist(key, hp, defence, rank, sides, **more):
    """It has the AP for one attack in a round, and is not hindered by wounds."""
    return dedrel.Combatant(
        key=key,
        skills={"blunt_weapons": rank},
        overrides={"max_hp": hp, "block": defence, "dodge": defence},
        weapons=(
            dedrel.Weapon("w", "Club", "blunt_weapons", fight.Damage(f"1d{sides}", "bludgeoning")),
        ),
        takes_wounds=False,
        **more,
    )


def hit_chance(rank, defence):
    """A 1 fails in any case here, and a 10 adds at least 1."""
    assert 1 < defence - rank <= 11
    return max(11 - (defence - rank), 1) * TENTH


def first_chance():
    """That the one who joined first acts first: an equal total is theirs, and a fumble is last."""
    faces = {0: TENTH**2, 1: TENTH - TENTH**2}
    faces |= {10 * n + f: TENTH ** (n + 1) for n in range(6) for f in range(1, 10) if n or f > 1}
    return sum(faces[a] * faces[b] for a, b in product(faces, faces) if a >= b)


def exact_win(hero, foe):
    """The chain's states are both HP and whose turn it is."""
    hits = hit_chance(hero[2], foe[1]), hit_chance(foe[2], hero[1])

    @cache
    def wins(own, other):
        """With the hero to act, and with the foe to act."""
        if own <= 0 or other <= 0:
            return (int(own > 0),) * 2
        dealt = sum(wins(own, other - n)[1] for n in range(1, hero[3] + 1)) * hits[0] / hero[3]
        taken = sum(wins(own - n, other)[0] for n in range(1, foe[3] + 1)) * hits[1] / foe[3]
        first = (dealt + (1 - hits[0]) * taken) / (1 - (1 - hits[0]) * (1 - hits[1]))
        return first, taken + (1 - hits[1]) * first

    leading, following = wins(hero[0], foe[0])
    return first_chance() * leading + (1 - first_chance()) * following


@pytest.mark.parametrize(
    ("hero", "foe"),
    [((6, 8, 3, 6), (6, 8, 3, 6)), ((10, 9, 4, 4), (5, 7, 2, 8)), ((4, 7, 1, 8), (9, 8, 4, 4))],
)
def test_a_duel_solved_as_a_markov_chain_is_within_the_margin(hero, foe):
    matchup = Matchup([duellist("hero", *hero)], enemies=[[duellist("foe", *foe)]])
    tally = simulate(matchup, range(600))
    assert abs(tally.wins / 600 - exact_win(hero, foe)) < tally.margin(tally.wins) < 0.045
    assert tally.falls["hero"] == 600 - tally.wins


def test_batches_add_up_to_one_run():
    matchup = Matchup([duellist("hero", 6, 8, 3, 6)], enemies=[[duellist("foe", 6, 8, 3, 6)]])
    assert simulate(matchup, range(9)) + simulate(matchup, range(9, 20)) == simulate(
        matchup, range(20)
    )


def test_focus_fire_fells_more_heroes_than_spreading():
    heroes = [duellist(f"hero{n}", 12, 8, 3, 6) for n in range(3)]
    foes = [[duellist(f"foe{n}", 5, 8, 3, 6) for n in range(3)]]
    focus, spread = (simulate(Matchup(heroes, (), foes, tactic=each), range(60)) for each in Tactic)
    assert focus.with_a_fall > spread.with_a_fall


def test_the_fallen_are_healed_and_what_is_not_used_is_named():
    potion, taunt = (
        dedrel.Action.consumable("p", "Potion", "9"),
        dedrel.Action(key="t", name="Taunt"),
    )
    healer = duellist("healer", 99, 30, 3, 6, actions=(potion, taunt))
    fallen = duellist("fallen", 9, 30, 3, 6).with_levels(hp=0)
    game = Game(Matchup([healer, fallen], enemies=[[duellist("foe", 30, 8, 0, 2)]]), RandomDice(0))
    remedies = [each for each in game.commands() if getattr(each, "action", None) == potion]
    assert (remedies[0].targets, Tally.of(game).hp_lost["fallen"]) == (["fallen"], 0)
    assert Arsenal.of(healer).unused == ("Taunt",)


@pytest.mark.parametrize(
    ("wins", "falls", "verdict"),
    [
        (97, 14, "easy"),
        (96, 14, "fair"),
        (99, 15, "fair"),
        (84, 20, "hard"),
        (99, 60, "hard"),
        (59, 90, "deadly"),
    ],
)
def test_the_verdict(wins, falls, verdict):
    assert Tally(fights=100, wins=wins, with_a_fall=falls).verdict is Verdict(verdict)


def test_an_attack_that_costs_nothing_is_made_once_a_round():
    free = dedrel.Manoeuvre(Name("Jab", "Jab"), (dedrel.ManoeuvreType.ACTION,), 0)
    jab = dedrel.Action.ability("jab", free, damage=fight.Damage("1"))
    hero = dedrel.Combatant(key="hero", actions=(jab,), overrides={"max_hp": 999})
    foes = [[duellist(key, 4, 30, 0, 2)] for key in "ab"]
    tally = simulate(Matchup([hero], enemies=foes, style=fight.RoundStyle.LAPS), range(2))
    assert (tally.wins, tally.rounds) == (2, 2 * 8)
