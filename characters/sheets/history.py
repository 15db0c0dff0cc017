"""What a sheet's history says of a change: which value, from what, and to what."""

from collections.abc import Mapping
from dataclasses import asdict
from decimal import Decimal
from typing import Any

from django.db import models
from django.utils import translation

from dedrel_site.campaigns.models import GameRow
from dedrel_site.campaigns.writing import Change
from rules import Name

# `model` and `field` say what changed, and `of` names the skill or part that it belongs to.
Difference = dict[str, Any]


def difference(
    row: models.Model, field: str, before: object, after: object, of: Name | str | None = None
) -> Difference:
    facts = {"model": row._meta.label_lower, "field": field, "of": of, "from": before, "to": after}
    return {name: as_fact(value) for name, value in facts.items()}


def as_fact(value: object) -> Any:
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    return asdict(value) if isinstance(value, Name) else value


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
    change: Change, row: GameRow, values: Mapping[str, Any], of: Name | str | None = None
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
