"""The dialogs of purses, gifts and stashes."""

from typing import Any, cast

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_POST
from django_htmx.http import reswap

from characters.belongings import stashes, trade
from characters.belongings.forms import (
    NEW_PARTY_STASH,
    PARTY_STASH_NAME,
    CoinsForm,
    GiveForm,
    LotForm,
    StashForm,
    receiver_field,
)
from characters.belongings.views import Place
from characters.library import shelves
from characters.models import Character, EffectBase, Goods, Part, Stash
from characters.sheets.access import character_run_by
from characters.sheets.games import game_of, sheet_for
from characters.sheets.history import TRADE
from characters.sheets.part_forms import PartType
from characters.sheets.sheet import Sheet
from dedrel_site.campaigns import log
from dedrel_site.campaigns.access import action_key, editing, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Entry, Seat
from dedrel_site.web.http import done, is_htmx, posted, refusals_on
from dedrel_site.web.paging import Search
from rules import Refusal, money

TEMPLATES = "characters/belongings"


def _party_stash(seat: Seat) -> str:
    """Its key. It is made when it is first asked for."""
    stashes.ensure_party_stash(seat, "", name=str(PARTY_STASH_NAME))
    own = seat.campaign.stashes.filter(kind=Stash.Kind.PARTY, is_open=True)
    return own.earliest("pk").key


def _receiver(seat: Seat, key: str) -> str:
    return _party_stash(seat) if key == NEW_PARTY_STASH else key


