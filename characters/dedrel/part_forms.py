from typing import Any

from django import forms
from django.db import models
from django.utils.translation import gettext as _

from characters.dedrel.labels import CORE_VALUES, DERIVED, ROLLS
from characters.dedrel.models import Ability, Effect
from characters.dedrel.models.parts import DR_FIELDS
from characters.sheets.fields import skill_choices
from characters.sheets.part_forms import PartForm
from dedrel_site.web.forms import TickChips
from dedrel_site.web.text import local
from rules import dedrel


class SpecializationForm(PartForm):
    shown = ("skill", "name")


class EffectForm(PartForm):
    shown = (
        "name",
        "source",
        "value",
        "target",
        "duration",
        "rounds",
        "is_optional",
        "is_secret",
        "price",
    )
    folded = ("description", "explosions", "help_bonus", "unmodifiable")

    def offers(self, name: str) -> bool:
        is_condition = bool(getattr(self.part, "condition", ""))
        free = ("duration", "rounds", "is_secret", "description")
        return super().offers(name) and (name in free or not is_condition)

    def field_for(self, name: str, field: "models.Field[Any, Any]") -> forms.Field:
        if name != "target":
            return super().field_for(name, field)
        now, extended = self.initial["target"], self.campaign.extended
        rolls = {key: str(label) for key, label in ROLLS.items() if extended or key != "saves"}
        values = {**CORE_VALUES, **DERIVED} if extended else CORE_VALUES
        sheet = {f"value:{key}": str(label) for key, label in values.items()}
        if extended:
            sheet |= {f"attribute:{key}": local(name) for key, name in dedrel.ATTRIBUTES.items()}
        if isinstance(self.part, Effect) and now not in rolls | sheet and "skill:" not in now:
            # It was chosen under the extended rules, and switching loses nothing.
            sheet[now] = local(self.part.show_target() or now)
        choices = [(_("Rolls"), [*rolls.items()]), (_("Values on the sheet"), [*sheet.items()])]
        skills = skill_choices(self.campaign, keep=now.partition(":")[2], prefix="skill:")
        return forms.ChoiceField(label=field.verbose_name, choices=[*choices, *skills])


def damage_type_field() -> forms.Field:
    types = [(key, local(name)) for key, name in dedrel.DAMAGE_TYPES.items()]
    return forms.ChoiceField(
        label=_("Damage type"), choices=[("", _("Untyped")), *types], required=False
    )


class StrikingForm(PartForm):
    def offers(self, name: str) -> bool:
        return super().offers(name) and (
            self.campaign.extended or name not in ("pool", "damage_type")
        )

    def field_for(self, name: str, field: "models.Field[Any, Any]") -> forms.Field:
        return damage_type_field() if name == "damage_type" else super().field_for(name, field)


class AbilityForm(StrikingForm):
    shown = (
        *("name", "is_action", "is_chain", "is_reaction", "is_free", "follows", "trigger"),
        *("ap", "max_ap", "pool", "max_charges", "recharge", "price", "description"),
    )
    folded = ("skill", "damage", "damage_type", "healing", "heals_percent")

    def field_for(self, name: str, field: "models.Field[Any, Any]") -> forms.Field:
        if name != "follows":
            return super().field_for(name, field)
        own = Ability.objects.filter(**self.part.home).values_list("name", flat=True)
        choices = {key: local(each.name) for key, each in dedrel.MANOEUVRES.items()}
        choices |= {each: each for each in [*own, *self.initial[name]] if each not in choices}
        return forms.MultipleChoiceField(
            label=field.verbose_name,
            help_text=_("With none ticked, it follows any manoeuvre."),
            choices=list(choices.items()),
            required=False,
            widget=TickChips,
        )

    def clean(self) -> dict[str, Any] | None:
        most, least = self.cleaned_data.get("max_ap"), self.cleaned_data.get("ap", 0)
        if most is not None and most < least:
            self.add_error("max_ap", _("This cannot be below the cost."))
        return super().clean()


class WeaponForm(StrikingForm):
    shown = ("name", "skill", "damage", "damage_type", "piercing", "description")


class ArmourForm(PartForm):
    shown = ("name", "kind", "is_worn", "is_rigid", "is_loud", "deflection", *DR_FIELDS[:3])
    folded = (*DR_FIELDS[3:], "description")
