"""Rules that a sheet has no place for, as text that the table can apply by hand."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _

from characters.dedrel.foundry.shapes import Change
from dedrel_site.web.text import local
from rules import dedrel

UNSET = (None, 0, "0", "false")


def by_hand(details: dict[str, Any]) -> list[str]:
    phrases = {
        "attack_bonus": _("attack bonus: {}"),
        "damage_bonus": _("damage bonus: {}"),
        "weapon_dice_step": _("steps along the ladder of dice: {}"),
        "forbidden_defense": _("cannot be met with: {}"),
        "save_attribute": _("save: {}"),
        "save_dc_formula": _("DC of the save: {}"),
        "doctrine": _("doctrine: {}"),
        "control_zone": _("control zone: {}"),
        "is_fast": _("fast"),
        "is_slow": _("slow"),
        "is_reloading": _("needs reloading"),
        "is_twohanded": _("two-handed"),
        "is_thrown": _("can be thrown"),
        "is_paired": _("paired"),
        "is_variable_grip": _("one or two hands"),
    }
    names = {**dedrel.ATTRIBUTES, **{key: rule.name for key, rule in dedrel.MANOEUVRES.items()}}
    given = {key: str(details[key]) for key in phrases if details.get(key) not in UNSET}
    return [phrases[key].format(local(names.get(value, value))) for key, value in given.items()]


def in_words(changes: Iterable[Change]) -> list[str]:
    light = {"token.light.bright": _("bright light: {} m"), "token.light.dim": _("dim light: {} m")}
    return [
        light[change.key].format(change.value) if change.key in light else str(change)
        for change in changes
        # The rest of a token's light is how it is drawn.
        if change.key in light or not change.key.startswith("token.light.")
    ]


def topic(path: str) -> str:
    """A dotted path in an actor, with its first step in words."""
    first, *rest = path.removesuffix(".rank").split(".")
    known = {"bloodlines": _("Bloodlines"), "doctrines": _("Doctrines"), "details": _("Details")}
    return " · ".join([known.get(first, first), *rest])
