from typing import ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.forms import Chips
from encounters.fights.game import GameFights
from rules import ddr


class DdrFights(GameFights):
    rolls_initiative = False
    rests: ClassVar = {"rest": _("Rest")}

    def damage_fields(self, campaign: Campaign) -> dict[str, forms.Field]:
        gauges = [("health", _("Health")), ("sanity", _("Sanity"))]
        return {
            "kind": forms.ChoiceField(
                label=_("To what"), choices=gauges, initial="health", widget=Chips
            )
        }

    def rest_returns_rerolls(self, campaign: Campaign) -> bool:
        return ddr.refreshes(ddr.Refresh(campaign.refresh), ddr.Moment.REST)
