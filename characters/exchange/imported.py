"""Characters and things that have been read from a file and are not yet stored."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import models
from django.utils.safestring import SafeString

from characters.models import Character, Note, Part, SheetRow
from characters.models.limits import DESCRIPTION_LENGTH, NOTE_LENGTH
from characters.models.skills import CampaignSkill, set_skills
from characters.sheets.games import game_of, read
from characters.sheets.services.base import MAX_PARTS
from characters.sheets.sheet import Sheet
from dedrel_site.campaigns.forms import GAME_SETTINGS
from dedrel_site.campaigns.models import Campaign
from dedrel_site.files.records import limits
from dedrel_site.web.http import explain
from dedrel_site.web.text import tidy
from rules import Refusal

Row = TypeVar("Row", bound=SheetRow | Part)


@dataclass(frozen=True)
class Remark:
    """Something that was not understood, or was changed. It is worded as a refusal is."""

    code: str
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def text(self) -> SafeString:
        return explain(Refusal(self.code, **self.details))


def stand_in(system: str, *, extended: bool) -> Campaign:
    """An unsaved campaign to work a sheet out in."""
    can_extend = any(variant.extended for variant in GAME_SETTINGS[system].variants.values())
    campaign = Campaign(system=system, extended=extended and can_extend)
    set_skills(campaign, ())
    return campaign


class Imported:
    def __init__(self) -> None:
        self.remarks: list[Remark] = []
        # The names of the things whose rules could be kept only as text.
        self.text_only: list[str] = []

    def remark(self, code: str, /, **details: Any) -> None:
        if (remark := Remark(code, details)) not in self.remarks:
            self.remarks.append(remark)

    def make(self, model: type[Row], **values: Any) -> Row:
        """A row, with any value that is beyond a sheet's limits brought within them."""
        return model(**self._fitted(model, values))

    def _fitted(self, model: type[models.Model], values: dict[str, Any]) -> dict[str, Any]:
        fitted = dict(values)
        for name, value in values.items():
            column = model._meta.get_field(name)
            if name in limits(model) and value is not None:
                low, high = limits(model)[name]
                fitted[name] = min(max(value, low), high)
            elif isinstance(column, models.TextField):
                fitted[name] = value[: NOTE_LENGTH if model is Note else DESCRIPTION_LENGTH]
            elif isinstance(column, models.CharField):
                value = tidy(value)
                fitted[name] = value[: column.max_length].strip()
            if fitted[name] != value and isinstance(value, str):
                self.remark("text_shortened", text=value[:40], limit=len(fitted[name]))
            elif fitted[name] != value:
                what = values.get("name") or values.get("key") or name
                self.remark("number_changed", what=what, value=value, stored=fitted[name])
        return fitted


class ImportedThing(Imported):
    """An item for the library. A shield that strikes is two parts, and a folder is none."""

    def __init__(self, system: str, name: str = "") -> None:
        super().__init__()
        self.system, self.name = system, name
        self.parts: list[Part] = []
        # The game has it already, as it has the basic manoeuvres.
        self.is_built_in = False


class ImportedCharacter(Imported):
    def __init__(self, campaign: Campaign, **profile: Any) -> None:
        super().__init__()
        # For its notes, if it goes into the library with a compendium.
        self.credit = ""
        self.character = Character(campaign=campaign, **self._fitted(Character, profile))
        self.rows: list[SheetRow | Part] = []
        # What keeps a player character's numbers as they are, if it is made an NPC.
        self.rows_as_npc: list[SheetRow] = []
        self.portrait: bytes | None = None
        # The skills of its old campaign that it uses.
        self.skills: list[CampaignSkill] = []

    @property
    def campaign(self) -> Campaign:
        return self.character.campaign

    def sheet(self) -> Sheet:
        return read(self.character).lay_out(self.rows)

    def add(self, model: type[Row], **values: Any) -> Row:
        return self.keep(self.make(model, **values))

    def keep(self, row: Row) -> Row:
        if (
            isinstance(row, Part)
            and sum(type(each) is type(row) for each in self.rows) >= MAX_PARTS
        ):
            raise Refusal("list_is_full", limit=MAX_PARTS)
        row.character = self.character
        self.rows.append(row)
        return row

    def make_npc(self) -> None:
        if self.rows_as_npc and not self.character.is_npc:
            for row in self.rows_as_npc:
                self.keep(row)
            self.remark("made_an_npc")
        self.character.is_npc = True

    def add_note(self, lines: Iterable[str]) -> None:
        if text := "\n".join(line for line in lines if line).strip():
            self.add(Note, text=text)

    def complete(self) -> None:
        """Add the rows that every sheet has, where the file gave none."""
        present = {(type(row), getattr(row, "key", "")) for row in self.rows}
        for row in game_of(self.campaign).first_rows(self.character):
            if (type(row), getattr(row, "key", "")) not in present:
                self.rows.append(row)
