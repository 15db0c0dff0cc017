"""What has changed since a cursor, as each seat may see it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from django.db import DatabaseError, InterfaceError, connection
from django.utils import translation

from dedrel_site.campaigns import log
from dedrel_site.campaigns.facts import Json, redact, seats_named
from dedrel_site.campaigns.log import knows_of
from dedrel_site.campaigns.models import Campaign, Entry, Seat
from dedrel_site.live.hub import Delivery, Shown, Ticket, event
from dedrel_site.live.slots import SOURCES, Contents, Source

# Further behind than this, a page starts over from the latest entries: it would not keep the
# earlier ones anyway, and can scroll back to them.
LONGEST_CATCH_UP = 150


def read_news(tickets: Sequence[Ticket]) -> list[Delivery | None]:
    """Answer tickets of one campaign with one reading, however many there are."""
    try:
        return _read(tickets)
    except (DatabaseError, InterfaceError):
        # This thread keeps its connection, which a restart of the database may have broken.
        connection.close()
        return _read(tickets)


def _read(tickets: Sequence[Ticket]) -> list[Delivery | None]:
    campaign = Campaign.current("id = %s", tickets[0].campaign_id)
    if campaign is None:
        return [None for _ticket in tickets]
    oldest = max(min(t.cursor for t in tickets), campaign.revision - LONGEST_CATCH_UP)
    # No entry newer than the seats is read, or it could reach one that has just been removed.
    span = "campaign_id = %s AND revision > %s AND revision <= %s"
    new = Entry.where(span, campaign.pk, oldest, campaign.revision)
    # Ordering them in the query would have the database walk the whole log.
    reading = _Reading(campaign, sorted(new, key=lambda entry: entry.number), oldest)
    seats = campaign.active_seats()
    return [
        reading.deliver(t, _onlooker(campaign, t) if t.screen else seats.get(t.seat_id))
        for t in tickets
    ]


def _onlooker(campaign: Campaign, ticket: Ticket) -> Seat | None:
    return Seat.onlooker(campaign) if ticket.screen == campaign.screen else None


def _held(ticket: Ticket, source: Source) -> Contents:
    return ticket.shown.get(source) or Contents(source.signals)


@dataclass(frozen=True)
class _News:
    entries: list[Entry]
    gone: list[str]
    signals: set[str]
    seat: Seat
    language: str
    cursor: int

    @cached_property
    def html(self) -> list[str]:
        with translation.override(self.language):
            return [log.card(entry, self.seat).html() for entry in self.entries]

    def told_with(self, signals: set[str], **more: Any) -> bytes:
        more |= {"cards": self.html, "gone": self.gone, "signals": sorted(self.signals | signals)}
        return event("news", cursor=self.cursor, **more)

    @cached_property
    def told_alone(self) -> bytes:
        return self.told_with(set(), slots={})


@dataclass
class _Reading:
    campaign: Campaign
    entries: list[Entry]
    oldest: int
    # Most seats get the same news, so it is made once for them all.
    made: dict[tuple[object, ...], _News] = field(default_factory=dict)
    readers: dict[Source, Callable[[Seat], Contents]] = field(default_factory=dict)

    def deliver(self, ticket: Ticket, seat: Seat | None) -> Delivery | None:
        if seat is None or (seat.user_id, seat.is_gm) != (ticket.user_id, ticket.is_gm):
            return None
        latest = self.campaign.revision
        if not self.oldest <= ticket.cursor <= latest:
            slots, _signals, shown = self._slots(ticket, seat, SOURCES)
            return Delivery(event("reset", cursor=latest, slots=slots), latest, shown)
        news = self._news_for(ticket, seat)
        if not (news.entries or news.gone or news.signals):
            # Even an empty event would tell a player that the GM has just done something.
            return Delivery(b"", latest, ticket.shown)
        stale = [each for each in SOURCES if _held(ticket, each).stale_on & news.signals]
        slots, signals, shown = self._slots(ticket, seat, stale)
        if not (slots or signals):
            return Delivery(news.told_alone, latest, shown)
        if slots and news.entries and ticket.wait is None:
            # Slots go before the cards are rendered. A poll would end without the cards.
            rest = partial(news.told_with, signals)
            return Delivery(event("news", slots=slots), latest, shown, rest=rest)
        return Delivery(news.told_with(signals, slots=slots), latest, shown)

    def _slots(
        self, ticket: Ticket, seat: Seat, sources: Sequence[Source]
    ) -> tuple[Json, set[str], Shown]:
        """What has changed in these since the ticket's page was last told, and what it then has."""
        slots: Json = {}
        signals, shown = set(), dict(ticket.shown)
        for source in sources:
            if source not in self.readers:
                self.readers[source] = source.read(self.campaign)
            old, new = _held(ticket, source), self.readers[source](seat)
            slots |= new.patches_since(old, ticket.language)
            signals |= new.signals_since(old)
            shown[source] = new
        return slots, signals, shown

    def _news_for(self, ticket: Ticket, seat: Seat) -> _News:
        named = seat.key if seat.key in self.named else ""
        alike = seat.is_gm, named, ticket.language, ticket.cursor, ticket.screen
        if alike not in self.made:
            self.made[alike] = self._news(ticket, seat)
        return self.made[alike]

    @cached_property
    def named(self) -> set[str]:
        """The seats that may know more of these entries than another player does."""
        owners = {key for entry in self.entries for key in entry.owners.split()}
        return owners | seats_named([[each.facts, each.sent_signals] for each in self.entries])

    def _news(self, ticket: Ticket, seat: Seat) -> _News:
        new = [entry for entry in self.entries if entry.revision > ticket.cursor]
        known = [entry for entry in new if entry.listed and knows_of(seat, entry)]
        # An entry that is only amended has sent its signals already.
        sent = [entry.sent_signals for entry in new if entry.number > ticket.cursor]
        signals = {name for each in sent for name in redact(each, seat)}
        gone = [e for e in new if e.audience_signal in signals and not knows_of(seat, e)]
        signals -= {entry.audience_signal for entry in new}
        signals |= {f"log-{entry.kind}" for entry in known + gone}
        if ticket.screen:
            # A table screen fetches the few cards that it wants.
            known, gone = [], []
        keys = [entry.key for entry in gone]
        return _News(known, keys, signals, seat, ticket.language, self.campaign.revision)
