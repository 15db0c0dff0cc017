"""The odds against icepool, and against the rolls themselves."""

from fractions import Fraction

import icepool
from hypothesis import given
from hypothesis import strategies as st

from rules import Refusal, dedrel
from rules.dedrel import Roller
from tests.rules.helpers import faces, refused

FUMBLE = -1000
STEPS = st.sampled_from(list(dedrel.LADDER))
ROLLERS = st.builds(
    Roller,
    st.integers(0, 6),
    st.lists(st.integers(-9, 6).map(dedrel.effect) | st.just(dedrel.specialization()), max_size=2),
    st.integers(0, 3),
)
GROUPS = st.lists(ROLLERS, min_size=1, max_size=5)


def totals(roller, fumble=FUMBLE):
    confirmed = icepool.d10.map(lambda face: fumble if face == 1 else 1 + roller.bonus)
    die = icepool.d10.explode(depth=roller.explosions)
    return die.map(lambda value: confirmed if value == 1 else value + roller.bonus)


def enumerated(play, thrown=()):
    """The chance that `play` returns true, found by feeding it every run of faces."""
    try:
        return Fraction(bool(play(faces(*thrown))))
    except Refusal as refusal:
        if refusal.code != "die_needed":
            raise
    return sum(enumerated(play, (*thrown, face)) for face in range(1, 11)) / 10


@given(ROLLERS, STEPS)
def test_a_check(roller, dc):
    odds = dedrel.check_odds(roller, dc=dc, waive_gates=True)
    assert odds.success == (totals(roller) >= dc).probability(True)
    assert odds.fumble == Fraction(1, 100)
    rolled = enumerated(lambda dice: dedrel.check(roller, dice, dc=dc, waive_gates=True).succeeded)
    assert odds.success == rolled


@given(ROLLERS, st.integers(-5, 40), st.integers(-2, 3))
def test_a_save(roller, dc, bonus):
    odds = dedrel.save_odds(roller, dc=dc, save_bonus=bonus)
    assert odds.success == (totals(roller) + bonus >= dc).probability(True)


@given(ROLLERS, ROLLERS)
def test_an_opposed_check(first, second):
    assert dedrel.opposed_odds(first, second) == (totals(first) > totals(second)).probability(True)


@given(GROUPS, STEPS)
def test_a_majority(group, dc):
    allowed = [roller for roller in group if not dedrel.closed_gates(roller, dc)]
    successes = sum((totals(roller) >= dc for roller in allowed), icepool.Die([0]))
    assert dedrel.majority_odds(group, dc=dc) == (successes * 2 >= len(group)).probability(True)


@given(GROUPS, STEPS)
def test_a_joint_effort(group, dc):
    total = sum(totals(roller, fumble=0) for roller in group)
    expected = (total >= dc * len(group)).probability(True)
    assert dedrel.joint_odds(group, dc=dc, waive_gates=True) == expected


def test_a_joint_effort_with_no_limit_on_explosions():
    group = [Roller(rank, explosions=dedrel.MAX_EXPLOSIONS) for rank in (0, 2, 5)]
    # After four explosions any member has carried the group alone.
    total = sum(totals(Roller(roller.rank, explosions=4), fumble=0) for roller in group)
    assert dedrel.joint_odds(group, dc=12) == (total >= 36).probability(True)


@given(ROLLERS, st.sampled_from([(1, 1), (1, 6), (10, 2, 2), (4,)]), st.integers(0, 1))
def test_a_luck_reroll(roller, thrown, index):
    check = dedrel.check(roller, faces(*thrown), dc=12)
    index = min(index, len(check.die.faces) - 1)
    rolled = enumerated(lambda d: dedrel.spend_luck(check, d, points=1, die=index).check.succeeded)
    assert dedrel.luck_odds(check, die=index).success == rolled


def test_odds_are_refused_as_the_roll_would_be():
    helped = Roller(3, [dedrel.help_from("Ann", 2, to="Bo")])
    with refused("help_in_combat"):
        dedrel.opposed_odds(Roller(), helped, in_combat=True)
    with refused("dc_off_ladder"):
        dedrel.majority_odds([Roller()], dc=10)
    with refused("needs_specialization"):
        dedrel.joint_odds([Roller(6)], dc=18)
    with refused("no_dc"):
        dedrel.luck_odds(dedrel.check(Roller(), faces(5)))


def test_gated_members_count_against_a_majority():
    pair = [dedrel.Roller(3), dedrel.Roller(3)]
    odds = [dedrel.majority_odds(pair, dc=9, gated=gated) for gated in (0, 1, 3)]
    assert odds == [Fraction(3, 4), Fraction(1, 4), 0]
