"""Effects in time, healing and rests."""

import pytest

from characters.ddr.models import Aspect
from characters.dedrel import presets
from characters.dedrel.models import Ability, Basics, Effect
from characters.models import Item
from characters.sheets.services.base import values_of
from tests.fights import Fight
from tests.pages import fields, words


def rounds(fight, count):
    for _ in range(count):
        fight.go("end_round")


def test_next_undo_next_is_the_same_as_one_next(fight, cast):
    fight.afflict(cast[1], "bleeding"), fight.afflict(cast[1], "bleeding"), fight.go()
    once = fight.loaded.row.state, fight.hp(cast[1])
    fight.undo()
    assert (fight.now, fight.hp(cast[1])) == ((1, "Thief"), 25)
    fight.go()
    assert (fight.loaded.row.state, fight.hp(cast[1])) == once
    assert once[1] == 19


def test_an_effect_timed_to_someone_who_is_removed_ends_with_the_round(fight, cast):
    thief, _monk, ogre = cast
    fight.afflict(thief, name="Ward", duration="turn_start", anchor=ogre.key)
    fight.order(ogre, "remove"), fight.go()
    assert (fight.now, fight.effects(thief)) == ((1, "Monk"), ["Ward"])
    fight.go()
    assert fight.effects(thief) == []
    assert "Thief — ends: Ward Round 2" in fight.card()


def test_an_effect_ends_at_the_end_of_anothers_turn(fight, cast):
    fight.afflict(cast[2], name="Mark", duration="turn_end", anchor=cast[1].key), fight.go()
    assert fight.effects(cast[2]) == ["Mark"]
    fight.go()
    assert fight.effects(cast[2]) == []


def test_undoing_a_blow_at_3_hp(fight, cast):
    fight.strike(cast[1], "22"), fight.afflict(cast[1], "prone"), fight.strike(cast[1], "10")
    assert not fight.loaded.state.queue[cast[1].key].can_act
    fight.undo()
    assert (fight.hp(cast[1]), fight.effects(cast[1])) == (3, ["prone"])
    assert fight.loaded.state.queue[cast[1].key].can_act


def test_burning_ticks_three_times_and_a_new_stack_restarts_it(fight, cast):
    fight.afflict(cast[1], "burning"), rounds(fight, 1)
    fight.afflict(cast[1], "burning"), rounds(fight, 5)
    assert (fight.hp(cast[1]), fight.effects(cast[1])) == (25 - 3 - 3 * 6, [])


def test_poison_ticks_as_the_turn_ends_even_if_it_is_skipped(fight, cast, throw):
    fight.afflict(cast[1], "poisoned"), fight.order(cast[1], "skip"), throw(3), fight.go()
    assert (fight.now, fight.hp(cast[1])) == ((1, "Ogre"), 22)


def test_a_tick_that_fells_someone_takes_their_turn(fight, cast):
    fight.strike(cast[1], "23"), fight.afflict(cast[1], "bleeding"), fight.go()
    assert fight.now == (1, "Ogre")


def test_a_third_disorientation_stuns_until_the_round_ends(fight, cast):
    for _ in range(3):
        fight.afflict(cast[1], "disoriented")
    fight.go(), fight.go()
    assert fight.effects(cast[1]) == ["stunned"]
    fight.go()
    assert fight.effects(cast[1]) == []


def test_when_nobody_can_act_the_fight_waits_until_an_effect_runs_out(table, cast):
    fight = Fight(table, cast[:1])
    fight.afflict(cast[0], "full_paralysis", duration="rounds", rounds=1), fight.go()
    assert fight.now == (2, None)
    assert "Nobody can act" in fight.panel(table.gm)
    fight.go()
    assert fight.now == (3, "Thief")


def test_a_potion_leaves_the_inventory_and_stops_bleeding(table, fight, cast, throw):
    thief, monk, _ogre = cast
    potion = table.give(thief, Item, "Potion", healing="2d4")
    fight.strike(monk, "99"), fight.afflict(monk, "bleeding"), throw(1, 2)
    drink = {"remedy": f"item-{potion.key}", "targets": [monk.key]}
    assert fight.post(table.ann, "heal", thief.key, **drink) == ""
    assert "Thief: Potion action, 1 AP 0 left" in fight.card(table.ann)
    assert (fight.hp(monk), Item.objects.get().quantity) == (3, 0)
    assert fight.effects(monk) == ["fatigued"]
    fight.go("end_round")
    assert "Potion" in fight.post(table.ann, "heal", thief.key, **drink)
    assert fight.hp(monk) == 3


def test_healing_typed_on_the_sheet_ends_dying_too(table, fight, cast):
    fight.strike(cast[0], "99"), fight.afflict(cast[0], "dying")
    table.post(table.gm, "gauge", cast[0].key, "hp", amount="+1")
    assert fight.effects(cast[0]) == []


