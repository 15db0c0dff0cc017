from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.forms.fields import ProseField
from characters.models import Character
from characters.models.limits import CONCEPT_LENGTH, NOTE_LENGTH
from dedrel_site.changes import ChangesForm
from dedrel_site.forms import LineField, NumberField, TickChips


class GaugeForm(forms.Form):
    amount = LineField(
        label=_("How much"),
        help_text=_("A number or dice, such as 7 or 2d4."),
        max_length=200,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
    )
    sign = forms.TypedChoiceField(
        choices=[(sign, sign) for sign in "-+="], empty_value=None, required=False
    )


class NoteForm(ChangesForm):
    text = ProseField(
        label=_("Notes"),
        help_text=_("Markdown works: **bold**, *italic*, - lists and # headings."),
        rows=14,
        max_length=NOTE_LENGTH,
    )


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
