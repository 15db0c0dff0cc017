"""Carrying sheets between the core and the extended rules."""

from copy import copy
from dataclasses import asdict

from characters.dedrel.models import Basics
from characters.dedrel.models.numbers import BASICS_RANGES
from characters.dedrel.sheet import DedrelSheet
from characters.models import Character
from characters.sheets.sheet import Tables
from dedrel_site.campaigns.row_values import Snapshot
from dedrel_site.campaigns.writing import Change
from rules import dedrel


def typed_like(derived: dedrel.Derived, core: DedrelSheet) -> dict[str, int]:
    """Effects count in a core campaign too, so the typed values make up only the rest."""
    wanted, typed = asdict(dedrel.Core.like(derived)), {}
    for name, value in asdict(dedrel.Core.like(core.derived)).items():
        low, high = BASICS_RANGES[name]
        typed[name] = min(max(getattr(core.basics, name) + wanted[name] - value, low), high)
    return typed


def carry_over(change: Change, replaced: Snapshot) -> None:
    """Fill in a core sheet that nobody has typed, and keep the unhurt unhurt."""
    if "extended" not in replaced:
        return
    old_rules = copy(change.campaign)
    old_rules.extended = replaced["extended"]
    characters = list(change.campaign.characters.all())
    tables = Tables(characters)
    for character in characters:
        as_it_was = copy(character)
        as_it_was.campaign = old_rules
        before, after = (_sheet(each, tables) for each in (as_it_was, character))
        was_unhurt = before.numbers.health.current == before.numbers.health.maximum
        typed = typed_like(before.derived, after) if old_rules.extended else {}
        if all(getattr(after.basics, name) == getattr(Basics(), name) for name in typed):
            change.update(after.basics, **typed)
        if was_unhurt and after.basics.hp is not None:
            change.update(after.basics, hp=_sheet(character, tables).derived.max_hp)


def _sheet(character: Character, tables: Tables) -> DedrelSheet:
    return DedrelSheet(character, secrets=True, tables=tables)
