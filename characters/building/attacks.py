"""An NPC's attacks, typed one a line."""

import re
from dataclasses import dataclass

from django import forms
from django.utils.translation import gettext as _

from characters.models.limits import NAME_LENGTH
from characters.sheets.fields import SkillsField, one_skill
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.text import tidy


@dataclass(frozen=True)
class TypedAttack:
    """`number` is for the skill, if one was typed. The game reads the `damage`."""

    name: str
    skill: str
    number: int | None
    damage: list[str]


def attack_in(line: str, campaign: Campaign, high: int) -> TypedAttack:
    name, skill, *damage = [*(tidy(each) for each in re.split("[,;]", line)), ""]
    if not (name and skill) or len(name) > NAME_LENGTH:
        raise forms.ValidationError(
            _("Write a name, a skill and damage, with commas between them.")
        )
    if skill[-1].isdigit():
        key, number = SkillsField(campaign, {}, high).read(skill)
        return TypedAttack(name, key, number, [*filter(None, damage)])
    return TypedAttack(name, one_skill(campaign, skill), None, [*filter(None, damage)])
