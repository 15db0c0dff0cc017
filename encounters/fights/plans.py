"""The encounters that the GM has prepared."""

from dataclasses import dataclass

from characters.models import Character
from dedrel_site.campaigns.models import Seat
from encounters.models import Fight, keys_in


@dataclass(frozen=True)
class Plan:
    fight: Fight
    # Each character, and whether it will stay hidden.
    members: list[tuple[Character, bool]]


def plans(seat: Seat) -> list[Plan]:
    fights = list(seat.campaign.fights.filter(stage=Fight.Stage.PREPARED))
    found = seat.campaign.characters.filter(key__in=[key for f in fights for key in keys_in(f)])
    characters = {each.key: each for each in found}
    return [
        Plan(
            fight,
            [(characters[c["key"]], c.get("lurks", False)) for c in fight.state["combatants"]],
        )
        for fight in fights
    ]
