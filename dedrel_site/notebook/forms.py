from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from dedrel_site.campaigns.forms import mood_field
from dedrel_site.campaigns.models import Seat
from dedrel_site.files import images
from dedrel_site.notebook.markup import NOT_IN_TITLES, PICTURE_SUFFIX
from dedrel_site.notebook.models import ALL_PLAYERS, FOLDER_LENGTH, TEXT_LENGTH, TITLE_LENGTH, Page
from dedrel_site.web.changes import ChangesForm, ProseField
from dedrel_site.web.forms import Chips, LineField, TickChips, Upload


class TitleField(LineField):
    refused = NOT_IN_TITLES

    def validate(self, value: str) -> None:
        super().validate(value)
        if signs := [sign for sign in self.refused if sign in value]:
            message = _("A link could not name it with this in it: %(signs)s")
            raise forms.ValidationError(message, params={"signs": " ".join(signs)})
        if value.lower().endswith((PICTURE_SUFFIX, ".md")):
            raise forms.ValidationError(_("Leave out the file’s extension."))


class FolderField(TitleField):
    refused = NOT_IN_TITLES.replace("/", "")

    def __init__(self) -> None:
        super().__init__(
            label=_("Folder"),
            help_text=_("A slash puts one folder in another: Act 1/Places."),
            max_length=FOLDER_LENGTH,
            required=False,
            widget=forms.TextInput({"list": "folders", "autocomplete": "off"}),
        )

    def to_python(self, value: Any) -> str:
        return "/".join(filter(None, map(str.strip, super().to_python(value).split("/"))))


class NewPageForm(forms.Form):
    title = TitleField(
        label=_("Title"), max_length=TITLE_LENGTH, widget=forms.TextInput({"autofocus": True})
    )
    folder = FolderField()


class PlaceForm(ChangesForm, NewPageForm):
    pass


class FolderForm(forms.Form):
    folder = FolderField()


class TextForm(ChangesForm):
    # It is saved as it is typed, so a space at its end is the start of the next word.
    text = ProseField(label=_("Text"), rows=22, max_length=TEXT_LENGTH, strip=False)


def players_field(seat: Seat, label: Any) -> forms.MultipleChoiceField:
    seats = seat.campaign.active_seats().values()
    choices = [(each.key, each.name) for each in seats if not each.is_gm and each.pk != seat.pk]
    return forms.MultipleChoiceField(label=label, choices=choices, required=False, widget=TickChips)


class SharingForm(ChangesForm):
    who = forms.ChoiceField(label=_("Who reads it"), widget=Chips)
    readers_edit = forms.BooleanField(label=_("They may edit it too"), required=False)
    field_order = ["who", "players"]

    def __init__(self, data: QueryDict | None, seat: Seat, page: Page) -> None:
        who = "all" if page.readers == ALL_PLAYERS else "chosen" if page.readers else "nobody"
        super().__init__(data, initial={"who": who, "readers_edit": page.readers_edit})
        nobody = _("Its player and the GMs") if page.owner else _("Only the GMs")
        self.fields["who"].choices = [  # type: ignore[attr-defined]
            ("nobody", nobody),
            ("chosen", _("Chosen players")),
            ("all", _("Everyone")),
        ]
        self.fields["players"] = field = players_field(seat, _("Players"))
        self.initial["players"] = [key for key in page.readers.split() if field.valid_value(key)]
        self.order_fields(self.field_order)

    def sharing(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        readers = {"nobody": "", "chosen": " ".join(sorted(chosen["players"])), "all": ALL_PLAYERS}
        return {"readers": readers[chosen["who"]], "readers_edit": chosen["readers_edit"]}


WHERE = ("all", "screen", "chosen", "scene", "cover")


class ShowForm(forms.Form):
    """`to` is the button that was pressed."""

    title = LineField(label=_("Title"), max_length=TITLE_LENGTH, required=False)
    to = forms.ChoiceField(choices=[(each, each) for each in WHERE])

    def __init__(self, data: QueryDict | None, seat: Seat, title: str) -> None:
        super().__init__(data, initial={"title": title})
        self.fields["players"] = players_field(seat, _("Or only to some"))

    def clean(self) -> None:
        if self.cleaned_data.get("to") == "chosen" and not self.cleaned_data.get("players"):
            self.add_error("players", _("Tick who is to see it."))


class SceneForm(forms.Form):
    title = LineField(label=_("Title"), max_length=TITLE_LENGTH, required=False)


class LookForm(forms.Form):
    mood = mood_field()
    cover = forms.FileField(
        label=_("Cover"),
        help_text=_("Everyone at the table sees it, and so does anyone who has the invite."),
        required=False,
        widget=Upload(images.MAX_MEGABYTES, images.ACCEPT),
    )
    no_cover = forms.BooleanField(label=_("Remove the cover"), required=False)

    def __init__(self, data: QueryDict | None, mood: str, *, has_cover: bool) -> None:
        super().__init__(data, initial={"mood": mood})
        if not has_cover:
            del self.fields["no_cover"]
