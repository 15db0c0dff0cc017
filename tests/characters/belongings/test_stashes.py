"""The party's stash, loot and shops."""

import io

import pytest

from characters.belongings import stashes, trade
from characters.dedrel.models import Armour, Effect
from characters.models import Item, Lot, Purse, Stash
from dedrel_site.files.archives.reading import import_campaign
from dedrel_site.files.archives.writing import archive_of
from tests.dedrel_site.files.test_archives import contents, zipped
from tests.factories import HostFactory
from tests.pages import fields, words
from tests.rules.helpers import refused
from tests.streams import OpenPage
from tests.trading import coins, refusal


def planned_loot(market, holding=0):
    table = market.table
    table.post(table.gm, "new_fight", name="Ambush", later="", party=[market.thief.key])
    plan = table.campaign.plans.get()
    table.post(table.gm, "plan_loot", plan.key)
    loot = table.campaign.stashes.get(plan_key=plan.key)
    assert market.edit(loot, **coins(holding)) == ""
    return plan, loot


def hand_out(market, plan):
    url = f"{market.table.url('plan_loot', plan.key)}?hand_out="
    return refusal(market.table.client(market.gm).post(url, headers={"HX-Request": "true"}))


def is_called_to_loot(table, seat):
    return "Look at the loot" in table.get(seat, "prompts").text


def test_a_plans_loot_is_handed_out_taken_and_split(either):
    table, (plan, loot) = either.table, planned_loot(either, 103)
    either.stock(loot, "Ruby")
    page = OpenPage(table, table.ann)
    assert not is_called_to_loot(table, table.ann)
    assert hand_out(either, plan) == ""
    page.assert_current()
    copy = table.campaign.stashes.get(plan_key="")
    assert table.url("stash", copy.key) in table.get(table.ann, "prompts").text
    assert "Split evenly" in table.get(table.ann, "stash", copy.key).text
    assert either.split(table.ann, copy) == either.take(either.monk, copy, "Ruby") == ""
    assert [either.worth(each) for each in (either.thief, either.monk, copy)] == [51, 51, 1]
    assert "Split evenly" not in table.get(table.ann, "stash", copy.key).text
    assert "Monk takes from “Loot”: Ruby" in either.log(table.ann)
    page.assert_current()
    assert not is_called_to_loot(table, table.ann)
    assert (either.things(loot), either.worth(loot)) == ({"Ruby": 1}, 103)
    assert not any("Ambush" in each for each in table.all_sent_to(table.ann))


def test_an_undo_gives_no_plan_a_second_loot(market):
    table, (plan, loot) = market.table, planned_loot(market)
    assert market.send(table.gm, "remove_stash", loot.key) == ""
    removal = table.last_entry()
    table.post(table.gm, "plan_loot", plan.key)
    assert market.undo(removal) != ""
    assert table.campaign.stashes.filter(plan_key=plan.key).count() == 1


def test_the_gms_open_plan_shows_its_loot_as_it_is_made(market):
    table = market.table
    table.post(table.gm, "new_fight", later="", party=[market.thief.key])
    page = OpenPage(table, table.gm, fight="")
    table.post(table.gm, "plan_loot", table.campaign.plans.get().key)
    page.assert_current()
    assert any("Hand out the loot" in each for each in page.panels.values())


def test_a_plans_own_loot_is_not_taken_from_and_goes_with_the_plan(market):
    plan, loot = planned_loot(market)
    assert hand_out(market, plan) == "There is nothing in the loot yet."
    with refused("stash_gone"):
        lot = market.stock(loot).key
        trade.take(market.gm, "", stash=loot.key, lot=lot, taker=market.thief, count=1, price=0)
    hand_out(market, plan)
    market.table.client(market.gm).post(f"{market.table.url('end_fight', plan.key)}?plan")
    assert [each.stash.plan_key for each in Lot.objects.all()] == [""]


