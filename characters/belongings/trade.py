"""Goods and coins changing hands, between characters and stashes."""

from collections.abc import Sequence
from typing import Any

from characters.belongings.stashes import current_stash, keepers, on_show, price_for, sharers, stock
from characters.models import Character, Counted, Goods, Mention, Part, Stash
from characters.models.limits import Rights
from characters.models.money import coinage, in_coins
from characters.models.parts import COUNTED_RANGES
from characters.sheets import history
from characters.sheets.access import character_of
from characters.sheets.games import read
from characters.sheets.history import TradeFacts
from characters.sheets.services.base import MAX_PARTS, current, place, settle
from dedrel_site.campaigns.facts import Visibility, everyone_if, plain
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.files.records import load, plain_values
from rules import Refusal, money

Holder = Character | Stash
MOST_AT_ONCE = COUNTED_RANGES["quantity"][1]
# Whoever is handed something may keep it, whatever they could have typed in themselves.
_HANDED = Rights(gm=True, keep=True, build=True)


def _in_use(change: Change, key: str) -> Stash:
    """An encounter's own loot is only ever copied."""
    stash = current_stash(change, key)
    if stash.plan_key:
        raise Refusal("stash_gone")
    return stash


def _receiver(change: Change, key: str) -> Holder:
    character = character_of(change.campaign, key)
    if character and not character.is_archived and (character.is_public or change.seat.is_gm):
        return character
    return _in_use(change, key)


def _purse_of(holder: Holder) -> dict[int, int]:
    return (
        holder.purse if isinstance(holder, Stash) else read(holder).purse.purse_in(holder.campaign)
    )


def _fill(change: Change, holder: Holder, purse: money.Purse) -> None:
    row = holder if isinstance(holder, Stash) else read(holder).purse
    if row.pk:
        change.update(row, **row.holding(purse))
    elif any(purse.values()):
        row.coins = row.holding(purse)["coins"]
        change.create(row)


def _pay(change: Change, payer: Holder, payee: Holder, amount: int) -> None:
    for holder, paid in ((payer, amount), (payee, -amount)):
        if amount and not (isinstance(holder, Stash) and holder.is_rich):
            if isinstance(holder, Stash) and paid > money.total(holder.purse):
                raise Refusal("shop_cannot_pay")
            _fill(change, holder, money.paid(_purse_of(holder), paid, coinage(change.campaign)))


def _draw(change: Change, holder: Holder, coins: money.Purse) -> None:
    _fill(change, holder, money.without(_purse_of(holder), coins, coinage(change.campaign)))


def _add(change: Change, holder: Holder, coins: money.Purse) -> None:
    _fill(change, holder, money.added(_purse_of(holder), coins))


def _hand(change: Change, to: Character, part: Part, count: int) -> None:
    # With every value stated, none is filled in afresh, as an empty wand's charges would be.
    model, values = type(part), plain_values(part, omit=["key"])
    if "is_worn" in values:
        values["is_worn"] = False
    if isinstance(part, Counted):
        alike = [each for each in read(to).rows(type(part)) if each.name == part.name]
        if count + max((each.quantity for each in alike), default=0) > MOST_AT_ONCE:
            raise Refusal("number_too_large")
        place(change, to, model, values | {"quantity": count}, _HANDED)
    elif count > MAX_PARTS:
        raise Refusal("list_is_full", limit=MAX_PARTS)
    else:
        for _ in range(count):
            place(change, to, model, values, _HANDED)
    settle(change, to)


def _log(
    change: Change, holders: Sequence[Holder], coins: int | money.Purse = 0, **facts: Any
) -> Entry:
    """All see who takes from an open stash, and only the two see a gift between characters."""
    characters = [each for each in holders if isinstance(each, Character)]
    stashes = [each for each in holders if isinstance(each, Stash)]
    in_view = all(each.is_public for each in characters) and all(each.is_open for each in stashes)
    owners = [each.seat for each in characters if each.is_public and each.seat]
    visibility = (
        Visibility.PUBLIC
        if in_view and stashes
        else Visibility.PRIVATE
        if owners
        else Visibility.SECRET
    )
    is_shown = [each.is_public if isinstance(each, Character) else each.is_open for each in holders]
    names = [
        history.Holder(name=each.name).shown(name=everyone_if(shown))
        for each, shown in zip(holders, is_shown, strict=True)
    ]
    made = TradeFacts(
        holders=names,
        coins=[
            {"name": plain(c.name), "number": c.number} for c in in_coins(change.campaign, coins)
        ],
        **facts,
    )
    entry = change.log(history.TRADE, made, visibility=visibility, owners=owners)
    Mention.objects.bulk_create(Mention(entry=entry, character=each) for each in characters)
    return entry


