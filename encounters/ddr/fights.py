from collections.abc import Sequence
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models.skills import skill_list
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.forms import Chips
from encounters.fights.game import GameFights
from rules import ddr


class Shot(NamedTuple):
    weapon: ddr.Weapon
    threshold: int
    chance: Fraction


def shots(campaign: Campaign, combatant: ddr.Combatant) -> list[Shot]:
    found, skills = [], skill_list(campaign)
    for weapon in [each for each in combatant.weapons if each.skill in skills]:
        threshold = combatant.threshold(skills[weapon.skill].group, weapon.skill)
        found.append(Shot(weapon, threshold.value, ddr.odds(threshold).success))
    return found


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

    def stat_block(self, campaign: Campaign, combatant: Any, foes: Sequence[Any]) -> list[Shot]:
        return shots(campaign, combatant)

    def menu(self, fight: Any, key: str) -> list[Shot]:
        return shots(fight.campaign, fight.state[key])
