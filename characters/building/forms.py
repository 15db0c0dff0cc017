"""The forms of a sheet's numbers, which each game fills in."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.building.attacks import TypedAttack, attack_in
from characters.models import Character, Part
from characters.models.limits import CONCEPT_LENGTH, NAME_LENGTH
from characters.sheets.forms import NameForm
from characters.sheets.services.base import Equipped
from characters.sheets.sheet import SheetEdits
from dedrel_site.web.changes import ChangesForm, ProseField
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

    folder = LineField(
        label=_("Folder"),
        max_length=NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"list": "folders", "autocomplete": "off"}),
    )
    is_shown = forms.BooleanField(label=_("Show to players"), required=False)

    def __init__(self, data: QueryDict | None, sheet: Any) -> None:
        npc = sheet.character
        initial = {"name": npc.name, "concept": npc.concept, "is_shown": not npc.is_hidden}
        super().__init__(data, initial=initial | {"folder": npc.folder})
        self.sheet = sheet
        # The numbers that the typed attacks give their skills.
        self.attack_skills: dict[str, int] = {}
        folder, is_shown = self.fields.pop("folder"), self.fields.pop("is_shown")
        self.add_fields(sheet)
        self.fields["folder"] = folder
        if not npc.in_library:
            self.fields["is_shown"] = is_shown

    def profile(self) -> dict[str, Any]:
        changes = self.changes()
        profile = {name: changes[name] for name in ("name", "concept", "folder") if name in changes}
        return profile | ({"is_hidden": not changes["is_shown"]} if "is_shown" in changes else {})

    def offer_attacks(self, highest_skill: int, example: str) -> None:
        self._highest_skill = highest_skill
        label = _("More attacks") if self.sheet.character.pk else _("Attacks")
        self.fields["attacks"] = ProseField(label=label, help_text=example, rows=2, max_length=2000)

    def clean_attacks(self) -> list[Part]:
        weapons = []
        for line in filter(str.strip, self.cleaned_data["attacks"].split("\n")):
            try:
                attack = attack_in(line, self.sheet.campaign, self._highest_skill)
                weapons.append(self.weapon(attack))
            except forms.ValidationError as error:
                raise forms.ValidationError([f"“{line[:60]}”:", *error.messages]) from None
            number = attack.number
            if number is not None and self.attack_skills.setdefault(attack.skill, number) != number:
                clash = _(
                    "An earlier attack gives this skill another number. A skill has only one."
                )
                raise forms.ValidationError([f"“{line[:60]}”:", clash])
        return weapons

    def parts(self) -> list[Part]:
        return [*self.cleaned_data["attacks"]]

    def edits(self) -> SheetEdits:
        return Equipped(self.numbers(), self.parts())

    @abstractmethod
    def add_fields(self, sheet: Any) -> None: ...

    @abstractmethod
    def weapon(self, attack: TypedAttack) -> Part: ...

    @abstractmethod
    def numbers(self) -> SheetEdits: ...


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
