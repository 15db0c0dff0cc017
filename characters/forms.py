"""The parts of the sheet editor that both games share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.edits import PerkEdit, SheetEdits
from characters.models import CONCEPT_LENGTH, NAME_LENGTH, Character, Perk
from dedrel_site.forms import LineField
from dedrel_site.text import local
from rules import Name

MAX_PERKS = 100


class ChangesForm(forms.Form):
    """Sends along what each field held when the page was made, to tell what the user changed."""

    def __getitem__(self, name: str) -> forms.BoundField:
        self.fields[name].show_hidden_initial = True
        return super().__getitem__(name)

    def changes(self, prefix: str = "") -> dict[str, Any]:
        return {
            name.removeprefix(prefix): self.cleaned_data[name]
            for name in self.changed_data
            if name.startswith(prefix)
        }


class ProfileForm(ChangesForm):
    name = LineField(label=_("Name"), max_length=NAME_LENGTH)
    concept = LineField(
        label=_("In a few words"),
        help_text=_("With the name, this is all that other players see."),
        max_length=CONCEPT_LENGTH,
        required=False,
    )

    def __init__(self, data: QueryDict | None, character: Character) -> None:
        if character.is_npc:
            role = "hidden" if character.is_hidden else "npc"
        else:
            role = character.player.key if character.player else "nobody"
        initial = {"name": character.name, "concept": character.concept, "role": role}
        super().__init__(data, initial=initial)
        self.seats = {seat.key: seat for seat in character.campaign.seats.filter(is_active=True)}
        self.fields["role"] = forms.ChoiceField(
            label=_("Played by"),
            choices=[
                ("nobody", _("Nobody yet")),
                *((key, s.name) for key, s in self.seats.items() if not s.is_gm or key == role),
                ("npc", _("The GM: an NPC that players see")),
                ("hidden", _("The GM: a hidden NPC")),
            ],
        )

    def profile(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Some of this form's values, as fields of `Character`."""
        fields = dict(values)
        if role := fields.pop("role", None):
            fields["seat"] = self.seats.get(role)
            fields["is_npc"], fields["is_hidden"] = role in ("npc", "hidden"), role == "hidden"
        return fields


class PerkForm(ChangesForm):
    key = forms.CharField(required=False, widget=forms.HiddenInput)
    skill = forms.ChoiceField(label=_("Skill"))
    name = LineField(label=pgettext_lazy("of a thing", "Name"), max_length=NAME_LENGTH)

    def __init__(self, *args: Any, skills: Mapping[str, Name], **options: Any) -> None:
        super().__init__(*args, **options)
        named = [(key, local(name)) for key, name in skills.items()]
        choices = [("", "—"), *sorted(named, key=lambda choice: choice[1])]
        self.fields["skill"] = forms.ChoiceField(label=_("Skill"), choices=choices)

    def edit(self) -> PerkEdit:
        values = dict(self.cleaned_data)
        key = values.pop("key", "")
        if values.pop("DELETE"):
            return PerkEdit(key=key, remove=True)
        return PerkEdit(values.pop("skill"), values.pop("name"), values, key)


def perk_formset(
    form: type[PerkForm], data: QueryDict | None, perks: Iterable[Perk], skills: Mapping[str, Name]
) -> "forms.BaseFormSet[PerkForm]":
    formset = forms.formset_factory(form, can_delete=True, max_num=MAX_PERKS, validate_max=True)
    initial = [{name: getattr(perk, name) for name in form.base_fields} for perk in perks]
    return formset(data, initial=initial, prefix="perks", form_kwargs={"skills": skills})


class Editor(ABC):
    """The forms of one character's edit page. The character is unsaved if it is new."""

    values: ChangesForm
    perks: "forms.BaseFormSet[PerkForm]"

    def __init__(self, data: QueryDict | None, character: Character) -> None:
        self.profile = ProfileForm(data, character)

    def is_valid(self) -> bool:
        return all([self.profile.is_valid(), self.values.is_valid(), self.perks.is_valid()])

    def perk_edits(self) -> list[PerkEdit]:
        return [form.edit() for form in self.perks if form.has_changed()]

    @abstractmethod
    def edits(self) -> SheetEdits: ...