def test_only_the_heroes_who_are_there_get_a_share_whoever_splits(market):
    table = market.table
    table.character("Away", is_absent=True)
    table.character("Guard", is_npc=True), table.character("Draft", is_draft=True)
    for seat in (table.gm, table.ann):
        assert market.split(seat, market.stash(holding=10)) == ""
    assert [purse.character.name for purse in Purse.objects.order_by("pk")] == ["Thief", "Monk"]
    assert market.worth(market.thief) == 10
    assert "too little" in market.split(table.ann, market.stash(holding=1))


def test_some_coins_can_be_taken_and_put_back(market):
    stash, thief = market.stash("party", holding={100: 1}), market.thief
    assert market.send(thief.seat, "stash", stash.key, **coins({10: 3})) == ""
    assert "not enough" in market.send(thief.seat, "stash", stash.key, **coins({10: 8}))
    assert market.purse(thief, "give", {10: 1}, to=stash.key) == ""
    assert (market.coins_of(thief), market.coins_of(stash)) == ({10: 2}, {10: 8})


def test_two_who_take_the_last_potion_get_one(either):
    stash = either.stash()
    either.stock(stash)
    shown = {hero: either.button(hero, stash, "Potion") for hero in (either.thief, either.monk)}
    said = [either.press(hero, stash, button) for hero, button in shown.items()]
    assert said == ["", "Someone has just taken that."]
    assert [*Item.objects.values_list("character", "quantity")] == [(either.thief.pk, 1)]
    assert "Chest" not in either.table.get(either.table.bo, "stashes").text


def test_the_dialog_says_what_was_done_but_only_to_whoever_did_it(market):
    table, stash = market.table, market.stash()
    market.stock(stash)
    button = market.button(market.thief, stash, "Potion")
    url = table.post(table.ann, "stash", stash.key, take=button).url
    said = ["takes from" in table.client(seat).get(url).text for seat in (table.ann, table.bo)]
    assert said == [True, False]


def test_a_shop_sells_at_its_markup_less_a_discount_and_gives_change(market):
    thief, monk = market.thief, market.monk
    shop = market.stash("shop", "Smithy", markup=20, **{f"discount-{thief.key}": 10})
    market.stock(shop, "Lamp", "", 88)
    for hero in (thief, monk):
        market.purse(hero, "gain", {100: 2})
        assert market.take(hero, shop, "Lamp") == ""
    assert (market.coins_of(thief), market.worth(monk)) == ({100: 1, 1: 5}, 94)
    assert market.take(monk, shop, "Lamp") == "There is not enough money."
    assert (market.things(monk), market.things(shop)) == ({"Lamp": 1}, {"Lamp": None})
    assert "Thief buys from “Smithy”: Lamp · 9 sp 5 cp" in market.log(market.table.bo)


def test_a_shop_buys_what_it_can_pay_for_and_sells_it_on(either):
    table, thief, shop = either.table, either.thief, either.stash("shop", holding=50, is_rich=None)
    table.give(thief, Item, "Sword", cost=45, quantity=3)
    assert either.put(thief, shop, "Sword", 3) == "The shop cannot pay that much."
    assert either.put(thief, shop, "Sword", 2) == ""
    assert (either.worth(thief), either.worth(shop)) == (46, 4)
    assert "pays nothing" in either.give(table.give(thief, Item, "Rag"), shop)
    assert either.take(thief, shop, "Sword") == ""
    assert (either.worth(thief), either.worth(shop)) == (1, 49)
    assert (either.things(thief), either.things(shop)) == ({"Sword": 2, "Rag": 1}, {"Sword": 1})


def test_a_shops_till_is_not_for_taking(market):
    shop = market.stash("shop", holding=777, is_rich=None)
    assert market.split(market.table.ann, shop)
    assert market.send(market.table.ann, "stash", shop.key, **coins(1))
    assert market.worth(shop) == 777
    assert "777" not in words(market.table.get(market.table.ann, "stash", shop.key))


