"""What both demo campaigns are built with: the same services as real ones."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from characters.belongings.services import add_part
from characters.models import Character, Part
from characters.sheets.services.characters import create_character
from characters.sheets.sheet import SheetEdits
from dedrel_site.accounts.models import User
from dedrel_site.accounts.services import new_guest
from dedrel_site.campaigns import seats
from dedrel_site.campaigns.models import Seat
from dedrel_site.campaigns.services import found_campaign
from encounters.checks import services
from encounters.fights.services import lineup
from encounters.fights.services.lineup import Recruits
from encounters.sessions import services as sessions
from encounters.table import commands
from rules.dice import RandomDice


def demo_user(username: str, name: str) -> User:
    user = User.objects.filter(is_demo=True, username=username).first()
    if user is None:
        user = new_guest(name, is_demo=True)
        # Usernames that people choose are folded to lower case, so they cannot take this one.
        user.username = username
        user.save()
    return user


def demo_gm() -> User:
    return demo_user("Demo GM", _("Demo GM"))


def demo_player(gm: Seat) -> Seat:
    """The demo player's seat. If a visitor has removed it or handed it over, a new one."""
    user, name = demo_user("Demo player", _("Demo player")), _("Demo player")
    taken = {seat.name for seat in gm.campaign.seats.filter(is_active=True)}
    while name in taken:
        name += "+"
    return seats.join(gm.campaign, user, name=name)


class DemoTable:
    def __init__(self, *, seed: int, **campaign: Any) -> None:
        self.gm = found_campaign(demo_gm(), "", **campaign)
        self.player = demo_player(self.gm)
        self.dice = RandomDice(seed)

    def add(self, name: str, concept: str, sheet: SheetEdits, **role: Any) -> Character:
        profile = {"name": name, "concept": concept, **role}
        entry = create_character(self.gm, "", profile=profile, sheet=sheet)
        return self.gm.campaign.characters.get(mentions__entry=entry)

    def give(
        self, character: Character | None, model: type[Part], name: str, **values: Any
    ) -> None:
        """Add a part to a sheet, or with no character to the library."""
        add_part(self.gm, "", character=character, model=model, values={"name": name, **values})

    def open_with(self, text: str) -> None:
        sessions.start_session(self.gm, "", number=1)
        commands.say(self.gm, "", text=text)

    def roll(self, character: Character, subject: str, **options: Any) -> None:
        seat = character.seat or self.gm
        services.roll_check(
            seat, "", character=character, subject=subject, dice=self.dice, **options
        )

    def throw(self, expression: str) -> None:
        commands.roll_dice(self.player, "", expression=expression, dice=self.dice)

    def prepare(
        self,
        name: str,
        party: Sequence[Character],
        *,
        copies: tuple[Character, int],
        lurker: Character,
    ) -> None:
        lineup.prepare(self.gm, "", name=name, recruits=Recruits(party, [copies]), dice=self.dice)
        fight, hidden = self.gm.campaign.fights.get().key, Recruits([lurker], hidden=True)
        lineup.reinforce(self.gm, "", fight=fight, recruits=hidden, dice=self.dice)
