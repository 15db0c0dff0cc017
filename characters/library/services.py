"""What a GM prepares for the campaign as a whole."""

from collections.abc import Iterable

from characters.models.skills import CampaignSkill, custom_key, skill_list
from characters.sheets.history import set_values
from characters.sheets.services.base import log_preparation
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.files.records import plain_values
from dedrel_site.web.text import fold
from rules import Refusal

MAX_CUSTOM_SKILLS = 60


def add_skills(change: Change, skills: Iterable[CampaignSkill]) -> None:
    """Give the campaign those of these custom skills that it lacks."""
    here = set(change.campaign.skills.exclude(name="").values_list("key", flat=True))
    new = {skill.key: plain_values(skill) for skill in skills if skill.key not in here}
    if new and len(here) + len(new) > MAX_CUSTOM_SKILLS:
        raise Refusal("list_is_full", limit=MAX_CUSTOM_SKILLS)
    for values in new.values():
        change.create(CampaignSkill(campaign=change.campaign, **values))


@action
def add_skill(change: Change, *, name: str, group: str) -> Entry:
    change.require_gm()
    skills = skill_list(change.campaign).values()
    if any(fold(name) in skill.spellings for skill in skills):
        raise Refusal("skill_exists", name=name)
    add_skills(change, [CampaignSkill(key=custom_key(name), name=name, group=group)])
    return log_preparation(change, "skills")


@action
def hide_skill(change: Change, *, key: str, hidden: bool) -> Entry | None:
    change.require_gm()
    blank = CampaignSkill(campaign=change.campaign, key=key)
    row = change.campaign.skills.filter(key=key).first() or blank
    differences = set_values(change, row, {"is_hidden": hidden})
    return log_preparation(change, "skills") if differences else None
