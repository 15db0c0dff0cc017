from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from rules import Duration, Name, Refusal, dedrel
from rules.dedrel import MANOEUVRES, ActionPoints, Fighter, ManoeuvreType, Pool, perform
from rules.dice import ScriptedDice
from rules.fight import Beat, Phase, Place, Queue, RoundStyle, Timer, vigour


def fighter(key, ap=4, **more):
    ap = ap if isinstance(ap, ActionPoints) else ActionPoints(ap)
    return Fighter(key=key, full=ap, ap=ap, **more)


def fight(*places, style="laps"):
    return Queue(places, style).settled()


def plain(keys):
    return fight(*(Place(key=key, rank=(-n,)) for n, key in enumerate(keys)), style="single")


def turns(queue, count):
    order = ""
    for _ in range(count):
        order, queue = order + queue.active.key, queue.next().settled()
    return order


def made(queue, who, *keys):
    for key in keys:
        queue = perform(queue, who, MANOEUVRES[key]).queue
    return queue


def refusal(call, *args, **options):
    with pytest.raises(Refusal) as raised:
        call(*args, **options)
    return raised.value.code


def test_a_joiner_acts_when_their_place_next_comes_up():
    at_b = plain("ABC").next().settled()
    assert turns(at_b.joined(Place(key="x", rank=(5,))), 6) == "BCxABC"
    assert turns(at_b.joined(Place(key="x", rank=(-1,))), 6) == "BxCABx"


def test_reordering_neither_gives_nor_takes_a_turn():
    at_b = plain("ABC").next().settled()
    assert turns(at_b.moved("A", 2), 5) == "BCBCA"
    assert turns(at_b.moved("C", -2), 5) == "BCCAB"


def test_a_fight_where_nobody_can_act_waits_and_moves_one_round_at_a_time():
    queue = fight(Place(key="A", can_act=False))
    assert (queue.phase, queue.round) == (Phase.WAITING, 1)
    assert (queue := queue.next().settled()).round == 2
    assert queue.with_place(Place(key="A")).next().settled().active.key == "A"


def test_ending_the_round_still_visits_each_place():
    queue, beats = plain("ABC").end_round(), []
    while not queue.is_at_rest:
        queue, moment = queue.step()
        beats += [moment.who] if moment and moment.beat is Beat.PLACE_START else []
    assert (beats, queue.round) == (["B", "C", "A"], 2)


def test_own_pool_first_and_potions_from_the_universal_one():
    queue = fight(fighter("A", ActionPoints(universal=2, manoeuvre=1, magic=2)))
    assert made(queue, "A", "swing")["A"].ap == ActionPoints(1, 0, 2)
    assert perform(queue, "A", dedrel.USE_ITEM).queue["A"].ap == ActionPoints(1, 1, 2)
    spell = dedrel.Manoeuvre(Name("Bolt", "Заряд"), (ManoeuvreType.ACTION,), 5, pool=Pool.MAGIC)
    assert refusal(perform, queue, "A", spell) == "not_enough_ap"
    assert perform(queue, "A", spell, overrule=True).queue["A"].ap == ActionPoints(0, 1, 0)


@pytest.mark.parametrize(
    ("conditions", "cost"), [({}, 2), ({"pain": 2, "disoriented": 1}, 5), ({"stunned": 1}, 5)]
)
def test_conditions_raise_a_cost_but_not_one_of_zero(conditions, cost):
    queue = fight(fighter("A", 9, conditions=conditions))
    assert [perform(queue, "A", MANOEUVRES[key]).cost for key in ("swing", "move")] == [cost, 0]


def test_the_stunned_make_one_manoeuvre_a_round_reactions_included():
    queue = fight(fighter("A"), fighter("B", 20, conditions={"stunned": 1}))
    queue = made(queue, "B", "disengage").pass_turn().settled()
    assert refusal(made, queue, "B", "move") == "stunned"


