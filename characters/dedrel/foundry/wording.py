"""Rules that a sheet has no place for, as text that the table can apply by hand."""

import re

from django.utils.translation import gettext as _

from characters.dedrel.bonuses import in_plain_words, target_name
from characters.dedrel.foundry import mods
from characters.dedrel.foundry.bonuses import DARKVISION, SUMS
from characters.dedrel.foundry.formulas import OF_WEAPON, REFERENCE
from characters.dedrel.foundry.shapes.items import Change
from dedrel_site.web.text import local

CREDIT = "Dedrel © 2015–2026 Teo (Lucky Star Games), https://dedrel.teo.uy, CC BY-NC 4.0"
_PATH = re.compile(r"(?<!\w)@[a-z_]+(?:\.\w+)+")


def plainly(key: str) -> str:
    return in_plain_words(key).en


def topic(path: str) -> str:
    """A dotted path in an actor, in words."""
    if path in SUMS:
        return local(target_name(SUMS[path], None))
    named = {
        "token.light.bright": _("Bright light, m"),
        "token.light.dim": _("Dim light, m"),
        DARKVISION: _("Darkvision, m"),
        "bonuses.damage_explode": _("Damage dice explode once"),
        "details.threat": _("Threat"),
        "details.level": _("Level"),
        "total_xp": _("Experience earned"),
        "spentAp": _("AP spent"),
        "overspent": _("extra AP"),
        "stacks": _("Stacks"),
    }
    groups = {"bloodlines": _("Bloodlines"), "doctrines": _("Doctrines")}
    steps = re.sub(r"^(details|flags\.\w+|bonuses)\.|\.rank$", "", path).split(".")
    return named.get(path) or " · ".join(groups.get(step) or plainly(step) for step in steps)


def formula_in_words(formula: str) -> str:
    formula = OF_WEAPON.sub(_("the weapon’s damage"), formula)
    return REFERENCE.sub(lambda match: topic(match[1]), formula)


def prose_in_words(text: str) -> str:
    """With any paths into an actor worded. An address or a nickname has an @ too."""
    return _PATH.sub(lambda match: formula_in_words(match[0]), text)


def change_in_words(change: Change) -> str:
    if change.key == mods.KEY and (parts := mods.parts_of(change.value)):
        return f"{local(target_name(f'next:{parts[0]}', None))} {formula_in_words(parts[1])}"
    sign = {"multiply": "×", "subtract": "−"}.get(change.operation, "")
    return f"{topic(change.path)}: {sign}{formula_in_words(str(change.value)[:100])}"
