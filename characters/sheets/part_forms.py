from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.db import models
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.models import Item, Part
from characters.models.limits import DESCRIPTION_LENGTH, Rights
from characters.models.parts import FORMULAS
from characters.sheets.fields import FormulaField, WeightField, skill_choices
from dedrel_site.web.changes import ChangesForm, ProseField
from dedrel_site.web.forms import LineField, NumberField
from dedrel_site.web.text import Text

# How long an effect lasts, and when it counts and shows. It is the same in every game.
EFFECT_TERMS = ("duration", "rounds", "is_optional", "is_secret")


class PartForm(ChangesForm):
    """A form over some of a part's fields. Those in `folded` are rarely needed."""

    shown: ClassVar[tuple[str, ...]] = ()
    folded: ClassVar[tuple[str, ...]] = ()
    extended_only: ClassVar[tuple[str, ...]] = ("weight",)
    fold_title: ClassVar[Text] = _("More options")

    def __init__(self, data: QueryDict | None, part: Part, rights: Rights) -> None:
        self.part, self.rights, self.campaign = part, rights, part.campaign
        names = [name for name in self.shown + self.folded if self.offers(name)]
        super().__init__(
            data, initial={name: getattr(part, name) for name in names}, auto_id="part-%s"
        )
        for name in names:
            field = part._meta.get_field(name)
            assert isinstance(field, models.Field)
            self.fields[name] = self.field_for(name, field)

    def offers(self, name: str) -> bool:
        if name == "price":
            return self.part.library is not None and self.campaign.extended
        if name in self.extended_only and not self.campaign.extended:
            return False
        return self.rights.gm or name not in self.part.gm_fields

    def field_for(self, name: str, field: "models.Field[Any, Any]") -> forms.Field:
        label, required = field.verbose_name, not field.blank
        if name == "weight":
            return WeightField(label=label)
        if name in self.part.ranges:
            empty = None if field.null else field.get_default()
            return NumberField(*self.part.ranges[name], empty=empty, label=label, required=False)
        if name in FORMULAS:
            return FormulaField(label=label, max_length=field.max_length, required=False)
        if name == "skill":
            choices = [("", "—"), *skill_choices(self.campaign, keep=self.initial[name])]
            return forms.ChoiceField(label=label, choices=choices, required=required)
        if isinstance(field, models.TextField):
            return ProseField(label=label, rows=3, max_length=DESCRIPTION_LENGTH)
        if isinstance(field, models.CharField) and not field.choices:
            return LineField(label=label, max_length=field.max_length, required=required)
        made = field.formfield()
        assert made
        if isinstance(made, forms.TypedChoiceField) and field.has_default():
            # Scripts that were written before such a field came do not send it.
            made.required, made.empty_value = False, field.get_default()
        return made

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.folded]

    def folded_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in self.folded]

    def fold_is_open(self) -> bool:
        return any(field.errors for field in self.folded_fields())

    def values(self) -> dict[str, Any]:
        return self.changes() if self.part.pk else self.cleaned_data


class ItemForm(PartForm):
    shown = ("name", "quantity", "is_consumable", "healing", "description")
    folded = ("cost", "weight", "heals_percent", "is_quick")
    extended_only = ("weight", "heals_percent", "is_quick")


@dataclass(frozen=True)
class PartType:
    """`template` has a partial named `key` that words a part's details."""

    title: Text
    model: type[Part]
    form: type[PartForm]
    template: str
    in_library: bool = True
    extended_only: bool = False
    # It is bought in a dialog of its game's own, and so is not among the builder's offers.
    is_learned: bool = False
    # Unsaved parts that are ready to pick, by key, in the current language.
    presets: Callable[[], Mapping[str, Part]] = dict

    @property
    def key(self) -> str:
        return str(self.model._meta.model_name)


ITEMS = PartType(_("Inventory"), Item, ItemForm, "characters/belongings/parts.html")
