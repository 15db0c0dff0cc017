"""Choosing entries from the past. The log then shows each seat only what it may see of them."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from dedrel_site.campaigns.facts import Visibility
from dedrel_site.campaigns.models import Campaign, Entry, Seat
from dedrel_site.web.text import fold
from encounters import kinds
from encounters.models import Roll


def span_of(campaign: Campaign, number: int) -> range:
    """The numbers of a game session's entries: up to its end, or else to the next one's start."""
    sessions = campaign.game_sessions.filter(number__in=[number, number + 1])
    first = dict(sessions.values_list("number", "first_number"))
    start, stop = first.get(number, 0), first.get(number + 1, campaign.revision + 1)
    moments = campaign.entries.filter(kind=kinds.MOMENT.name, number__range=(start, stop))
    ends = moments.filter(struck=False, facts__event="session_end")
    end = ends.values_list("number", flat=True).first()
    return range(start, end + 1 if end else stop)


def filtered(
    seat: Seat,
    *,
    character: str = "",
    subject: str = "",
    outcome: str = "",
    session: str = "",
    text: str = "",
) -> QuerySet[Entry]:
    entries = seat.campaign.entries.filter(listed=True)
    if session:
        span = span_of(seat.campaign, int(session))
        entries = entries.filter(number__gte=span.start, number__lt=span.stop)
    for word in fold(text).split():
        entries = entries.filter(search__contains=word)
    wanted = {"character__key": character, "subject_id": subject, "outcome": outcome}
    if not any(wanted.values()):
        return entries
    rolls = Roll.objects.filter(**{name: value for name, value in wanted.items() if value})
    if not seat.is_gm:
        # Matching a filter would give away a fact as surely as showing it.
        rolls = rolls.filter(Q(of__visibility=Visibility.PUBLIC) | Q(seat_key=seat.key))
        rolls = rolls.exclude(is_veiled=True) if character else rolls
        rolls = rolls.exclude(of__visibility=Visibility.BLIND) if outcome else rolls
    # Asked entry by entry, so that a page stops looking as soon as it is full.
    return entries.filter(Exists(rolls.filter(of__entry=OuterRef("pk"))))