def test_an_opening_is_one_free_attack_off_turn():
    queue = made(fight(fighter("A"), fighter("B", 9)), "B", "riposte", "thrust")
    assert queue["B"].ap.total == 6
    assert refusal(made, queue, "B", "swing") == "not_your_turn"


def test_aim_holds_until_the_next_shot():
    queue = made(fight(fighter("A"), style="single"), "A", "take_aim").end_turn().settled()
    shot = perform(queue, "A", MANOEUVRES["shot"])
    assert (shot.cost, shot.aimed, shot.queue["A"].is_aiming) == (0, True, False)
    assert perform(shot.queue, "A", MANOEUVRES["reload"], ap=3).type is ManoeuvreType.CHAIN


def test_a_chain_comes_straight_after_what_it_follows():
    shot = made(fight(fighter("A", 9)), "A", "take_aim", "shot")
    assert refusal(made, shot, "A", "shot") == "action_used"
    assert refusal(made, made(shot, "A", "reload"), "A", "reload") == "action_used"
    late = made(fight(fighter("A", 9)), "A", "take_aim", "move")
    assert refusal(perform, late, "A", MANOEUVRES["shot"], declared=ManoeuvreType.CHAIN) == (
        "nothing_to_chain"
    )


def test_aim_does_nothing_for_a_throw():
    thrown = perform(made(fight(fighter("A")), "A", "take_aim"), "A", MANOEUVRES["throw"])
    assert (thrown.type, thrown.cost, thrown.aimed) == ("chain", 2, False)


def test_a_free_shot_in_the_next_lap_is_no_pass():
    queue = made(fight(fighter("A")), "A", "take_aim").end_turn().settled()
    queue = made(queue, "A", "shot")
    assert not queue["A"].would_pass
    queue = queue.end_turn().settled()
    assert (queue.round, queue["A"].ap.total) == (1, 2)


@pytest.mark.parametrize(
    ("longer", "shorter"),
    [
        (Timer(Duration.ROUNDS, "B", 2), Timer(Duration.ROUNDS, "B", 1)),
        (Timer(Duration.ROUNDS, "B", 2), Timer(Duration.ROUNDS, "B", 2, begun=True)),
        (Timer(Duration.UNTIL_REMOVED, "B"), Timer(Duration.ROUNDS, "B", 99)),
        (Timer(Duration.UNTIL_REMOVED, "B"), Timer(Duration.REST, "B")),
        (Timer(Duration.ROUND_END, "B"), Timer(Duration.TURN_END, "C")),
        (Timer(Duration.TURN_START, "A"), Timer(Duration.ROUND_END, "B")),
        (Timer(Duration.TURN_START, "A"), Timer(Duration.TURN_START, "gone")),
    ],
)
def test_which_timer_lasts_longer_in_the_second_turn(longer, shorter):
    at_b = plain("ABC").next().settled()
    assert longer.outlasts(shorter, at_b)
    assert not shorter.outlasts(longer, at_b)
    assert not longer.outlasts(longer, at_b)


@pytest.mark.parametrize(("dr", "taken"), [(0, "2.5"), (3, "1.8"), (9, "0.3")])
def test_fractional_damage_stays_in_tenths(dr, taken):
    assert dedrel.damage_taken(Decimal("2.5"), dr=dr) == Decimal(taken)


def test_a_manoeuvre_of_two_types_uses_the_action_only_as_one():
    queue = made(fight(fighter("A", 9), fighter("B")), "A", "move")
    blocked = perform(queue, "A", MANOEUVRES["block"], ap=3).queue
    assert (blocked["A"].block, blocked["A"].action_used) == (3, False)
    as_action = perform(queue, "A", MANOEUVRES["block"], declared=ManoeuvreType.ACTION).queue
    assert refusal(made, as_action, "A", "swing") == "action_used"
    assert refusal(perform, queue, "A", MANOEUVRES["block"], ap=6) == "cost_out_of_range"
    assert blocked.end_round().settled()["A"].block == 0


