"""What the open checks ask of one seat."""

from dataclasses import dataclass, field
from datetime import timedelta

from django.utils import timezone

from characters.models import Character
from characters.sheet import sheet_for
from dedrel_site.campaigns.models import Seat
from dedrel_site.campaigns.visibility import Visibility, knows_of
from encounters import kinds
from encounters.models import Roll, Status
from encounters.plays import Prospect, prospect, waiting_plays
from encounters.referee import Play, referee_of
from rules import Refusal

LONG_SILENCE = timedelta(hours=6)


@dataclass(frozen=True)
class Prompt:
    play: Play
    own: list[Prospect] = field(default_factory=list)
    # Rolls that one of the seat's characters could help, and whether they have offered to.
    helpable: list[tuple[Roll, Character, bool]] = field(default_factory=list)


def prompts_for(seat: Seat) -> list[Prompt]:
    plays = [play for play in waiting_plays(seat.campaign) if knows_of(seat, play.check.entry)]
    if seat.is_gm:
        return [Prompt(play) for play in plays]
    prompts = [Prompt(play, _own(seat, play), _helpable(seat, play)) for play in plays]
    return [prompt for prompt in prompts if prompt.own or prompt.helpable]


def _own(seat: Seat, play: Play) -> list[Prospect]:
    return [
        prospect(seat.campaign.system, play, roll, sheet_for(seat, roll.character), for_gm=False)
        for roll in play.with_status(Status.WAITING)
        if roll.character and roll.character.is_public and roll.character.is_run_by(seat)
    ]


def _helpable(seat: Seat, play: Play) -> list[tuple[Roll, Character, bool]]:
    if play.check.visibility != Visibility.PUBLIC:
        return []
    busy = [roll.character_id for roll in play.rolls if roll.character_id]
    mine = seat.campaign.characters.filter(seat=seat, is_archived=False, is_absent=False)
    found = []
    for helper in mine.exclude(pk__in=busy):
        sheet = sheet_for(seat, helper)
        for roll in play.with_status(Status.WAITING):
            try:
                if not roll.helper and referee_of(seat.campaign.system).help_from(roll, sheet):
                    found.append((roll, helper, any(o["key"] == helper.key for o in roll.offers)))
            except Refusal:
                continue
    return found


def should_start_session(seat: Seat) -> bool:
    """Once there is a party, after a long silence, or when people roll outside a game session."""
    played = seat.campaign.entries.filter(kind__in=[kinds.CHECK.name, kinds.MOMENT.name])
    last = played.order_by("-number").values_list("kind", "created_at").first()
    if last is None:
        return seat.campaign.characters.filter(is_npc=False, is_draft=False).exists()
    silent = timezone.now() - last[1] > LONG_SILENCE
    return silent or (not seat.campaign.in_session and last[0] == kinds.CHECK.name)
