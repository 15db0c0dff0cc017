"""What the worked cases leave out."""

from dataclasses import FrozenInstanceError

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import dedrel
from rules.dedrel import Gate, Outcome, Roller, Side, effect, situational, specialization
from rules.dice import RandomDice
from tests.rules.helpers import faces, refused

MODIFIERS = st.lists(
    st.builds(dedrel.Modifier, st.sampled_from(dedrel.ModifierType), st.integers(-6, 6)), max_size=8
)


def test_suppressed_modifiers_stay_in_the_result():
    roller = Roller(2, [effect(1, "charm"), effect(3, "blessing"), effect(-2, "fear")])
    check = dedrel.check(roller, faces(5), dc=9)
    assert [term.suppressed for term in check.terms] == [True, False, False]
    assert str(check) == (
        "d10 [5] + rank 2 (+ 1 charm, suppressed) + 3 blessing - 2 fear = 8 against DC 9: failure"
    )


@given(MODIFIERS)
def test_each_type_adds_its_largest_bonus_and_its_largest_penalty(modifiers):
    by_type = [[0, *(m.value for m in modifiers if m.type is t)] for t in dedrel.ModifierType]
    assert Roller(0, modifiers).bonus == sum(max(values) + min(values) for values in by_type)


@given(MODIFIERS, st.integers(0, 3), st.integers())
def test_a_result_adds_up_from_what_it_shows(modifiers, explosions, seed):
    check = dedrel.check(Roller(2, modifiers, explosions), RandomDice(seed))
    counted = sum(term.modifier.value for term in check.terms if not term.suppressed)
    assert check.total == check.die.value + 2 + counted
    assert [term.modifier for term in check.terms] == modifiers


def test_values_cannot_be_changed_from_outside():
    modifiers = [situational(2)]
    roller = Roller(1, modifiers)
    modifiers.append(effect(5))
    assert roller.bonus == 3
    with pytest.raises(FrozenInstanceError):
        roller.rank = 6


def test_with_no_dc_only_a_fumble_is_a_verdict():
    assert dedrel.check(Roller(1), faces(7)).outcome is None
    assert dedrel.check(Roller(1), faces(1, 1)).outcome is Outcome.FUMBLE


def test_unlimited_explosions_stop_at_a_hundred():
    check = dedrel.check(Roller(explosions=10**6), faces(*[10] * 200))
    assert check.total == 1010


@pytest.mark.parametrize(
    ("dc", "nearest", "modifier"), [(13, 12, -2), (14, 15, 2), (19, 18, 0), (1, 3, 2), (16, 15, -2)]
)
def test_an_off_ladder_dc_is_offered_the_nearest_step(dc, nearest, modifier):
    with refused("dc_off_ladder") as caught:
        dedrel.check(Roller(6), faces(5), dc=dc, waive_gates=True)
    assert caught.value.details == {"dc": dc, "nearest": nearest, "modifier": modifier}


def test_a_waiver_is_recorded_only_for_gates_that_were_closed():
    assert dedrel.check(Roller(2), faces(5), dc=18, waive_gates=True).waived == tuple(Gate)
    assert dedrel.check(Roller(3), faces(5), dc=15, waive_gates=True).waived == ()


def test_refusals_come_in_their_order():
    helped = Roller(0, [dedrel.help_from("Ann", 2, to="Bo")])
    for roller, dc, code in [
        (helped, 16, "dc_off_ladder"),
        (helped, 18, "needs_rank"),
        (helped, 9, "help_in_combat"),
        (Roller(0), 9, "take10_untrained"),
        (Roller(1), 9, "take10_in_combat"),
    ]:
        with refused(code):
            dedrel.take10(roller, dc=dc, in_combat=True, calm=False)
    with refused("take10_needs_calm"):
        dedrel.take10(Roller(1), calm=False)


def test_a_helper_is_someone_else_with_rank_2():
    with refused("helper_needs_rank"):
        dedrel.help_from("Ann", 1, to="Bo")
    with refused("help_needs_ally"):
        dedrel.help_from("Bo", 5, to="Bo")
    assert dedrel.help_from("Ann", 2, to="Bo", bonus=4).value == 4


def test_a_defence_is_neither_on_the_ladder_nor_gated():
    assert dedrel.check_against(Roller(0), faces(10, 7), target=17).succeeded


