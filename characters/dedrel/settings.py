"""What a Dedrel campaign can choose, and carrying sheets between the core and extended rules."""

from copy import copy
from dataclasses import asdict
from functools import partial

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.dedrel.models import Basics
from characters.dedrel.models.numbers import BASICS_RANGES
from characters.dedrel.sheet import DedrelSheet
from characters.models.money import GAME_COINS
from characters.sheets.fields import CoinsField
from characters.sheets.sheet import Tables
from dedrel_site.campaigns.forms import GAME_SETTINGS, GameSettings, Variant
from dedrel_site.campaigns.models import RoundStyle
from dedrel_site.campaigns.services import after_configure
from dedrel_site.campaigns.writing import Change, RowValues
from dedrel_site.web.forms import NumberField, Options
from rules import Name, dedrel

VARIANTS = {
    "dedrel": Variant(
        "Dedrel", _("The core rules: skills, specializations and luck on a short sheet.")
    ),
    "dedrel_extended": Variant(
        _("Dedrel, extended"),
        _("Adds attributes, experience, saves, gear and magic. You can switch later."),
        extended=True,
        settings={"starting_experience": 15},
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
    "coins": CoinsField(
        _("Your own, such as “crown 100, penny 1”. If empty: platinum, gold, silver and copper.")
    ),
}
EXTENDED_FIELDS = {
    "starting_experience": NumberField(
        0,
        999,
        label=_("Experience for a new hero"),
        help_text=_("It buys talents and magic."),
        empty=0,
        required=False,
    ),
    "counts_ammunition": forms.BooleanField(label=_("Count ammunition"), required=False),
    "counts_load": forms.BooleanField(
        label=_("Count load"), help_text=_("Carrying much gives a penalty."), required=False
    ),
    "strict_abundance": forms.BooleanField(
        label=_("Strict abundance"),
        help_text=_("An abundant source does not allow modifiers above the caster’s rank."),
        required=False,
    ),
}
COINS = {
    1000: Name("pp", "пл"),
    100: Name("gp", "зл"),
    10: Name("sp", "ср"),
    1: Name("cp", "мд"),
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
        extended_fields=EXTENDED_FIELDS,
        foreign_files=(_("Dedrel actors, items and compendiums from Foundry VTT"),),
    )
    GAME_COINS["dedrel"] = COINS
    after_configure.append(carry_over)


def typed_like(derived: dedrel.Derived, core: DedrelSheet) -> dict[str, int]:
    """Effects count in a core campaign too, so the typed values make up only the rest."""
    wanted, typed = asdict(dedrel.Core.like(derived)), {}
    for name, value in asdict(dedrel.Core.like(core.derived)).items():
        low, high = BASICS_RANGES[name]
        typed[name] = min(max(getattr(core.basics, name) + wanted[name] - value, low), high)
    return typed


def carry_over(change: Change, replaced: RowValues) -> None:
    """Fill in a core sheet that nobody has typed, and keep the unhurt unhurt."""
    if "extended" not in replaced:
        return
    old_rules = copy(change.campaign)
    old_rules.extended = replaced["extended"]
    characters = list(change.campaign.characters.all())
    read = partial(DedrelSheet, secrets=True, tables=Tables(characters))
    for character in characters:
        as_it_was = copy(character)
        as_it_was.campaign = old_rules
        before, after = read(as_it_was), read(character)
        was_unhurt = before.numbers.health.current == before.numbers.health.maximum
        typed = typed_like(before.derived, after) if old_rules.extended else {}
        if all(getattr(after.basics, name) == getattr(Basics(), name) for name in typed):
            change.update(after.basics, **typed)
        if was_unhurt and after.basics.hp is not None:
            change.update(after.basics, hp=read(character).derived.max_hp)
