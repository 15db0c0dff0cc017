from dataclasses import dataclass

from django import template

from dedrel_site.campaigns.models import Seat
from dedrel_site.campaigns.seats import open_claims
from dedrel_site.live import relay

register = template.Library()
register.simple_tag(open_claims)


@dataclass(frozen=True)
class Person:
    seat: Seat
    is_here: bool


@register.simple_tag
def people_with(reader: Seat) -> list[Person]:
    """Everyone at the reader's table. The reader is here, though their stream may not be yet."""
    here = relay.present(reader.campaign_id) | {reader.pk}
    return [Person(seat, seat.pk in here) for seat in reader.campaign.seats.filter(is_active=True)]
