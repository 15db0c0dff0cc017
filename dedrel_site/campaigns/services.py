"""Writes to a campaign as a whole."""

from collections.abc import Callable

from django.db import transaction

from dedrel_site.accounts.models import User
from dedrel_site.campaigns import kinds, writing
from dedrel_site.campaigns.facts import Visibility
from dedrel_site.campaigns.kinds import CampaignFacts
from dedrel_site.campaigns.models import Campaign, Claim, Entry, RoundStyle, Seat, SeatLink
from dedrel_site.campaigns.writing import Change, RowValues, action
from dedrel_site.web.keys import random_token

# Upper apps keep their rows in step with the settings here. Each gets the values replaced.
after_configure: list[Callable[[Change, RowValues], None]] = []


def found_campaign(
    user: User,
    key: str,
    *,
    name: str,
    system: str,
    extended: bool = False,
    round_style: str = "",
    **settings: object,
) -> Seat:
    """Start a campaign, and return the founder's seat at it."""
    with writing.write_lock(), transaction.atomic():
        if key and (first := user.seats.filter(entries__action_key=key).first()):
            return first
        style = round_style or (RoundStyle.SINGLE if extended else RoundStyle.LAPS)
        campaign = Campaign.objects.create(
            name=name, system=system, extended=extended, round_style=style, **settings
        )
        with writing.change(campaign.pk, key) as change:
            seat = Seat(campaign=change.campaign, user=user, name=user.name)
            seat.is_gm = seat.is_founder = True
            change.act_as(change.create(seat))
            change.log(kinds.CAMPAIGN, CampaignFacts(event="founded"), listed=False)
    return seat


@action
def configure(change: Change, /, **options: object) -> Entry | None:
    change.require_gm()
    changed = change.update(change.campaign, **options)
    if not changed:
        return None
    for follow in after_configure:
        follow(change, changed)
    facts = CampaignFacts.model_validate({"event": "configured", "changed": [*changed]} | options)
    return change.log(kinds.CAMPAIGN, facts)


@action
def renew_invite(change: Change) -> Entry:
    """Close every way in that has been given out: the old invite, its claims, and seat links."""
    change.require_gm()
    change.update(change.campaign, invite=random_token())
    SeatLink.objects.filter(seat__campaign=change.campaign).delete()
    for claim in Claim.objects.filter(seat__campaign=change.campaign):
        change.delete(claim)
    return change.log(
        kinds.CAMPAIGN, CampaignFacts(event="invite_renewed"), visibility=Visibility.SECRET
    )


@action
def set_screen_link(change: Change, *, is_open: bool) -> Entry:
    """Either way, the table screen's old link stops working."""
    change.require_gm()
    change.update(change.campaign, screen=random_token() if is_open else "")
    return change.log(
        kinds.CAMPAIGN, CampaignFacts(event="screen"), visibility=Visibility.SECRET, listed=False
    )
