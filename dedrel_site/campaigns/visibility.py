"""The one rule of who sees what. Page, stream and history all go through it.

An entry's visibility says who may know that it exists. Inside it, any fact can be veiled from
all but the GMs and some seats.
"""

from collections.abc import Iterable, Iterator
from typing import Any, Protocol

from django.db import models
from django.utils.translation import gettext_lazy as _

VEILED, SEATS = "$veiled", "$seats"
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


def veil(fact: Any, *seats: Reader | str | None) -> dict[str, Any]:
    """Mark a fact as being for the GMs and for `seats`, or the seats with those keys, alone."""
    return {VEILED: fact, SEATS: _keys(seats)}


def redact(facts: Any, seat: Reader) -> Any:
    """`facts` without what is veiled from `seat`, and with no sign that anything was."""
    if _is_veil(facts):
        return redact(facts[VEILED], seat) if _shows(facts, seat) else None
    if isinstance(facts, dict):
        return {name: redact(fact, seat) for name, fact in facts.items() if _shows(fact, seat)}
    if isinstance(facts, list):
        return [redact(fact, seat) for fact in facts if _shows(fact, seat)]
    return facts


def searchable(facts: Any, name: str = "") -> Iterator[str]:
    """The words of `facts` that anyone who knows of their entry can read."""
    if isinstance(facts, dict) and not _is_veil(facts):
        for key, fact in facts.items():
            yield from searchable(fact, key)
    elif isinstance(facts, list):
        for fact in facts:
            yield from searchable(fact, name)
    elif isinstance(facts, str) and name in _WORDS:
        yield facts


def _is_veil(fact: Any) -> bool:
    return isinstance(fact, dict) and VEILED in fact


def _shows(fact: Any, seat: Reader) -> bool:
    if not _is_veil(fact):
        return True
    return (seat.is_gm or seat.key in fact[SEATS]) and _shows(fact[VEILED], seat)
