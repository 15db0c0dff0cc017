"""Shirma's own JSON for a character. docs/formats.md describes it."""

from typing import Any

import pydantic
from django.db import models

from characters.exchange.imported import ImportedCharacter, stand_in
from characters.models import Character, LedgerLine, Note, Part, Portrait, Purse, Waiver
from characters.models.skills import (
    SKILL_GROUPS,
    CampaignSkill,
    custom_key,
    named_skill,
    set_skills,
    skill_list,
)
from characters.sheets import portraits
from characters.sheets.games import game_of, systems
from characters.sheets.sheet import Sheet
from dedrel_site.campaigns.models import Campaign
from dedrel_site.files.records import Record, bad_value, load, plain_values
from rules import Refusal

FORMAT, VERSION = "shirma-character", 2
# Where it stands in its campaign does not travel with it.
_STANDING: tuple[str, ...] = ("key", "is_hidden", "is_archived", "is_absent", "in_library")
_STANDING += ("is_copy", "awaits_gm", "folder")


class _Document(pydantic.BaseModel, extra="forbid"):
    format: str
    version: int
    system: str
    extended: bool = False
    character: Record
    portrait: pydantic.Base64Bytes | None = None
    campaign_skills: list[Record] = []
    sheet: dict[str, list[Record]]


def _lists(campaign: Campaign) -> dict[str, Any]:
    everything = (*game_of(campaign).models, Note, Purse, LedgerLine, Waiver)
    return {str(model._meta.model_name): model for model in everything}


def _omitted(model: type[models.Model]) -> tuple[str, ...]:
    return _STANDING if issubclass(model, Character | Part) else ()


def _record(row: models.Model) -> Record:
    return plain_values(row, _omitted(type(row)))


def write_document(sheet: Sheet) -> Record:
    character, campaign = sheet.character, sheet.campaign
    lists = {name: sheet.rows(model) for name, model in _lists(campaign).items()}
    named = {named_skill(row) for rows in lists.values() for row in rows}
    own = [s for s in skill_list(campaign).values() if s.is_custom and s.key in named]
    return {
        "format": FORMAT,
        "version": VERSION,
        "system": campaign.system,
        "extended": campaign.extended,
        "character": _record(character),
        "campaign_skills": [{"key": s.key, "name": s.name.en, "group": s.group} for s in own],
        "sheet": {
            name: [_record(row) for row in sorted(rows, key=lambda row: row.pk)]
            for name, rows in lists.items()
        },
        "portrait": character.portrait and character.portrait.image,
    }


def read_document(raw: Record) -> ImportedCharacter:
    if isinstance(raw.get("version"), int) and raw["version"] > VERSION:
        raise Refusal("newer_file")
    try:
        document = _Document.model_validate(raw)
    except pydantic.ValidationError as error:
        raise bad_value(error) from None
    if document.system not in systems():
        raise Refusal("unknown_game", game=document.system[:40])
    campaign = stand_in(document.system, extended=document.extended)
    profile = _record(_load("character", Character, document.character))
    imported = ImportedCharacter(campaign, **profile)
    imported.skills = [_load("campaign_skills", CampaignSkill, s) for s in document.campaign_skills]
    groups = SKILL_GROUPS[campaign.system]
    if any(s.key != custom_key(s.name) or s.group not in groups for s in imported.skills):
        raise Refusal("bad_value", path="campaign_skills")
    set_skills(campaign, imported.skills)
    if document.portrait:
        portraits.require_stored(Portrait(image=document.portrait))
        imported.portrait = document.portrait
    if not (imported.character.name and document.sheet.get("basics")):
        raise Refusal("bad_value", path="sheet.basics" if profile["name"] else "character.name")
    for name, records in document.sheet.items():
        _read_list(imported, name, records)
    return imported


def _read_list(imported: ImportedCharacter, name: str, records: list[Record]) -> None:
    model, known = _lists(imported.campaign).get(name), {"", *skill_list(imported.campaign)}
    if model is None:
        raise Refusal("bad_value", path=f"sheet.{name[:40]}")
    rows = [imported.keep(_load(f"sheet.{name}.{n}", model, r)) for n, r in enumerate(records)]
    if unknown := set(map(named_skill, rows)) - known:
        raise Refusal("unknown_skill", name=min(unknown))
    for constraint in model._meta.constraints:
        if isinstance(constraint, models.UniqueConstraint):
            fields = set(constraint.fields) - {"character", "library"}
            if len({tuple(getattr(row, f) for f in fields) for row in rows}) < len(rows):
                raise Refusal("bad_value", path=f"sheet.{name}")


def _load(path: str, model: Any, record: Record) -> Any:
    try:
        return load(model, record, omit=_omitted(model))
    except Refusal as refusal:
        raise Refusal("bad_value", path=f"{path}.{refusal.details['path']}") from None
