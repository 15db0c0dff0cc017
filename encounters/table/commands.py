"""What is typed into the command box: chat, or a slash and a command."""

import re

from characters.models.parts import Values
from characters.sheets.roster import Roster
from dedrel_site.campaigns.dice import dice_facts
from dedrel_site.campaigns.facts import Visibility
from dedrel_site.campaigns.models import Entry, Seat
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.web.text import tidy
from encounters import kinds
from encounters.checks import services
from encounters.checks.forms import one_subject
from encounters.checks.plays import Call
from encounters.checks.services import suggest_session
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


# The Russian ones are the same keys on that layout, and the same sounds.
ROLL = ("r", "roll", "к", "р")
GM_ROLL = ("gr", "gmroll", "пк", "гр")
CHECK = ("check", "c", "проверка", "п")
# As the whole comment of a call, such a word was not meant for the players to read.
VISIBILITIES = {
    **dict.fromkeys(["private", "лично"], Visibility.PRIVATE),
    **dict.fromkeys(["blind", "вслепую"], Visibility.BLIND),
    **dict.fromkeys(["secret", "secretly", "тайно", "втайне", "секретно"], Visibility.SECRET),
}
_CALL = re.compile(
    r"(?P<subject>.*?)(?:\s+(?P<difficulty>[-+−]?[0-9]{1,3})(?:\s+(?P<comment>.*))?)?", re.DOTALL
)
# A slip must not turn a secret roll into chat, and the slash key types "." on a Russian layout.
_SLASH = rf"[/／]\s*|[.\\](?=(?:{'|'.join(ROLL + GM_ROLL)})\s)"
_COMMAND = re.compile(rf"(?:{_SLASH})(?P<name>[^\W\d_]+)\s*(?P<rest>.*)", re.DOTALL | re.IGNORECASE)
# A box of one line joins pasted lines with a space, or with nothing. Quotes only mention a command.
_ANY_NAME = "|".join(ROLL + GM_ROLL + CHECK)
_ANOTHER_COMMAND = re.compile(
    rf"""(?<=\s)[/／](?:{_ANY_NAME})\s+\S
      | (?:(?<=[^"'«“`])[/／\\]|(?<=\s)\.)(?:{"|".join(ROLL + GM_ROLL)})\s*[0-9]*[dкд][0-9%]
      | (?:(?<=[^"'«“`])[/／\\]|(?<=\s)\.)(?:{"|".join(GM_ROLL)})\s*[-−+(0-9]""",
    re.IGNORECASE | re.VERBOSE,
)


def expression_of(text: str) -> str:
    """What follows the command, which is what a refusal of its dice points into."""
    match = _COMMAND.match(text)
    return match["rest"] if match else ""


def run(seat: Seat, key: str, *, text: str, dice: DiceSource) -> None:
    match = _COMMAND.match(text)
    if _ANOTHER_COMMAND.search(text) or (match and len(text.splitlines()) > 1):
        raise Refusal("second_command")
    if match is None:
        say(seat, key, text=text)
    elif (name := match["name"].lower()) in ROLL + GM_ROLL:
        roll_dice(seat, key, expression=match["rest"], dice=dice, for_gm=name in GM_ROLL)
    elif name in CHECK:
        services.call_check(seat, key, call=_call(seat, match["rest"]), dice=dice)
    else:
        raise Refusal("unknown_command", command=match["name"][:40])


def _call(seat: Seat, text: str) -> Call:
    """A check for everyone: a skill, then a difficulty and a comment if wanted."""
    if not seat.is_gm:
        raise Refusal("gm_only")
    match = _CALL.fullmatch(text)
    if not (match and match["subject"]):
        raise Refusal("subject_needed")
    subject = one_subject(seat.campaign, match["subject"])
    difficulty = int(match["difficulty"].replace("−", "-")) if match["difficulty"] else None
    comment = tidy(match["comment"] or "")[:200]
    options: Values = {"difficulty": difficulty, "comment": comment}
    if visibility := VISIBILITIES.get(comment.lower()):
        options |= {"visibility": visibility, "comment": ""}
    return Call([(member.character, subject) for member in Roster(seat).present], options)
