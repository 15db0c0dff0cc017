"""The forms of a sheet's numbers, which each game fills in."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.models.limits import CONCEPT_LENGTH
from characters.sheets.forms import NameForm
from characters.sheets.sheet import SheetEdits
from dedrel_site.web.changes import ChangesForm
from dedrel_site.web.forms import LineField, NumberField, TickChips


class BuildForm(ChangesForm):
    def __init__(self, data: QueryDict | None, sheet: Any, *, by_gm: bool, growing: bool) -> None:
        super().__init__(data)
        self.by_gm, self.growing = by_gm, growing
        self.add_fields(sheet)

    @abstractmethod
    def add_fields(self, sheet: Any) -> None: ...

    @abstractmethod
    def edits(self) -> SheetEdits: ...


class NpcForm(NameForm):
    """All that most NPCs need, on one screen and with no budgets."""

    is_shown = forms.BooleanField(label=_("Show to players"), required=False)

    def __init__(self, data: QueryDict | None, sheet: Any) -> None:
        npc = sheet.character
        initial = {"name": npc.name, "concept": npc.concept, "is_shown": not npc.is_hidden}
        super().__init__(data, initial=initial)
        self.sheet = sheet
        is_shown = self.fields.pop("is_shown")
        self.add_fields(sheet)
        if not npc.in_library:
            self.fields["is_shown"] = is_shown

    def profile(self) -> dict[str, Any]:
        changes = self.changes()
        profile = {name: changes[name] for name in ("name", "concept") if name in changes}
        return profile | ({"is_hidden": not changes["is_shown"]} if "is_shown" in changes else {})

    @abstractmethod
    def add_fields(self, sheet: Any) -> None: ...

    @abstractmethod
    def edits(self) -> SheetEdits: ...


class AwardForm(forms.Form):
    amount = NumberField(-999, 999, label=_("How much, to each"))
    reason = LineField(label=_("What for"), max_length=CONCEPT_LENGTH, required=False)

    def __init__(self, data: Any, party: Sequence[Character], chosen: Sequence[Character]) -> None:
        super().__init__(data)
        self.party = {character.key: character for character in party}
        self.fields["amount"].widget.attrs["autofocus"] = True
        self.fields["characters"] = forms.MultipleChoiceField(
            label=_("To whom"),
            choices=[(key, character.name) for key, character in self.party.items()],
            initial=[character.key for character in chosen],
            widget=TickChips,
        )

    def clean_amount(self) -> int:
        if not (amount := int(self.cleaned_data["amount"])):
            raise forms.ValidationError(_("An award cannot be zero."))
        return amount

    def clean_characters(self) -> list[Character]:
        return [each for key, each in self.party.items() if key in self.cleaned_data["characters"]]


# By game.
BUILD_FORMS: dict[str, type[BuildForm]] = {}
NPC_FORMS: dict[str, type[NpcForm]] = {}
