"""Purses, and gifts between characters."""

import pytest

from characters.belongings import trade
from characters.dedrel.models import Armour, MagicItem, Weapon
from characters.models import Item, Stash
from characters.models.limits import MAX_MONEY
from characters.sheets.games import game_of
from tests.files import saved
from tests.pages import words
from tests.rules.helpers import refused
from tests.trading import Market


def test_a_purse_gains_and_pays_in_either_game(either):
    table, thief = either.table, either.thief
    coin = "cp" if table.campaign.system == "dedrel" else "roubles"
    assert either.purse(thief, "gain", 9) == either.purse(thief, "spend", 2) == ""
    assert either.purse(thief, "spend", 8) == "There is not enough money."
    for route in (["stage"], ["print", thief.key], ["purse", thief.key]):
        assert f"7 {coin}" in words(table.get(table.ann, *route))
    assert f"Thief pays: 2 {coin}" in either.log(table.ann)
    assert f"Thief pays: 2 {coin}" in saved(table.get(table.gm, "export_log_csv")).decode()
    assert "pays" not in either.log(table.bo)


def test_the_very_coins_move_and_change_is_made_only_when_they_are_lacking(market):
    thief, monk = market.thief, market.monk
    market.purse(thief, "gain", {100: 2, 1: 30})
    assert market.purse(thief, "give", {1: 12}, to=monk.key) == ""
    assert (market.coins_of(thief), market.coins_of(monk)) == ({100: 2, 1: 18}, {1: 12})
    assert market.purse(thief, "give", {10: 5}, to=monk.key) == ""
    assert market.coins_of(thief) == {100: 1, 10: 6, 1: 8}
    assert market.coins_of(monk) == {10: 5, 1: 12}


def test_a_campaigns_own_coins_keep_what_purses_are_worth(market):
    table = market.table
    market.purse(market.thief, "gain", {100: 1, 10: 3})
    table.submit(table.gm, "campaign_settings", coins="crown 60, penny")
    assert "2 crown 10 penny" in words(table.get(table.ann, "stage"))
    assert market.purse(market.thief, "spend", {60: 1}) == ""
    assert market.coins_of(market.thief) == {60: 1, 1: 10}


@pytest.mark.parametrize(
    "coins", ["crown 60", "a 1, b 1", ", ".join(f"c {n}" for n in range(1, 10))]
)
def test_coins_that_could_not_make_change_are_refused(table, coins):
    assert "One must be worth 1" in table.submit(table.gm, "campaign_settings", coins=coins).text


def test_ddr_names_its_one_currency(ddr_table):
    market = Market(ddr_table)
    ddr_table.submit(ddr_table.gm, "campaign_settings", coins="credits")
    market.purse(market.thief, "gain", 40)
    assert "40 credits" in words(ddr_table.get(ddr_table.ann, "stage"))


@pytest.mark.parametrize("amount", ["", "0", "-1", "1.5", "many", str(MAX_MONEY + 1)])
def test_a_bad_amount_changes_nothing(market, amount):
    revision = market.table.revision()
    assert market.purse(market.thief, "gain", amount)
    assert market.table.revision() == revision


def test_a_purse_that_cannot_hold_a_gift_leaves_it_with_the_giver(market):
    market.purse(market.thief, "gain", 5), market.purse(market.monk, "gain", MAX_MONEY)
    assert market.purse(market.thief, "give", 5, to=market.monk.key)
    assert market.worth(market.thief) == 5


def test_a_gift_joins_what_is_alike_and_only_the_two_hear_of_it(either):
    table, thief, monk, cy = either.table, either.thief, either.monk, either.table.seat("Cy")
    rope = table.give(thief, Item, "Rope", quantity=5)
    assert either.give(rope, monk, count=2) == either.give(rope, monk, count=3) == ""
    assert (either.things(thief), either.things(monk)) == ({}, {"Rope": 5})
    assert Item.objects.count() == 1
    assert all("Thief → Monk: Rope ×3" in either.log(seat) for seat in (table.ann, table.bo))
    assert not any("Rope" in each for each in table.all_sent_to(cy))