@action
def give(change: Change, *, goods: Goods, count: int, to: str, price: int | None = None) -> Entry:
    """`to` is the key of a character or of a stash. A shop pays the `price` that was on show."""
    assert goods.character
    giver, receiver = current(change, goods.character, "keep"), _receiver(change, to)
    own = next((each for each in read(giver).rows(type(goods)) if each == goods), None)
    if own is None or not own.is_loose or receiver == giver:
        raise Refusal("part_gone")
    if count < 1:
        raise Refusal("count_needed")
    if count > own.count:
        raise Refusal("not_so_many", name=own.name, left=own.count)
    paid, event = 0, "gave"
    if isinstance(receiver, Character):
        _hand(change, receiver, load(type(own), own.unit(), omit=["key"]), count)
    else:
        if receiver.is_shop:
            each = money.selling_price(own.cost, rate=receiver.rate)
            if not each:
                raise Refusal("shop_does_not_buy")
            if price not in (None, each):
                raise Refusal("offer_changed")
            paid, event = count * each, "sold"
            _pay(change, receiver, giver, paid)
        stock(change, receiver, own, count, own.cost)
    if count < own.count:
        change.update(own, quantity=own.count - count)
    else:
        change.delete(own)
    settle(change, giver)
    return _log(change, [giver, receiver], paid, event=event, thing=own.name, count=count)


@action
def take(
    change: Change, *, stash: str, lot: str, taker: Character, count: int, price: int
) -> Entry:
    """`price` is that of one, as it was on show."""
    source, taker = _in_use(change, stash), current(change, taker, "keep")
    found = next((each for each in on_show(source) if each.key == lot), None)
    if found is None:
        raise Refusal("already_taken")
    if count < 1 or (found.is_service and count > 1):
        raise Refusal("count_needed")
    if found.quantity is not None and count > found.quantity:
        raise Refusal("not_so_many", name=str(found), left=found.quantity)
    if price != price_for(source, found, taker):
        raise Refusal("offer_changed")
    _pay(change, taker, source, price * count)
    part = found.part()
    _hand(change, taker, part, count)
    if found.quantity == count:
        change.delete(found)
    elif found.quantity:
        change.update(found, quantity=found.quantity - count)
    event = "bought" if source.is_shop else "took"
    return _log(change, [taker, source], price * count, event=event, thing=part.name, count=count)


@action
def give_coins(change: Change, *, giver: Character, coins: money.Purse, to: str) -> Entry:
    giver, receiver = current(change, giver, "keep"), _receiver(change, to)
    if not any(coins.values()) or receiver == giver or getattr(receiver, "is_shop", False):
        raise Refusal("nothing_to_give")
    _draw(change, giver, coins)
    _add(change, receiver, coins)
    return _log(change, [giver, receiver], coins, event="gave")


@action
def take_coins(change: Change, *, stash: str, taker: Character, coins: money.Purse) -> Entry:
    source, taker = _in_use(change, stash), current(change, taker, "keep")
    if source.is_shop or not any(coins.values()):
        raise Refusal("nothing_to_give")
    _draw(change, source, coins)
    _add(change, taker, coins)
    return _log(change, [taker, source], coins, event="took")


@action
def split(change: Change, *, stash: str) -> Entry:
    """Among the heroes who are present. What does not divide stays."""
    source = _in_use(change, stash)
    if source.is_shop or not (change.seat.is_gm or keepers(change.seat)):
        raise Refusal("gm_only")
    heroes, worths = sharers(change.campaign), coinage(change.campaign)
    share, left = money.split(source.purse, len(heroes))
    _fill(change, source, money.coined(left, worths))
    for hero in heroes:
        _add(change, hero, money.coined(share, worths))
    return _log(change, [source, *heroes], share, event="split")


@action
def change_purse(change: Change, *, character: Character, coins: money.Purse, sign: int) -> Entry:
    """Money that is found or spent away from any stash."""
    character = current(change, character, "keep")
    if not any(coins.values()):
        raise Refusal("nothing_to_give")
    (_add if sign > 0 else _draw)(change, character, coins)
    return _log(change, [character], coins, event="gained" if sign > 0 else "spent")
