"""The kinds of log entry. Each app registers its own when it is ready."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    """`template` words the facts. Its partial `summary` does so in one line.

    Raise `version` when the facts change shape: the template must go on reading the old ones.
    """

    name: str
    template: str
    version: int = 1
    undoable: bool = False


_kinds: dict[str, Kind] = {}


def register(*kinds: Kind) -> None:
    _kinds.update({kind.name: kind for kind in kinds})


def named(name: str) -> Kind:
    return _kinds[name]


CAMPAIGN = Kind("campaign", "campaigns/entries/campaign.html")
SEAT = Kind("seat", "campaigns/entries/seat.html")
UNDO = Kind("undo", "campaigns/entries/undo.html")
