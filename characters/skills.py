"""A campaign's skills: its game's list, with those that it adds or hides."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from django.db import models

from characters import lookups
from characters.games import game_of
from characters.models import CampaignSkill
from dedrel_site.campaigns.models import Campaign
from dedrel_site.text import fold
from rules import Name

_CACHE = "_skill_list"


@dataclass(frozen=True)
class SkillInfo:
    key: str
    name: Name
    group: str
    is_hidden: bool = False
    is_custom: bool = False

    @property
    def spellings(self) -> set[str]:
        return {fold(self.name.en), fold(self.name.ru), self.key}


def skill_list(campaign: Campaign) -> dict[str, SkillInfo]:
    """Read once for each `campaign` object, which lives for one request or one change."""
    if _CACHE not in vars(campaign):
        set_skills(campaign, lookups.own_skills(campaign.pk))
    cached: dict[str, SkillInfo] = vars(campaign)[_CACHE]
    return cached


@cache
def _usual_skills(system: str) -> dict[str, SkillInfo]:
    listed = game_of(Campaign(system=system)).skills
    return {key: SkillInfo(key, name, group) for key, (name, group) in listed.items()}


def set_skills(campaign: Campaign, own: Iterable[CampaignSkill]) -> None:
    rows = {row.key: row for row in own}
    skills = dict(_usual_skills(campaign.system))
    for key, row in rows.items():
        if key in skills:
            skills[key] = replace(skills[key], is_hidden=row.is_hidden)
        else:
            skills[key] = SkillInfo(key, Name(row.name, row.name), row.group, row.is_hidden, True)
    vars(campaign)[_CACHE] = skills


def named_skill(row: models.Model) -> str:
    """The key of the skill that a row of a sheet is about, if any."""
    kind, _colon, key = getattr(row, "target", "").partition(":")
    if row._meta.model_name == "skill":
        return str(getattr(row, "key", ""))
    return str(key if kind == "skill" else getattr(row, "skill", ""))


def custom_key(name: str) -> str:
    """Made from the name, so that a copy in another campaign finds its skill there."""
    return f"custom_{hashlib.sha256(fold(name).encode()).hexdigest()[:10]}"


def find_skills(campaign: Campaign, typed: str) -> list[SkillInfo]:
    """The skill with that name in either language, or else those whose names begin with it."""
    wanted, skills = fold(typed), skill_list(campaign).values()
    if exact := [skill for skill in skills if wanted in skill.spellings]:
        return exact
    shown = [skill for skill in skills if not skill.is_hidden]
    return [skill for skill in shown if any(name.startswith(wanted) for name in skill.spellings)]
