"""A campaign's skills: its game's list, with those that it adds or hides."""

import hashlib
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, replace

from django.db import models

from characters.models.limits import NAME_LENGTH, SKILL_KEY_LENGTH, unique
from dedrel_site.campaigns.models import Campaign, GameRow, Signal
from dedrel_site.web.text import fold
from dedrel_site.web.words import by_keyword
from rules import Name


class CampaignSkill(GameRow):
    """A skill that the campaign adds, or with no name one of the game's that it may hide."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="skills")
    key = models.CharField(max_length=SKILL_KEY_LENGTH)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    group = models.CharField(max_length=16, blank=True)
    is_hidden = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [unique("campaign", "key")]

    def signals(self, fields: AbstractSet[str]) -> Iterable[Signal]:
        return ["campaign"]


_CACHE = "_skill_list"


@dataclass(frozen=True)
class SkillInfo:
    key: str
    name: Name
    group: str
    is_hidden: bool = False
    is_custom: bool = False
    keywords: Name | None = None

    @property
    def spellings(self) -> set[str]:
        return {fold(self.name.en), fold(self.name.ru), self.key}


# By game: its skills, and the names of their groups.
GAME_SKILLS: dict[str, dict[str, SkillInfo]] = {}
SKILL_GROUPS: dict[str, Mapping[str, Name]] = {}


def skill_list(campaign: Campaign) -> dict[str, SkillInfo]:
    """Read once for each `campaign` object, which lives for one request or one change."""
    if _CACHE not in vars(campaign):
        set_skills(campaign, campaign.remembered("skills", lambda: [*campaign.skills.all()]))
    cached: dict[str, SkillInfo] = vars(campaign)[_CACHE]
    return cached


def set_skills(campaign: Campaign, own: Iterable[CampaignSkill]) -> None:
    rows = {row.key: row for row in own}
    skills = dict(GAME_SKILLS[campaign.system])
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
    """The skill with that name in either language, or those that begin with it, or cover it."""
    wanted, skills = fold(typed), skill_list(campaign).values()
    if exact := [skill for skill in skills if wanted in skill.spellings]:
        return exact
    shown = [skill for skill in skills if not skill.is_hidden]
    begun = [skill for skill in shown if any(name.startswith(wanted) for name in skill.spellings)]
    return begun or by_keyword(typed, {skill: skill.keywords for skill in shown if skill.keywords})
