from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from dedrel_site.accounts.models import NAME_LENGTH
from dedrel_site.campaigns.models import Campaign, Editing, Mood, Seat
from dedrel_site.web.changes import ChangesForm
from dedrel_site.web.forms import LineField, Options
from dedrel_site.web.text import Text


@dataclass(frozen=True)
class Variant:
    """A way to play a game, as a new campaign offers it."""

    name: Text
    about: Text
    extended: bool = False
    # What else a new campaign starts with, by the names of its columns.
    settings: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class GameSettings:
    """Its form fields are named as the columns of `Campaign` that they set."""

    variants: Mapping[str, Variant]
    fields: Mapping[str, forms.Field]
    new_campaign_fields: Mapping[str, forms.Field] = field(default_factory=dict)
    extended_fields: Mapping[str, forms.Field] = field(default_factory=dict)
    # For a campaign that has picked none.
    mood: Mood = Mood.PARCHMENT
    # The files of other tools that its characters can be imported from.
    foreign_files: tuple[Text, ...] = ()


# By game.
GAME_SETTINGS: dict[str, GameSettings] = {}


def mood_of(campaign: Campaign | None) -> str:
    return campaign.mood or GAME_SETTINGS[campaign.system].mood if campaign else ""


class MoodPicker(forms.RadioSelect):
    template_name = "campaigns/moods.html"


def mood_field() -> forms.ChoiceField:
    return forms.ChoiceField(label=_("Mood"), choices=Mood, required=False, widget=MoodPicker)


class NewCampaignForm(forms.Form):
    name = LineField(label=_("Campaign name"), max_length=80)
    mood = mood_field()

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.games = GAME_SETTINGS
        self.systems = {key: system for system, game in self.games.items() for key in game.variants}
        keys = list(self.systems)
        self.fields["game"] = forms.ChoiceField(choices=[(k, k) for k in keys], initial=keys[0])
        for game in self.games.values():
            self.fields.update(deepcopy(game.new_campaign_fields))

    def options(self) -> dict[str, Any]:
        key = self.cleaned_data["game"]
        game = self.games[self.systems[key]]
        chosen = {
            name: self.cleaned_data[name] for name in ("name", "mood", *game.new_campaign_fields)
        }
        variant = game.variants[key]
        return {
            **variant.settings,
            **chosen,
            "system": self.systems[key],
            "extended": variant.extended,
        }


class CampaignForm(ChangesForm):
    name = LineField(label=_("Campaign name"), max_length=80)
    editing = forms.ChoiceField(label=_("Players may"), choices=Editing.choices, widget=Options)
    physical_dice = forms.BooleanField(
        label=_("Real dice"),
        help_text=_("Anyone may type in what their own dice showed."),
        required=False,
    )

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data)
        game = GAME_SETTINGS[campaign.system]
        self.fields.update(
            deepcopy({**game.fields, **(game.extended_fields if campaign.extended else {})})
        )
        self.initial = {name: getattr(campaign, name) for name in self.fields}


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
