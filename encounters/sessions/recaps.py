from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from characters.sheets.history import AWARD
from dedrel_site.campaigns import log
from dedrel_site.campaigns.log import Card, known_to
from dedrel_site.campaigns.models import Seat
from encounters import kinds
from encounters.history import search
from encounters.history.statistics import statistics
from encounters.models import GameSession


def milestones_of(seat: Seat, session: GameSession) -> list[Card]:
    entries = search.filtered(seat, session=str(session.number))
    entries = entries.filter(known_to(seat), struck=False)
    milestones = entries.filter(
        Q(kind__in=[AWARD.name, kinds.MOMENT.name])
        | Q(kind=kinds.FIGHT.name, facts__lines__0__event__in=["over", "rest"])
    )
    return log.page(seat, milestones).cards


def recap_of(seat: Seat, session: GameSession) -> dict[str, Any]:
    result = statistics(seat, session=str(session.number))
    return {
        "session": session,
        "statistics": result,
        "highlights": log.page(seat, seat.campaign.entries.filter(pk__in=result.highlights)).cards,
        "milestones": milestones_of(seat, session),
    }


LONG_SILENCE = timedelta(hours=6)


def should_start_session(seat: Seat) -> bool:
    """Once there is a party, after a long silence, or when people roll outside a game session."""
    rolls = [kinds.CHECK.name, kinds.DICE.name]
    played = seat.campaign.entries.filter(kind__in=[*rolls, kinds.MOMENT.name], struck=False)
    last = played.order_by("-number").values_list("kind", "created_at").first()
    if last is None:
        return seat.campaign.characters.filter(is_npc=False, is_draft=False).exists()
    silent = timezone.now() - last[1] > LONG_SILENCE
    return silent or (not seat.campaign.in_session and last[0] in rolls)
