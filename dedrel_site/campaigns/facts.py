"""The typed values that the log stores as JSON. A fact that names no audience is the GMs' alone."""

from decimal import Decimal
from functools import cache
from typing import Annotated, Any, Self, TypeVar, cast

import pydantic

from dedrel_site.campaigns.visibility import (
    EVERYONE,
    GMS,
    RESTRICTED,
    SEATS,
    Audience,
    is_restricted,
)
from rules import Name

T = TypeVar("T")
# A value as it is stored, or as `redact` hands it to a template.
Json = dict[str, Any]
Number = int | float | Decimal
# A fact for all who know of its entry.
Public = Annotated[T, EVERYONE]


def stored_as(key: str) -> Any:
    """For a field whose released key is not its name."""
    return pydantic.Field(alias=key)


class Record(pydantic.BaseModel):
    """The value of a JSON column that no seat is sent."""

    model_config = pydantic.ConfigDict(frozen=True, populate_by_name=True, defer_build=True)

    @classmethod
    def load(cls, stored: Json) -> Self:
        return cls.model_validate(stored, context="stored")

    def stored(self) -> Json:
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True)

    def but(self, **values: Any) -> Self:
        return self.model_copy(update=values)


class Facts(Record):
    """A field is `Public`, or else for the GMs and whoever `shown` adds.

    One that has None as its default is not stored while it is None.
    """

    # Under "" is the audience of the whole, which may be an item of a list.
    audiences: dict[str, Audience] = pydantic.Field(default_factory=dict, exclude=True)

    def shown(self, **audiences: Audience) -> Self:
        assert audiences.keys() <= {"", *_limited(type(self))}, "only a limited fact takes one"
        return self.but(audiences=self.audiences | audiences)

    def only_for(self, audience: Audience) -> Self:
        return self.shown(**{"": audience})

    def stored(self) -> Json:
        stored, limited = {}, _limited(type(self))
        for name, field in type(self).model_fields.items():
            value = getattr(self, name)
            if not field.exclude and not (value is None and field.default is None):
                audience = self.audiences.get(name, GMS) if name in limited else EVERYONE
                stored[field.alias or name] = audience.mark(plain(value))
        return cast(Json, self.audiences.get("", EVERYONE).mark(stored))

    @pydantic.model_validator(mode="before")
    @classmethod
    def _read_audiences(cls, given: Any, info: pydantic.ValidationInfo) -> Any:
        if info.context != "stored" or not isinstance(given, dict):
            return given
        values: Json = given | {"audiences": {}}
        for name in _limited(cls):
            if (key := cls.model_fields[name].alias or name) in given:
                fact, seats = given[key], None
                if is_restricted(fact):
                    fact, seats = fact[RESTRICTED], tuple(fact[SEATS])
                values[key], values["audiences"][name] = fact, Audience(seats)
        return values


@cache
def _limited(kind: type[Facts]) -> frozenset[str]:
    return frozenset(name for name, f in kind.model_fields.items() if EVERYONE not in f.metadata)


def plain(value: Any) -> Any:
    """A dictionary is taken to be in its stored form already."""
    if isinstance(value, Facts):
        return value.stored()
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    return {"en": value.en, "ru": value.ru} if isinstance(value, Name) else value
