"""What is typed into the command box: chat, or a slash and a command."""

import re

from dedrel_site.campaigns.models import Seat
from encounters import services
from rules import Refusal
from rules.dice import DiceSource

# The Russian ones are the same keys on that layout, and the same sounds.
ROLL = ("r", "roll", "к", "р")
GM_ROLL = ("gr", "gmroll", "пк", "гр")
# A slip must not turn a secret roll into chat, and the slash key types "." on a Russian layout.
_SLASH = rf"/\s*|[.\\](?=(?:{'|'.join(ROLL + GM_ROLL)})\s)"
_COMMAND = re.compile(rf"(?:{_SLASH})(?P<name>[^\W\d_]+)\s*(?P<rest>.*)", re.DOTALL | re.IGNORECASE)


def expression_of(text: str) -> str:
    """What follows the command, which is what a refusal of its dice points into."""
    match = _COMMAND.match(text)
    return match["rest"] if match else ""


def run(seat: Seat, key: str, *, text: str, dice: DiceSource) -> None:
    match = _COMMAND.match(text)
    if match is None:
        services.say(seat, key, text=text)
    elif (name := match["name"].lower()) in ROLL + GM_ROLL:
        services.roll_dice(seat, key, expression=match["rest"], dice=dice, for_gm=name in GM_ROLL)
    else:
        raise Refusal("unknown_command", command=match["name"][:40])
