import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.ddr import edits as ddr
from characters.dedrel.models import Ability
from encounters.fights.services.lineup import MAX_COMBATANTS
from encounters.models import keys_in
from rules import Refusal
from tests.factories import Table
from tests.fights import Fight
from tests.pages import words
from tests.rules.helpers import refused


def names(fight):
    return [fight.loaded.character(key).name for key in fight.loaded.members]


def add_copies(fight, original, count):
    return fight.post(fight.gm, "reinforce", fight.key, **{f"copies-{original.key}": count})


def test_removing_someone_earlier_leaves_the_turn_alone(fight, cast):
    fight.go()
    fight.order(cast[0], "remove")
    assert fight.now == (1, "Monk")


def test_removing_the_acting_last_combatant_then_advancing_an_empty_fight(fight, cast):
    fight.go(), fight.go()
    fight.order(cast[2], "remove")
    assert fight.now == (2, "Thief")
    fight.order(cast[1], "remove"), fight.order(cast[0], "remove")
    assert fight.now == (3, None)
    assert "There is nobody in this fight" in fight.go()
    assert fight.now == (3, None)


def test_a_three_way_tie_keeps_one_order(table):
    fight = Fight(table, [table.character(name) for name in ("Zed", "Abe", "Mia")], [5, 5, 5])
    seen = [(fight.now[1], fight.go())[0] for _ in range(6)]
    assert seen == ["Zed", "Abe", "Mia"] * 2


def test_copies_are_numbered_and_hurt_separately(table, fight):
    goblin = table.character("Goblin", is_npc=True)
    add_copies(fight, goblin, 3), add_copies(fight, goblin, 2)
    copies = table.campaign.characters.filter(name__startswith="Goblin ").order_by("name")
    assert [each.name for each in copies] == [f"Goblin {n}" for n in range(1, 6)]
    fight.strike(copies[1], "7")
    assert [fight.hp(each) for each in [goblin, *copies]] == [25, 25, 18, 25, 25, 25]
    fight.undo(), fight.undo()
    assert copies.all().count() == 3 == len(names(fight)) - 3


def test_a_fight_has_a_limit(fight, cast):
    assert "at most 200 combatants" in add_copies(fight, cast[2], MAX_COMBATANTS)
    assert len(names(fight)) == 3


def test_a_fight_waits_for_the_players_initiative(table, cast, throw):
    fight = Fight(table, cast, [5], ask=True)
    assert "Initiative Thief Roll" in words(table.get(table.ann, "people"))
    assert "when everyone has rolled" in fight.go()
    throw(2, 9)
    assert table.post(table.bo, "initiative", cast[0].key).status_code == 403
    fight.post(table.ann, "initiative", cast[0].key)
    assert fight.now == (0, None)
    fight.post(table.gm, "roll_for_the_rest")
    assert (fight.now, names(fight)) == ((1, "Monk"), ["Monk", "Ogre", "Thief"])
    assert "Your turn Monk" in words(table.get(table.bo, "people"))
    assert "Your turn" not in words(table.get(table.ann, "people"))


def test_only_its_player_or_the_gm_ends_a_turn(table, fight, cast):
    assert "not yours" in fight.go("pass_turn", table.bo)
    assert "Only the GM" in fight.go("next", table.ann)
    assert "Make a manoeuvre first" in fight.go("end_turn", table.ann)
    fight.act(cast[0], "move")
    assert fight.go("end_turn", table.ann) == ""
    assert fight.now == (1, "Monk")


def test_an_action_from_a_stale_page_is_refused_with_the_state(table, fight, cast):
    stale = fight.loaded.turn
    fight.go()
    assert "moved on, so nothing was done. Round 1 · Turn: Monk" in fight.go(turn=stale)
    fight.go(), fight.go()
    assert "Round 2 · Turn: Thief" in fight.act(cast[0], "move", query={"turn": stale})
    assert fight.loaded.state.queue.active.made == ()


def test_laps_in_a_core_campaign_and_a_change_of_style_between_fights(db):
    table = Table(system="dedrel")
    first, second = table.character("A"), table.character("B")
    fight = Fight(table, [first, second])
    table.configure(round_style="single")
    fight.act(first, "other", ap=1), fight.go(), fight.go()
    assert (fight.now, fight.ap(first)) == ((1, "A"), 3)
    fight.post(table.gm, "end_fight", fight.key)
    assert Fight(table, [first]).loaded.state.queue.style == "single"


def test_the_menu_shows_costs_after_conditions_and_reasons(table, fight, cast):
    fight.afflict(cast[0], "pain")
    assert "Interact action 2 AP" in fight.panel(table.ann)
    fight.act(cast[0], "interact")
    assert "Interact 2 AP This turn’s action is used." in fight.panel(table.ann)
    assert "Swing 2 AP Only on one’s own turn." in fight.panel(table.bo)


def test_charges_are_spent_and_the_gm_can_overrule(table, fight, cast):
    dash = table.give(cast[0], Ability, "Dash", is_free=True, ap=0, max_charges=1)
    assert fight.act(cast[0], f"ability-{dash.key}") == ""
    assert "No charges" in fight.act(cast[0], f"ability-{dash.key}")
    assert "Only the GM" in fight.act(cast[0], f"ability-{dash.key}", overrule="on")
    fight.act(cast[0], f"ability-{dash.key}", table.gm, overrule="on")
    assert "Dash free, 0 AP, allowed by the GM" in fight.card()
    fight.undo(), fight.undo()
    assert Ability.objects.get().charges == 1


