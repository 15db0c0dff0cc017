from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import template
from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.forms import BaseForm, BoundField
from django.urls import reverse

from characters.belongings.stashes import loot_on_offer
from characters.models import Goods, Part
from characters.models.limits import Rights
from characters.models.money import in_coins
from characters.models.skills import skill_list
from characters.sheets.access import may_create, rights_of
from characters.sheets.fields import skill_choices
from characters.sheets.games import game_of
from characters.sheets.part_forms import PartType
from characters.sheets.roster import Member, Roster
from characters.sheets.sheet import Flaw, Sheet, worded
from dedrel_site.campaigns.models import Campaign

register = template.Library()
register.filter(may_create)
register.filter(worded)
register.filter(loot_on_offer)
register.simple_tag(in_coins)
register.filter(rights_of)
register.filter(skill_choices)


@register.filter
def has_growth(campaign: Campaign) -> bool:
    return game_of(campaign).sheet.has_growth(campaign)


@register.simple_tag
def field_of(form: BaseForm, *name: str) -> BoundField | None:
    return form["-".join(name)] if "-".join(name) in form.fields else None


@register.simple_tag
def flaws_at(
    sheet: Sheet, *codes: str, stat: str | None = None, skill: str | None = None
) -> list[Flaw]:
    """The problems that arise at one place on the builder."""
    return [
        flaw
        for flaw in sheet.flaws
        if not codes or flaw.code.startswith(codes)
        if stat in (None, flaw.problem.stat) and skill in (None, flaw.problem.skill)
    ]


@register.filter
def what_changed(difference: Mapping[str, Any]) -> str:
    """The label of a difference's field, or with no field of the kind of part."""
    try:
        options = apps.get_model(difference["model"])._meta
        named = options.get_field(difference["field"]) if difference["field"] else options
    except (LookupError, FieldDoesNotExist):
        return str(difference["field"])
    return str(named.verbose_name)


@dataclass(frozen=True)
class PartList:
    kind: PartType
    parts: list[Part]
    may_add: bool


@register.simple_tag
def part_list(sheet: Sheet, kind: str, rights: Rights | None = None) -> PartList | None:
    found = game_of(sheet.campaign).part_types(sheet.campaign).get(kind)
    if found is None:
        return None
    return PartList(found, sheet.rows(found.model), bool(rights and found.model().may_edit(rights)))


@register.filter
def editable_with(part: Part, rights: Rights | None) -> bool:
    return rights is not None and part.may_edit(rights)


@register.simple_tag
def part_url(part: Part, kind: PartType, *step: str) -> str:
    route = f"{'step' if step else 'edit'}_{'' if part.character else 'library_'}part"
    home = [part.character.key] if part.character else []
    return reverse(route, args=[part.campaign.key, *home, kind.key, part.key, *step])


@register.simple_tag
def best_at(roster: Roster, campaign: Campaign, skill: str) -> list[Member] | None:
    """None if there is no such skill."""
    return roster.best_at(skill) if skill in skill_list(campaign) else None


@register.filter
def score(sheet: Sheet, skill: str) -> int:
    return sheet.score(skill)


@register.filter
def part_lists(sheet: Sheet) -> list[PartList]:
    kinds = game_of(sheet.campaign).part_types(sheet.campaign).values()
    return [PartList(kind, parts, False) for kind in kinds if (parts := sheet.rows(kind.model))]


@register.filter
def has_value(value: object) -> bool:
    return value is not None and value != ""


@register.filter
def uncapitalized(text: str) -> str:
    """For the middle of a sentence. An abbreviation stays as it is."""
    return text if text[:2].isupper() else text[:1].lower() + text[1:]


@register.filter
def can_be_given(part: Part) -> bool:
    return isinstance(part, Goods) and bool(part.character and part.count and part.is_loose)
