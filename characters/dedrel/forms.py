from django.forms import BoundField
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.dedrel.edits import Edits
from characters.dedrel.models import MAX_SKILL, TYPED_RANGES
from characters.dedrel.sheet import SKILL_NAMES, Sheet, read
from characters.forms import ChangesForm, Editor, PerkForm, perk_formset
from characters.models import Character
from dedrel_site.forms import NumberField
from dedrel_site.text import local
from rules import Name, dedrel

CORE_LABELS = {
    "max_hp": _("Max HP"),
    "ap": _("Action points"),
    "initiative": _("Initiative bonus"),
    "defence": _("Defence"),
}


class ValuesForm(ChangesForm):
    def __init__(self, data: QueryDict | None, sheet: Sheet) -> None:
        super().__init__(data)
        if not sheet.extended:
            for key, label in CORE_LABELS.items():
                self.fields[f"core-{key}"] = NumberField(
                    *TYPED_RANGES[key], label=label, initial=getattr(sheet.core, key)
                )
        for key, line in sheet.attributes.items():
            if sheet.extended or key == "luck":
                self.fields[f"attribute-{key}"] = NumberField(
                    0, dedrel.MAX_ATTRIBUTE, label=local(line.name), initial=line.rank
                )
        for key, line in sheet.skills.items():
            self.fields[f"skill-{key}"] = NumberField.or_zero(
                MAX_SKILL, local(line.name), line.rank
            )

    def basics(self) -> list[BoundField]:
        return [field for field in self if not field.name.startswith("skill-")]

    def groups(self) -> list[tuple[Name, list[BoundField]]]:
        return [
            (name, [self[f"skill-{key}"] for key, s in dedrel.SKILLS.items() if s.group == group])
            for group, name in dedrel.SKILL_GROUPS.items()
        ]


class SheetEditor(Editor):
    def __init__(self, data: QueryDict | None, character: Character) -> None:
        super().__init__(data, character)
        sheet = read(character)
        self.values = ValuesForm(data, sheet)
        self.perks = perk_formset(PerkForm, data, sheet.specializations, SKILL_NAMES)

    def edits(self) -> Edits:
        changes = self.values.changes
        return Edits(changes("core-"), changes("attribute-"), changes("skill-"), self.perk_edits())
