"""The kinds of log entry. Each feature declares its own."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from dedrel_site.campaigns.facts import Facts, Json, Public


@dataclass(frozen=True)
class Kind:
    """`template` words the facts. Its partial `summary` does so in one line.

    Raise `version` when the facts change shape: the template must go on reading the old ones.
    """

    name: str
    template: str
    version: int = 1
    undoable: bool = False
    # Given the facts, whether it is housekeeping and not play. The log folds those away.
    is_bookkeeping: Callable[[Json], bool] = field(default=lambda facts: False, repr=False)
    # Upper apps add to both, which are called with the change and the entry. These find the later
    # entries that wrote other rows, and yet make no sense without it.
    resting_on: list[Callable[[Any, Any], list[Any]]] = field(default_factory=list, repr=False)
    # These put right what follows from the restored rows.
    after_undo: list[Callable[[Any, Any], None]] = field(default_factory=list, repr=False)


_kinds: dict[str, Kind] = {}


def register(kind: Kind) -> Kind:
    _kinds[kind.name] = kind
    return kind


def named(name: str) -> Kind:
    return _kinds[name]


def can_read(name: str, version: int) -> bool:
    return name in _kinds and version <= _kinds[name].version


def always(facts: Json) -> bool:
    return True


CAMPAIGN = register(Kind("campaign", "campaigns/entries/campaign.html", is_bookkeeping=always))
SEAT = register(Kind("seat", "campaigns/entries/seat.html", is_bookkeeping=always))
UNDO = register(Kind("undo", "campaigns/entries/undo.html"))


class CampaignFacts(Facts):
    event: Public[str]
    changed: Public[list[str] | None] = None
    name: Public[str | None] = None
    extended: Public[bool | None] = None


class SeatFacts(Facts):
    event: Public[str]
    name: Public[str]
    old_name: Public[str | None] = None


class UndoFacts(Facts):
    """Those of the entry that is undone, with the audiences that they have there."""

    kind: Public[str]
    version: Public[int]
    facts: Public[Json]
