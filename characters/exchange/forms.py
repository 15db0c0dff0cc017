from base64 import b64decode, b64encode
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from characters.exchange import reading
from characters.exchange.reading import Reading
from characters.exchange.rosters import MAX_ROWS
from characters.sheets.fields import ProseField
from dedrel_site.campaigns.forms import GAME_SETTINGS
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.forms import Options, Upload
from dedrel_site.web.http import explain
from dedrel_site.web.text import fold
from rules import Refusal

ROLES = {
    "as_is": _("As the file says: a roster’s rows join the party unless marked as NPCs"),
    "npcs": _("As hidden NPCs"),
    "library": _("As NPCs in the library"),
}


class ImportForm(forms.Form):
    """The preview carries the files on to the confirmation, so the server keeps nothing between."""

    uploads = forms.Field(
        label=_("Files"),
        required=False,
        widget=Upload(reading.MAX_MEGABYTES, ".json,.csv,.tsv,.txt,.xlsx", multiple=True),
    )
    pasted = ProseField(
        label=_("Or paste cells from a spreadsheet, with their headers"), rows=4, strip=False
    )
    role = forms.ChoiceField(label=_("Add them"), choices=ROLES, initial="as_is", widget=Options)

    def __init__(self, data: QueryDict | None, files: Any, campaign: Campaign) -> None:
        super().__init__(data, files)
        self.campaign, self.reading = campaign, Reading()
        self.sources: list[tuple[str, bytes]] = []
        foreign = [each for game in GAME_SETTINGS.values() for each in game.foreign_files]
        own = _("Shirma’s JSON, or a roster in CSV, TSV or XLSX.")
        self.fields["uploads"].help_text = ", ".join(map(str, [*foreign, own]))

    @property
    def carried(self) -> list[str]:
        """The files, and not the pasted cells, which go on as text."""
        return [b64encode(data).decode() for _name, data in self.sources]

    def clean(self) -> None:
        uploads = self.cleaned_data.get("uploads") or []
        pasted = self.cleaned_data.get("pasted", "")
        try:
            self.sources = [("", b64decode(text)) for text in self.data.getlist("carried")]  # type: ignore[attr-defined]
        except ValueError:
            raise BadRequest from None
        cells = [("", pasted.encode())] if pasted.strip() else []
        name = ""
        try:
            reading.require_small(
                sum(f.size for f in uploads) + sum(len(s[1]) for s in self.sources + cells)
            )
            self.sources += [(upload.name, upload.read()) for upload in uploads]
            for name, data in cells + self.sources:  # noqa: B007 - a refusal names it
                self._add(reading.read_file(data, self.campaign))
        except Refusal as refusal:
            message = format_html("{}: {}", name, explain(refusal)) if name else explain(refusal)
            self.add_error("uploads" if uploads else "pasted", message)
        if not (self.sources or cells or self.errors):
            self.add_error("uploads", _("Choose a file, or paste some cells."))

    @cached_property
    def _names_here(self) -> set[str]:
        here = self.campaign.characters.filter(is_archived=False).values_list("name", flat=True)
        return set(map(fold, here))

    def _add(self, more: Reading) -> None:
        for imported in more.characters:
            if fold(imported.character.name) in self._names_here:
                imported.remark("name_is_here")
            imported.character.is_npc |= self.cleaned_data.get("role") != "as_is"
        self.reading.characters += more.characters
        self.reading.remarks += more.remarks
        if len(self.reading.characters) > MAX_ROWS:
            raise Refusal("too_many_rows", limit=MAX_ROWS)
