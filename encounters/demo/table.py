"""What both demo campaigns are built with: the same services as real ones."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from characters.belongings import stashes
from characters.belongings.services import add_part
from characters.belongings.trade import change_purse
from characters.library.starter import stock_library
from characters.models import Character, Item, Part
from characters.sheets.services.characters import create_character
from characters.sheets.sheet import SheetEdits
from dedrel_site.accounts.models import User
from dedrel_site.accounts.services import new_guest
from dedrel_site.campaigns import seats
from dedrel_site.campaigns.models import Seat
from dedrel_site.campaigns.services import found_campaign, set_screen_link
from dedrel_site.notebook.kinds import page_key
from dedrel_site.notebook.models import ALL_PLAYERS
from dedrel_site.notebook.pages import share_page
from encounters.checks import services
from encounters.clocks import services as clocks
from encounters.demo import adventure
from encounters.demo.landscapes import Landscape
from encounters.fights.services.lineup import Line
from encounters.plans import services as plans
from encounters.sessions import services as sessions
from encounters.table import commands, talk
from rules.dice import DiceSource, RandomDice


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
        self.dice: DiceSource = RandomDice(seed)
        stock_library(self.gm, "")
        set_screen_link(self.gm, "", is_open=True)

    def add(self, name: str, concept: str, sheet: SheetEdits, **role: Any) -> Character:
        profile = {"name": name, "concept": concept, **role}
        entry = create_character(self.gm, "", profile=profile, sheet=sheet)
        return self.gm.campaign.characters.get(mentions__entry=entry)

    def give(
        self, character: Character | None, model: type[Part], name: str, **values: Any
    ) -> None:
        """Add a part to a sheet, or with no character to the library."""
        add_part(self.gm, "", character=character, model=model, values={"name": name, **values})

    def after(self, name: str, recap: str) -> None:
        """A game session that is over, with its recap shared."""
        number = self._start_session(name)
        sessions.end_session(self.gm, "")
        place = {"title": name, "folder": _("The story so far")}
        entry = sessions.begin_recap(self.gm, "", number=number, draft=recap, **place)
        share_page(self.gm, "", key=page_key(entry), readers=ALL_PLAYERS)

    def _start_session(self, name: str) -> int:
        number = self.gm.campaign.game_sessions.count() + 1
        sessions.start_session(self.gm, "", number=number)
        sessions.name_session(self.gm, "", number=number, name=name)
        return number

    def pay(self, party: Sequence[Character], amount: int) -> None:
        for hero in party:
            change_purse(self.gm, "", character=hero, coins={1: amount}, sign=1)

    def open_with(self, name: str, scene: str, view: Landscape, text: str) -> None:
        self._start_session(name)
        adventure.write(self.gm, view.file(), scene)
        talk.say(self.gm, "", text=text)

    def clock(self, name: str, size: int, filled: int, *, is_secret: bool = False) -> None:
        clocks.create_clock(self.gm, "", name=name, size=size, filled=filled, is_secret=is_secret)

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
        loot: tuple[str, int],
    ) -> None:
        """`loot` is a thing, and so many of the smallest coin."""
        lines = [Line(key=each.key) for each in party]
        lines.append(Line(key=copies[0].key, copies=copies[1], together=True))
        plans.prepare(self.gm, "", name=name, lines=[*lines, Line(key=lurker.key, lurks=True)])
        plan = self.gm.campaign.plans.get()
        plans.ensure_loot(self.gm, "", key=plan.key, name=name)
        stash = self.gm.campaign.stashes.get(plan_key=plan.key).key
        stashes.edit_stash(self.gm, "", key=stash, coins={"1": loot[1]})
        stashes.add_lot(self.gm, "", key=stash, part=Item(name=loot[0]), count=1, price=0)
