"""An imported actor, played through the pages."""

from characters.dedrel.models import Ability
from tests.characters.exchange.test_actor_rules import hero, mod, used
from tests.characters.exchange.test_actors_in_play import (
    BOW,
    CLUB,
    MELEE,
    RANGED,
    REACTS,
    manoeuvre,
    ritual,
)
from tests.fights import Fight
from tests.files import upload
from tests.pages import words


def imported(table, *items):
    ranks = {"doctrines": {"shadowmancy": {"rank": 1}}, "overrides": {"ap_max": 8}}
    upload(table, hero(*items, **ranks))
    who = table.campaign.characters.get(name="Newt")
    return who, Ability.objects.get(character=who).action_key


def test_a_reaction_opens_a_free_shot_and_both_are_undone(table):
    free = used(mod("ap_set:0; filter:ranged"), to="self", rounds=1)
    who, key = imported(table, BOW, manoeuvre("Answer", free, ap_cost=3, **REACTS, **RANGED))
    fight = Fight(table, [foe := table.character(), who])
    assert fight.act(who, key) == fight.act(who, "shot", target=foe.key) == ""
    assert (fight.ap(who), fight.effects(who)) == (5, [])
    fight.undo()
    assert fight.effects(who) == ["Answer"]
    fight.undo()
    assert (fight.ap(who), fight.effects(who)) == (8, [])


def test_a_share_as_temporary_hp_goes_to_another(table):
    who, key = imported(table, ritual())
    friend = table.character()
    assert table.post(table.gm, "heal", who.key, remedy=key, targets=[friend.key]).status_code < 400
    sheet = table.sheet(friend)
    assert sheet.basics.temp_hp == sheet.numbers.share(25) > 0


def test_the_dialog_does_not_call_temporary_hp_healing(table):
    who, key = imported(table, ritual())
    dialog = words(table.get(table.gm, "heal", who.key, remedy=key))
    assert "Temporary HP: 25% of max HP." in dialog
    assert "Heals" not in dialog


def test_a_weapon_is_offered_with_the_damage_that_it_will_roll(table):
    cut = {"formula_damage": "@weapon.damage_formulas.slashing + @attributes.will.rank"}
    who, key = imported(table, CLUB, manoeuvre("Nick", **cut, **MELEE))
    Fight(table, [who, table.character()])
    for action, formula in [("bash", "2d4"), ("swing", "1d4"), (key, "1d4+3")]:
        assert f"Club {formula} " in words(table.get(table.gm, "act", who.key, action))
