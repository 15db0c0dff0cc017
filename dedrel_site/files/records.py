"""Rows as the records of an exported file, and back. The models say what a record may hold."""

import json
import re
from base64 import b64encode
from collections.abc import Collection, Mapping
from datetime import datetime
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

import pydantic
import pydantic_core
from django.core.exceptions import ValidationError
from django.db import models

from rules import Refusal

Row = TypeVar("Row", bound=models.Model)
Record = dict[str, Any]

# PostgreSQL cannot store it.
_NUL = re.compile(r"(?<!\\)((?:\\\\)*)\\u0000")
_INTEGER_BITS = (
    (models.SmallIntegerField, 15),
    (models.BigIntegerField, 53),
    (models.IntegerField, 31),
)


def to_json(value: object, *, indent: int | None = None) -> str:
    separators = None if indent else (",", ":")
    return json.dumps(
        value, ensure_ascii=False, indent=indent, separators=separators, default=_plain
    )


def _plain(value: object) -> str | float:
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    assert isinstance(value, Decimal)
    return float(value)


def from_json(text: str) -> Any:
    try:
        return pydantic_core.from_json(
            _NUL.sub(r"\1", text) if "u0000" in text else text, allow_inf_nan=False
        )
    except ValueError as error:
        line = re.search(r"line (\d+)", str(error))
        raise Refusal("bad_json", line=line[1] if line else "1") from None


def plain_fields(model: type[models.Model]) -> "list[models.Field[Any, Any]]":
    return [f for f in model._meta.concrete_fields if not (f.primary_key or f.is_relation)]


def plain_values(row: models.Model, omit: Collection[str] = ()) -> dict[str, Any]:
    names = [field.name for field in plain_fields(type(row))]
    return {name: getattr(row, name) for name in names if name not in omit}


@cache
def limits(model: type[models.Model], lookup: str = "range") -> dict[str, Any]:
    """By field, what the model's simplest check constraints allow: a "range", or values "in"."""
    found = {}
    for constraint in model._meta.constraints:
        tests = getattr(getattr(constraint, "condition", None), "children", [])
        is_check = isinstance(constraint, models.CheckConstraint)
        if is_check and len(tests) == 1 and isinstance(tests[0], tuple):
            name, _, kind = tests[0][0].partition("__")
            if kind == lookup:
                found[name] = tests[0][1]
    return found


def unusual_values(row: models.Model, omit: Collection[str] = ()) -> Record:
    """Those that are not the defaults, as JSON. `load` makes a like row of them."""
    usual = plain_values(type(row)())
    values = {name: v for name, v in plain_values(row, omit).items() if v != usual[name]}
    return dict(from_json(to_json(values)))


def load(model: type[Row], record: object, *, omit: Collection[str] = ()) -> Row:
    """An unsaved row. A field that the record lacks has its default."""
    try:
        values = _schema(model, tuple(omit)).model_validate(record)
        row = model(**{name: getattr(values, name) for name in values.model_fields_set})
        row.clean()
    except pydantic.ValidationError as error:
        raise bad_value(error) from None
    except ValidationError as error:
        raise Refusal("bad_value", path=", ".join(error.message_dict)) from None
    return row


def bad_value(error: pydantic.ValidationError) -> Refusal:
    return Refusal("bad_value", path=".".join(map(str, error.errors()[0]["loc"]))[:120])


def require_valid(verdicts: Mapping[str, object]) -> None:
    """For a model's `clean`: whether each field is in order."""
    if wrong := {name: "invalid" for name, is_valid in verdicts.items() if not is_valid}:
        raise ValidationError(wrong)


@cache
def _schema(model: type[models.Model], omit: tuple[str, ...]) -> type[pydantic.BaseModel]:
    fields: dict[str, Any] = {}
    for field in plain_fields(model):
        if field.name not in omit:
            kind = _type(model, field)
            is_optional = field.has_default() or field.blank or field.null
            fields[field.name] = (kind | None if field.null else kind, None if is_optional else ...)
    config = pydantic.ConfigDict(extra="forbid", protected_namespaces=())
    return pydantic.create_model(model.__name__, __config__=config, **fields)


def _type(model: type[models.Model], field: "models.Field[Any, Any]") -> Any:
    allowed = limits(model, "in").get(field.name) or [key for key, _label in field.flatchoices]
    if allowed:
        is_optional = field.blank and isinstance(field, models.CharField)
        return Literal[(*allowed, "") if is_optional else tuple(allowed)]
    if isinstance(field, models.IntegerField | models.DecimalField):
        return _number(model, field)
    if isinstance(field, models.CharField | models.TextField):
        # Keys go into addresses.
        pattern = r"^[A-Za-z0-9_]+$" if field.name == "key" else None
        rules = pydantic.Field(max_length=field.max_length, pattern=pattern)
        return Annotated[str, rules]
    return {
        "BooleanField": bool,
        "DateTimeField": Annotated[pydantic.AwareDatetime, pydantic.AfterValidator(_recent)],
        "BinaryField": pydantic.Base64Bytes,
        "JSONField": type(field.get_default()) if field.has_default() else dict,
    }[field.get_internal_type()]


def _number(model: type[models.Model], field: "models.Field[Any, Any]") -> Any:
    bits = next((n for kind, n in _INTEGER_BITS if isinstance(field, kind)), 0)
    least = 0 if field.get_internal_type().startswith("Positive") else -(2**bits)
    low, high = limits(model).get(field.name, (least, 2**bits - 1))
    if isinstance(field, models.DecimalField):
        return Annotated[
            Decimal, pydantic.Field(ge=low, le=high, decimal_places=field.decimal_places)
        ]
    return Annotated[int, pydantic.Field(ge=low, le=high)]


def _recent(moment: datetime) -> datetime:
    # At the calendar's very ends, a change of time zone overflows.
    if not 1970 < moment.year < 3000:
        raise ValueError
    return moment
