from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from characters.models import Character, Portrait
from characters.models.limits import CONCEPT_LENGTH, NAME_LENGTH, NOTE_LENGTH
from characters.sheets import portraits
from dedrel_site.campaigns.models import Seat
from dedrel_site.files import images
from dedrel_site.web import emblems
from dedrel_site.web.changes import ChangesForm, ProseField
from dedrel_site.web.forms import LineField, Upload
from dedrel_site.web.http import explain
from rules import Refusal


class NameForm(ChangesForm):
    name = LineField(
        label=_("Name"), max_length=NAME_LENGTH, widget=forms.TextInput({"autofocus": True})
    )
    concept = LineField(
        label=_("In a few words"),
        help_text=_("Other players see only the name, this line and the portrait."),
        max_length=CONCEPT_LENGTH,
        required=False,
    )


def read_picture(request: HttpRequest) -> Portrait | Refusal | None:
    """Apart from the form, which is validated under the write lock."""
    upload = request.FILES.get("portrait")
    try:
        return portraits.portrait_of(upload, upload.size or 0) if upload is not None else None
    except Refusal as refusal:
        return refusal


class EmblemPicker(forms.RadioSelect):
    template_name = "characters/sheets/emblems.html"


class ProfileForm(NameForm):
    portrait = forms.FileField(
        label=_("Portrait"),
        required=False,
        widget=Upload(images.MAX_MEGABYTES, images.ACCEPT),
    )
    no_portrait = forms.BooleanField(label=_("Remove the portrait"), required=False)
    emblem = forms.ChoiceField(
        label=_("Or an emblem"),
        choices=lambda: {"": _("One that suits the name"), **emblems.choices()},
        required=False,
        widget=EmblemPicker,
    )
    field_order = ["name", "concept", "role"]

    def __init__(
        self, data: Any, picture: Portrait | Refusal | None, seat: Seat, character: Character
    ) -> None:
        """`picture` is what `read_picture` gave."""
        initial = {name: getattr(character, name) for name in ("name", "concept", "emblem")}
        super().__init__(data, initial=initial)
        self.picture = picture
        if not character.portrait_id:
            del self.fields["no_portrait"]
        self.seats: dict[str, Seat] = {}
        if seat.is_gm and not character.in_library:
            self.fields["role"] = self._role_field(character)
            self.order_fields(self.field_order)

    def _role_field(self, character: Character) -> forms.ChoiceField:
        if character.is_npc:
            role = "hidden" if character.is_hidden else "npc"
        else:
            role = character.player.key if character.player else "nobody"
        self.seats = {seat.key: seat for seat in character.campaign.seats.filter(is_active=True)}
        choices = [
            ("nobody", _("Nobody yet")),
            *((key, s.name) for key, s in self.seats.items() if not s.is_gm or key == role),
        ]
        if character.pk:
            choices.append(("npc", _("The GM: an NPC that players see")))
            choices.append(("hidden", _("The GM: a hidden NPC")))
        return forms.ChoiceField(label=_("Played by"), choices=choices, initial=role)

    def full_clean(self) -> None:
        super().full_clean()
        if self.errors and isinstance(self.picture, Portrait):
            # A browser empties a file input when the form comes back.
            self.add_error("portrait", _("The picture is not saved yet. Choose it again."))

    def clean_portrait(self) -> Portrait | None:
        if isinstance(self.picture, Refusal):
            raise forms.ValidationError(explain(self.picture))
        return self.picture

    def profile(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Some of this form's values, as fields of `Character`."""
        fields: dict[str, Any] = dict(values) | ({"portrait": self.picture} if self.picture else {})
        if role := fields.pop("role", None):
            fields["seat"] = self.seats.get(role)
            fields["is_npc"], fields["is_hidden"] = role in ("npc", "hidden"), role == "hidden"
        if fields.pop("no_portrait", False):
            fields.setdefault("portrait", None)
        return fields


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
