"""Reading stashes, and the GM's stocking of them."""

from typing import Any

from django.db.models import Exists, OuterRef

from characters.models import Character, Goods, Lot, Part, Stash
from characters.models.character import ROSTER
from characters.models.stashes import LOT_RANGES, STASHES
from characters.sheets.access import rights_of
from characters.sheets.games import game_of
from characters.sheets.history import STOCKING
from characters.sheets.services.base import log_preparation
from dedrel_site.campaigns.facts import Facts, Visibility
from dedrel_site.campaigns.models import Campaign, Entry, Seat
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.files.records import plain_values, unusual_values
from rules import Refusal, money

MOST_STASHES, MOST_LOTS = 300, 200


class StockingFacts(Facts):
    event: str
    stash: str
    thing: str | None = None


def _all(campaign: Campaign) -> list[tuple[Stash, bool]]:
    """Each with whether there are things in it."""

    def read() -> list[tuple[Stash, bool]]:
        stashes = Stash.objects.filter(campaign=campaign.pk, plan_key="")
        marked = stashes.annotate(has_lots=Exists(Lot.objects.filter(stash=OuterRef("pk"))))
        return [(each, each.has_lots) for each in marked]

    return campaign.shared("stashes", read, of=STASHES)


def _is_spent(stash: Stash, has_lots: bool) -> bool:
    return stash.kind == Stash.Kind.LOOT and stash.is_open and not (has_lots or stash.coins)


def stashes_for(seat: Seat) -> list[Stash]:
    """Loot that is all taken is not listed for players. An encounter's is with its plan."""
    listed = [
        stash
        for stash, has_lots in _all(seat.campaign)
        if seat.is_gm or (stash.is_open and not _is_spent(stash, has_lots))
    ]
    # Loot piles up over a campaign, so it comes last, and the newest of it first.
    loot = [each for each in listed if each.kind == Stash.Kind.LOOT]
    own = [each for each in listed if each.kind == Stash.Kind.PARTY]
    return [*own, *(each for each in listed if each.is_shop), *reversed(loot)]


def party_stash(campaign: Campaign) -> Stash | None:
    """One that the GM has closed does not count, or players could tell that it exists."""
    own = (each for each, _has_lots in _all(campaign) if each.kind == Stash.Kind.PARTY)
    return next((each for each in own if each.is_open), None)


def loot_on_offer(campaign: Campaign) -> list[Stash]:
    """The odd coins that a split leaves are not worth calling players back for."""
    return [
        stash
        for stash, has_lots in _all(campaign)
        if stash.is_open and stash.kind == Stash.Kind.LOOT
        if has_lots or (stash.coins and _worth(stash) >= len(sharers(campaign)))
    ]


def _worth(stash: Stash) -> int:
    return money.total({int(worth): count for worth, count in stash.coins.items()})


def stash_known_to(seat: Seat, key: str) -> Stash | None:
    stash = seat.campaign.stashes.filter(key=key).first()
    return stash if stash and (stash.is_open or seat.is_gm) else None


def current_stash(change: Change, key: str) -> Stash:
    if stash := stash_known_to(change.seat, key):
        return stash
    raise Refusal("stash_gone")


def lots_of(stash: Stash) -> list[Lot]:
    return [*stash.lots.all()]


def _heroes(campaign: Campaign) -> list[Character]:
    def read() -> list[Character]:
        heroes = Character.objects.filter(campaign=campaign.pk, is_npc=False, in_library=False)
        return [*heroes.filter(is_archived=False).select_related("seat").order_by("pk")]

    heroes = campaign.remembered("heroes", read, of=ROSTER)
    for hero in heroes:
        hero.campaign = campaign
    return heroes


def keepers(seat: Seat) -> list[Character]:
    """The heroes for whom a seat can take things, with those who are present first."""
    kept = [each for each in _heroes(seat.campaign) if rights_of(seat, each).keep]
    return sorted(kept, key=lambda each: each.is_absent)


def sharers(campaign: Campaign) -> list[Character]:
    """Those who get a share."""
    return [each for each in _heroes(campaign) if not (each.is_absent or each.is_draft)]


def on_show(stash: Stash) -> list[Lot]:
    """Less the gear that the campaign's rules have stopped having, which no sheet would show."""
    kinds = game_of(stash.campaign).part_types(stash.campaign).values()
    known = {kind.model._meta.label_lower for kind in kinds}
    return [each for each in lots_of(stash) if each.model in known]


