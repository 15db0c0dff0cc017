"""The forms of a Dedrel sheet: its numbers, and its parts."""

from typing import Any

from django import forms
from django.db import models
from django.utils.translation import gettext as _

from characters.building.forms import BuildForm, NpcForm
from characters.dedrel.edits import Edits
from characters.dedrel.labels import CORE_VALUES, DERIVED, ROLLS
from characters.dedrel.models import Ability, Basics, Effect
from characters.dedrel.models.numbers import BASICS_RANGES, MAX_SKILL, OVERRIDE_RANGES
from characters.dedrel.models.parts import DR_FIELDS
from characters.dedrel.sheet import DedrelSheet
from characters.sheets.fields import SkillsField, skill_choices
from characters.sheets.part_forms import EFFECT_TERMS, PartForm
from dedrel_site.web.forms import Chips, NumberField, TickChips
from dedrel_site.web.text import local
from rules import dedrel

CORE = ("max_hp", "defence", "ap", "initiative")
NPC_OVERRIDES = ("max_hp", "block", "dodge", "ap_universal", "initiative")
NPC_AP = "override-ap_universal"


def _basics(sheet: DedrelSheet, names: tuple[str, ...]) -> dict[str, forms.Field]:
    return {
        f"basics-{name}": NumberField(
            *BASICS_RANGES[name],
            label=Basics._meta.get_field(name).verbose_name,  # type: ignore[union-attr]
            initial=getattr(sheet.basics, name),
        )
        for name in names
    }


def _overrides(sheet: DedrelSheet, keys: tuple[str, ...]) -> dict[str, forms.Field]:
    formulas = dedrel.derive(sheet.attribute_ranks, npc=sheet.character.is_npc)
    fields: dict[str, forms.Field] = {}
    for key in keys:
        field = NumberField(
            *OVERRIDE_RANGES[key],
            label=DERIVED[key],
            initial=sheet.overrides.get(key),
            required=False,
        )
        field.widget.attrs["placeholder"] = getattr(formulas, key)
        fields[f"override-{key}"] = field
    return fields


class DedrelBuildForm(BuildForm):
    def add_fields(self, sheet: DedrelSheet) -> None:
        if not sheet.extended:
            self.fields |= _basics(sheet, CORE)
        for key, line in sheet.attributes.items():
            if sheet.extended or key == "luck":
                self.fields[f"attribute-{key}"] = NumberField(
                    0, dedrel.MAX_ATTRIBUTE, label=local(line.name), initial=line.base
                )
        for key, line in sheet.skills.items():
            field = NumberField.or_zero(MAX_SKILL, local(line.name), line.rank)
            self.fields[f"skill-{key}"] = field
        for name, each in self.fields.items():
            assert isinstance(each, NumberField)
            is_skill = name.startswith("skill-")
            if self.growing:
                each.widget.attrs["min"] = least = each.initial or 0
                most = dedrel.MAX_BOUGHT_SKILL if is_skill else dedrel.MAX_ATTRIBUTE
                each.advise(least, max(least, most))
            elif sheet.extended and sheet.character.is_draft:
                each.advise(*(dedrel.STARTING_SKILL if is_skill else dedrel.STARTING_ATTRIBUTE))
        if self.by_gm and sheet.extended and not self.growing:
            self.fields |= _overrides(sheet, tuple(DERIVED))

    def core_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(("basics-", "attribute-luck"))]

    def override_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("override-")]

    def edits(self) -> Edits:
        return Edits(*map(self.changes, ("basics-", "attribute-", "skill-", "override-")))


class DedrelNpcForm(NpcForm):
    def add_fields(self, sheet: DedrelSheet) -> None:
        if sheet.extended:
            self.fields["tier"] = forms.ChoiceField(
                label=_("Tier"),
                choices=[("boss", _("Boss: has HP")), ("peon", _("Peon: has hits"))],
                initial="peon" if sheet.basics.is_peon else "boss",
                widget=Chips,
            )
            self.fields |= _basics(sheet, ("max_hits", "toughness"))
            self.fields |= _overrides(sheet, NPC_OVERRIDES)
            if not sheet.character.pk:
                # Untouched attributes give 1 AP, which pays for no attack.
                self.fields[NPC_AP].initial = sheet.basics.ap
        else:
            self.fields |= _basics(sheet, CORE)
        self.fields["skills"] = SkillsField(
            sheet.campaign,
            sheet.skill_ranks,
            MAX_SKILL,
            label=_("Skills"),
            help_text=_("For example: Bows 3, Perception 2. The first letters are enough."),
        )

    def edits(self) -> Edits:
        changes, basics = self.changes(), self.changes("basics-")
        if "tier" in changes:
            basics["is_peon"] = changes["tier"] == "peon"
        skills = {}
        if "skills" in changes:
            skills = dict.fromkeys(self.sheet.skill_ranks, 0) | changes["skills"]
        overrides = self.changes("override-")
        if not self.sheet.character.pk and self.cleaned_data.get(NPC_AP) is not None:
            overrides["ap_universal"] = self.cleaned_data[NPC_AP]
        return Edits(basics, skills=skills, overrides=overrides)


class SpecializationForm(PartForm):
    shown = ("skill", "name")


class EffectForm(PartForm):
    shown = ("name", "source", "value", "target", *EFFECT_TERMS, "price")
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
        is_extended = name in ("pool", "damage_type")
        return super().offers(name) and (self.campaign.extended or not is_extended)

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
