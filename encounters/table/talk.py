"""Chat and plain dice."""

from dedrel_site.campaigns.dice import dice_facts
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.visibility import Visibility
from dedrel_site.campaigns.writing import Change, action
from encounters import kinds
from encounters.checks.services.running import suggest_session
from encounters.kinds import ChatFacts
from rules import Refusal
from rules.dice import DiceSource, roll

MAX_CHAT = 4000


@action
def say(change: Change, *, text: str) -> Entry:
    if len(text) > MAX_CHAT:
        raise Refusal("chat_too_long", limit=MAX_CHAT)
    return change.log(kinds.CHAT, ChatFacts(text=text))


@action
def roll_dice(change: Change, *, expression: str, dice: DiceSource, for_gm: bool = False) -> Entry:
    return throw(change, expression, dice, for_gm=for_gm)


def throw(change: Change, expression: str, dice: DiceSource, *, for_gm: bool) -> Entry:
    hidden = Visibility.SECRET if change.seat.is_gm else Visibility.PRIVATE
    visibility = hidden if for_gm else Visibility.PUBLIC
    facts = dice_facts(roll(expression, dice)).but(typed=expression)
    suggest_session(change)
    return change.log(kinds.DICE, facts, visibility=visibility, owners=[change.seat])
