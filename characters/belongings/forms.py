from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.belongings.stashes import party_stash, stashes_for
from characters.models import Character, Goods, Item, Lot, Stash
from characters.models.limits import MAX_MONEY, NAME_LENGTH
from characters.models.money import coinage
from characters.models.stashes import LOT_RANGES, STASH_RANGES
from characters.sheets.roster import Roster
from dedrel_site.campaigns.models import Campaign, Seat
from dedrel_site.web.changes import ChangesForm
from dedrel_site.web.forms import Chips, LineField, NumberField, Options
from dedrel_site.web.paging import Listed, PickField
from dedrel_site.web.text import local

# In place of the key of the party's stash, until there is one.
NEW_PARTY_STASH = "party"
PARTY_STASH_NAME = _("The party’s stash")


def coin_fields(campaign: Campaign, purse: dict[int, int]) -> dict[str, forms.Field]:
    return {
        f"coins-{worth}": NumberField.or_zero(MAX_MONEY, local(name), purse.get(worth, 0))
        for worth, name in coinage(campaign).items()
    }


def receiver_field(seat: Seat, giver: Character, *, shops: bool, **options: Any) -> PickField:
    roster = Roster(seat)
    stashes = [
        Listed(each.key, each.name, is_far=each.kind == Stash.Kind.LOOT)
        for each in stashes_for(seat)
        if shops or not each.is_shop
    ]
    if not party_stash(seat.campaign):
        stashes.insert(0, Listed(NEW_PARTY_STASH, str(PARTY_STASH_NAME)))
    party = [each for each in roster.listed("party") if each.key != giver.key]
    npcs = [each._replace(is_far=True) for each in roster.listed("npcs") if each.key != giver.key]
    errors = dict.fromkeys(["required", "invalid_choice"], _("Choose who gets it."))
    options |= {"label": _("To whom"), "widget": Chips, "error_messages": errors}
    return PickField([*party, *stashes, *npcs], **options)


class CoinsForm(forms.Form):
    def __init__(self, data: QueryDict | None, campaign: Campaign, purse: dict[int, int]) -> None:
        super().__init__(data, auto_id="purse-%s")
        self.fields |= coin_fields(campaign, purse)

    def coin_inputs(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("coins-")]

    def has_coins(self) -> bool:
        return any(field.data for field in self.coin_inputs())

    def coins(self) -> dict[int, int]:
        return {
            int(f.name.partition("-")[2]): self.cleaned_data[f.name] for f in self.coin_inputs()
        }


class GiveForm(forms.Form):
    def __init__(self, data: QueryDict | None, seat: Seat, goods: Goods) -> None:
        super().__init__(data, auto_id="give-%s")
        assert goods.character
        self.fields["to"] = receiver_field(seat, goods.character, shops=True)
        if goods.count > 1:
            self.fields["count"] = NumberField(1, goods.count, label=_("How many"), initial=1)
        elif data and "count" in data:
            # There were more when the form was opened, and the service says so.
            self.fields["count"] = NumberField(*LOT_RANGES["quantity"], label=_("How many"))


class StashForm(ChangesForm):
    SHOP_FIELDS = ("markup", "rate", "is_rich")

    def __init__(self, data: QueryDict | None, seat: Seat, stash: Stash) -> None:
        super().__init__(data, auto_id="stash-%s")
        self.stash = stash
        self.fields["name"] = LineField(
            label=pgettext_lazy("of a thing", "Name"), max_length=NAME_LENGTH
        )
        if not stash.plan_key:
            self.fields["kind"] = forms.ChoiceField(
                label=_("Kind"), choices=Stash.Kind, widget=Options
            )
            room = ["capacity"] if seat.campaign.extended or stash.capacity else []
            for name in ("is_open", *room, *self.SHOP_FIELDS):
                self.fields[name] = self._field_for(name)
            for hero in Roster(seat).listed("party"):
                discount = stash.discounts.get(hero.key, 0)
                self.fields[f"discount-{hero.key}"] = NumberField.or_zero(100, hero.name, discount)
        self.initial = {name: getattr(stash, name) for name in self.fields if "-" not in name}
        self.fields |= coin_fields(seat.campaign, stash.purse)

    @staticmethod
    def _field_for(name: str) -> forms.Field:
        column: Any = Stash._meta.get_field(name)
        if name not in STASH_RANGES:
            return forms.BooleanField(label=column.verbose_name, required=False)
        empty = None if column.null else 0
        return NumberField(
            *STASH_RANGES[name], empty=empty, label=column.verbose_name, required=False
        )

    def group(self, *prefixes: str) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(prefixes)]

    def main_fields(self) -> list[forms.BoundField]:
        return self.group("name", "kind", "is_open")

    def coin_inputs(self) -> list[forms.BoundField]:
        return self.group("coins-")

    def shop_fields(self) -> list[forms.BoundField]:
        return self.group(*self.SHOP_FIELDS)

    def discount_fields(self) -> list[forms.BoundField]:
        return self.group("discount-")

    def room_fields(self) -> list[forms.BoundField]:
        return self.group("capacity")

    def values(self) -> dict[str, Any]:
        changed = self.changes() if self.stash.pk else self.cleaned_data
        values = {name: value for name, value in changed.items() if "-" not in name}
        coins = {int(worth): count for worth, count in self.changes("coins-").items()}
        values |= Stash.holding(self.stash.purse | coins) if coins else {}
        discounts = self.stash.discounts | self.changes("discount-")
        return values | {"discounts": {key: n for key, n in discounts.items() if n}}


class LotForm(ChangesForm):
    """For a lot, or with none for a plain item that is typed in."""

    name = LineField(label=pgettext_lazy("of a thing", "Name"), max_length=NAME_LENGTH)
    quantity = NumberField(*LOT_RANGES["quantity"], label=_("Quantity"), initial=1, required=False)
    price = NumberField(*LOT_RANGES["price"], empty=0, required=False)

    def __init__(self, data: QueryDict | None, stash: Stash, lot: Lot | None = None) -> None:
        initial = {"quantity": lot.quantity, "price": lot.price} if lot else {}
        super().__init__(data, initial=initial, auto_id="lot-%s")
        coin = local(coinage(stash.campaign)[1])
        self.fields["price"].label = _("Price, %(coin)s") % {"coin": coin}
        self.fields["quantity"].required = not stash.is_shop
        if stash.is_shop:
            self.fields["quantity"].help_text = _("Leave it empty, and it never runs out.")
        if lot:
            del self.fields["name"]

    def clean_quantity(self) -> int | None:
        """0 removes a lot, and so cannot start one."""
        quantity: int | None = self.cleaned_data["quantity"]
        if quantity == 0 and "name" in self.fields:
            raise forms.ValidationError(_("Say how many: one or more."))
        return quantity

    def item(self) -> Item:
        return Item(name=self.cleaned_data["name"], cost=self.cleaned_data["price"])
