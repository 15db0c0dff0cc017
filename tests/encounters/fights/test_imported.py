"""An imported actor, played through the pages."""

from characters.dedrel.models import Ability
from tests.characters.exchange.test_actor_rules import hero, mod, used
from tests.characters.exchange.test_actors_in_play import BOW, RANGED, REACTS, manoeuvre, ritual
from tests.fights import Fight
from tests.files import upload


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
