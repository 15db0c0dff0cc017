"""What the log says of a sheet: which value changed, from what, and to what."""

from collections.abc import Mapping
from typing import Annotated, Any

from django.db import models
from django.utils import translation

from dedrel_site.campaigns.dice import DiceFacts
from dedrel_site.campaigns.facts import Facts, Json, Public, stored_as
from dedrel_site.campaigns.kinds import Kind, always, register
from dedrel_site.campaigns.models import GameRow
from dedrel_site.campaigns.writing import Change
from rules import Name
from rules.names import Label


class Difference(Facts):
    """`model` and `field` say what changed, and `of` names the skill or part that it belongs to."""

    model: Public[str]
    field: Public[str]
    of: Public[Label | None]
    before: Annotated[Public[Any], stored_as("from")]
    after: Annotated[Public[Any], stored_as("to")]
    proposed: Public[bool | None] = None


def difference(
    row: models.Model, field: str, before: object, after: object, of: Label | None = None
) -> Difference:
    return Difference(model=row._meta.label_lower, field=field, of=of, before=before, after=after)


def in_both_languages(text: object) -> Name:
    """A lazily translated label as a fact, which later changes of wording leave alone."""
    with translation.override("en"):
        english = str(text)
    with translation.override("ru"):
        return Name(english, str(text))


def shown(row: models.Model, name: str) -> object:
    """A field's value as people know it. A row can say so itself, in `show_<field>`."""
    if show := getattr(row, f"show_{name}", None):
        return show()
    value = getattr(row, name)
    choices = dict(getattr(row._meta.get_field(name), "flatchoices", ()))
    return in_both_languages(choices[value]) if value in list(choices) else value


def set_values(
    change: Change, row: GameRow, values: Mapping[str, Any], of: Label | None = None
) -> list[Difference]:
    """Write values to a row. One that is unsaved stands for defaults, and is saved if need be."""
    before = {name: shown(row, name) for name in values if getattr(row, name) != values[name]}
    if row.pk:
        change.update(row, **values)
    elif before:
        for name, value in values.items():
            setattr(row, name, value)
        change.create(row)
    return [difference(row, name, old, shown(row, name), of) for name, old in before.items()]


AWARD = register(Kind("award", "characters/building/entries/award.html", undoable=True))
CHARACTER = register(
    Kind("character", "characters/sheets/entries/character.html", is_bookkeeping=always)
)
IMPORT = register(Kind("import", "characters/exchange/entries/import.html", is_bookkeeping=always))
SHELVING = register(Kind("shelving", "characters/exchange/entries/shelving.html", undoable=True))
PREPARATION = register(Kind("preparation", "characters/sheets/entries/preparation.html"))
STOCKING = register(
    Kind(
        "stocking",
        "characters/belongings/entries/stocking.html",
        undoable=True,
        is_bookkeeping=always,
    )
)
TRADE = register(Kind("trade", "characters/belongings/entries/trade.html", undoable=True))
SHEET = register(
    Kind(
        "sheet",
        "characters/sheets/entries/sheet.html",
        undoable=True,
        is_bookkeeping=lambda facts: not facts.get("adjustment"),
    )
)


class Adjustment(Facts):
    sign: Public[str]
    amount: Public[float]


class SheetFacts(Facts):
    character: Public[str]
    differences: Public[list[Difference]]
    adjustment: Public[Adjustment | None] = None
    exhausted: Public[bool | None] = None
    roll: Public[DiceFacts | None] = None


class WaiverFacts(Facts):
    code: Public[str]
    stat: Public[Label]
    skill: Public[Name | None]
    amount: Public[int]


class AwardFacts(Facts):
    characters: Public[list[str]]
    amount: Public[int]
    reason: Public[str]


class ImportFacts(Facts):
    count: Public[int]
    characters: Public[list[str]]


class ShelvingFacts(Facts):
    added: Public[int]
    updated: Public[int]


class PreparationFacts(Facts):
    event: Public[str]
    name: Public[Label | None] = None


class Holder(Facts):
    name: str


class TradeFacts(Facts):
    """`holders` are whoever acts, then the others. Each of `coins` has a "name" and a "number"."""

    event: Public[str]
    holders: Public[list[Holder]]
    coins: Public[list[Json]]
    thing: Public[str | None] = None
    count: Public[int | None] = None
