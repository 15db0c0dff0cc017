from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.dedrel.labels import RARITIES
from characters.dedrel.models.abilities import Ability, Maker, Recharge
from characters.dedrel.models.bonused import WithBonuses
from characters.models import Counted, Part
from characters.models.limits import Rights, range_checks
from characters.models.parts import COUNTED_RANGES, Values
from dedrel_site.files.records import load
from rules import dedrel
from rules.dedrel import casting
from rules.fight import Charges

RANGES = COUNTED_RANGES | {"max_charges": (1, 99), "charges": (0, 99)}
SLOTS = {
    "head": _("On the head"),
    "neck": _("On the neck"),
    "torso": _("On the body"),
    "hand": _("On a hand or arm"),
}


class MagicItem(WithBonuses, Counted):
    """`ability` has the values of what it does when it is used. One with a `slot` must be worn."""

    class Kind(models.TextChoices):
        ITEM = "item", _("Magic item")
        POTION = "potion", _("Potion")
        SCROLL = "scroll", _("Scroll")
        SINGLE_USE = "once", _("Single-use item")

    kind = models.CharField(_("Kind"), max_length=8, choices=Kind, default=Kind.ITEM)
    ability = models.JSONField(_("When used, it works as"), default=dict, blank=True)
    rarity = models.CharField(_("Rarity"), max_length=16, choices=RARITIES, default="common")
    slot = models.CharField(_("It works only when worn"), max_length=8, choices=SLOTS, blank=True)
    is_worn = models.BooleanField(_("Worn"), default=False)
    is_quick = models.BooleanField(_("In a quick slot: using it takes no AP"), default=False)
    max_charges = models.PositiveSmallIntegerField(_("Charges, if limited"), null=True)
    charges = models.PositiveSmallIntegerField(_("Charges left"), default=0)
    recharge = models.CharField(
        _("Recharge"), max_length=16, choices=Recharge, default=Recharge.NONE
    )
    description = models.TextField(_("Description"), blank=True)

    ranges = RANGES
    # What it does is the GM's to say, though anyone may carry it.
    gm_fields = frozenset(
        {"kind", "ability", "bonuses", "rarity", "slot", "max_charges", "recharge", "quantity"}
    )
    steps = {"less": "keep", "more": "gm", "toggle": "keep"}

    class Meta(Part.Meta):
        verbose_name = _("Magic item")
        constraints = [*Part.Meta.constraints, *range_checks(RANGES)]

    def clean(self) -> None:
        super().clean()
        if self.ability:
            load(Ability, self.ability, omit=["key"])

    def may_edit(self, rights: Rights) -> bool:
        return rights.keep if self.pk else rights.gm

    @property
    def held(self) -> Ability | None:
        """Unsaved, as if it were on the same sheet."""
        return Ability(key=self.key, **self.home, **self.ability) if self.ability else None

    def show_ability(self) -> str | None:
        return str(self.ability["name"]) if self.ability else None

    @property
    def is_used_up(self) -> bool:
        return self.kind != self.Kind.ITEM

    @property
    def is_in_force(self) -> bool:
        return bool(self.quantity) and (self.is_worn or not self.slot)

    @property
    def uses(self) -> Charges | None:
        if self.is_used_up:
            return Charges(self.name, self.quantity)
        return (
            Charges(self.name, self.charges, self.max_charges, self.recharge)
            if self.max_charges
            else None
        )

    def rule(self, maker: Maker) -> dedrel.Action | None:
        if not (self.held and self.is_in_force):
            return None
        action, key = replace(self.held.rule(maker), name=self.name), self.action_key
        if self.kind == self.Kind.SCROLL:
            return casting.from_scroll(action, key, self.rarity, is_quick=self.is_quick)
        if self.kind == self.Kind.POTION:
            return casting.from_potion(action, key, is_quick=self.is_quick)
        return replace(casting.from_item(action, key), is_given=self.is_used_up)

    def with_left(self, left: int) -> Values:
        return {"quantity" if self.is_used_up else "charges": left}

    def completed(self, values: Values) -> Values:
        is_new_limit = "max_charges" in values and "charges" not in values
        return {**values, "charges": values["max_charges"] or 0} if is_new_limit else values

    def stacked_on(self, others: Iterable[Self]) -> tuple[Self, Values] | None:
        return super().stacked_on(others) if self.is_used_up else None

    def step_toggle(self) -> Values:
        return {"is_worn": not self.is_worn}

    def displaces(self, sheet: Any) -> Iterable[tuple[Part, Values]]:
        worn = [
            each
            for each in sheet.rows(MagicItem)
            if each.is_worn and each.slot == self.slot and each != self
        ]
        room = casting.room_for(self.slot, has_tail=sheet.numbers.specials["tail"] > 0)
        return [(each, {"is_worn": False}) for each in worn[room - 1 :] if self.is_worn]
