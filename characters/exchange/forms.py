from base64 import b64decode, b64encode
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from characters.exchange import packs, reading, shelving
from characters.exchange.reading import Reading
from characters.exchange.rosters import MAX_ROWS
from dedrel_site.campaigns.forms import GAME_SETTINGS
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.changes import ProseField
from dedrel_site.web.forms import Options, Upload
from dedrel_site.web.http import explain, refusals_on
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
        widget=Upload(reading.MAX_MEGABYTES, ".json,.db,.zip,.csv,.tsv,.txt,.xlsx", multiple=True),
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
        self.takes_packs = bool(GAME_SETTINGS[campaign.system].foreign_files)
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
    def shelves(self) -> list[shelving.Shelf]:
        """The items among the files, which go into the library."""
        things = Reading(things=self.reading.things, remarks=self.reading.remarks)
        return shelving.shelves_of(things, self.campaign)

    @cached_property
    def _names_here(self) -> set[str]:
        here = self.campaign.characters.filter(is_archived=False).values_list("name", flat=True)
        return set(map(fold, here))

    def _add(self, more: Reading) -> None:
        for imported in more.characters:
            if fold(imported.character.name) in self._names_here:
                imported.remark("name_is_here")
            if self.cleaned_data.get("role") != "as_is":
                imported.make_npc()
        self.reading.characters += more.characters
        self.reading.things += more.things
        self.reading.remarks += more.remarks
        if len(self.reading.characters) > MAX_ROWS:
            raise Refusal("too_many_rows", limit=MAX_ROWS)


class PackForm(forms.Form):
    """The page keeps the files and sends them again to confirm, so the server keeps nothing."""

    uploads = forms.Field(
        label=_("Files"),
        help_text=_("The ZIP of a repository or of exports, a .db pack, or JSON files."),
        widget=Upload(packs.ZIP_MEGABYTES, ".zip,.db,.json", multiple=True),
    )

    def __init__(self, data: QueryDict | None, files: Any, campaign: Campaign) -> None:
        super().__init__(data, files)
        self.campaign, self.reading = campaign, Reading()
        self.shelves: list[shelving.Shelf] = []
        self.takes_packs = bool(GAME_SETTINGS[campaign.system].foreign_files)
        sent = data or QueryDict()
        self.is_confirmed = "confirmed" in sent
        # Whole shelves and single offers, by key.
        self.picks = {*sent.getlist("pick")}

    def clean(self) -> None:
        if uploads := self.cleaned_data.get("uploads"):
            with refusals_on(self, "uploads"):
                self.reading = reading.read_pack([(f.name, f) for f in uploads], self.campaign)
                self.shelves = shelving.shelves_of(self.reading, self.campaign)
        if not self.is_confirmed:
            self.picks = {shelf.key for shelf in self.shelves}

    @property
    def picked(self) -> list[shelving.Offer]:
        return [
            o for shelf in self.shelves for o in shelf.offers if self.picks & {shelf.key, o.key}
        ]
