"""What a GM prepares for the campaign as a whole."""

from characters.models import CampaignNotes
from characters.models.skills import CampaignSkill, custom_key, skill_list
from characters.sheets.history import set_values
from characters.sheets.services.base import log_preparation
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.web.text import fold
from rules import Refusal

MAX_CUSTOM_SKILLS = 60


@action
def add_skill(change: Change, *, name: str, group: str) -> Entry:
    change.require_gm()
    skills = skill_list(change.campaign).values()
    if any(fold(name) in skill.spellings for skill in skills):
        raise Refusal("skill_exists", name=name)
    if sum(skill.is_custom for skill in skills) >= MAX_CUSTOM_SKILLS:
        raise Refusal("list_is_full", limit=MAX_CUSTOM_SKILLS)
    change.create(
        CampaignSkill(campaign=change.campaign, key=custom_key(name), name=name, group=group)
    )
    return log_preparation(change, "skills")


@action
def hide_skill(change: Change, *, key: str, hidden: bool) -> Entry | None:
    change.require_gm()
    blank = CampaignSkill(campaign=change.campaign, key=key)
    row = change.campaign.skills.filter(key=key).first() or blank
    differences = set_values(change, row, {"is_hidden": hidden})
    return log_preparation(change, "skills") if differences else None


@action
def write_campaign_notes(change: Change, *, text: str) -> Entry | None:
    change.require_gm()
    blank = CampaignNotes(campaign=change.campaign)
    notes = CampaignNotes.objects.filter(campaign=change.campaign).first() or blank
    return log_preparation(change, "notes") if set_values(change, notes, {"text": text}) else None
