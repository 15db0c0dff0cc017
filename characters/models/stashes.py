"""Things that nobody carries: the party's stash, loot and shops."""

from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from decimal import Decimal

from django.apps import apps
from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.models.limits import MAX_MONEY, NAME_LENGTH, range_checks, unique
from characters.models.money import HoldsCoins
from characters.models.parts import EffectBase, Goods, Part
from dedrel_site.campaigns.facts import Audience, everyone_if
from dedrel_site.campaigns.models import Campaign, GameRow, Signal
from dedrel_site.files.records import load, require_valid
from dedrel_site.web.keys import Keyed
from rules import money

STASH_RANGES = {"markup": (-100, 1000), "rate": (0, 200), "capacity": (1, 99_999)}
LOT_RANGES = {"quantity": (0, 999_999), "price": (0, MAX_MONEY)}
# The subject of the cache for a campaign's list of stashes.
STASHES = "@stashes"


class Stash(Keyed, HoldsCoins, GameRow):
    """One with a `plan_key` is that encounter's loot, of which a copy is handed out."""

    class Kind(models.TextChoices):
        PARTY = "party", _("The party’s own: anyone puts things in and takes them out")
        LOOT = "loot", _("Loot: it is on offer until it is empty")
        SHOP = "shop", _("A shop: things have prices")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="stashes")
    name = models.CharField(max_length=NAME_LENGTH)
    kind = models.CharField(_("Kind"), max_length=8, choices=Kind, default=Kind.LOOT)
    is_open = models.BooleanField(_("Players can use it"), default=False)
    plan_key = models.CharField(max_length=16, blank=True)
    capacity = models.PositiveIntegerField(_("Holds at most, kg"), null=True)
    markup = models.SmallIntegerField(_("Markup, per cent"), default=0)
    rate = models.PositiveSmallIntegerField(
        _("Pays for goods, per cent of their price"), default=money.USUAL_RATE
    )
    is_rich = models.BooleanField(_("It never runs out of money"), default=True)
    # In per cent, by a character's key.
    discounts = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            unique("campaign", "key"),
            models.UniqueConstraint(
                fields=["campaign", "plan_key"],
                condition=~models.Q(plan_key=""),
                name="plan_has_one_loot",
            ),
            *range_checks(STASH_RANGES),
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        super().clean()
        are_percentages = all(type(n) is int and 0 <= n <= 100 for n in self.discounts.values())
        require_valid({"discounts": are_percentages})

    @property
    def is_shop(self) -> bool:
        return self.kind == self.Kind.SHOP

    @property
    def audience(self) -> Audience:
        return everyone_if(self.is_open)

    @property
    def purse(self) -> dict[int, int]:
        return self.purse_in(self.campaign)

    def stales(self, fields: AbstractSet[str]) -> tuple[str, ...]:
        return (STASHES,)

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return [self.audience.mark("stashes")]


class Lot(Keyed, GameRow):
    """So many of one thing, or with no `quantity` any number. `values` are those of its `model`."""

    stash = models.ForeignKey(Stash, models.CASCADE, related_name="lots")
    model = models.CharField(max_length=40)
    values = models.JSONField(default=dict)
    quantity = models.PositiveIntegerField(_("Quantity"), null=True)
    price = models.PositiveIntegerField(_("Price, in the smallest coin"), default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [unique("stash", "key"), *range_checks(LOT_RANGES)]

    def __str__(self) -> str:
        return str(self.values["name"])

    def clean(self) -> None:
        stocked = [m for m in apps.get_models() if issubclass(m, Goods | EffectBase)]
        is_stocked = self.model in [each._meta.label_lower for each in stocked]
        require_valid({"model": is_stocked, "quantity": self.quantity != 0})
        self.part()

    def part(self) -> Part:
        """One of them, unsaved. An effect is a service."""
        part: Part = load(apps.get_model(self.model), self.values, omit=["key"])
        return part

    @property
    def is_service(self) -> bool:
        return issubclass(apps.get_model(self.model), EffectBase)

    @property
    def weight(self) -> Decimal:
        return Decimal(str(self.values.get("weight", 0))) * (self.quantity or 0)

    def stales(self, fields: AbstractSet[str]) -> tuple[str, ...]:
        return (STASHES,)

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return self.stash.signals(fields)
