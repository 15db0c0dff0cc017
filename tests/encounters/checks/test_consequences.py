"""What rides on a DDR check, and what a prompt offers."""

import pytest

from characters.ddr.edits import Edits
from characters.ddr.models import Aspect, Weapon
from characters.dedrel.models import Specialization
from dedrel_site.campaigns.undo import undo
from encounters.fights.services.lineup import Line
from encounters.models import Check
from tests.fights import Fight
from tests.pages import words


@pytest.fixture
def pair(ddr_table):
    """Ann's Cop and Bo's Doc, who have 50 in everything and Pistols 60."""
    seats = {"Cop": ddr_table.ann, "Doc": ddr_table.bo}
    trained = Edits(points={"pistols": 35})
    return [ddr_table.character(name, trained, seat=seat) for name, seat in seats.items()]


@pytest.fixture
def pistol(ddr_table, pair):
    grades = {"partial_damage": "1d4", "damage": "1d6+10", "crushing_damage": "30"}
    return ddr_table.give(pair[0], Weapon, "Pistol", skill="pistols", **grades)


def gauges(table, character):
    return tuple(table.sheet(character).gauge_values.values())


def apply(table, card):
    return words(table.post(table.gm, "stakes", card.key, htmx=True, apply=""))


@pytest.mark.parametrize(("face", "left"), [(55, 47), (20, 37), (1, 20)])
def test_a_shot_does_the_damage_of_its_grade(ddr_table, pair, pistol, throw, face, left):
    throw(face, 3)
    ddr_table.post(ddr_table.ann, "shoot", pair[0].key, pistol.key, target=pair[1].key)
    assert apply(ddr_table, ddr_table.last_entry()) == ""
    assert gauges(ddr_table, pair[1]) == (left, 50)


def test_a_miss_offers_no_damage(ddr_table, pair, pistol, throw, play):
    throw(80)
    ddr_table.post(ddr_table.ann, "shoot", pair[0].key, pistol.key, target=pair[1].key)
    card = play.card(ddr_table.gm, ddr_table.last_entry())
    assert ("Cop Pistol → Doc" in card, "apply" in card.lower()) == (True, False)


def test_a_reroll_to_another_grade_takes_back_the_damage(ddr_table, pair, pistol, throw, play):
    table, aspect = ddr_table, ddr_table.give(pair[0], Aspect, "aim", skill="pistols", level=1)
    throw(60, 3, 1)
    table.post(table.ann, "shoot", pair[0].key, pistol.key, target=pair[1].key, aspect=aspect.key)
    table.post(table.ann, "stakes", (card := table.last_entry()).key)
    assert "Damage: 3" in play.card(table.ann, card)
    play.reroll(table, card, pair[0], "aspect")
    apply(table, card)
    assert gauges(table, pair[1]) == (20, 50)


def test_a_player_cannot_see_or_shoot_the_hidden(ddr_table, pair, pistol):
    table, lurker = ddr_table, ddr_table.character("Lurker", is_npc=True, is_hidden=True)
    reply = table.post(table.ann, "shoot", pair[0].key, pistol.key, target=lurker.key)
    assert ("Choose a target" in reply.text, "Lurker" in reply.text) == (True, False)
    assert table.get(table.bo, "shoot", pair[0].key, pistol.key).status_code == 403


def test_a_call_costs_each_who_fails_their_own_roll(ddr_table, pair, throw, play):
    table = ddr_table
    card = table.call(pair, subject="composure", cost_failure="1d6", cost_critical_failure="20")
    assert "Sanity: failure −1d6, critical failure −20" in words(table.get(table.ann, "prompts"))
    throw(90, 100, 4)
    play.answer(table, card, pair[0]), play.answer(table, card, pair[1])
    apply(table, card)
    assert [gauges(table, each) for each in pair] == [(50, 46), (50, 30)]
    undo(table.gm, "", entry=table.last_entry())
    assert [gauges(table, each) for each in pair] == [(50, 50)] * 2
    apply_again = table.post(table.gm, "repeat")
    assert (apply_again.status_code, Check.objects.filter(stakes__has_key="grades").count()) == (
        302,
        2,
    )


def test_what_a_private_call_costs_one_is_not_told_to_another(ddr_table, pair, throw, play):
    card = ddr_table.call(pair, subject="composure", cost_failure="1d6", visibility="private")
    throw(90, 2, 4)
    apply(ddr_table, card)
    assert "damage 4" in play.card(ddr_table.ann, card)
    assert "Cop" not in play.card(ddr_table.bo, card)
    assert "damage" not in play.card(ddr_table.bo, card)


def test_zero_sanity_is_announced(ddr_table, pair):
    fight = Fight(ddr_table, pair)
    fight.strike(pair[0], "50", kind="sanity")
    assert "Cop No sanity left" in fight.card(ddr_table.bo)
    assert "No sanity left" in fight.panel(ddr_table.bo)
    ddr_table.post(ddr_table.bo, "gauge", pair[1].key, "sanity", typed="-50", amount="-50")
    assert "No sanity left" in fight.card()


def test_a_prompt_offers_an_aspect_with_its_odds(ddr_table, pair):
    ddr_table.give(pair[0], Aspect, "revolvers", skill="pistols", level=2)
    ddr_table.call(pair[:1], subject="pistols")
    assert "Pistols: 60%" in (shown := words(ddr_table.get(ddr_table.ann, "prompts")))
    assert "With “revolvers” 80%" in shown


def test_a_prompt_offers_a_specialization_and_the_call_has_its_two(table, party):
    table.give(party[0], Specialization, "crowds", skill="stealth")
    table.call(party[:1], subject="stealth", dc=9, circumstances=-2)
    assert "Stealth: 30%" in (shown := words(table.get(table.ann, "prompts")))
    assert "With “crowds” 50%" in shown


def test_a_group_shoots_on_one_card(ddr_table, pair, throw):
    table, guard = ddr_table, ddr_table.character("Guard", is_npc=True)
    gun = table.give(guard, Weapon, "Gun", skill="pistols", damage="2", partial_damage="2")
    fight = Fight(table, [Line(key=guard.key, copies=3, together=True), pair[0]])
    first = table.campaign.characters.get(name="Guard 1")
    gun = Weapon.objects.get(character=first, name=gun.name)
    throw(20, 90, 20)
    shot = {"query": {"together": "on"}, "target": pair[0].key}
    assert fight.post(table.gm, "shoot", first.key, gun.key, **shot) == ""
    assert "Guard ×3 Gun → Cop" in fight.card(table.ann)
    apply(table, table.last_entry())
    assert gauges(table, pair[0]) == (46, 50)


def test_a_shot_is_not_repeated_at_someone_who_has_been_hidden(ddr_table, pair, pistol):
    table, ghoul = ddr_table, ddr_table.character("Ghoul", is_npc=True)
    table.post(table.ann, "shoot", pair[0].key, pistol.key, target=ghoul.key)
    table.post(table.gm, "set_standing", ghoul.key, "hide")
    table.post(table.ann, "repeat")
    assert Check.objects.count() == 1
