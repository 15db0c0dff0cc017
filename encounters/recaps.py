from typing import Any

from django.db.models import Q

from characters.kinds import AWARD
from dedrel_site.campaigns import log
from dedrel_site.campaigns.models import Seat
from dedrel_site.campaigns.visibility import known_to
from encounters import history, kinds
from encounters.models import GameSession
from encounters.statistics import statistics


def recap_of(seat: Seat, session: GameSession) -> dict[str, Any]:
    entries = history.filtered(seat, session=str(session.number))
    entries = entries.filter(known_to(seat), struck=False)
    result = statistics(seat, session=str(session.number))
    milestones = entries.filter(
        Q(kind__in=[AWARD.name, kinds.MOMENT.name])
        | Q(kind=kinds.FIGHT.name, facts__lines__0__event__in=["over", "rest"])
    )
    return {
        "session": session,
        "statistics": result,
        "highlights": log.page(seat, seat.campaign.entries.filter(pk__in=result.highlights)).cards,
        "milestones": log.page(seat, milestones).cards,
    }
