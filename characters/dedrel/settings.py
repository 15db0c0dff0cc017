"""What a Dedrel campaign can choose, and carrying sheets between the core and extended rules."""

from copy import copy
from dataclasses import asdict
from functools import partial

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.dedrel.models import Basics
from characters.dedrel.models.numbers import BASICS_RANGES
from characters.dedrel.sheet import DedrelSheet
from characters.sheets.sheet import Tables
from dedrel_site.campaigns.forms import GAME_SETTINGS, GameSettings, Variant
from dedrel_site.campaigns.models import RoundStyle
from dedrel_site.campaigns.services import after_configure
from dedrel_site.campaigns.writing import Change, RowValues
from dedrel_site.web.forms import Options
from rules import dedrel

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