def price_for(stash: Stash, lot: Lot, buyer: Character | None) -> int:
    discount = stash.discounts.get(buyer.key, 0) if buyer else 0
    return (
        money.buying_price(lot.price, markup=stash.markup, discount=discount)
        if stash.is_shop
        else 0
    )


def stock(change: Change, stash: Stash, part: Part, count: int | None, price: int) -> None:
    """With no `count`, it never runs out."""
    if part.hidden_from_players:
        raise Refusal("secret_not_for_sale")
    values = part.unit() if isinstance(part, Goods) else unusual_values(part, omit=["key"])
    new = Lot(stash=stash, model=part._meta.label_lower, values=values, quantity=count, price=price)
    lots = lots_of(stash)
    if stash.capacity and sum(each.weight for each in [*lots, new]) > stash.capacity:
        raise Refusal("stash_is_full", limit=stash.capacity)
    if same := next((e for e in lots if (e.model, e.values) == (new.model, values)), None):
        if same.quantity is not None:
            total = count and min(same.quantity + count, LOT_RANGES["quantity"][1])
            change.update(same, quantity=total)
    elif len(lots) >= MOST_LOTS:
        raise Refusal("list_is_full", limit=MOST_LOTS)
    else:
        change.create(new)


def _log(change: Change, event: str, stash: Stash, thing: str | None = None) -> Entry:
    """Only the GMs get its card, which is there to be undone."""
    facts = StockingFacts(event=event, stash=stash.name, thing=thing)
    return change.log(STOCKING, facts, visibility=Visibility.SECRET)


def _gms(change: Change, key: str) -> Stash:
    change.require_gm()
    return current_stash(change, key)


def new_stash(change: Change, **values: Any) -> Stash:
    if change.campaign.stashes.count() >= MOST_STASHES:
        spent = [each.pk for each, has_lots in _all(change.campaign) if _is_spent(each, has_lots)]
        if not spent:
            raise Refusal("list_is_full", limit=MOST_STASHES)
        change.delete(Stash.objects.get(pk=spent[0]))
    return change.create(Stash(campaign=change.campaign, **values))


@action
def create_stash(change: Change, /, **values: Any) -> Entry:
    change.require_gm()
    return _log(change, "made", new_stash(change, **values))


@action
def ensure_party_stash(change: Change, *, name: str) -> Entry | None:
    """Every party has one, from when it is first asked for."""
    if party_stash(change.campaign):
        return None
    new_stash(change, name=name, kind=Stash.Kind.PARTY, is_open=True)
    return log_preparation(change, "stash", name)


@action
def edit_stash(change: Change, /, *, key: str, **values: Any) -> Entry | None:
    stash = _gms(change, key)
    return _log(change, "changed", stash) if change.update(stash, **values) else None


def discard(change: Change, stash: Stash) -> None:
    for lot in lots_of(stash):
        change.delete(lot)
    change.delete(stash)


@action
def remove_stash(change: Change, *, key: str) -> Entry:
    discard(change, stash := _gms(change, key))
    return _log(change, "removed", stash)


@action
def add_lot(change: Change, *, key: str, part: Part, count: int | None, price: int) -> Entry:
    stock(change, stash := _gms(change, key), part, count, price)
    return _log(change, "stocked", stash, part.name)


@action
def edit_lot(change: Change, /, *, key: str, lot: str, **values: Any) -> Entry | None:
    """A quantity of 0 removes it. Outside a shop, its price is what the thing is worth."""
    stash = _gms(change, key)
    found = next((each for each in lots_of(stash) if each.key == lot), None)
    if found is None:
        raise Refusal("already_taken")
    if "price" in values and not (stash.is_shop or found.is_service):
        worth = {name: value for name, value in found.values.items() if name != "cost"}
        values["values"] = worth | ({"cost": values["price"]} if values["price"] else {})
    if values.get("quantity") == 0:
        change.delete(found)
    elif not change.update(found, **values):
        return None
    return _log(change, "changed", stash, str(found))


def hand_out(change: Change, loot: Stash) -> Stash:
    """An open copy of an encounter's loot."""
    if not (loot.coins or loot.lots.exists()):
        raise Refusal("no_loot")
    values = plain_values(loot, omit=["key", "plan_key"]) | {"is_open": True}
    copy = new_stash(change, **values)
    change.create_all([Lot(stash=copy, **plain_values(lot, omit=["key"])) for lot in lots_of(loot)])
    return copy
