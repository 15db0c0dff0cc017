"""Writes that seat people at a table, and move or remove them."""

import secrets
from datetime import timedelta

from django.db.models import OuterRef, QuerySet, Subquery
from django.urls import reverse
from django.utils import timezone

from dedrel_site.accounts.models import User
from dedrel_site.campaigns import kinds, writing
from dedrel_site.campaigns.facts import Visibility
from dedrel_site.campaigns.kinds import SeatFacts
from dedrel_site.campaigns.models import Campaign, Claim, Entry, Seat, SeatLink
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.web.text import fold
from rules import Refusal

LINK_LIFETIME = timedelta(days=1)
CLAIM_LIFETIME = timedelta(hours=1)
MAX_CLAIMS = 3


def join(campaign: Campaign, user: User, *, name: str) -> Seat:
    with writing.change(campaign.pk) as change:
        if seat := _seat_of(change, user):
            return seat
        if removed_seat(campaign, user):
            raise Refusal("seat_removed")
        _require_free_name(change, name)
        _save_if_new(user)
        seat = change.create(Seat(campaign=change.campaign, user=user, name=name))
        for claim in _claims(change).filter(user=user):
            change.delete(claim)
        change.act_as(seat)
        _log(change, "joined", seat)
    return seat


def removed_seat(campaign: Campaign, user: User | None) -> Seat | None:
    """The seat that a GM has removed `user` from. Only a GM can let them back in."""
    if user is None or user.pk is None or user.is_demo:
        return None
    return campaign.seats.filter(user=user, is_active=False).order_by("pk").last()


def claim_seat(seat: Seat, user: User) -> None:
    """Ask the GM for a seat back. A newer claim takes the place of the user's older one."""
    with writing.change(seat.campaign_id) as change:
        _save_if_new(user)
        claims = _claims(change)
        for stale in claims.filter(user=user) | claims.filter(expires_at__lte=timezone.now()):
            change.delete(stale)
        if seat.claims.count() >= MAX_CLAIMS:
            raise Refusal("too_many_claims")
        code, expires_at = f"{secrets.randbelow(10_000):04}", timezone.now() + CLAIM_LIFETIME
        change.create(Claim(seat=seat, user=user, code=code, expires_at=expires_at))
        change.act_as(seat)
        _log_quietly(change, "claimed", seat)


def open_claims(campaign: Campaign) -> QuerySet[Claim]:
    """Each has `gives_up`, the name of the seat that its user holds now, if there is one."""
    held = campaign.seats.filter(user=OuterRef("user"), is_active=True).values("name")[:1]
    waiting = Claim.objects.filter(seat__campaign=campaign, expires_at__gt=timezone.now())
    return waiting.annotate(gives_up=Subquery(held)).select_related("seat").order_by("pk")


@action
def answer_claim(change: Change, *, claim_key: str, approve: bool) -> Entry:
    change.require_gm()
    claim = open_claims(change.campaign).filter(key=claim_key).first()
    if claim is None:
        raise Refusal("claim_gone")
    seat = claim.seat
    if not approve:
        change.delete(claim)
        return _log_quietly(change, "declined", seat)
    if not seat.is_active:
        _require_free_name(change, seat.name, but=_seat_of(change, claim.user))
    if (mistaken := _seat_of(change, claim.user)) and not mistaken.is_gm and mistaken != seat:
        # They had joined under another name, which would otherwise stay in the list for ever.
        _vacate(change, mistaken)
    return _hand_over(change, _other_seat(change, seat) if seat.is_active else seat, claim.user)


def issue_link(gm: Seat, *, seat: Seat) -> str:
    """A link that hands over `seat`. Any earlier one stops working."""
    with writing.change(gm.campaign_id) as change:
        change.act_as(_current(change, gm))
        change.require_gm()
        _other_seat(change, seat).links.all().delete()
        return reverse("take_seat", args=[SeatLink.issue(LINK_LIFETIME, seat=seat, issued_by=gm)])


