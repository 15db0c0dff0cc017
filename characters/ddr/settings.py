from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models.money import GAME_COINS
from characters.sheets.fields import CoinsField
from dedrel_site.campaigns.forms import GAME_SETTINGS, GameSettings, Variant
from dedrel_site.campaigns.models import REFRESH, Mood
from dedrel_site.web.forms import NumberField, Options
from rules import Name

VARIANTS = {"ddr": Variant("DDR 3.0", _("Roll under on a d100: six stats, aspects and risk."))}
FIELDS = {
    "stat_total": NumberField(
        6,
        600,
        label=_("Points for the six stats"),
        help_text=_("An average person has 300. Leave it empty for no limit."),
        required=False,
    ),
    "refresh": forms.ChoiceField(
        label=_("Aspect rerolls come back"), choices=REFRESH, widget=Options
    ),
    "coins": CoinsField(_("The name of your currency, such as “credits”. It is roubles if empty.")),
}


def register() -> None:
    GAME_SETTINGS["ddr"] = GameSettings(VARIANTS, FIELDS, mood=Mood.STEEL)
    GAME_COINS["ddr"] = {1: Name("roubles", "руб.")}
