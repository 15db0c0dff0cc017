"""What is typed into the command box: chat, or a slash and a command."""

import re

from characters.models.parts import Values
from characters.sheets.roster import roster
from dedrel_site.campaigns.models import Seat
from dedrel_site.campaigns.visibility import Visibility
from dedrel_site.web.text import tidy
from encounters.checks.forms.calls import one_subject
from encounters.checks.plays import Call
from encounters.checks.services import rolling
from encounters.table import talk
from rules import Refusal
from rules.dice import DiceSource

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
        talk.say(seat, key, text=text)
    elif (name := match["name"].lower()) in ROLL + GM_ROLL:
        talk.roll_dice(seat, key, expression=match["rest"], dice=dice, for_gm=name in GM_ROLL)
    elif name in CHECK:
        rolling.call_check(seat, key, call=_call(seat, match["rest"]), dice=dice)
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
    return Call([(member.character, subject) for member in roster(seat).present], options)
