"""The forms of a sheet's numbers, which each game fills in."""

from abc import abstractmethod
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.forms.profile import NameForm
from characters.sheet import SheetEdits
from dedrel_site.changes import ChangesForm


class BuildForm(ChangesForm):
    def __init__(self, data: QueryDict | None, sheet: Any, *, by_gm: bool, growing: bool) -> None:
        super().__init__(data)
        self.add_fields(sheet, by_gm=by_gm, growing=growing)

    @abstractmethod
    def add_fields(self, sheet: Any, *, by_gm: bool, growing: bool) -> None: ...

    @abstractmethod
    def edits(self) -> SheetEdits: ...


class NpcForm(NameForm):
    """All that most NPCs need, on one screen and with no budgets."""

    is_shown = forms.BooleanField(label=_("Show to players"), required=False)

    def __init__(self, data: QueryDict | None, sheet: Any) -> None:
        npc = sheet.character
        initial = {"name": npc.name, "concept": npc.concept, "is_shown": not npc.is_hidden}
        super().__init__(data, initial=initial)
        self.sheet = sheet
        is_shown = self.fields.pop("is_shown")
        self.add_fields(sheet)
        if not npc.in_library:
            self.fields["is_shown"] = is_shown

    def profile(self) -> dict[str, Any]:
        changes = self.changes()
        profile = {name: changes[name] for name in ("name", "concept") if name in changes}
        return profile | ({"is_hidden": not changes["is_shown"]} if "is_shown" in changes else {})

    @abstractmethod
    def add_fields(self, sheet: Any) -> None: ...

    @abstractmethod
    def edits(self) -> SheetEdits: ...
