import re
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.models.money import typed_coins
from characters.models.skills import SKILL_GROUPS, find_skills, skill_list
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web.changes import MergingField
from dedrel_site.web.forms import LineField
from dedrel_site.web.http import explain
from dedrel_site.web.merging import Merge, Side, merge_numbers
from dedrel_site.web.text import local
from rules import Refusal
from rules.dice import parse
from rules.fight.actions import IN_TENTHS


class FormulaField(LineField):
    def validate(self, value: str) -> None:
        super().validate(value)
        try:
            if value:
                parse(value)
        except Refusal as refusal:
            hint = [] if self.help_text else [_("A number or dice, such as 7 or 2d4.")]
            raise forms.ValidationError([explain(refusal), *hint]) from None


class AmountField(FormulaField):
    """A formula that is used at once, and so may be a number in tenths too."""

    def validate(self, value: str) -> None:
        if not IN_TENTHS.fullmatch(value):
            super().validate(value)


class WeightField(forms.DecimalField):
    """It takes a comma or a point, in any language."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal"})
        super().__init__(
            min_value=0, max_value=9999, decimal_places=2, required=False, widget=widget, **options
        )

    def to_python(self, value: Any) -> Any:
        return super().to_python(str(value or 0).replace(",", ".")) or Decimal(0)


class CoinsField(LineField):
    def __init__(self, help_text: Any) -> None:
        super().__init__(
            label=gettext_lazy("Coins"), help_text=help_text, max_length=200, required=False
        )

    def validate(self, value: str) -> None:
        try:
            typed_coins(value)
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None


def skill_choices(campaign: Campaign, *, keep: str = "", prefix: str = "") -> list[Any]:
    """The campaign's skills by group. `keep` is offered even if it is hidden."""
    skills = [s for s in skill_list(campaign).values() if s.key == keep or not s.is_hidden]
    return [
        (local(name), [(prefix + s.key, local(s.name)) for s in skills if s.group == group])
        for group, name in SKILL_GROUPS[campaign.system].items()
    ]


class SkillsField(MergingField):
    """Skills and numbers in one line, such as "Rifles 60, Скрытность 45"."""

    can_keep_both = False
    _ITEM = re.compile(r"(?P<name>.*?[^\s:+=])[\s:+=]*(?<![0-9-])(?P<number>[0-9]{1,6})")

    def __init__(self, campaign: Campaign, values: dict[str, int], high: int, **options: Any):
        self.campaign, self.high = campaign, high
        initial, widget = self._written(values), forms.Textarea({"rows": 2})
        super().__init__(initial=initial, required=False, max_length=4000, widget=widget, **options)

    def _written(self, values: dict[str, int]) -> str:
        skills = skill_list(self.campaign)
        return ", ".join(f"{local(skills[key].name)} {n}" for key, n in values.items())

    def merge(self, base: str, mine: str, theirs: str, side: Side) -> Merge:
        """Skill by skill."""
        try:
            old, my_values, their_values = map(self.clean, (base, mine, theirs))
        except forms.ValidationError:
            return Merge(theirs if side == "theirs" else mine, [(mine, theirs)])
        merged, keys = merge_numbers(old, my_values, their_values, side)
        my_part, their_part = (
            self._written({key: values.get(key, 0) for key in keys})
            for values in (my_values, their_values)
        )
        return Merge(self._written(merged), [(my_part, their_part)] if keys else [])

    def clean(self, value: Any) -> dict[str, int]:
        pieces = re.split(r"(?<=[0-9])(?:\s*[,;]|\s+(?=[^\W\d]))|\n", super().clean(value))
        items: list[str] = []
        for piece in filter(None, map(str.strip, pieces)):
            # The number may be part of a name, as in "Area 51 lore".
            if items and find_skills(self.campaign, f"{items[-1]} {piece[0]}"):
                items[-1] += f" {piece}"
            else:
                items.append(piece)
        return dict(map(self.read, items))

    def read(self, item: str) -> tuple[str, int]:
        match = self._ITEM.fullmatch(item)
        if match is None or int(match["number"]) > self.high:
            message = _("“%(item)s”: write a skill and then a number from 0 to %(high)s.")
            raise forms.ValidationError(message % {"item": item[:60], "high": self.high})
        return one_skill(self.campaign, match["name"]), int(match["number"])


def one_skill(campaign: Campaign, typed: str) -> str:
    found = find_skills(campaign, typed)
    if not found:
        raise forms.ValidationError(_("There is no skill “%(name)s”.") % {"name": typed[:60]})
    if len(found) > 1:
        names = ", ".join(local(skill.name) for skill in found)
        message = _("“%(name)s” could be any of: %(names)s.")
        raise forms.ValidationError(message % {"name": typed, "names": names})
    return found[0].key
