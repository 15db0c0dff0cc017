"""What the open checks ask of one seat."""

import json
from dataclasses import dataclass, field
from datetime import timedelta

from django.utils import timezone

from characters.models import Character
from characters.sheet import sheet_for
from dedrel_site.campaigns.models import Seat
from dedrel_site.campaigns.visibility import Visibility, knows_of
from encounters import kinds
from encounters.models import Refresh, Roll, Status
from encounters.plays import Prospect, prospect, waiting_plays
from encounters.referee import Play, referee_of
from rules import Refusal

LONG_SILENCE = timedelta(hours=6)


@dataclass(frozen=True)
class Prompt:
    play: Play
    # The seat's own rolls, and whether each may take 10.
    own: list[tuple[Prospect, bool]] = field(default_factory=list)
    # Rolls that one of the seat's characters could help, and whether they have offered to.
    helpable: list[tuple[Roll, Character, bool]] = field(default_factory=list)


def prompts_for(seat: Seat) -> list[Prompt]:
    plays = [play for play in waiting_plays(seat.campaign) if knows_of(seat, play.check.entry)]
    if seat.is_gm:
        return [Prompt(play) for play in plays]
    prompts = [Prompt(play, _own(seat, play), _helpable(seat, play)) for play in plays]
    return [prompt for prompt in prompts if prompt.own or prompt.helpable]


def _own(seat: Seat, play: Play) -> list[tuple[Prospect, bool]]:
    system, found = seat.campaign.system, []
    for roll in play.with_status(Status.WAITING):
        if roll.character and roll.character.is_public and roll.character.is_run_by(seat):
            sheet = sheet_for(seat, roll.character)
            may_take_10 = referee_of(system).may_take_10(play.check, roll.subject, sheet)
            found.append((prospect(system, play, roll, sheet, for_gm=False), may_take_10))
    return found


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


def reroll_funds(seat: Seat) -> str:
    """What static/js/rerolls.js needs to offer only the rerolls that will work, as JSON."""
    characters = seat.campaign.characters.filter(is_archived=False)
    characters = characters if seat.is_gm else characters.filter(seat=seat)
    refreshes = Refresh.objects.filter(character__in=characters)
    funds = {
        "left": referee_of(seat.campaign.system).funds(characters),
        "closed": dict(refreshes.values_list("character__key", "closed_before")),
        "closedBefore": seat.campaign.closed_before,
        "own": None if seat.is_gm else list(characters.values_list("key", flat=True)),
    }
    return json.dumps(funds)


def should_start_session(seat: Seat) -> bool:
    """Once there is a party, after a long silence, or when people roll outside a game session."""
    rolls = [kinds.CHECK.name, kinds.DICE.name]
    played = seat.campaign.entries.filter(kind__in=[*rolls, kinds.MOMENT.name], struck=False)
    last = played.order_by("-number").values_list("kind", "created_at").first()
    if last is None:
        return seat.campaign.characters.filter(is_npc=False, is_draft=False).exists()
    silent = timezone.now() - last[1] > LONG_SILENCE
    return silent or (not seat.campaign.in_session and last[0] in rolls)
