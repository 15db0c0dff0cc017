"""Rows as JSON and back, for the undo record."""

import json
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import Any

from django.db import models

Snapshot = dict[str, Any]


def take(row: models.Model, names: Iterable[str] | None = None) -> Snapshot:
    """The named fields of a row, or all but its id."""
    if names is None:
        names = [field.name for field in row._meta.concrete_fields if not field.primary_key]
    fields = {name: _field(row, name) for name in names}
    return {name: _plain(f.to_python(f.value_from_object(row))) for name, f in fields.items()}


def values(model: type[models.Model], snapshot: Snapshot) -> dict[str, Any]:
    """A snapshot as attributes to set on a row."""
    fields = {_field(model, name): value for name, value in snapshot.items()}
    return {field.attname: field.to_python(value) for field, value in fields.items()}


def _field(model: models.Model | type[models.Model], name: str) -> "models.Field[Any, Any]":
    field = model._meta.get_field(name)
    assert isinstance(field, models.Field)
    return field


def _plain(value: Any) -> Any:
    if isinstance(value, dict | list):
        # As it will read back, with no enum, no tuple, and no tie to the row's own object.
        return json.loads(json.dumps(value))
    if isinstance(value, date):
        return value.isoformat()
    return str(value.normalize()) if isinstance(value, Decimal) else value