def test_every_kind_of_goods_passes_through_a_stash_unchanged(either):
    table, stash = either.table, either.stash("party")
    kinds = game_of(table.campaign).part_types(table.campaign).values()
    for kind in [each for each in kinds if hasattr(each.model, "unit")]:
        values = {"skill": "stealth"} if hasattr(kind.model, "skill") else {}
        part = table.give(either.thief, kind.model, kind.key, weight=1.25, cost=7, **values)
        unit = kind.model.objects.get().unit()
        assert (
            either.send(table.ann, "give", either.thief.key, kind.key, part.key, to=stash.key) == ""
        )
        assert either.take(either.monk, stash, kind.key) == ""
        assert [(p.character, p.unit()) for p in kind.model.objects.all()] == [(either.monk, unit)]


def test_a_gift_is_neither_put_on_nor_drawn_nor_recharged(market):
    table, thief = market.table, market.thief
    gifts = [
        table.give(thief, Armour, is_worn=True),
        table.give(thief, Weapon, skill="bows", is_held=True),
        table.give(thief, MagicItem, max_charges=3, charges=0),
    ]
    for gift in gifts:
        trade.give(table.ann, "", goods=gift, count=1, to=market.monk.key)
    armour, weapon, wand = (type(each).objects.get(character=market.monk) for each in gifts)
    assert (armour.is_worn, weapon.is_held, wand.charges) == (False, False, 0)


def test_nobody_gives_more_than_they_have_or_what_came_with_a_talent(market):
    table, thief, to = market.table, market.thief, market.monk.key
    rope = table.give(thief, Item, "Rope", quantity=2)
    assert "from 1 to 2" in market.give(rope, market.monk, count=3)
    market.give(rope, market.monk, count=1)
    assert market.give(rope, market.monk, count=2) == "There are only 1 of “Rope”."
    with refused("part_gone"):
        trade.give(table.ann, "", goods=table.give(thief, Item, granted_by="Tail"), count=1, to=to)
    with refused("not_your_character"):
        trade.give(table.bo, "", goods=rope, count=1, to=to)


def test_a_gift_that_would_overflow_a_pile_is_not_lost(market):
    market.table.give(market.monk, Item, "Nail", quantity=999_999)
    assert market.give(market.table.give(market.thief, Item, "Nail"), market.monk)
    assert market.things(market.thief) == {"Nail": 1}


def test_a_hidden_npc_cannot_be_given_to_and_gives_unnamed(market):
    table = market.table
    spy = table.character("Spy", is_npc=True, is_hidden=True)
    rope = table.give(market.thief, Item, "Rope")
    assert market.give(rope, spy)
    with refused("stash_gone"):
        trade.give(table.ann, "", goods=rope, count=1, to=spy.key)
    assert market.give(table.give(spy, Item, "Letter"), market.thief) == ""
    assert "Someone → Thief: Letter" in market.log(table.ann)
    assert not any("Spy" in each for each in table.all_sent_to(table.ann))
    found = [words(table.get(table.ann, "history", text=text)) for text in ("spy", "letter")]
    assert ["Someone" in each for each in found] == [False, True]


def test_the_partys_stash_is_there_to_give_to_from_the_start(either):
    table, rope = either.table, either.table.give(either.thief, Item, "Rope")
    assert (
        "The party’s stash" in table.get(table.ann, "give", either.thief.key, "item", rope.key).text
    )
    assert either.give(rope, Stash(key="party")) == ""
    stash = table.campaign.stashes.get()
    assert table.post(table.bo, "stashes").url == table.url("stash", stash.key)
    assert either.take(either.monk, stash, "Rope") == ""


def test_players_who_may_only_look_move_nothing(market):
    table, stash = market.table, market.stash(holding=10)
    lot = market.stock(stash)
    table.configure(editing="view")
    revision = table.revision()
    assert "Potion" in table.get(table.ann, "stash", stash.key).text
    assert market.press(market.thief, stash, f"{lot.key}.0")
    assert market.split(table.ann, stash)
    assert table.post(table.ann, "purse", market.thief.key, gain="").status_code == 403
    assert table.revision() == revision


def test_a_retry_gives_once(market):
    rope = market.table.give(market.thief, Item, "Rope", quantity=5)
    for _ in range(2):
        market.give(rope, market.monk, count=1, action_key="same")
    assert market.things(market.monk) == {"Rope": 1}


def test_a_hide_and_claws_stay_with_their_owner(market):
    table, thief = market.table, market.thief
    for part in [
        table.give(thief, Armour, "Hide", kind="natural"),
        table.give(thief, Weapon, "Claws", grip="natural", damage="1d4"),
    ]:
        with refused("part_gone"):
            trade.give(table.gm, "", goods=part, count=1, to=market.monk.key)
    assert market.give(table.give(thief, Armour, "Coat"), market.monk) == ""
