"""The kinds of log entry. Each app registers its own when it is ready."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Kind:
    """`template` words the facts. Its partial `summary` does so in one line.

    Raise `version` when the facts change shape: the template must go on reading the old ones.
    """

    name: str
    template: str
    version: int = 1
    undoable: bool = False
    # Both are called with the change and the entry. This one finds the later entries that wrote
    # other rows, and yet make no sense without it.
    resting_on: Callable[[Any, Any], list[Any]] | None = None
    # This one puts right what follows from the restored rows.
    after_undo: Callable[[Any, Any], None] | None = None


_kinds: dict[str, Kind] = {}


def register(*kinds: Kind) -> None:
    _kinds.update({kind.name: kind for kind in kinds})


def named(name: str) -> Kind:
    return _kinds[name]


def can_read(name: str, version: int) -> bool:
    return name in _kinds and version <= _kinds[name].version


CAMPAIGN = Kind("campaign", "campaigns/entries/campaign.html")
SEAT = Kind("seat", "campaigns/entries/seat.html")
UNDO = Kind("undo", "campaigns/entries/undo.html")
