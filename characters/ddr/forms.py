from typing import Any

from django import forms
from django.db import models
from django.utils.translation import gettext as _

from characters.building.attacks import TypedAttack
from characters.building.forms import BuildForm, NpcForm
from characters.ddr.edits import Edits
from characters.ddr.models import ALL_CHECKS, MAX_TYPED, Weapon
from characters.ddr.sheet import DdrSheet
from characters.models.limits import FORMULA_LENGTH
from characters.sheets.fields import FormulaField, SkillsField, skill_choices
from characters.sheets.part_forms import EFFECT_TERMS, PartForm
from dedrel_site.web.forms import Chips, NumberField
from dedrel_site.web.text import local
from rules import ddr

GRADES = ("partial_damage", "damage", "crushing_damage")


def _stats(sheet: DdrSheet) -> dict[str, forms.Field]:
    return {
        f"stat-{key}": NumberField(
            0, ddr.MAX_STAT, label=f"{key} · {local(stat.name)}", initial=sheet.stat_values[key]
        )
        for key, stat in ddr.STATS.items()
    }


class DdrBuildForm(BuildForm):
    def add_fields(self, sheet: DdrSheet) -> None:
        self.fields |= _stats(sheet)
        labels = {"primary": _("Primary stat"), "secondary": _("Secondary stat")}
        focus = ddr.settle_focus(sheet.stat_values, *sheet.focus)
        for (name, label), stat in zip(labels.items(), focus, strict=True):
            self.fields[name] = forms.ChoiceField(
                label=label, choices=[(key, key) for key in ddr.STATS], initial=stat, required=False
            )
        for key, line in sheet.skills.items():
            name = local(line.name)
            points = NumberField.or_zero(ddr.MAX_STAT, name, line.rule.points)
            if not sheet.character.is_npc:
                points.advise(0, sheet.stat_values[line.stat])
            self.fields[f"points-{key}"] = points
            self.fields[f"specialized-{key}"] = forms.BooleanField(
                label=_("%(skill)s is specialized") % {"skill": name},
                initial=line.rule.specialized,
                required=False,
            )

    def edits(self) -> Edits:
        changes = self.changes
        focus = {name: changes().get(name, "") for name in ("primary", "secondary")}
        return Edits(changes("stat-"), focus, changes("points-"), changes("specialized-"))


class DdrNpcForm(NpcForm):
    def add_fields(self, sheet: DdrSheet) -> None:
        self.fields |= _stats(sheet)
        self.fields["typed"] = SkillsField(
            sheet.campaign,
            sheet.typed,
            MAX_TYPED,
            label=_("Thresholds"),
            help_text=_("For example: Rifles 60, Stealth 45. Any other skill is half its stat."),
        )
        example = _(
            "One a line: a name, a skill with its threshold, and damage for a partial, a full and a"
            " crushing success. Rifle, rifles 60, 2d6, 4d6, 6d6"
        )
        self.offer_attacks(MAX_TYPED, example)

    def weapon(self, attack: TypedAttack) -> Weapon:
        if not 1 <= len(attack.damage) <= 3:
            raise forms.ValidationError(_("Write from one to three damages after the skill."))
        formulas = map(FormulaField(max_length=FORMULA_LENGTH).clean, attack.damage)
        return Weapon(
            name=attack.name, skill=attack.skill, **dict(zip(GRADES, formulas, strict=False))
        )

    def numbers(self) -> Edits:
        changes = self.changes()
        typed = dict.fromkeys(self.sheet.typed) | changes["typed"] if "typed" in changes else {}
        return Edits(self.changes("stat-"), typed=typed | self.attack_skills)


class AspectForm(PartForm):
    """The GM sets a level; a player proposes one, and cannot reword what has been agreed."""

    shown = ("skill", "name", "level", "proposed", "rerolls_spent")

    def offers(self, name: str) -> bool:
        agreed = bool(getattr(self.part, "level", 0))
        if self.rights.gm:
            return name != "proposed" and (agreed or name != "rerolls_spent")
        return name == "proposed" or (super().offers(name) and not agreed)

    def field_for(self, name: str, field: "models.Field[Any, Any]") -> forms.Field:
        if name not in ("level", "proposed"):
            return super().field_for(name, field)
        self.initial[name] = self.initial[name] or getattr(self.part, "wanted", 0) or 1
        levels = [(level, level) for level in range(1, ddr.MAX_ASPECT_LEVEL + 1)]
        return forms.TypedChoiceField(label=_("Level"), choices=levels, coerce=int, widget=Chips)

    def values(self) -> dict[str, Any]:
        # Saving a proposal as it stands agrees to it.
        agrees = self.rights.gm and not getattr(self.part, "level", 0)
        return super().values() | ({"level": self.cleaned_data["level"]} if agrees else {})


class EffectForm(PartForm):
    shown = ("name", "value", "target", *EFFECT_TERMS, "description")

    def field_for(self, name: str, field: "models.Field[Any, Any]") -> forms.Field:
        if name != "target":
            return super().field_for(name, field)
        stats = [(f"stat:{key}", _("%(stat)s and its skills") % {"stat": key}) for key in ddr.STATS]
        keep = self.initial[name].partition(":")[2]
        skills = skill_choices(self.campaign, keep=keep, prefix="skill:")
        choices = [("all_rolls", ALL_CHECKS), *stats, *skills]
        return forms.ChoiceField(label=field.verbose_name, choices=choices)


class WeaponForm(PartForm):
    shown = ("name", "skill", *GRADES, "cost", "description")