def test_a_save_takes_any_dc_and_no_luck():
    save = dedrel.save(Roller(2, [situational(-1)]), faces(10, 4), dc=16, save_bonus=1)
    assert (save.total, save.outcome) == (16, Outcome.SUCCESS)
    with refused("luck_needs_skill_roll"):
        dedrel.spend_luck(save, faces(5), points=3)


def test_roller_and_target_may_each_spend_one_point():
    check = dedrel.check(Roller(3), faces(2), dc=9)
    mine = dedrel.spend_luck(check, faces(9), points=2, by="thief").check
    with refused("luck_already_spent"):
        dedrel.spend_luck(mine, faces(9), points=1, by="thief")
    theirs = dedrel.spend_luck(mine, faces(3), points=1, by="guard").check
    assert ([die.value for die in theirs.replaced], theirs.total) == ([2, 9], 6)


@pytest.mark.parametrize("index", [-1, 1])
def test_luck_needs_a_die_that_was_thrown(index):
    with refused("no_such_die"):
        dedrel.spend_luck(dedrel.check(Roller(), faces(4)), faces(5), points=1, die=index)


def test_a_rerolled_explosion_die_respects_the_limit():
    check = dedrel.check(Roller(), faces(10, 2))
    assert dedrel.spend_luck(check, faces(10, 10), points=1, die=1).check.total == 20


def test_lifting_the_first_fumble_makes_the_second_roll():
    fumble = dedrel.check(Roller(5), faces(1, 1))
    assert dedrel.oppose(fumble, Roller(0), faces()).second is None
    lifted = dedrel.spend_luck(fumble, faces(4), points=1, die=1).check
    assert dedrel.oppose(lifted, Roller(0), faces(5)).winner is Side.FIRST


def test_a_reroll_rejudges_the_second_side_on_its_old_dice():
    before = dedrel.oppose(dedrel.check(Roller(), faces(3)), Roller(), faces(6))
    first = dedrel.spend_luck(before.first, faces(8), points=1).check
    after = dedrel.oppose(first, before.second, faces())
    assert (before.winner, after.winner, after.second.dc) == (Side.SECOND, Side.FIRST, 8)


def test_a_roll_that_meets_a_passive_score_wins():
    sentry = dedrel.take5(Roller(3, [specialization(), situational(2)]))
    assert dedrel.oppose(sentry, Roller(2), faces(8)).winner is Side.SECOND
    assert dedrel.oppose(sentry, Roller(2), faces(7)).winner is Side.FIRST
    with refused("passive_goes_first"):
        dedrel.oppose(dedrel.check(Roller(), faces(5)), sentry, faces())
    with refused("take10_opposed"):
        dedrel.oppose(dedrel.take10(Roller(1), calm=True), Roller(), faces(5))


def test_a_gated_member_throws_no_die_in_a_majority():
    group = dedrel.majority([Roller(0), Roller(6)], faces(9), dc=15)
    assert (group.members[0].gate, group.outcome) == (Gate.RANK, Outcome.SUCCESS)


def test_a_negative_total_subtracts_from_a_joint_effort():
    group = dedrel.joint_effort([Roller(0, [effect(-5)]), Roller(1)], faces(2, 8), dc=3)
    assert str(group) == "-3 + 9 = 6 against 6: success"


def test_nobody_rolls_a_joint_effort_with_a_gated_member():
    with refused("needs_rank"):
        dedrel.joint_effort([Roller(5), Roller(0)], faces(), dc=15)


@pytest.mark.parametrize("group", [dedrel.majority, dedrel.joint_effort])
def test_a_group_needs_members(group):
    with refused("empty_group"):
        group([], faces(), dc=9)


def test_an_npc_has_no_luck_and_one_pool():
    derived = dedrel.derive({"luck": 3, "str": 4}, npc=True)
    assert (derived.luck_points, derived.ap_manoeuvre, derived.ap_magic) == (0, 0, 0)
    assert derived.ap_universal == 1


def test_derived_values_can_be_adjusted_or_overridden():
    derived = dedrel.derive({}, bonuses={"dodge": 2, "speed": 1}, overrides={"speed": 0})
    assert (derived.dodge, derived.speed) == (11, 1)
    with refused("unknown_key"):
        dedrel.derive({"strength": 3})