def purse(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    character = character_run_by(seat, key, "keep")
    form, once = CoinsForm(posted(request), seat.campaign, {}), action_key(request)
    form.fields["to"] = receiver_field(
        seat, character, shops=False, required="give" in request.POST
    )
    if form.is_valid():
        with refusals_on(form):
            if "give" in request.POST:
                to = _receiver(seat, form.cleaned_data["to"])
                trade.give_coins(seat, once, giver=character, coins=form.coins(), to=to)
            else:
                sign = -1 if "spend" in request.POST else 1
                trade.change_purse(seat, once, character=character, coins=form.coins(), sign=sign)
            return done(request, character)
    context = {"form": form, "character": character, "sheet": sheet_for(seat, character)}
    return render_at(request, seat, f"{TEMPLATES}/purse.html", context)


def give(request: HttpRequest, campaign: str, key: str, kind: str, part: str) -> HttpResponse:
    place = Place.of(request, campaign, key, kind)
    if not isinstance(goods := place.part(part), Goods):
        raise Http404
    form = GiveForm(posted(request), place.seat, goods)
    if form.is_valid():
        with refusals_on(form):
            to, count = form.cleaned_data["to"], form.cleaned_data.get("count", 1)
            to = _receiver(place.seat, to)
            trade.give(place.seat, action_key(request), goods=goods, count=count, to=to)
            return done(request, place.url)
    shops = [each for each in stashes.stashes_for(place.seat) if each.is_shop]
    offers = [(each, money.selling_price(goods.cost, rate=each.rate)) for each in shops]
    context = {"form": form, "character": place.character, "part": goods, "offers": offers}
    return render_at(request, place.seat, f"{TEMPLATES}/give.html", context)


def index(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    if request.method == "POST":
        return redirect("stash", campaign, _party_stash(seat))
    context = {"stashes": stashes.stashes_for(seat), "own": stashes.party_stash(seat.campaign)}
    return render_at(request, seat, f"{TEMPLATES}/stashes.html", context)


def _known(request: HttpRequest, seat: Seat, key: str) -> Stash:
    if stash := stashes.stash_known_to(seat, key):
        return stash
    # The GM may close it while a player has it open.
    raise Refusal("stash_gone") if is_htmx(request) else Http404


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 12):
        raise Refusal("count_needed")
    return int(text)


def _goods(seat: Seat, sheet: Sheet) -> list[Goods]:
    kinds = game_of(seat.campaign).part_types(seat.campaign).values()
    parts = [part for kind in kinds for part in sheet.rows(kind.model)]
    return [p for p in parts if isinstance(p, Goods) and p.count and p.is_loose]


def _deal(
    seat: Seat, once: str, key: str, taker: Character | None, asked: QueryDict, coins: money.Purse
) -> Entry | None:
    """A button for a thing holds its key and the price that was on show."""
    if "split" in asked:
        return trade.split(seat, once, stash=key)
    if taker is None:
        raise Refusal("not_your_character")
    if not (button := asked.get("take") or asked.get("put")):
        return trade.take_coins(seat, once, stash=key, taker=taker, coins=coins)
    thing, _dot, shown = button.partition(".")
    count, price = _number(asked.get(f"count-{thing}") or "1"), _number(shown)
    if "take" in asked:
        return trade.take(seat, once, stash=key, lot=thing, taker=taker, count=count, price=price)
    for goods in _goods(seat, sheet_for(seat, taker)):
        if goods.action_key == thing:
            return trade.give(seat, once, goods=goods, count=count, to=key, price=price)
    raise Refusal("part_gone")


def stash(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    """It stays open after a tap, since people take several things."""
    seat = seat_at(request, campaign)
    found, heroes = _known(request, seat, key), stashes.keepers(seat)
    asked = request.POST if request.method == "POST" else request.GET
    # Someone who is no longer theirs to run is not replaced by another, who would then pay.
    named = [each for each in heroes if each.key == asked.get("taker", each.key)]
    taker = next(iter(named if request.method == "POST" else named or heroes), None)
    form = CoinsForm(posted(request), seat.campaign, {})
    if form.is_valid():
        with refusals_on(form):
            entry = _deal(seat, action_key(request), key, taker, asked, form.coins())
            query = {"taker": taker.key if taker else "", "did": entry.key if entry else ""}
            return redirect(f"{request.path}?{urlencode(query)}")
    context: dict[str, Any] = {"form": form, "stash": found, "heroes": heroes, "taker": taker}
    context |= _stock(seat, found, taker)
    # The dialog covers the log, where the deal would otherwise be seen.
    deals = seat.campaign.entries.filter(seat=seat, kind=TRADE.name)
    if "did" in asked and (entry := deals.filter(key=asked["did"]).first()):
        context["deal"] = log.card(entry, seat)
    response = render_at(request, seat, f"{TEMPLATES}/stash.html", context)
    # A long list stays where it was scrolled to.
    return reswap(response, cast(Any, "morph")) if form.is_bound or "did" in asked else response


def _stock(seat: Seat, found: Stash, taker: Character | None) -> dict[str, Any]:
    kinds, lots = {kind.model: kind for kind in game_of(seat.campaign).parts}, []
    for lot in stashes.on_show(found):
        part = lot.part()
        part.library = seat.campaign
        lots.append((lot, part, kinds[type(part)], stashes.price_for(found, lot, taker)))
    sheet = sheet_for(seat, taker) if taker and not found.plan_key else None
    rate = found.rate if found.is_shop else 0
    own = [
        (g, money.selling_price(g.cost, rate=rate)) for g in (_goods(seat, sheet) if sheet else [])
    ]
    sharers = stashes.sharers(seat.campaign) if sheet else []
    return {
        "lots": lots,
        "sheet": sheet,
        "own": [(goods, price) for goods, price in own if price or not found.is_shop],
        "sharers": sharers if money.total(found.purse) >= len(sharers) else [],
    }


def edit_stash(request: HttpRequest, campaign: str, key: str = "") -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    with editing(request, seat):
        found = _known(request, seat, key) if key else Stash(campaign=seat.campaign)
        if key and "open" in request.GET and request.method == "POST":
            is_open = request.GET["open"] == "yes" and not found.plan_key
            stashes.edit_stash(seat, action_key(request), key=key, is_open=is_open)
            return redirect("stash", campaign, key)
        form, once = StashForm(posted(request), seat, found), action_key(request)
        if form.is_valid():
            with refusals_on(form):
                if key:
                    stashes.edit_stash(seat, once, key=key, **form.values())
                else:
                    stashes.create_stash(seat, once, **form.values())
                return redirect("stash", campaign, key or seat.campaign.stashes.latest("pk").key)
    return render_at(request, seat, f"{TEMPLATES}/stash_form.html", {"form": form, "stash": found})


@require_POST
def remove_stash(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    stashes.remove_stash(seat, action_key(request), key=key)
    return done(request, seat.campaign)


def _stockable(seat: Seat, found: Stash) -> list[PartType]:
    """A shop also sells effects, as services."""
    models = (Goods, EffectBase) if found.is_shop else (Goods,)
    return [kind for kind in shelves.kinds_of(seat.campaign) if issubclass(kind.model, models)]


def _presets(seat: Seat, kind: PartType) -> dict[str, Part]:
    """The game's own effects are conditions, which nobody would buy."""
    return shelves.presets_for(seat.campaign, kind) if issubclass(kind.model, Goods) else {}


def _picked(seat: Seat, kinds: list[PartType], pick: str) -> Part:
    name, _dot, key = pick.partition(".")
    for kind in [each for each in kinds if each.key == name]:
        shelved = shelves.shelved(seat.campaign, kind, [key])
        if part := _presets(seat, kind).get(key) or next(iter(shelved), None):
            return part
    raise Refusal("not_in_library")


def add_lot(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    """It stays open after a pick, since a shop is stocked with many things at once."""
    seat = gm_seat_at(request, campaign)
    found, search, once = _known(request, seat, key), Search.of(request), action_key(request)
    kinds, pick = _stockable(seat, found), request.POST.get("pick", "")
    form = LotForm(None if pick else posted(request), found)
    if pick:
        part = _picked(seat, kinds, pick)
        count = None if found.is_shop else getattr(part, "count", 1) or 1
        stashes.add_lot(seat, once, key=key, part=part, count=count, price=getattr(part, "cost", 0))
        return HttpResponse(status=204) if is_htmx(request) else redirect(request.path)
    if form.is_valid():
        with refusals_on(form):
            count, price = form.cleaned_data["quantity"], form.cleaned_data["price"]
            stashes.add_lot(seat, once, key=key, part=form.item(), count=count, price=price)
            return redirect("stash", campaign, key)
    pages = [(k, shelves.ready_made(seat.campaign, k, _presets(seat, k), search)) for k in kinds]
    context = {"form": form, "stash": found, "pages": pages, "lots": stashes.on_show(found)}
    return render_at(request, seat, f"{TEMPLATES}/lot_form.html", context)


def edit_lot(request: HttpRequest, campaign: str, key: str, lot: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    with editing(request, seat):
        found = _known(request, seat, key)
        if (stored := found.lots.filter(key=lot).first()) is None:
            raise Refusal("already_taken") if is_htmx(request) else Http404
        form = LotForm(posted(request), found, stored)
        if "remove" in request.POST or form.is_valid():
            values = {"quantity": 0} if "remove" in request.POST else form.changes()
            stashes.edit_lot(seat, action_key(request), key=key, lot=lot, **values)
            return redirect("stash", campaign, key)
    context = {"form": form, "stash": found, "lot": stored}
    return render_at(request, seat, f"{TEMPLATES}/lot_form.html", context)