def test_no_further_lap_for_ap_that_can_buy_nothing():
    mage = fighter("A", ActionPoints(universal=2, magic=3))
    spell = dedrel.Manoeuvre(Name("Bolt", "Заряд"), (ManoeuvreType.ACTION,), 2, pool=Pool.MAGIC)
    for abilities, round_number in [((), 2), ((spell,), 1)]:
        queue = made(fight(replace(mage, abilities=abilities)), "A", "swing")
        assert queue.end_turn().settled().round == round_number


def test_the_gm_can_give_ap_above_the_maximum_until_the_refill():
    queue = fight(fighter("A", 2))
    queue = queue.with_place(queue["A"].adjusted(3))
    assert (queue["A"].ap.total, queue["A"].adjusted(-9).ap.total) == (5, 0)
    assert queue.next().settled()["A"].ap.total == 2


def test_initiative_puts_a_fumble_last_and_a_tie_to_the_bonus():
    rolls = {"fumble": (9, [1, 1]), "low": (0, [2]), "tie": (1, [7]), "quick": (3, [5])}
    places = [
        Place(key=key, rank=dedrel.initiative_rank(dedrel.check(dedrel.Roller(b), ScriptedDice(d))))
        for key, (b, d) in rolls.items()
    ]
    assert [p.key for p in Queue(places).ordered().places] == ["quick", "tie", "low", "fumble"]


@pytest.mark.parametrize(
    ("timer", "ends_at"),
    [
        (Timer(Duration.ROUND_END, "B"), (1, Beat.ROUND_END, "")),
        (Timer(Duration.TURN_START, "B"), (1, Beat.PLACE_START, "B")),
        (Timer(Duration.TURN_END, "B"), (1, Beat.PLACE_END, "B")),
        (Timer(Duration.TURN_END, "A"), (2, Beat.PLACE_END, "A")),
        (Timer(Duration.ROUNDS, "B", 2), (2, Beat.PLACE_END, "B")),
        (Timer(Duration.ROUNDS, "B", whole_rounds=True), (1, Beat.ROUND_END, "")),
        (Timer(Duration.ROUNDS, "A", whole_rounds=True), (2, Beat.ROUND_END, "")),
        (Timer(Duration.TURN_START, "gone"), (1, Beat.ROUND_END, "")),
    ],
)
def test_a_timer_set_in_the_first_turn(timer, ends_at):
    queue = plain("ABC")
    while timer and queue.round < 9:
        queue, moment = (queue.next() if queue.is_at_rest else queue).step()
        timer = timer.after(moment, queue) if moment else timer
    assert (queue.round, moment.beat, moment.who) == ends_at


def test_the_defence_that_an_attack_meets():
    derived = dedrel.derive({"str": 3, "dex": 1, "log": 4})
    assert dedrel.defence_against(derived) == dedrel.Defence("block", 11)
    assert dedrel.defence_against(derived, dodge=3) == dedrel.Defence("dodge", 12)
    assert dedrel.defence_against(derived, denied=["block"]).value == 9
    assert dedrel.defence_against(derived, named="mental_defence").value == 12
    assert dedrel.defence_against(derived, can_act=False) is None
    assert str(dedrel.attack_odds(dedrel.Roller(-9), None).success) == "99/100"


@pytest.mark.parametrize(
    ("formula", "steps", "shifted"),
    [
        ("1к6+2", 1, "2d4+2"),
        ("1d6", 3, "2d4"),
        ("2d4", -5, "1d4"),
        ("3d6", 1, "3d6"),
        ("1d12", 1, "2d6"),
    ],
)
def test_the_ladder_of_damage_dice(formula, steps, shifted):
    assert dedrel.shift_dice(formula, steps) == shifted


def test_a_blow_goes_through_dr_then_temporary_hp():
    health = dedrel.Health(Decimal(20), 20, Decimal(2))
    harm = dedrel.strike(health, 7, damage_type="heat", piercing=1, resistances={"heat": 4})
    assert (harm.taken, harm.absorbed, harm.health.current) == (Decimal("4.9"), 2, Decimal("17.1"))
    assert dedrel.strike(health, 7, resistances={"heat": 4}).taken == 7