def test_no_deal_is_made_at_a_price_that_was_not_on_show(market):
    thief, shop = market.thief, market.stash("shop")
    market.stock(shop, price=10), market.purse(thief, "gain", 99)
    market.table.give(thief, Item, "Sword", cost=45)
    buy, sell = market.button(thief, shop, "Potion"), market.button(thief, shop, "Sword", "put")
    market.edit(shop, markup=50, rate=10)
    assert "changed that offer" in market.press(thief, shop, buy)
    assert "changed that offer" in market.press(thief, shop, sell, verb="put")
    assert market.worth(thief) == 99


def test_a_service_puts_its_effect_on_the_buyer_unless_it_is_secret(market):
    table, shop = market.table, market.stash("shop")
    blessing = table.give(None, Effect, "Blessing", value=1)
    curse = table.give(None, Effect, "Curse", is_secret=True)
    assert "secret" in market.send(market.gm, "add_lot", shop.key, pick=f"effect.{curse.key}")
    assert market.send(market.gm, "add_lot", shop.key, pick=f"effect.{blessing.key}") == ""
    table.submit(market.gm, "edit_lot", shop.key, shop.lots.get().key, price=30)
    market.purse(market.thief, "gain", 99)
    assert market.take(market.thief, shop, "Blessing", 2)
    assert market.take(market.thief, shop, "Blessing") == ""
    assert [each.name for each in table.sheet(market.thief).effects] == ["Blessing"]
    assert market.worth(market.thief) == 69


