import re

import pytest

from characters.dedrel.edits import Edits
from characters.dedrel.models import Weapon
from encounters.fights.services.lineup import Line
from tests.fights import Fight
from tests.pages import words


@pytest.fixture
def fight(table, cast):
    """Three Rats (+5, 1d4), who share the first turn, and then the Thief and the Monk."""
    numbers = Edits(skills={"bladed_weapons": 5}, overrides={"ap_universal": 2})
    rat = table.character("Rat", numbers, is_npc=True, is_hidden=True)
    table.give(rat, Weapon, "Shiv", skill="bladed_weapons", damage="1d4", damage_type="slashing")
    return Fight(table, [Line(key=rat.key, copies=3, together=True), *cast[:2]], [9, 4, 2])


@pytest.fixture
def rats(table, fight):
    return [*table.campaign.characters.filter(is_copy=True).order_by("name")]


def rows(fight, seat):
    page = fight.table.get(seat, "fight").text
    return [words(each) for each in re.findall("<strong>(.*?)</strong>", page)]


def swing(fight, rats, *targets):
    return fight.act(rats[0], "swing", query={"together": "on"}, target=[t.key for t in targets])


def test_a_group_has_one_row_one_initiative_and_one_turn(table, fight):
    assert rows(fight, table.gm) == rows(fight, table.ann) == ["Rat ×3", "Thief", "Monk"]
    assert fight.card().count("Rat") == 2
    fight.go()
    assert fight.now == (1, "Thief")


def test_a_hidden_member_is_not_counted_for_players(table, fight, rats):
    fight.order(rats[0], "hide")
    assert rows(fight, table.ann) == ["Rat ×2", "Thief", "Monk"]
    assert "Turn: Rat ×2" in fight.panel(table.ann)
    assert "Rat 1" not in fight.panel(table.ann)


def test_they_attack_with_one_card_one_apply_and_one_undo(table, fight, cast, rats, throw):
    throw(9, 2, 8, 3, 4)
    assert swing(fight, rats, cast[0]) == ""
    card = table.last_entry()
    assert "Rat ×3 Swing → Thief" in fight.card()
    assert [fight.ap(each) for each in rats] == [fight.ap(rats[0])] * 3
    fight.post(table.gm, "stakes", card.key, apply="")
    assert fight.hp(cast[0]) == 35 - 3 - 4
    fight.undo()
    assert fight.hp(cast[0]) == 35


def test_the_target_may_spend_luck_on_any_of_the_rolls(table, fight, cast, rats, throw, play):
    throw(9, 2, 8, 2, 4)
    swing(fight, rats, cast[0])
    card = table.last_entry()
    assert play.reroll(table, card, rats[2], by=cast[0]).status_code == 204
    fight.post(table.gm, "stakes", card.key, apply="")
    assert fight.hp(cast[0]) == 35 - 4


def test_they_take_several_targets_in_turn(table, fight, cast, rats, throw, play):
    before = fight.hp(cast[1])
    throw(9, 9, 9, 2, 1, 4)
    swing(fight, rats, *cast[:2])
    card = table.last_entry()
    assert re.findall(r"→ (\w+)", fight.card(table.bo)) == ["Thief", "Monk", "Thief"]
    assert "not yours to make" in words(play.reroll(table, card, rats[0], by=cast[1]))
    play.reroll(table, card, rats[1], by=cast[1])
    fight.post(table.gm, "stakes", card.key, apply="")
    assert (fight.hp(cast[0]), fight.hp(cast[1])) == (35 - 1 - 4, before)


def test_the_fallen_and_those_who_have_acted_alone_are_left_out(table, fight, cast, rats):
    fight.strike(rats[0], "99")
    turn = {"turn": fight.loaded.turn}
    fight.act(rats[1], "swing", query=turn, target=cast[0].key)
    assert "Rat ×2 Has the turn" in fight.panel(table.gm)
    fight.act(rats[2], "swing", query=turn | {"together": "on"}, target=cast[0].key)
    assert "Rat 3 Swing → Thief" in fight.card()


def test_again_repeats_it_for_the_whole_group(table, fight, cast, rats):
    swing(fight, rats, cast[0])
    fight.go("end_round")
    query = {"turn": fight.loaded.turn, "together": "on"}
    assert fight.post(table.gm, "attack_again", rats[0].key, query=query) == ""
    assert len(table.last_entry().facts["rolls"]) == 3


def test_a_player_cannot_move_a_group(table, fight, cast, rats):
    fight.go()
    assert "GM" in fight.act(cast[0], "swing", query={"together": "on"}, target=rats[0].key)


def test_a_group_is_split_between_its_turns(table, fight, rats):
    assert "between its turns" in fight.order(rats[0], "split")
    fight.go(), fight.order(rats[0], "split")
    assert rows(fight, table.gm) == ["Rat 1", "Rat 2", "Rat 3", "Thief", "Monk"]


def test_a_typed_initiative_moves_the_whole_group(table, fight, rats):
    assert fight.post(table.gm, "set_initiative", rats[1].key, total=-3) == ""
    assert rows(fight, table.ann) == ["Thief", "Monk", "Rat ×3"]
    assert "−3 Rat ×3" in fight.panel(table.gm)


def test_everyone_sees_which_side_each_is_on(table, fight, rats):
    fight.post(table.gm, "order", fight.key, rats[0].key, "ally", query={"together": "on"})
    sides = re.findall(r'class="place with-(\w+)', table.get(table.ann, "fight").text)
    assert sides == ["allies", "party", "party"]


def test_a_picker_has_the_fighters_and_finds_the_rest(table, fight):
    idle = table.character("Innkeeper", is_npc=True)
    for route in ("strike", "call"):
        assert idle.key not in table.get(table.gm, route).text
        assert idle.key in table.get(table.gm, route, find="inn").text


def test_what_the_hidden_do_to_the_hidden_is_not_on_a_public_card(table, fight, cast, rats, throw):
    spy = table.character("Spy", is_npc=True, is_hidden=True)
    fight.post(table.gm, "reinforce", fight.key, npcs=[spy.key], hidden="on")
    fight.post(table.gm, "order", fight.key, rats[0].key, "hide", query={"together": "on"})
    throw(9, 9, 9, 1, 2, 3)
    fight.act(
        rats[0], "swing", query={"together": "on", "overrule": ""}, target=[cast[0].key, spy.key]
    )
    fight.post(table.gm, "stakes", table.last_entry().key, apply="")
    assert [fight.card(seat).count("Hit") for seat in (table.gm, table.ann)] == [3, 2]
    assert [fight.card(seat).count("= ") for seat in (table.gm, table.ann)] == [3, 2]