@pytest.mark.parametrize(("face", "hp"), [(7, 19), (6, 15)])
def test_a_healer_makes_a_check(table, fight, cast, throw, face, hp):
    fight.strike(cast[0], "20"), fight.go(), throw(face)
    fight.post(
        table.bo, "heal", cast[1].key, remedy="work", targets=[cast[0].key], formula="4", dc=9
    )
    if "and apply" in fight.card():
        fight.post(table.gm, "stakes", table.last_entry().key, apply="")
    assert fight.hp(cast[0]) == hp


def test_a_healers_check_starts_at_medium(table, cast):
    assert fields(table.get(table.bo, "heal", cast[1].key, remedy="work"))["dc"] == "9"


def test_a_checked_share_adds_to_its_dice_and_keeps_an_npcs_maximum_secret(table, cast, throw):
    ogre = cast[2]
    mend = table.give(ogre, Ability, "Mend", skill="healing", healing="1d4", heals_percent=68)
    fight = Fight(table, [ogre])
    fight.strike(ogre, "22"), throw(9, 2)
    fight.post(table.gm, "heal", ogre.key, remedy=f"ability-{mend.key}", targets=[ogre.key], dc=3)
    entry = table.last_entry()
    fight.post(table.gm, "stakes", entry.key, apply="")
    assert fight.hp(ogre) == 3 + 2 + 17
    assert "Ogre: healing scratched" in fight.card(table.ann, entry)
    assert not {"17", "19"} & set(fight.card(table.ann, entry).split()[1:])


def test_in_ddr_the_fallen_cannot_heal_themselves(ddr_table):
    hero = ddr_table.character(seat=ddr_table.ann)
    kit = ddr_table.give(hero, Item, "Kit", healing="5")
    fight = Fight(ddr_table, [hero, ddr_table.character("Guard", is_npc=True)])
    fight.strike(hero, "99", kind="health")
    use = {"remedy": f"item-{kit.key}", "targets": [hero.key]}
    assert "cannot act" in fight.post(ddr_table.ann, "heal", hero.key, **use)
    fight.post(ddr_table.gm, "heal", hero.key, overrule="on", **use)
    assert fight.hp(hero) == 5


def test_regeneration_in_a_fight_and_at_a_rest(table, fight, cast):
    thief = cast[0]
    gift = table.give(thief, Ability, **values_of(presets.abilities()["regeneration"]))
    fight.strike(thief, "30"), fight.post(table.gm, "adjust_ap", thief.key)
    fight.post(table.ann, "heal", thief.key, remedy=f"ability-{gift.key}", targets=[thief.key])
    assert (fight.hp(thief), Ability.objects.get().charges) == (9, 4)
    rest = {"rest": "short", "party": [thief.key]}
    assert "Nobody can rest while in a fight" in fight.post(table.gm, "rest", **rest)
    fight.post(table.gm, "end_fight", fight.key)
    fight.post(table.gm, "rest", declining=[thief.key], **rest)
    assert (fight.hp(thief), Ability.objects.get().charges) == (9, 5)
    assert "Regeneration ×5 restores 20 HP" in words(table.get(table.gm, "rest"))
    fight.post(table.gm, "rest", **rest)
    assert (fight.hp(thief), Ability.objects.get().charges) == (29, 5)


@pytest.mark.parametrize(("rest", "charges"), [("short", [2, 0, 0, 0]), ("long", [2, 2, 2, 0])])
def test_a_rest_refills_what_it_previews_and_heals_nothing(table, cast, rest, charges):
    thief, monk, _ogre = cast
    for recharge in ("short_rest", "long_rest", "day", "none"):
        table.give(thief, Ability, recharge, max_charges=2, recharge=recharge)
    table.give(monk, Ability, "Awake", max_charges=2)
    table.give(thief, Effect, "Tired", duration="rest")
    table.give(thief, Effect, "Lame", duration="rest", source="injury")
    Ability.objects.update(charges=0), Basics.objects.update(hp=5, temp_hp=3, luck=0)
    chosen = {"rest": rest, "party": [thief.key]}
    preview = words(table.get(table.gm, "rest", htmx=True, forecast="", **chosen))
    table.post(table.gm, "rest", **chosen)
    told = words(table.get(table.ann, "log_page"))
    for text in (preview, told):
        assert text.count(": 0 → 2") == charges.count(2)
        assert "ends: Tired" in text
    sheet = table.sheet(thief)
    assert [each.charges for each in Ability.objects.all()] == [*charges, 0]
    assert (sheet.gauge_values, sheet.numbers.health.temporary) == ({"hp": 5, "luck": 0}, 0)
    assert [each.name for each in sheet.effects] == ["Lame"]
    assert "short_rest" not in table.get(table.bo, "log_page").text


@pytest.mark.parametrize(("refresh", "left"), [("rest", 2), ("chapter", 0)])
def test_a_ddr_rest_follows_the_setting(ddr_table, refresh, left):
    hero = ddr_table.character()
    ddr_table.give(hero, Aspect, skill="blades", level=2, rerolls_spent=2)
    ddr_table.configure(refresh=refresh)
    ddr_table.post(ddr_table.gm, "rest", rest="rest", party=[hero.key])
    assert Aspect.objects.get().rerolls_left == left


