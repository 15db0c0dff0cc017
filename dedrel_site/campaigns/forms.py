from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from dedrel_site.accounts.models import NAME_LENGTH
from dedrel_site.campaigns.models import Campaign, Seat, System
from dedrel_site.forms import LineField


class NewCampaignForm(forms.Form):
    GAMES: dict[str, dict[str, Any]] = {
        "dedrel": {"system": System.DEDREL},
        "dedrel_extended": {"system": System.DEDREL, "extended": True},
        "ddr": {"system": System.DDR},
    }

    name = LineField(label=_("Campaign name"), max_length=80)
    game = forms.ChoiceField(
        choices=[(key, key) for key in GAMES], initial="dedrel", widget=forms.RadioSelect
    )

    def options(self) -> dict[str, Any]:
        return {"name": self.cleaned_data["name"], **self.GAMES[self.cleaned_data["game"]]}


class CampaignForm(forms.Form):
    name = LineField(label=_("Campaign name"), max_length=80)
    extended = forms.BooleanField(
        label=_("Extended rules"),
        help_text=_("Attributes, derived values and saves. Switching loses nothing on any sheet."),
        required=False,
    )

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data, initial={"name": campaign.name, "extended": campaign.extended})
        if campaign.system != System.DEDREL:
            del self.fields["extended"]


class JoinForm(forms.Form):
    name = LineField(
        label=_("Your name"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "nickname", "autofocus": True}),
    )


class SeatForm(forms.Form):
    name = LineField(label=_("Name"), max_length=NAME_LENGTH)
    is_gm = forms.BooleanField(
        label=_("Co-GM"),
        help_text=_("Sees every sheet and secret roll, and can do all that you can."),
        required=False,
    )

    def __init__(self, data: Any, *, seat: Seat) -> None:
        super().__init__(data, initial={"name": seat.name, "is_gm": seat.is_gm})
        if seat.is_founder:
            self.fields["is_gm"].disabled = True
            self.fields["is_gm"].widget = forms.HiddenInput()


class LogPositionForm(forms.Form):
    before = forms.IntegerField(required=False, min_value=0, max_value=2**53)
    after = forms.IntegerField(required=False, min_value=0, max_value=2**53)
