"""The tables that make up a campaign's archive. Each app registers its own when it is ready."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db import models

from dedrel_site import jobs
from dedrel_site.campaigns import kinds, log
from dedrel_site.campaigns.models import Campaign, Entry, Seat
from dedrel_site.campaigns.writing import search_text
from dedrel_site.files.records import plain_fields
from rules import Refusal

FORMAT, VERSION = "shirma-campaign", 2
MANIFEST = "manifest.json"
# The tokens would let their holder in, and undo does not reach across an import.
NOT_OF_CAMPAIGN = ("key", "invite", "screen", "session_start", "sheets_mark")
NOT_OF_ENTRY = ("action_key", "search", "sent_signals", "amends")


@dataclass(frozen=True)
class Section:
    """Register a section after those that it points at. Its `name` is part of the format."""

    name: str
    model: type[models.Model]
    of: Callable[[Campaign], models.Q]
    omit: tuple[str, ...] = ()
    # Fills in or refuses a row that has been read.
    complete: Callable[[Any], None] | None = None
    # Whether its rows are pictures or long texts, which have an allowance of their own.
    is_bulky: bool = False

    @property
    def file(self) -> str:
        return f"{self.name}.jsonl"

    def rows(self, campaign: Campaign) -> "models.QuerySet[Any]":
        return self.model._default_manager.filter(self.of(campaign))

    @cached_property
    def columns(self) -> list[str]:
        return [field.name for field in plain_fields(self.model) if field.name not in self.omit]

    @cached_property
    def links(self) -> list[Any]:
        fields = self.model._meta.concrete_fields
        return [f for f in fields if isinstance(f, models.ForeignKey) and f.name not in self.omit]


SECTIONS: dict[type[models.Model], Section] = {}
# Only earlier releases wrote these. `complete` makes their rows into today's.
RETIRED: list[Section] = []
# Each brings what an earlier release stored in an imported campaign up to date.
UPGRADES: list[Callable[[Campaign], None]] = []
# Each reads an imported campaign as its pages would, given the founder's seat.
TRIALS: list[Callable[[Seat], object]] = []


def register(*sections: Section, trial: Callable[[Seat], object] | None = None) -> None:
    SECTIONS.update({section.model: section for section in sections})
    if trial:
        TRIALS.append(trial)


def through(*paths: str) -> Callable[[Campaign], models.Q]:
    """The rows that lead to the campaign by any of these lookups."""
    return lambda campaign: models.Q(*((path, campaign) for path in paths), _connector="OR")


def _complete_entry(entry: Entry) -> None:
    if not kinds.can_read(entry.kind, entry.version):
        raise Refusal("newer_file")
    entry.action_key = f"imported-{entry.number}"
    entry.search = search_text(entry.author, entry.facts)


# These are registered on import, and so come before any other app's.
register(
    Section("seats", Seat, through("campaign"), omit=("user",)),
    Section("entries", Entry, through("campaign"), omit=NOT_OF_ENTRY, complete=_complete_entry),
    trial=lambda seat: [card.html() for card in jobs.counted(log.page(seat).cards)],
)
