"""Whole actions through `apply`. The site's tests play its turns, ticks and timers."""

import pickle
from copy import deepcopy
from dataclasses import replace

import pytest

from rules import Duration, Refusal, ddr, dedrel, fight
from rules.dice import ScriptedDice
from rules.fight import events

BURNING = dedrel.ActiveEffect.of("burning")
FIREBALL = dedrel.Action(
    name="Fireball",
    max_targets=3,
    roll=dedrel.ActionRoll(skill="magical_attacks", is_attack=True),
    save=fight.Save("will", 9),
    damage=fight.Damage("2d6", "heat"),
    effects=(BURNING,),
)


def someone(key, defence=9, **more):
    numbers = {"max_hp": 20, "block": defence, "dodge": defence, "ap_universal": 4}
    return dedrel.Combatant(key=key, overrides=numbers, **more)


def play(state, *commands, faces=()):
    dice, happened = ScriptedDice(faces), []
    for command in commands:
        state, more = fight.apply(state, command, dice)
        happened += more
    return state, happened


def refusal_of(state, *commands, faces=()):
    with pytest.raises(Refusal) as caught:
        play(state, *commands, faces=faces)
    return caught.value.code


def hp(state):
    return {key: each.gauge().value for key, each in state.combatants.items()}


@pytest.fixture
def begun():
    """The mage has the turn. Against a roll of 8, A and B are hit and C is missed."""
    armour = (dedrel.Armour(dedrel.ArmourKind.NATURAL, {"heat": 5}),)
    cast = [someone("mage"), someone("A", 5), someone("B", 8, armour=armour), someone("C", 12)]
    return play(fight.State.of(*cast), fight.Start(), faces=[9, 7, 5, 3])[0]


def test_one_roll_meets_each_defence_and_a_save_avoids_only_the_effects(begun):
    state, _ = play(begun, fight.Act("mage", FIREBALL, "ABC"), faces=[8])
    assert state.pending.hits == ("A", "B")
    state, happened = play(state, fight.RollSave("B"), fight.Resolve(), faces=[9, 2, 4, 6])
    assert hp(state) == {"mage": 20, "A": 10, "B": 15, "C": 20}
    assert [state[key].conditions for key in "ABC"] == [{"burning": 1}, {}, {}]
    saves = [(e.who, e.succeeded) for e in happened if isinstance(e, events.SaveRolled)]
    assert (saves, state.pending) == ([("B", True), ("A", False)], None)


def test_a_save_alone_can_avoid_the_damage(begun):
    cloud = replace(FIREBALL, roll=None, save=fight.Save("con", 9, avoids_damage=True))
    state, _ = play(begun, fight.Act("mage", cloud, "AC"), fight.Resolve(), faces=[9, 2, 3, 3])
    assert (hp(state)["A"], hp(state)["C"]) == (20, 14)


def test_an_action_with_neither_lands_at_once(begun):
    state, _ = play(
        begun, fight.Act("mage", replace(FIREBALL, roll=None, save=None), "AC"), faces=[1, 2]
    )
    assert (hp(state)["A"], hp(state)["C"], state.pending) == (17, 17, None)


def test_a_targets_luck_turns_the_roll_for_all(begun):
    state, _ = play(begun, fight.Act("mage", FIREBALL, "AB"), dedrel.SpendLuck("B"), faces=[8, 6])
    assert (state.pending.hits, state["B"].gauge("luck").value) == (("A",), 0)
    assert refusal_of(state, dedrel.SpendLuck("C")) == "not_your_reroll"


def test_a_miss_does_nothing_unless_it_is_overruled(begun):
    state, _ = play(begun, fight.Act("mage", replace(FIREBALL, save=None), "C"), faces=[2])
    assert refusal_of(state, fight.RollAmount()) == "attack_missed"
    assert hp(play(state, fight.Resolve())[0])["C"] == 20
    assert hp(play(state, fight.Resolve(overrule=True), faces=[1, 1])[0])["C"] == 18


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (fight.Resolve(), "nothing_pending"),
        (fight.Start(), "fight_is_running"),
        (fight.Act("mage", FIREBALL, ["A", "B", "C", "mage"]), "too_many_targets"),
        (fight.Act("mage", FIREBALL, "Z"), "not_in_fight"),
        (fight.Act("A", dedrel.Combatant(key="A").repertoire["swing"], "B"), "not_your_turn"),
        (fight.TakeRest("A", "short"), "no_rest_in_a_fight"),
        (fight.RollInitiative("A"), "roll_moved_on"),
    ],
)
def test_refusals(begun, command, code):
    assert refusal_of(begun, command) == code


def test_the_same_effect_twice_has_two_keys(begun):
    blessing = fight.Inflict(fight.Action(effects=(dedrel.ActiveEffect(key="blessed"),)), "A")
    state, _ = play(begun, blessing, blessing)
    assert [each.key for each in state["A"].effects] == ["blessed", "blessed_2"]


def test_a_state_is_never_changed_and_can_go_to_another_process(begun):
    before = deepcopy(begun)
    after, _ = play(
        begun, fight.Act("mage", FIREBALL, "AB"), fight.Resolve(), faces=[8, 2, 2, 4, 6]
    )
    assert begun == before != after == pickle.loads(pickle.dumps(after))


def test_a_ddr_fight():
    dazed = ddr.ActiveEffect(key="dazed", value=-20, duration=Duration.TURN_END)
    horror = fight.Action(
        save=fight.Save("MNT", 0, True), damage=fight.Damage("1d6", "sanity"), effects=(dazed,)
    )
    quick = ddr.Combatant(key="quick", stats=dict.fromkeys(ddr.STATS, 60))
    state = fight.State.of(ddr.Combatant(key="slow"), quick)
    state, _ = play(
        state, fight.Start(), fight.Inflict(horror, ["slow", "quick"]), faces=[55, 55, 4]
    )
    assert state.queue.at == "quick"
    assert [state[key].gauge("sanity").value for key in ("slow", "quick")] == [46, 60]
    assert state["slow"].threshold("AGL").value == 30
    state, _ = play(state, fight.EndTurn(), fight.EndTurn())
    assert (state.queue.round, state["slow"].effects) == (2, ())


def test_a_peon_heals_a_share_of_its_hp_and_not_of_its_hits():
    peon = someone("peon", is_npc=True, peon=dedrel.Peon(2, 3), levels={"hits": 1})
    regrow = dedrel.Action(name="Regrow", healing=fight.Healing(percent=20))
    state, happened = play(fight.State.of(peon), fight.Act("peon", regrow, ["peon"]))
    assert (happened[-1].amount, hp(state)) == (4, {"peon": 2})
