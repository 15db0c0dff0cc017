"""What has changed since a cursor, as each seat may see it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.db import DatabaseError, InterfaceError, connection
from django.utils import translation

from dedrel_site.campaigns import log
from dedrel_site.campaigns.facts import redact, seats_named
from dedrel_site.campaigns.log import knows_of
from dedrel_site.campaigns.models import Campaign, Entry, Seat
from dedrel_site.live.hub import Delivery, Ticket, event

# Further behind than this, a page starts over from the latest entries: it would not keep the
# earlier ones anyway, and can scroll back to them.
LONGEST_CATCH_UP = 150


def read_news(tickets: Sequence[Ticket]) -> list[Delivery | None]:
    """Answer tickets of one campaign with two queries, however many there are."""
    try:
        return _read(tickets)
    except (DatabaseError, InterfaceError):
        # This thread keeps its connection, which a restart of the database may have broken.
        connection.close()
        return _read(tickets)


def _read(tickets: Sequence[Ticket]) -> list[Delivery | None]:
    [campaign] = Campaign.where("id = %s", tickets[0].campaign_id)
    oldest = max(min(t.cursor for t in tickets), campaign.revision - LONGEST_CATCH_UP)
    # Nothing newer than the seats is read, or it could reach one that has just been removed.
    span = "campaign_id = %s AND revision > %s AND revision <= %s"
    new = Entry.where(span, campaign.pk, oldest, campaign.revision)
    # Ordering them in the query would have the database walk the whole log.
    reading = _Reading(sorted(new, key=lambda entry: entry.number), oldest, campaign.revision)
    seats = campaign.active_seats()
    onlookers = {campaign.screen: Seat.onlooker(campaign)}
    return [
        reading.deliver(t, onlookers.get(t.screen) if t.screen else seats.get(t.seat_id))
        for t in tickets
    ]


@dataclass
class _Reading:
    entries: list[Entry]
    oldest: int
    latest: int
    # Most seats get the same news, so it is made once for them all.
    made: dict[tuple[object, ...], Delivery] = field(default_factory=dict)

    def deliver(self, ticket: Ticket, seat: Seat | None) -> Delivery | None:
        if seat is None or (seat.user_id, seat.is_gm) != (ticket.user_id, ticket.is_gm):
            return None
        if not self.oldest <= ticket.cursor <= self.latest:
            return Delivery(event("reset", cursor=self.latest), self.latest)
        named = seat.key if seat.key in self.named else ""
        alike = seat.is_gm, named, ticket.language, ticket.cursor, ticket.screen
        if alike not in self.made:
            self.made[alike] = Delivery(self._news(ticket, seat), self.latest)
        return self.made[alike]

    @cached_property
    def named(self) -> set[str]:
        """The seats that may know more of these entries than another player does."""
        owners = {key for entry in self.entries for key in entry.owners.split()}
        return owners | seats_named([[each.facts, each.sent_signals] for each in self.entries])

    def _news(self, ticket: Ticket, seat: Seat) -> bytes:
        new = [entry for entry in self.entries if entry.revision > ticket.cursor]
        known = [entry for entry in new if entry.listed and knows_of(seat, entry)]
        signals = {name for entry in new for name in redact(entry.sent_signals, seat)}
        gone = [e.key for e in new if e.audience_signal in signals and not knows_of(seat, e)]
        signals -= {entry.audience_signal for entry in new}
        if ticket.screen and (known or gone):
            # A table screen is one panel, and fetches the cards that it wants.
            known, gone, signals = [], [], signals | {"log"}
        if not (known or gone or signals):
            # Even an empty event would tell a player that the GM has just done something.
            return b""
        with translation.override(ticket.language):
            cards = [log.card(entry, seat).html() for entry in known]
        return event("news", cursor=self.latest, cards=cards, gone=gone, signals=sorted(signals))