def test_regeneration_rounds_and_spends_only_what_it_needs():
    assert [dedrel.share_of_hp(most, 10) for most in (24, 25, 35)] == [2, 3, 4]
    assert dedrel.regeneration_uses(dedrel.Health(Decimal("18.5"), 25), percent=10, charges=5) == 3


def test_health_in_words():
    words = [vigour(hp, 20) for hp in (20, 16, 15, 10, 5, 0)]
    assert words == ["unhurt", "scratched", "hurt", "badly_hurt", "near_death", "down"]


POINTS = st.builds(ActionPoints, *[st.integers(0, 4)] * 3)
CONDITIONS = st.dictionaries(st.sampled_from(["pain", "stunned"]), st.just(1))


class RandomFight(RuleBasedStateMachine):
    @initialize(style=st.sampled_from(RoundStyle), pools=st.lists(POINTS, max_size=4))
    def begin(self, style, pools):
        self.joined = len(pools)
        self.queue = fight(*(fighter(str(n), ap) for n, ap in enumerate(pools)), style=style)

    def someone(self, data):
        return data.draw(st.sampled_from(self.queue.places))

    def attempt(self, change):
        before = self.queue
        try:
            self.queue = change().settled()
        except Refusal:
            return
        assert self.queue.round - before.round in (0, 1)

    @precondition(lambda self: self.queue.places)
    @rule(data=st.data(), key=st.sampled_from(list(MANOEUVRES)), overrule=st.booleans())
    def act(self, data, key, overrule):
        who = self.someone(data).key
        self.attempt(lambda: perform(self.queue, who, MANOEUVRES[key], overrule=overrule).queue)

    @rule(way=st.sampled_from(["end_turn", "pass_turn", "next", "end_round"]))
    def go_on(self, way):
        self.attempt(getattr(self.queue, way))

    @rule(ap=POINTS, rank=st.integers(0, 3))
    def join(self, ap, rank):
        self.joined += 1
        self.attempt(lambda: self.queue.joined(fighter(str(self.joined), ap, rank=(rank,))))

    @precondition(lambda self: self.queue.places)
    @rule(data=st.data(), can_act=st.booleans(), conditions=CONDITIONS, by=st.integers(-3, 3))
    def meddle(self, data, can_act, conditions, by):
        who = self.someone(data)
        changed = replace(who.adjusted(by), can_act=can_act, conditions=conditions)
        self.attempt(lambda: self.queue.with_place(changed).moved(who.key, by))

    @precondition(lambda self: self.queue.places)
    @rule(data=st.data(), way=st.sampled_from(["without", "skipping"]))
    def drop(self, data, way):
        self.attempt(lambda: getattr(self.queue, way)(self.someone(data).key))

    @invariant()
    def ap_are_never_negative(self):
        assert all(each.ap.in_pool(pool) >= 0 for each in self.queue.places for pool in Pool)

    @invariant()
    def at_most_one_can_take_an_action(self):
        able = []
        for each in self.queue.places:
            try:
                perform(self.queue, each.key, MANOEUVRES["move"])
                able.append(each)
            except Refusal:
                continue
        assert able in ([], [self.queue.active])

    @invariant()
    def the_round_ends_even_if_all_spend_as_slowly_as_they_can(self):
        queue = self.queue
        for _ in range(sum(each.ap.total + 2 for each in queue.places)):
            if queue.round == self.queue.round:
                if queue.active and queue.active.can_act and queue.active.can_go_on:
                    queue = perform(queue, queue.at, dedrel.IMPROVISED, ap=1).queue
                queue = queue.next().settled()
        assert queue.round > self.queue.round or not queue.places


TestRandomFight = RandomFight.TestCase
TestRandomFight.settings = settings(max_examples=60, stateful_step_count=30)
