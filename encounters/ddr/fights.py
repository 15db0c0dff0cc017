from collections.abc import Iterator
from decimal import Decimal
from typing import ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.ddr.sheet import DdrSheet
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.forms import Chips
from encounters.checks.game import Facts
from encounters.fights.game import Blow, GameFights, Refill
from rules import ddr
from rules.dice import DiceSource


class DdrFights(GameFights):
    rolls_initiative = False
    rests: ClassVar = {"rest": _("Rest")}

    def initiative(self, sheet: DdrSheet, dice: DiceSource) -> tuple[tuple[int, ...], Facts]:
        return ddr.initiative_rank(sheet.parameters), {"total": sheet.parameters.initiative}

    def blow_fields(self, campaign: Campaign) -> dict[str, forms.Field]:
        gauges = [("health", _("Health")), ("sanity", _("Sanity"))]
        return {
            "kind": forms.ChoiceField(
                label=_("To what"), choices=gauges, initial="health", widget=Chips
            )
        }

    def harm(self, sheet: DdrSheet, blow: Blow) -> tuple[Facts, Facts]:
        return sheet.adjusted(sheet.gauge(blow.kind), "-", Decimal(blow.amount)), {}

    def rest_returns_rerolls(self, campaign: Campaign) -> bool:
        return ddr.refreshes(ddr.Refresh(campaign.refresh), ddr.Moment.REST)

    def refills(self, sheet: DdrSheet, rest: str) -> Iterator[Refill]:
        if self.rest_returns_rerolls(sheet.campaign):
            for aspect in sheet.aspects:
                if aspect.rerolls_spent:
                    values = {"rerolls_spent": 0}
                    yield Refill(aspect, aspect.name, values, aspect.rerolls_left, aspect.level)
