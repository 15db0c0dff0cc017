"""The queries of every action and every stream."""

from django.db.models import QuerySet

from dedrel_site.campaigns.models import Campaign, Entry, Seat
from dedrel_site.web.prepared import prepared


@prepared
def campaign(pk: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=pk)


@prepared
def locked_campaign(pk: int) -> QuerySet[Campaign]:
    return Campaign.objects.select_for_update().filter(pk=pk)


@prepared
def seat(pk: int) -> QuerySet[Seat]:
    return Seat.objects.filter(pk=pk).order_by()


@prepared
def seat_of_user(campaign_key: str, user_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(campaign__key=campaign_key, user=user_id, is_active=True).order_by()


@prepared
def seats(campaign_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(campaign=campaign_id)


@prepared
def entry_of_action(seat_id: int, key: str) -> QuerySet[Entry]:
    return Entry.objects.filter(seat=seat_id, action_key=key)


@prepared
def entries_since(campaign_id: int, revision: int) -> QuerySet[Entry]:
    # Ordering by number here would have the database walk the whole log in that order.
    return Entry.objects.filter(campaign=campaign_id, revision__gt=revision)
