from django import forms
from django.utils.translation import gettext_lazy as _

from dedrel_site.campaigns.forms import GAME_SETTINGS, GameSettings, Variant
from dedrel_site.campaigns.models import RoundStyle
from dedrel_site.web.forms import Options

VARIANTS = {
    "dedrel": Variant(
        "Dedrel", _("The core rules: skills, specializations and luck on a short sheet.")
    ),
    "dedrel_extended": Variant(
        _("Dedrel, extended"),
        _("Adds attributes, experience, saves and gear. You can switch later."),
        extended=True,
    ),
}
FIELDS = {
    "extended": forms.BooleanField(
        label=_("Extended rules"),
        help_text=_("Attributes, budgets, experience, saves and gear. Switching loses nothing."),
        required=False,
    ),
    "wounds": forms.BooleanField(
        label=_("Wounds"),
        help_text=_("Lost HP give a penalty to checks and saves."),
        required=False,
    ),
    "round_style": forms.ChoiceField(
        label=_("Rounds, from the next fight on"), choices=RoundStyle.choices, widget=Options
    ),
}
FIRST_ROUND_STYLE = forms.ChoiceField(
    label=_("Rounds in a fight"),
    choices=[
        ("", _("As usual: laps with the core rules, one turn each with the extended")),
        *RoundStyle.choices,
    ],
    initial="",
    required=False,
    widget=Options,
)


def register() -> None:
    GAME_SETTINGS["dedrel"] = GameSettings(
        VARIANTS,
        FIELDS,
        new_campaign_fields={"round_style": FIRST_ROUND_STYLE},
        foreign_files=(_("Dedrel actors from Foundry VTT"),),
    )