def test_everything_that_is_ready_to_pick_can_be_stocked_and_bought(either):
    table, shop = either.table, either.stash("shop", markup=-100)
    table.give(None, Item, "Lamp")
    page = table.get(table.gm, "add_lot", shop.key).text
    picks = [each.partition('"')[0] for each in page.split('name="pick" value="')[1:]]
    for pick in picks[:: len(picks) // 12 + 1]:
        assert either.send(table.gm, "add_lot", shop.key, pick=pick) == ""
    assert {either.take(either.thief, shop, str(lot)) for lot in shop.lots.all()} == {""}


def test_a_stash_holds_no_more_than_its_capacity(market):
    stash = market.stash("party", capacity=5)
    market.table.give(market.thief, Item, "Brick", weight=2.5, quantity=3)
    assert market.put(market.thief, stash, "Brick", 2) == ""
    assert market.put(market.thief, stash, "Brick") == "It holds at most 5 kg."
    assert market.things(market.thief) == {"Brick": 1}


@pytest.mark.parametrize("count", ["0", "-1", "x", "²", "1000000", "9" * 30])
def test_a_bad_count_takes_nothing_even_from_an_endless_stock(market, count):
    shop = market.stash("shop")
    market.stock(shop, quantity="")
    assert market.take(market.thief, shop, count=count)
    assert market.things(market.thief) == {}


def test_nobody_takes_for_anothers_hero(market):
    stash = market.stash()
    button = f"{market.stock(stash).key}.0"
    assert market.send(market.table.bo, "stash", stash.key, take=button, taker=market.thief.key)
    assert market.send(market.table.seat("Cy"), "stash", stash.key, take=button)
    assert market.send(market.gm, "stash", stash.key, take=button, taker=market.monk.key) == ""
    assert market.things(market.monk) == {"Potion": 1}


@pytest.mark.parametrize("bad", [{"name": " "}, {"quantity": 0}, {"quantity": ""}, {"price": -1}])
def test_a_bad_lot_is_explained(market, bad):
    stash = market.stash()
    assert market.send(market.gm, "add_lot", stash.key, **{"name": "Gem", "quantity": 1} | bad)
    assert market.things(stash) == {}


def test_the_gms_open_forms_do_not_bring_back_what_was_taken_meanwhile(market):
    table, stash = market.table, market.stash(holding=10)
    lot = market.stock(stash, "Gem", 3)
    routes = [["edit_stash", stash.key], ["edit_lot", stash.key, lot.key]]
    forms = [fields(table.get(table.gm, *route)) for route in routes]
    market.take(market.thief, stash, "Gem"), market.split(table.ann, stash)
    table.submit(table.gm, *routes[0], form=forms[0], name="Coffer")
    table.submit(table.gm, *routes[1], form=forms[1], price=50)
    assert (market.things(stash), market.worth(stash)) == ({"Gem": 2}, 0)
    market.take(market.monk, stash, "Gem")
    assert Item.objects.get(character=market.monk).cost == 50
    assert "Coffer" in market.log(table.ann)


@pytest.mark.parametrize("kind", Stash.Kind.values)
def test_a_closed_stash_does_not_exist_for_players(market, kind):
    table, stash = market.table, market.stash(kind, "Hoard", 500, is_open=None)
    lot, rope = market.stock(stash, "Crown"), table.give(market.thief, Item, "Rope", cost=10)
    assert table.get(table.ann, "stash", stash.key).status_code == 404
    assert market.press(market.thief, stash, f"{lot.key}.0") == "That stash is closed or gone."
    assert market.give(rope, stash)
    assert market.send(market.gm, "stash", stash.key, take=f"{lot.key}.0") == ""
    routes = [
        ["stashes"],
        ["purse", market.thief.key],
        ["give", market.thief.key, "item", rope.key],
    ]
    sent = [table.get(table.ann, *route).text for route in routes] + table.all_sent_to(table.ann)
    sent.append(table.post(table.ann, "stashes").url)
    assert not any("Hoard" in each or stash.key in each for each in sent)
    assert "Crown" not in market.log(table.bo)


def test_opening_and_closing_reach_open_pages(market):
    table, stash = market.table, market.stash(holding=50, is_open=None)
    page, seen = OpenPage(table, table.ann), []
    for way in ("yes", "no"):
        table.client(table.gm).post(f"{table.url('edit_stash', stash.key)}?open={way}")
        page.assert_current()
        seen.append(is_called_to_loot(table, table.ann))
    assert seen == [True, False]


def test_gear_that_the_rules_no_longer_have_waits_unseen(market):
    table, stash = market.table, market.stash("party")
    assert market.give(table.give(market.thief, Armour, "Mail"), stash) == ""
    button = market.button(market.thief, stash, "Mail")
    table.configure(extended=False)
    assert "Mail" not in table.get(table.ann, "stash", stash.key).text
    assert market.press(market.thief, stash, button)
    table.configure(extended=True)
    assert market.press(market.thief, stash, button) == ""


def test_emptied_loot_makes_room_when_the_list_is_full(market, monkeypatch):
    monkeypatch.setattr(stashes, "MOST_STASHES", 2)
    market.stash(name="Full", holding=1), market.stash(name="Emptied")
    market.stash("shop", "Smithy")
    assert [*map(str, Stash.objects.all())] == ["Full", "Smithy"]
    assert "at most 2" in market.send(market.gm, "new_stash", name="More", kind="loot")


def holdings():
    purses = {each.character_id: each.coins for each in Purse.objects.all() if each.coins}
    return purses, *([*model.objects.values()] for model in (Item, Stash, Lot))


def test_every_deal_is_undone(either):
    table, thief, monk = either.table, either.thief, either.monk
    plan, loot = planned_loot(either, 9)
    chest, shop = either.stash(holding=31), either.stash("shop", holding=99, is_rich=None)
    either.stock(loot), either.stock(chest, quantity=2), either.stock(shop, "Lamp", 1, 7)
    rope = table.give(thief, Item, "Rope", quantity=3, cost=8)
    deals = [
        lambda: either.purse(thief, "gain", 20),
        lambda: either.purse(thief, "spend", 3),
        lambda: either.purse(thief, "give", 4, to=monk.key),
        lambda: either.give(rope, monk, count=1),
        lambda: either.put(thief, chest, "Rope"),
        lambda: either.put(thief, shop, "Rope"),
        lambda: either.take(thief, shop, "Lamp"),
        lambda: either.take(monk, chest),
        lambda: either.take(monk, chest),
        lambda: either.send(table.bo, "stash", chest.key, **coins(2)),
        lambda: either.split(table.ann, chest),
        lambda: hand_out(either, plan),
    ]
    past = []
    for deal in deals:
        before = holdings()
        assert deal() == ""
        assert holdings() != before
        past.append((table.last_entry(), before))
    for entry, before in reversed(past):
        assert either.undo(entry) == ""
        assert holdings() == before


def test_the_gms_stocking_is_undone_and_no_player_reads_of_it(either):
    table, chest = either.table, either.stash(name="Vault", is_open="")
    made = table.last_entry()
    either.stock(chest, "Crown")
    stocked = table.last_entry()
    assert either.send(either.gm, "remove_stash", chest.key) == ""
    assert "Put into “Vault”: Crown" in either.log(either.gm)
    assert "Vault" not in either.log(table.ann)
    assert either.undo() == ""
    assert either.things(chest) == {"Crown": 1}
    assert "Crown" in either.undo(made)
    assert (either.undo(stocked), either.undo(made)) == ("", "")
    assert not table.campaign.stashes.filter(name="Vault").exists()


def test_an_undo_never_makes_a_second_of_anything(market):
    table, (plan, loot) = market.table, planned_loot(market)
    market.stock(loot), hand_out(market, plan)
    offered, copy = table.last_entry(), table.campaign.stashes.get(plan_key="")
    market.take(market.thief, copy)
    taken = table.last_entry()
    assert "Thief takes from" in market.undo(offered)
    market.give(Item.objects.get(), market.monk)
    assert "Thief → Monk" in market.undo(taken)
    assert market.undo() == ""
    table.post(table.gm, "remove_stash", copy.key)
    assert market.undo(taken)
    assert market.things(market.thief) == {"Potion": 1}


def archived(market):
    table, (_plan, loot) = market.table, planned_loot(market, 9)
    table.configure(coins="crown 60, penny")
    shop = market.stash("shop", "Smithy", **{f"discount-{market.thief.key}": 10})
    market.stock(loot), market.stock(shop, "Lamp", "", 70)
    market.purse(market.thief, "gain", {60: 2}), market.take(market.thief, shop, "Lamp")
    table.campaign.refresh_from_db()
    return contents(b"".join(archive_of(table.campaign)))


def test_an_archive_carries_all_of_it(either):
    files = archived(either)
    heir = import_campaign(HostFactory(), "", file=io.BytesIO(zipped(files)))
    assert contents(b"".join(archive_of(heir.campaign))) == files
    thief, shop = heir.campaign.characters.get(name="Thief"), stashes.stashes_for(heir)[0]
    assert (either.coins_of(thief), either.things(shop)) == ({1: 57}, {"Lamp": None})
    assert stashes.price_for(shop, shop.lots.get(), thief) == 63
    loot = heir.campaign.stashes.get(plan_key=heir.campaign.plans.get().key)
    assert (either.worth(loot), either.things(loot)) == (9, {"Potion": 1})


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("purses", '"1":57', '"1":-57'),
        ("purses", '"1":57', '"0":57'),
        ("stashes", ":10}", ":10.0}"),
        ("lots", "characters.item", "accounts.user"),
        ("lots", '"name":"Lamp"', '"name":"Lamp","quantity":-1'),
    ],
)
def test_an_archive_with_impossible_holdings_is_refused(market, file, old, new):
    files, name = archived(market), f"{file}.jsonl"
    assert old in files[name]
    damaged = io.BytesIO(zipped(files | {name: files[name].replace(old, new)}))
    with refused("archive_damaged"):
        import_campaign(HostFactory(), "", file=damaged)
