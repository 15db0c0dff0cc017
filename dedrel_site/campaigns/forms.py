from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from dedrel_site.accounts.models import NAME_LENGTH
from dedrel_site.campaigns.models import REFRESH, Campaign, Editing, RoundStyle, Seat, System
from dedrel_site.web.changes import ChangesForm
from dedrel_site.web.forms import LineField, NumberField, Options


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

    round_style = forms.ChoiceField(
        label=_("Rounds in a fight"),
        choices=[
            ("", _("As usual: laps with the core rules, one turn each with the extended")),
            *RoundStyle.choices,
        ],
        initial="",
        required=False,
        widget=Options,
    )

    def options(self) -> dict[str, Any]:
        chosen = {name: self.cleaned_data[name] for name in ("name", "round_style")}
        return chosen | self.GAMES[self.cleaned_data["game"]]


class CampaignForm(ChangesForm):
    OPTIONS: dict[str, tuple[str, ...]] = {
        System.DEDREL: ("extended", "wounds", "round_style"),
        System.DDR: ("stat_total", "refresh"),
    }

    name = LineField(label=_("Campaign name"), max_length=80)
    editing = forms.ChoiceField(label=_("Players may"), choices=Editing.choices, widget=Options)
    extended = forms.BooleanField(
        label=_("Extended rules"),
        help_text=_("Attributes, budgets, experience, saves and gear. Switching loses nothing."),
        required=False,
    )
    wounds = forms.BooleanField(
        label=_("Wounds"),
        help_text=_("Lost HP give a penalty to checks and saves."),
        required=False,
    )
    round_style = forms.ChoiceField(
        label=_("Rounds, from the next fight on"), choices=RoundStyle.choices, widget=Options
    )
    physical_dice = forms.BooleanField(
        label=_("Real dice"),
        help_text=_("Anyone may type in what their own dice showed."),
        required=False,
    )
    refresh = forms.ChoiceField(
        label=_("Aspect rerolls come back"), choices=REFRESH, widget=Options
    )
    stat_total = NumberField(
        6,
        600,
        label=_("Points for the six stats"),
        help_text=_("An average person has 300. Leave it empty for no limit."),
        required=False,
    )

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        names = ("name", "editing", "physical_dice", *self.OPTIONS[campaign.system])
        super().__init__(data, initial={name: getattr(campaign, name) for name in names})
        self.fields = {name: self.fields[name] for name in names}


class JoinForm(forms.Form):
    name = LineField(
        label=_("Your name"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "nickname", "autofocus": True}),
    )


class SeatForm(ChangesForm):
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