def test_a_condition_that_is_applied_again_starts_its_count_again(fight, cast):
    fight.afflict(cast[1], "stunned"), fight.go(), fight.go(), fight.afflict(cast[1], "stunned")
    rounds(fight, 1)
    assert fight.effects(cast[1]) == ["stunned"]


def test_a_stack_from_the_sheet_restarts_burning(table, fight, cast):
    fight.afflict(cast[1], "burning"), fight.go()
    table.post(table.gm, "step_part", cast[1].key, "effect", Effect.objects.get().key, "more")
    rounds(fight, 5)
    assert fight.hp(cast[1]) == 25 - 3 - 3 * 6


def test_the_gm_can_waive_a_healers_gate(table, fight, cast, throw):
    work = {"remedy": "work", "targets": [cast[0].key], "formula": "4", "dc": 15}
    fight.go()
    assert "needs rank 3" in fight.post(table.gm, "heal", cast[1].key, **work)
    assert fight.post(table.gm, "heal", cast[1].key, overrule="on", **work) == ""
    assert "The GM waived the gate" in fight.card()


def test_regeneration_is_for_its_bearer_and_does_not_tell_an_npcs_maximum(table, fight, cast):
    thief, _monk, ogre = cast
    values = values_of(presets.abilities()["regeneration"])
    remedies = [f"ability-{table.give(who, Ability, **values).key}" for who in (thief, ogre)]
    fight.strike(ogre, "9")
    refused = fight.post(table.ann, "heal", thief.key, remedy=remedies[0], targets=[ogre.key])
    assert "Select a valid choice" in refused
    fight.post(table.gm, "heal", ogre.key, remedy=remedies[1], targets=[ogre.key], overrule="on")
    assert ("healing 3" in fight.card(), "healing 3" in fight.card(table.ann)) == (True, False)


def test_a_secret_stack_counts_and_stays_out_of_the_cost_on_show(table, fight, cast):
    fight.afflict(cast[0], "pain"), fight.afflict(cast[0], "pain", is_secret="on")
    fight.act(cast[0], "interact")
    assert ("3 AP" in fight.card(), "2 AP" in fight.card(table.bo)) == (True, True)


def test_an_attack_is_in_its_targets_history(table, fight, cast, throw):
    fight.go(), fight.go(), throw(9)
    fight.act(cast[2], "bash", target=cast[0].key, skill="blunt_weapons", damage="7")
    fight.post(table.gm, "stakes", table.last_entry().key, apply="")
    assert "35 → 28" in words(table.get(table.ann, "sheet_history", cast[0].key))


def test_a_secret_tick_is_told_to_its_player_without_its_cause(table, fight, cast):
    fight.afflict(cast[1], "burning", is_secret="on"), fight.go()
    assert "Monk: damage 3 scratched HP: 25 → 22" in fight.card(table.bo)
    assert "damage" not in fight.card(table.ann)
    assert "damage 3, heat (Burning)" in fight.card()


def test_a_ddr_sheet_at_no_health_says_dying(ddr_table):
    boxer = ddr_table.character("Boxer", seat=ddr_table.ann)
    assert "dying" not in words(ddr_table.get(ddr_table.ann, "stage", sheet=boxer.key))
    ddr_table.post(ddr_table.gm, "strike", formula="99", kind="health", targets=[boxer.key])
    assert "dying" in words(ddr_table.get(ddr_table.ann, "stage", sheet=boxer.key))


def lasts(character):
    return Effect.objects.values_list("duration", "rounds", "stacks").get(character=character)


@pytest.mark.parametrize(
    ("condition", "first", "second", "result"),
    [
        ("fear", {"duration": "rounds", "rounds": 1}, {}, ("rounds", 2, 1)),
        ("bleeding", {}, {"duration": "round_end"}, ("until_removed", 1, 2)),
        ("burning", {"duration": "rounds", "rounds": 6}, {}, ("rounds", 6, 2)),
        ("burning", {}, {"duration": "rest"}, ("rest", 3, 2)),
    ],
)
def test_a_condition_applied_again_lasts_the_longer_time(
    fight, cast, condition, first, second, result
):
    fight.afflict(cast[1], condition, **first)
    fight.afflict(cast[1], condition, **second)
    assert lasts(cast[1]) == result


@pytest.mark.parametrize(("rounds", "after"), [(6, 6), (1, 3)])
def test_so_does_one_that_is_stacked_on_the_sheet(table, cast, rounds, after):
    burning = table.give(cast[0], Effect, **Effect.of_condition("burning") | {"rounds": rounds})
    table.post(table.gm, "step_part", cast[0].key, "effect", burning.key, "more")
    table.give(cast[0], Effect, **Effect.of_condition("burning"))
    assert lasts(cast[0]) == ("rounds", after, 3)


def test_a_shorter_stack_does_not_stop_the_count_of_a_turn_under_way(fight, cast):
    fight.afflict(cast[1], "burning", duration="rounds", rounds=6)
    fight.go()
    fight.afflict(cast[1], "burning")
    fight.go()
    assert lasts(cast[1]) == ("rounds", 5, 2)
