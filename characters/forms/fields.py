import re
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from characters.games import game_of
from characters.skills import find_skills, skill_list
from dedrel_site.campaigns.models import Campaign
from dedrel_site.forms import LineField
from dedrel_site.refusals import explain
from dedrel_site.text import local
from rules import Refusal
from rules.dice import parse


class ProseField(forms.CharField):
    def __init__(self, *, rows: int, **options: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": rows}), **options)
        # The browser would cut pasted text short without a word.
        self.widget.attrs.pop("maxlength", None)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class FormulaField(LineField):
    def validate(self, value: str) -> None:
        super().validate(value)
        try:
            if value:
                parse(value)
        except Refusal as refusal:
            hint = [] if self.help_text else [_("A number or dice, such as 7 or 2d4.")]
            raise forms.ValidationError([explain(refusal), *hint]) from None


def skill_choices(campaign: Campaign, *, keep: str = "", prefix: str = "") -> list[Any]:
    """The campaign's skills by group. `keep` is offered even if it is hidden."""
    skills = [s for s in skill_list(campaign).values() if s.key == keep or not s.is_hidden]
    return [
        (local(name), [(prefix + s.key, local(s.name)) for s in skills if s.group == group])
        for group, name in game_of(campaign).groups.items()
    ]


class SkillsField(forms.CharField):
    """Skills and numbers in one line, such as "Rifles 60, Скрытность 45"."""

    _ITEM = re.compile(r"(?P<name>.*?[^\s:+=])[\s:+=]*(?<![0-9-])(?P<number>[0-9]{1,6})")

    def __init__(self, campaign: Campaign, values: dict[str, int], high: int, **options: Any):
        skills = skill_list(campaign)
        initial = ", ".join(f"{local(skills[key].name)} {n}" for key, n in values.items())
        widget = forms.Textarea({"rows": 2})
        super().__init__(initial=initial, required=False, max_length=4000, widget=widget, **options)
        self.campaign, self.high = campaign, high

    def clean(self, value: Any) -> dict[str, int]:
        pieces = re.split(r"(?<=[0-9])(?:\s*[,;]|\s+(?=[^\W\d]))|\n", super().clean(value))
        items: list[str] = []
        for piece in filter(None, map(str.strip, pieces)):
            # The number may be part of a name, as in "Area 51 lore".
            if items and find_skills(self.campaign, f"{items[-1]} {piece[0]}"):
                items[-1] += f" {piece}"
            else:
                items.append(piece)
        return dict(map(self._read, items))

    def _read(self, item: str) -> tuple[str, int]:
        match = self._ITEM.fullmatch(item)
        if match is None or int(match["number"]) > self.high:
            message = _("“%(item)s”: write a skill and then a number from 0 to %(high)s.")
            raise forms.ValidationError(message % {"item": item[:60], "high": self.high})
        found = find_skills(self.campaign, match["name"])
        if not found:
            raise forms.ValidationError(
                _("There is no skill “%(name)s”.") % {"name": match["name"][:60]}
            )
        if len(found) > 1:
            names = ", ".join(local(skill.name) for skill in found)
            message = _("“%(name)s” could be any of: %(names)s.")
            raise forms.ValidationError(message % {"name": match["name"], "names": names})
        return found[0].key, int(match["number"])
