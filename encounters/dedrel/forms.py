from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.dedrel.sheet import DedrelSheet, Line
from dedrel_site.campaigns.models import Seat
from dedrel_site.forms import Chips, NumberField, TickChips
from encounters.dedrel.plans import Save, SkillCheck
from encounters.forms import RollForm
from rules import dedrel

LARGEST_SITUATIONAL = 5


def _situational(label: object, sign: str) -> forms.TypedChoiceField:
    sizes = [(size, f"{sign}{size}") for size in range(1, LARGEST_SITUATIONAL + 1)]
    return forms.TypedChoiceField(
        label=str(label),
        choices=[(0, "0"), *sizes],
        coerce=int,
        initial=0,
        required=False,
        widget=Chips,
    )


class DedrelRollForm(RollForm):
    def __init__(self, data: QueryDict | None, seat: Seat, sheet: DedrelSheet, line: Line):
        super().__init__(data, seat, sheet)
        self.line = line
        self.fields["bonus"] = _situational(_("Situational bonus"), "+")
        self.fields["penalty"] = _situational(_("Situational penalty"), "−")

    def offer_effects_on(self, sheet: DedrelSheet, skill: str | None) -> None:
        """A penalty that always applies is not the roller's to untick."""
        self.offer_effects(
            [
                (effect, rule.value_for(skill))
                for effect in sheet.effects
                if (rule := effect.rule()).covers(skill)
                if effect.is_optional or rule.value_for(skill) > 0 or rule.is_for_attacks(skill)
            ]
        )

    def situational(self) -> tuple[int, int]:
        return self.chosen("bonus", 0), -self.chosen("penalty", 0)


class SkillForm(DedrelRollForm):
    ladder = dedrel.LADDER

    def __init__(self, data: QueryDict | None, seat: Seat, sheet: DedrelSheet, line: Line):
        super().__init__(data, seat, sheet, line)
        # Any number gets through, so that the rules can answer one that is off the ladder.
        self.fields["dc"] = NumberField(-99, 999, label=_("Difficulty"), required=False)
        self.offer_effects_on(sheet, line.key)
        if line.specializations:
            self.fields["specializations"] = forms.MultipleChoiceField(
                label=_("Specialization, if it applies"),
                choices=[(each.key, each.name) for each in line.specializations],
                required=False,
                widget=TickChips,
            )
        if seat.is_gm:
            self.fields["waive"] = forms.BooleanField(label=_("Waive the gate"), required=False)

    def plan(self) -> SkillCheck:
        return SkillCheck(
            self.line.key,
            self.chosen("dc"),
            self.situational(),
            self.chosen("specializations", ()),
            ticks=self.ticks(),
            overrules=self.chosen("waive", False),
        )


class SaveForm(DedrelRollForm):
    def __init__(self, data: QueryDict | None, seat: Seat, sheet: DedrelSheet, line: Line):
        super().__init__(data, seat, sheet, line)
        self.fields["dc"] = NumberField(1, 99, label=_("DC, if you know it"), required=False)
        self.offer_effects_on(sheet, None)

    def plan(self) -> Save:
        return Save(self.line.key, self.chosen("dc"), self.situational(), ticks=self.ticks())


def form_for(
    data: QueryDict | None, seat: Seat, sheet: DedrelSheet, subject: str
) -> RollForm | None:
    kind, _dash, key = subject.partition("-")
    if kind == "skill" and key in sheet.skills:
        return SkillForm(data, seat, sheet, sheet.skills[key])
    if kind == "save" and sheet.extended and key in sheet.attributes:
        return SaveForm(data, seat, sheet, sheet.attributes[key])
    return None