def take_seat(link: SeatLink, user: User) -> None:
    with writing.change(link.seat.campaign_id) as change:
        link.spend()
        seat = _other_seat(change, link.seat)
        _save_if_new(user)
        change.act_as(seat)
        if seat.user_id != user.pk:
            _hand_over(change, seat, user)


@action
def edit_seat(
    change: Change, *, seat: Seat, name: str = "", is_gm: bool | None = None
) -> Entry | None:
    """What is left out stays as it is. A player may change their own name."""
    if seat != change.seat or is_gm is not None:
        change.require_gm()
    seat = _current(change, seat)
    name, is_gm = name or seat.name, seat.is_gm if is_gm is None else is_gm
    if seat.is_founder and not is_gm:
        raise Refusal("founder_stays")
    _require_free_name(change, name, but=seat)
    before = change.update(seat, name=name, is_gm=is_gm)
    if "is_gm" in before:
        # They were given out for a seat with other powers.
        _cancel_hand_overs(change, seat)
        return _log(change, "promoted" if is_gm else "demoted", seat)
    return _log(change, "renamed", seat, old_name=before["name"]) if before else None


@action
def remove_seat(change: Change, *, seat: Seat) -> Entry:
    change.require_gm()
    seat = _other_seat(change, seat)
    _cancel_hand_overs(change, seat)
    change.update(seat, is_active=False)
    return _log(change, "removed", seat)


@action
def leave(change: Change) -> Entry:
    """Unlike someone who is removed, whoever leaves can join again by the invite."""
    seat = _other_seat(change, change.seat)
    _vacate(change, seat)
    return _log(change, "left", seat)


def _vacate(change: Change, seat: Seat) -> None:
    _cancel_hand_overs(change, seat)
    change.update(seat, is_active=False, user=None)


def _hand_over(change: Change, seat: Seat, user: User) -> Entry:
    """Move the seat to `user`. Its old holder keeps their account and their other seats."""
    held = _seat_of(change, user)
    if held and held.is_gm:
        raise Refusal("gm_keeps_seat")
    if held:
        change.update(held, user=None)
    _cancel_hand_overs(change, seat)
    change.update(seat, user=user, is_active=True, is_gm=seat.is_gm and seat.is_active)
    return _log(change, "returned", seat)


def _cancel_hand_overs(change: Change, seat: Seat) -> None:
    seat.links.all().delete()
    # A co-GM who is leaving must not keep a way back in through someone else's seat.
    seat.issued_links.all().delete()
    for claim in seat.claims.all():
        change.delete(claim)


def _current(change: Change, seat: Seat) -> Seat:
    if current := change.campaign.seats.filter(pk=seat.pk, is_active=True).first():
        return current
    raise Refusal("seat_gone")


def _other_seat(change: Change, seat: Seat) -> Seat:
    """The seat as it is now, if it is not the founder's."""
    if seat.is_founder:
        raise Refusal("founder_stays")
    return _current(change, seat)


def _seat_of(change: Change, user: User) -> Seat | None:
    return change.campaign.seats.filter(user=user, is_active=True).first() if user.pk else None


def _claims(change: Change) -> QuerySet[Claim]:
    return Claim.objects.filter(seat__campaign=change.campaign)


def _save_if_new(user: User) -> None:
    if user.pk is None:
        user.save()


def _require_free_name(change: Change, name: str, but: Seat | None = None) -> None:
    for seat in change.campaign.seats.filter(is_active=True):
        if seat != but and fold(seat.name) == fold(name):
            raise Refusal("name_taken", name=seat.name)


def _log(change: Change, event: str, seat: Seat, old_name: str | None = None) -> Entry:
    return change.log(kinds.SEAT, SeatFacts(event=event, name=seat.name, old_name=old_name))


def _log_quietly(change: Change, event: str, seat: Seat) -> Entry:
    facts = SeatFacts(event=event, name=seat.name)
    return change.log(kinds.SEAT, facts, visibility=Visibility.SECRET, listed=False)
