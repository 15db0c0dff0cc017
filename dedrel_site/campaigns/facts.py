"""What the log stores, and who sees it. Page, stream and history all go through `redact`.

An entry's visibility says who may know that it exists. Inside it, each fact has an audience, and
one that names none is the GMs' alone.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, Protocol, Self, TypeVar, cast

import pydantic
from django.db import models
from django.utils.translation import gettext_lazy as _

from rules import Name

RESTRICTED, SEATS = "$veiled", "$seats"
_WORDS = {
    "text",
    "comment",
    "reason",
    "thing",
    "expression",
    "character",
    "characters",
    "name",
    "source",
    "en",
    "ru",
}


class Reader(Protocol):
    """A seat."""

    key: Any
    is_gm: Any


class Visibility(models.TextChoices):
    PUBLIC = "public", _("Public")
    PRIVATE = "private", _("Private")
    BLIND = "blind", _("Blind")
    SECRET = "secret", _("Secret")


def _keys(seats: Iterable[Reader | str | None]) -> list[str]:
    return sorted({seat if isinstance(seat, str) else seat.key for seat in seats if seat})


def owners_text(seats: Iterable[Reader | str | None]) -> str:
    return " ".join(_keys(seats))


@dataclass(frozen=True)
class Audience:
    """The GMs and the seats with these keys, or with None all who know of the entry."""

    seats: tuple[str, ...] | None

    def mark(self, fact: Any) -> Any:
        """A fact or a signal as it is stored."""
        return fact if self.seats is None else {RESTRICTED: fact, SEATS: list(self.seats)}

    def includes(self, seat: Reader) -> bool:
        return self.seats is None or seat.is_gm or seat.key in self.seats

    def covers(self, other: "Audience") -> bool:
        return self.seats is None or (other.seats is not None and {*other.seats} <= {*self.seats})


EVERYONE, GMS = Audience(None), Audience(())


def gms_and(*seats: Reader | str | None) -> Audience:
    return Audience(tuple(_keys(seats)))


def everyone_if(is_public: object, otherwise: Audience = GMS) -> Audience:
    return EVERYONE if is_public else otherwise


def redact(facts: Any, seat: Reader) -> Any:
    """`facts` without what is kept from `seat`, and with no sign that anything was."""
    if isinstance(facts, list):
        return [redact(fact, seat) for fact in facts if _shows(fact, seat)]
    if not isinstance(facts, dict):
        return facts
    if RESTRICTED in facts:
        return redact(facts[RESTRICTED], seat) if _shows(facts, seat) else None
    return {name: redact(fact, seat) for name, fact in facts.items() if _shows(fact, seat)}


def seats_named(facts: Any) -> set[str]:
    """The seats for which `redact` gives more of a list or a dictionary than for other players."""
    named = {*facts[SEATS]} if is_restricted(facts) else set()
    for fact in facts.values() if isinstance(facts, dict) else facts:
        if isinstance(fact, (dict, list)):
            named |= seats_named(fact)
    return named


def searchable(facts: Any, name: str = "") -> Iterator[str]:
    """The words of `facts` that anyone who knows of their entry can read."""
    if isinstance(facts, dict) and not is_restricted(facts):
        for key, fact in facts.items():
            yield from searchable(fact, key)
    elif isinstance(facts, list):
        for fact in facts:
            yield from searchable(fact, name)
    elif isinstance(facts, str) and name in _WORDS:
        yield facts


def is_restricted(fact: Any) -> bool:
    return isinstance(fact, dict) and RESTRICTED in fact


def _shows(fact: Any, seat: Reader) -> bool:
    if not is_restricted(fact):
        return True
    return (seat.is_gm or seat.key in fact[SEATS]) and _shows(fact[RESTRICTED], seat)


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
        for name, key, is_optional in _stored_fields(type(self)):
            if (value := getattr(self, name)) is not None or not is_optional:
                fact = plain(value)
                stored[key] = self.audiences.get(name, GMS).mark(fact) if name in limited else fact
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


@cache
def _stored_fields(kind: type[Facts]) -> list[tuple[str, str, bool]]:
    """Each stored field's name, its key, and whether it is left out while it is None."""
    fields = kind.model_fields.items()
    return [(name, f.alias or name, f.default is None) for name, f in fields if not f.exclude]


def plain(value: Any) -> Any:
    """A dictionary is taken to be in its stored form already."""
    if isinstance(value, (str, int)):
        return value
    if isinstance(value, Facts):
        return value.stored()
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    return {"en": value.en, "ru": value.ru} if isinstance(value, Name) else value
