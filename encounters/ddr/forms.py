from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.ddr.sheet import DdrSheet
from dedrel_site.campaigns.models import Seat
from dedrel_site.forms import Chips, NumberField
from encounters.ddr.plans import Check
from encounters.forms import RollForm
from rules import ddr


class CheckForm(RollForm):
    modifier = NumberField(-100, 100, label=_("The GM's modifier"), required=False)
    risk = forms.BooleanField(
        label=_("Risk"),
        help_text=_("−30. Any success is crushing, any failure critical."),
        required=False,
    )

    def __init__(self, data: QueryDict | None, seat: Seat, sheet: DdrSheet, kind: str, key: str):
        super().__init__(data, seat, sheet)
        self.kind, self.key = kind, key
        self.fields["modifier"].widget.attrs["placeholder"] = "0"
        effects = Check(kind, key).effects(sheet)
        self.offer_effects([(e, e.value) for e in effects if e.is_optional or e.value > 0])
        if kind == "skill" and (aspects := sheet.skills[key].agreed_aspects):
            self.fields["aspect"] = forms.ChoiceField(
                label=_("Aspect, if it applies"),
                choices=[("", _("None")), *((aspect.key, str(aspect)) for aspect in aspects)],
                initial="",
                required=False,
                widget=Chips,
            )

    def plan(self) -> Check:
        chosen = self.chosen
        return Check(
            self.kind,
            self.key,
            chosen("aspect", ""),
            chosen("modifier", 0),
            chosen("risk", False),
            self.ticks(),
        )


def form_for(data: QueryDict | None, seat: Seat, sheet: DdrSheet, subject: str) -> RollForm | None:
    kind, _dash, key = subject.partition("-")
    if key in {"skill": sheet.skills, "stat": ddr.STATS, "composure": ["MNT"]}.get(kind, ()):
        return CheckForm(data, seat, sheet, kind, key)
    return None
