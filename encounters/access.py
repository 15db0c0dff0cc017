from django.shortcuts import get_object_or_404

from dedrel_site.campaigns.models import Entry, Seat
from dedrel_site.campaigns.visibility import known_to
from encounters import kinds


def check_entry(seat: Seat, key: str) -> Entry:
    return get_object_or_404(
        seat.campaign.entries.filter(known_to(seat)), key=key, kind=kinds.CHECK.name
    )
