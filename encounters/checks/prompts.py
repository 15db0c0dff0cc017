"""What the open checks ask of one seat."""

import json
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from characters.models import Character
from dedrel_site.campaigns.facts import Visibility
from dedrel_site.campaigns.log import knows_of
from dedrel_site.campaigns.models import Seat
from encounters.checks.game import Perk, Play, game_checks, subject_of
from encounters.checks.plays import Prospect, prospect, waiting_plays
from encounters.models import Refresh, Roll, Status
from rules import Refusal


class Asked(NamedTuple):
    """One of a seat's own rolls, and how it would go with each of its perks."""

    prospect: Prospect
    may_take_10: bool
    perks: list[tuple[Perk, Prospect]]


@dataclass(frozen=True)
class Prompt:
    play: Play
    own: list[Asked] = field(default_factory=list)
    # Rolls that one of the seat's characters could help, and whether they have offered to.
    helpable: list[tuple[Roll, Character, bool]] = field(default_factory=list)


def prompts_for(seat: Seat) -> list[Prompt]:
    plays = [play for play in waiting_plays(seat.campaign) if knows_of(seat, play.check.entry)]
    if seat.is_gm:
        return [Prompt(play) for play in plays]
    prompts = [Prompt(play, _own(seat, play), _helpable(seat, play)) for play in plays]
    return [prompt for prompt in prompts if prompt.own or prompt.helpable]


def _own(seat: Seat, play: Play) -> list[Asked]:
    game = game_checks(seat.campaign)

    def with_perk(roll: Roll, perk: Perk) -> Prospect:
        chosen = copy(roll)
        chosen.choices = perk.choices
        return prospect(seat.campaign, play, chosen, for_gm=False)

    return [
        Asked(
            prospect(seat.campaign, play, roll, for_gm=False),
            game.may_take_10(play.check, subject_of(roll), roll.character),
            [(perk, with_perk(roll, perk)) for perk in game.perks(roll)],
        )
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
        for roll in play.with_status(Status.WAITING):
            try:
                if not roll.helper and game_checks(seat.campaign).help_from(roll, helper):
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
        "left": game_checks(seat.campaign).funds(characters),
        "closed": dict(refreshes.values_list("character__key", "closed_before")),
        "closedBefore": seat.campaign.closed_before,
        "own": None if seat.is_gm else list(characters.values_list("key", flat=True)),
    }
    return json.dumps(funds)
