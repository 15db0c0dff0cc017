"""What turning any item into a part needs: its surroundings, and a record of what is left over."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from characters.dedrel.bonuses import Stored, worded
from characters.dedrel.foundry.bonuses import Bonuses
from characters.dedrel.foundry.formulas import Dice, dice_of, number_of
from characters.dedrel.foundry.keys import Catalogue
from characters.dedrel.foundry.shapes.actors import Stats
from characters.dedrel.foundry.shapes.items import ActiveEffect, Change, Item
from characters.dedrel.foundry.wording import change_in_words, formula_in_words, prose_in_words
from characters.dedrel.models.abilities import Recharge
from characters.exchange.imported import Imported
from characters.models import Part
from characters.models.limits import DESCRIPTION_LENGTH
from characters.models.parts import Values
from dedrel_site.campaigns.models import Campaign

P = TypeVar("P", bound=Part)


@dataclass
class Setting:
    """An item is on an actor, which has `stats` and whose `ranks` are known, or else by itself."""

    report: Imported
    catalogue: Catalogue
    bonuses: Bonuses
    stats: Stats | None = None
    ranks: Mapping[str, int] = field(default_factory=dict)
    credit: str = ""
    campaign: Campaign | None = None
    # The names of the items that work here, but for some rule that is kept as text.
    partly_text: list[str] = field(default_factory=list)
    # And of those with a rule that is no more than text in Foundry either.
    with_prose: list[str] = field(default_factory=list)
    with_recipes: list[str] = field(default_factory=list)

    def in_library(self, model: type[P], *origins: str) -> P | None:
        """What an earlier import has left there, for an item that refers to its compendium."""
        if self.campaign is None:
            return None
        return model._default_manager.filter(library=self.campaign, origin__in=origins).first()


class Conversion:
    def __init__(self, item: Item, setting: Setting) -> None:
        self.item, self.details, self.setting = item, item.system, setting
        # Both go into the description. `prose` is no more than text in Foundry either.
        self.left_over: list[str] = []
        self.prose: list[str] = []
        self.recipe = ""

    def leave(self, label: object, formula: object = "") -> None:
        self.left_over.append(f"{label}: {formula_in_words(str(formula))}".rstrip(": "))

    def resolve(self, changes: Iterable[Change], **how: Any) -> list[Stored]:
        found = self.setting.bonuses.resolve(changes, **how)
        self.left_over += map(change_in_words, found.unknown)
        if found.void:
            self.setting.report.remark("change_is_void", name=self.item.name)
        return found.bonuses

    def passive_bonuses(self) -> list[Stored]:
        stats = self.setting.stats
        in_force = stats is not None and stats.has_in_use(self.item)
        found = self.resolve(self.item.passive_changes, in_force=in_force)
        # Only an effect is ever used up.
        return [b | {"is_kept": True} if b["target"].startswith("next:") else b for b in found]

    def leave_effect(self, effect: ActiveEffect, label: str = "") -> None:
        found = self.setting.bonuses.resolve(effect.all_changes)
        lines = [*(worded(b, None) for b in found.bonuses), *map(change_in_words, found.unknown)]
        head = " ".join(filter(None, [effect.name or self.item.name, label and f"({label})"]))
        if lines or effect.statuses or effect.is_aura:
            self.leave(head, ", ".join(lines))
        elif effect.name != self.item.name:
            self.prose.append(head)
        if not lines:
            self.keep_text(effect)

    def keep_text(self, effect: ActiveEffect) -> None:
        """For an effect that has no changes, whose rule is all in its description."""
        if effect.description not in self.details.description:
            self.prose.append(effect.description.rstrip("."))

    def leave_missing(self, name: str) -> None:
        self.leave(_("Not in the file"), name)
        self.setting.report.remark("compendium_needed")

    def dice(self, label: object, formula: str, *, may_add: bool = False) -> Dice:
        dice = dice_of(formula, self.setting.ranks, may_add=may_add)
        if formula and not dice.formula:
            self.leave(label, formula)
        return dice

    def charges(self) -> Values:
        details = self.details
        most = number_of(details.uses_max or "0", self.setting.ranks)
        if most is None:
            self.leave(_("Charges"), details.uses_max)
        if not most or most < 0:
            return {}
        # Foundry counts no charges whose limit is a formula, so none of those are spent.
        is_counted = self.setting.stats is not None and details.uses_max.isdigit()
        return {
            "max_charges": most,
            "charges": min(max(details.uses_value, 0), most) if is_counted else most,
            "recharge": details.uses_per if details.uses_per in Recharge.values else "none",
        }

    def goods(self, count: int = 1) -> Values:
        weight = round(Decimal(str(self.details.weight)) * count, 2)
        return {"weight": weight, "cost": round(self.details.base_price)}

    def make(self, model: type[P], **values: Any) -> P:
        named = {"name": self.item.name, "origin": self.item.origin}
        return self.setting.report.make(model, **named | values)

    def description(self) -> str:
        """Its own text gives way, so that a rule or the credit is never cut off."""
        details = self.details
        own = [details.description, details.effect_description, details.feature_description]
        text = prose_in_words("\n".join(filter(None, own)))
        rules = "; ".join(dict.fromkeys([*self.prose, *self.left_over]))[: DESCRIPTION_LENGTH // 2]
        end = "\n".join(filter(None, [rules, self.recipe[:300], self.setting.credit]))
        room = DESCRIPTION_LENGTH - len(end) - bool(end)
        if len(text) > room:
            self.setting.report.remark("text_shortened", text=text[:40], limit=room)
        return f"{text[:room]}\n{end}".strip()
