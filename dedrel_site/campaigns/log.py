"""Reading the log as one seat may see it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from dedrel_site.campaigns import kinds
from dedrel_site.campaigns.facts import Visibility, redact
from dedrel_site.campaigns.models import Entry, Seat
from dedrel_site.web.fragments import render_once
from dedrel_site.web.text import plain_text

_OWNER_KNOWS = (Visibility.PRIVATE, Visibility.BLIND)


def knows_of(seat: Seat, entry: Entry) -> bool:
    if seat.is_gm or entry.visibility == Visibility.PUBLIC:
        return True
    return entry.visibility in _OWNER_KNOWS and seat.key in entry.owners.split()


def known_to(seat: Seat) -> models.Q:
    """`knows_of` as a filter of entries."""
    if seat.is_gm:
        return models.Q()
    return models.Q(visibility=Visibility.PUBLIC) | models.Q(
        visibility__in=_OWNER_KNOWS, owners__contains=seat.key
    )


PAGE_SIZE = 40


@dataclass(frozen=True)
class Card:
    """All that a template gets of an entry. Nothing in it is hidden from the reader."""

    campaign_key: str
    system: str
    key: str
    number: int
    revision: int
    kind: kinds.Kind
    version: int
    author: str
    facts: dict[str, Any]
    visibility: str
    struck: bool
    created_at: datetime
    for_gm: bool
    in_this_session: bool
    closed_before: int
    # On its own page and in a file, a card leaves out nothing for its length.
    is_whole: bool = False

    @property
    def visibility_label(self) -> str:
        return str(Visibility(self.visibility).label)

    @property
    def clock(self) -> str:
        """In UTC, until a script puts it in the reader's time zone."""
        return self.created_at.time().isoformat("minutes")

    @property
    def can_undo(self) -> bool:
        return self.for_gm and self.kind.undoable and self.in_this_session and not self.struck

    @property
    def is_bookkeeping(self) -> bool:
        return self.kind.is_bookkeeping(self.facts)

    def html(self) -> SafeString:
        return RENDERERS.get(self.kind.name, render_plainly)(self)

    def text(self) -> str:
        """The whole entry as plain lines. It is rendered as HTML is, since messages hold `<b>`."""
        name = self.kind.template.replace(".html", ".txt")
        lines = render_to_string(name, {"card": self, "facts": self.facts}).split("\n")
        return "\n".join(filter(None, (plain_text(line) for line in lines if line.strip())))

    def summary(self) -> SafeString:
        context = {"card": self, "facts": self.facts}
        return render_to_string(f"{self.kind.template}#summary", context)


def render_plainly(card: Card) -> SafeString:
    return render_once("campaigns/card.html", card=card)


# Upper apps add the kinds whose template alone is not the whole card, when they are ready.
RENDERERS: dict[str, Callable[[Card], SafeString]] = {}


def card(entry: Entry, seat: Seat) -> Card:
    """The card of an entry that `seat` knows of."""
    return Card(
        campaign_key=seat.campaign.key,
        system=seat.campaign.system,
        key=entry.key,
        number=entry.number,
        revision=entry.revision,
        kind=kinds.named(entry.kind),
        version=entry.version,
        author=entry.author,
        facts=redact(entry.facts, seat),
        visibility=entry.visibility,
        struck=entry.struck,
        created_at=entry.created_at,
        for_gm=seat.is_gm,
        in_this_session=entry.number >= seat.campaign.session_start,
        closed_before=seat.campaign.closed_before,
    )


@dataclass(frozen=True)
class Page:
    """Cards, oldest first. `more` says whether the log goes on in the direction asked for."""

    cards: list[Card]
    more: bool


def page(
    seat: Seat,
    among: QuerySet[Entry] | None = None,
    *,
    before: int | None = None,
    after: int | None = None,
    size: int = PAGE_SIZE,
) -> Page:
    """The cards just before or just after an entry's number, or else the latest."""
    entries = seat.campaign.entries.filter(listed=True) if among is None else among
    entries = entries.filter(known_to(seat))
    if after is not None:
        entries = entries.filter(number__gt=after).order_by("number")
    else:
        entries = entries.filter(number__lt=before) if before is not None else entries
        entries = entries.order_by("-number")
    found = list(entries[: size + 1])
    shown = sorted(found[:size], key=lambda entry: entry.number)
    return Page([card(entry, seat) for entry in shown], more=len(found) > size)
