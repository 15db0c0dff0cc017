"""The forms of a Dedrel sheet's numbers."""

from django import forms
from django.utils.translation import gettext as _

from characters.building.attacks import TypedAttack
from characters.building.forms import BuildForm, NpcForm
from characters.dedrel.edits import Edits
from characters.dedrel.fields import damage_type
from characters.dedrel.labels import DERIVED
from characters.dedrel.models import Armour, Basics, Weapon
from characters.dedrel.models.gear import DR_FIELDS
from characters.dedrel.models.numbers import BASICS_RANGES, MAX_SKILL, OVERRIDE_RANGES
from characters.dedrel.sheet import DedrelSheet
from characters.models import Part
from characters.models.limits import FORMULA_LENGTH
from characters.sheets.fields import FormulaField, SkillsField
from dedrel_site.web.forms import Chips, NumberField
from dedrel_site.web.text import local
from rules import dedrel
from rules.dedrel.talents import MAX_BLOODLINE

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
            field = NumberField.or_zero(MAX_SKILL, local(line.name), line.base)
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
        for line in sheet.bloodlines if sheet.extended and not self.growing else ():
            field = NumberField(1, MAX_BLOODLINE, label=local(line.name), initial=line.rank)
            self.fields[f"bloodline-{line.key}"] = field
        if self.by_gm and sheet.extended and not self.growing:
            self.fields |= _overrides(sheet, tuple(DERIVED))

    def core_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(("basics-", "attribute-luck"))]

    def override_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("override-")]

    def edits(self) -> Edits:
        return Edits(
            *map(self.changes, ("basics-", "attribute-", "skill-", "override-", "bloodline-"))
        )


_USUAL_DAMAGE = {
    "bladed_weapons": "slashing",
    "blunt_weapons": "bludgeoning",
    "unarmed_combat": "bludgeoning",
    "magical_attacks": "",
}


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
        example = _("One a line: a name, a skill with its rank, and damage. Sabre, bladed 5, 1d6+2")
        self.offer_attacks(MAX_SKILL, example)
        if sheet.extended and not sheet.character.pk:
            label = _("Armour: DR against weapons")
            self.fields["armour"] = NumberField(0, 10, label=label, required=False)

    def weapon(self, attack: TypedAttack) -> Part:
        if len(attack.damage) != 1:
            raise forms.ValidationError(_("Write one damage after the skill, such as 1d6+2."))
        formula, kind = attack.damage[0], _USUAL_DAMAGE.get(attack.skill, "piercing")
        dice, _space, word = formula.rpartition(" ")
        if dice and word.isalpha():
            formula, kind = dice, damage_type(word)
        formula = FormulaField(max_length=FORMULA_LENGTH).clean(formula)
        weapon = Weapon(name=attack.name, skill=attack.skill, damage=formula, damage_type=kind)
        return weapon.suited_to(self.sheet.campaign)

    def parts(self) -> list[Part]:
        if not (dr := self.cleaned_data.get("armour")):
            return super().parts()
        resistances = dict.fromkeys(DR_FIELDS[:3], dr)
        return [*super().parts(), Armour(name=_("Armour"), kind="natural", **resistances)]

    def numbers(self) -> Edits:
        changes, basics = self.changes(), self.changes("basics-")
        if "tier" in changes:
            basics["is_peon"] = changes["tier"] == "peon"
        skills = {}
        if "skills" in changes:
            skills = dict.fromkeys(self.sheet.skill_ranks, 0) | changes["skills"]
        overrides = self.changes("override-")
        if not self.sheet.character.pk and self.cleaned_data.get(NPC_AP) is not None:
            overrides["ap_universal"] = self.cleaned_data[NPC_AP]
        return Edits(basics, skills=skills | self.attack_skills, overrides=overrides)