def test_an_ability_chains_only_after_what_it_follows(table, fight, cast):
    feint = table.give(cast[0], Ability, "Feint", is_action=False, is_free=True, ap=0)
    stab = table.give(cast[0], Ability, "Stab", is_action=False, is_chain=True, follows=["Feint"])
    fight.act(cast[0], "move")
    assert "Nothing in this turn" in fight.act(cast[0], f"ability-{stab.key}")
    fight.act(cast[0], f"ability-{feint.key}")
    assert fight.act(cast[0], f"ability-{stab.key}") == ""


def test_the_gm_adjusts_ap_skips_and_ends_the_round(table, fight, cast):
    fight.post(table.gm, "adjust_ap", cast[2].key)
    assert fight.ap(cast[2]) == 5
    fight.order(cast[1], "skip"), fight.go()
    assert fight.now == (1, "Ogre")
    fight.go(), fight.go("end_round")
    assert fight.now == (3, "Thief")


def test_help_and_take_10_are_refused_in_a_fight(table, fight, cast, play):
    thief, monk, _ogre = cast
    call = table.call([thief], subject="bladed", is_calm="on")
    assert "take 10 in a fight" in words(play.answer(table, call, thief, take10="on"))
    assert "help in a fight" in fight.post(
        table.bo, "offer_help", call.key, play.key(call, thief), monk.key
    )
    fight.post(table.gm, "end_fight", fight.key)
    assert play.answer(table, call, thief, take10="on").status_code == 204


def test_ending_a_fight_by_accident_is_undone(table, fight, cast):
    add_copies(fight, cast[2], 1)
    copy = table.campaign.characters.get(name="Ogre 1")
    fight.strike(copy, "99"), fight.afflict(cast[0], "pressed"), fight.act(cast[0], "interact")
    before, panel, last = fight.loaded.row.state, fight.panel(table.ann), table.last_entry()
    fight.post(table.gm, "end_fight", fight.key)
    assert (fight.effects(cast[0]), table.sheet(copy).character.is_archived) == ([], True)
    with pytest.raises(Refusal, match="undo_blocked"):
        fight.undo(last)
    fight.undo()
    assert (fight.loaded.row.state, fight.panel(table.ann)) == (before, panel)


def test_the_recap_tells_how_each_fight_ended_and_keeps_hidden_dead_hidden(table, cast):
    table.post(table.gm, "start_session", 1)
    fight = Fight(table, cast)
    fight.go("end_round"), fight.order(cast[2], "hide")
    fight.strike(cast[1], "999"), fight.strike(cast[2], "999")
    fight.post(table.gm, "end_fight", fight.key)
    gms, anns = (words(table.get(seat, "recap", 1)) for seat in (table.gm, table.ann))
    assert "The fight is over · 2 rounds Monk dying secret Ogre out of the fight" in gms
    assert "2 rounds Monk dying" in anns
    assert "Ogre" not in anns


def test_ddr_goes_by_perception_then_reaction(ddr_table):
    stats = {"Slow": {"PRC": 30}, "Calm": {"PRC": 60}, "Quick": {"PRC": 60, "AGL": 70}}
    cast = [ddr_table.character(name, ddr.Edits(each)) for name, each in stats.items()]
    fight = Fight(ddr_table, cast)
    assert names(fight) == ["Quick", "Calm", "Slow"]
    assert fight.go("end_turn") == ""
    fight.strike(cast[0], "12", kind="sanity")
    assert ddr_table.sheet(cast[0]).gauge_values == {"health": 50, "sanity": 38}


def test_a_turn_takes_no_more_queries_with_50_combatants_than_with_5(db):
    counts = []
    for size in (5, 50):
        table = Table(system="dedrel")
        hero, rat = table.character(seat=table.ann), table.character("Rat", is_npc=True)
        fight = Fight(table, [hero, rat])
        add_copies(fight, rat, size - 2)
        turn = fight.loaded.turn
        fight.panel(table.ann)
        with CaptureQueriesContext(connection) as queries:
            assert fight.go(turn=turn) == ""
            fight.panel(table.gm), fight.panel(table.ann)
        counts.append(len(queries))
    assert counts[1] <= counts[0]


def test_an_npc_that_is_deleted_leaves_the_fight_and_gives_up_the_turn(table, cast, fight):
    ogre = cast[2]
    fight.go(), fight.go()
    table.post(table.gm, "set_standing", ogre.key, "archive")
    assert fight.now == (2, "Thief")
    assert ogre.key not in keys_in(table.campaign.fights.get())
    fight.undo()
    assert (fight.now, table.sheet(ogre).character.is_archived) == ((1, "Ogre"), False)


def test_a_restored_npc_is_not_archived_by_undo_from_under_a_fight(table, cast):
    for standing in ("archive", "restore"):
        table.post(table.gm, "set_standing", cast[2].key, standing)
    restored, fight = table.last_entry(), Fight(table, cast)
    with refused("copy_in_use"):
        fight.undo(restored)


def test_an_encounter_can_be_made_among_more_than_a_thousand_npcs(table, cast):
    blanks = {f"copies-npc{n}": "" for n in range(1500)}
    assert table.post(table.gm, "new_fight", party=cast[0].key, **blanks).status_code == 302
