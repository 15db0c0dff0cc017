"""Who sees what. Page, stream and history all go through `redact`.

An entry's visibility says who may know that it exists. Inside it, each fact has an audience.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Protocol

from django.db import models
from django.utils.translation import gettext_lazy as _

RESTRICTED, SEATS = "$veiled", "$seats"
_WORDS = {
    "text",
    "comment",
    "reason",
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


EVERYONE, GMS = Audience(None), Audience(())


def gms_and(*seats: Reader | str | None) -> Audience:
    return Audience(tuple(_keys(seats)))


def everyone_if(is_public: object, otherwise: Audience = GMS) -> Audience:
    return EVERYONE if is_public else otherwise


def redact(facts: Any, seat: Reader) -> Any:
    """`facts` without what is kept from `seat`, and with no sign that anything was."""
    if is_restricted(facts):
        return redact(facts[RESTRICTED], seat) if _shows(facts, seat) else None
    if isinstance(facts, dict):
        return {name: redact(fact, seat) for name, fact in facts.items() if _shows(fact, seat)}
    if isinstance(facts, list):
        return [redact(fact, seat) for fact in facts if _shows(fact, seat)]
    return facts


def seats_named(facts: Any) -> set[str]:
    """The seats for which `redact` can give more than for any other player."""
    if is_restricted(facts):
        return {*facts[SEATS], *seats_named(facts[RESTRICTED])}
    inner = facts.values() if isinstance(facts, dict) else facts if isinstance(facts, list) else ()
    return {key for fact in inner for key in seats_named(fact)}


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
