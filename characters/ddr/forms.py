from django import forms
from django.forms import BoundField
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.ddr.edits import Edits
from characters.ddr.sheet import SKILL_NAMES, Sheet, read
from characters.forms import ChangesForm, Editor, PerkForm, perk_formset
from characters.models import Character
from dedrel_site.forms import NumberField
from dedrel_site.text import local
from rules import ddr


class AspectForm(PerkForm):
    level = forms.TypedChoiceField(
        label=_("Level"),
        choices=[(level, level) for level in range(1, ddr.MAX_ASPECT_LEVEL + 1)],
        coerce=int,
        initial=1,
    )


class ValuesForm(ChangesForm):
    def __init__(self, data: QueryDict | None, sheet: Sheet) -> None:
        super().__init__(data)
        labels = {key: f"{key} · {local(stat.name)}" for key, stat in ddr.STATS.items()}
        for key, value in sheet.stat_values.items():
            self.fields[f"stat-{key}"] = NumberField(
                0, ddr.MAX_STAT, label=labels[key], initial=value
            )
        for key, label in (("primary", _("Primary stat")), ("secondary", _("Secondary stat"))):
            self.fields[f"focus-{key}"] = forms.ChoiceField(
                label=label,
                choices=[("", "—"), *labels.items()],
                initial=getattr(sheet.focus, key),
                required=False,
            )
        for key, line in sheet.skills.items():
            name = local(line.name)
            self.fields[f"points-{key}"] = NumberField.or_zero(ddr.MAX_STAT, name, line.points)
            self.fields[f"specialized-{key}"] = forms.BooleanField(
                label=gettext("%(skill)s is specialized") % {"skill": name},
                initial=line.specialized,
                required=False,
            )

    def focus(self) -> list[BoundField]:
        return [self["focus-primary"], self["focus-secondary"]]

    def groups(self) -> list[tuple[str, BoundField, list[tuple[BoundField, BoundField]]]]:
        return [
            (
                stat,
                self[f"stat-{stat}"],
                [
                    (self[f"points-{key}"], self[f"specialized-{key}"])
                    for key, skill in ddr.SKILLS.items()
                    if skill.stat == stat
                ],
            )
            for stat in ddr.STATS
        ]


class SheetEditor(Editor):
    def __init__(self, data: QueryDict | None, character: Character) -> None:
        super().__init__(data, character)
        sheet = read(character)
        self.values = ValuesForm(data, sheet)
        self.perks = perk_formset(AspectForm, data, sheet.aspects, SKILL_NAMES)

    def edits(self) -> Edits:
        changes = self.values.changes
        return Edits(
            changes("stat-"),
            changes("focus-"),
            changes("points-"),
            changes("specialized-"),
            self.perk_edits(),
        )
