"""What is typed into the command box: chat, or a slash and a command."""

import re
from collections.abc import Sequence
from dataclasses import replace

from characters.models import Character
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
from encounters.clocks.services import Tie, clocks_for
from encounters.table import talk
from encounters.table.names import leading_names
from rules import Refusal
from rules.dice import DiceSource, roll


@action
def roll_dice(
    change: Change,
    *,
    expression: str,
    dice: DiceSource,
    for_gm: bool = False,
    to: Sequence[str] = (),
) -> Entry:
    return throw(change, expression, dice, for_gm=for_gm, to=to)


def throw(
    change: Change, expression: str, dice: DiceSource, *, for_gm: bool, to: Sequence[str] = ()
) -> Entry:
    """A GM's hidden roll is also shown to the seats whose keys are in `to`."""
    seats = change.campaign.active_seats().values() if to and change.seat.is_gm else ()
    others = [each for each in seats if each.key in to]
    hidden = Visibility.SECRET if change.seat.is_gm and not others else Visibility.PRIVATE
    visibility = hidden if for_gm else Visibility.PUBLIC
    facts = dice_facts(roll(expression, dice)).but(typed=expression)
    suggest_session(change)
    return change.log(kinds.DICE, facts, visibility=visibility, owners=[change.seat, *others])


# The Russian ones are the same keys on that layout, and the same sounds.
ROLL = ("r", "roll", "к", "р")
GM_ROLL = ("gr", "gmroll", "пк", "гр")
CHECK = ("check", "c", "проверка", "п")
WHISPER = ("w", "whisper", "ш", "ц", "шепот", "шёпот")
AS = ("as", "как", "фы")
# As the whole comment of a call, such a word was not meant for the players to read.
VISIBILITIES = {
    **dict.fromkeys(["private", "лично"], Visibility.PRIVATE),
    **dict.fromkeys(["blind", "вслепую"], Visibility.BLIND),
    **dict.fromkeys(["secret", "secretly", "тайно", "втайне", "секретно"], Visibility.SECRET),
}
_CALL = re.compile(
    r"(?P<subject>.*?)(?:\s+(?P<difficulty>[-+−]?[0-9]{1,3})(?:\s+(?P<comment>.*))?)?", re.DOTALL
)
_TIE = re.compile(r"\s(success|fail|успех|провал):\s*", re.IGNORECASE)
# A slip must not turn a secret roll into chat, and the slash key types "." on a Russian layout.
_SLASH = rf"[/／]\s*|[.\\](?=(?:{'|'.join(ROLL + GM_ROLL + WHISPER)})\s)"
_COMMAND = re.compile(rf"(?:{_SLASH})(?P<name>[^\W\d_]+)\s*(?P<rest>.*)", re.DOTALL | re.IGNORECASE)
# A box of one line joins pasted lines with a space, or with nothing. Quotes only mention a command.
_ANY_NAME = "|".join(ROLL + GM_ROLL + CHECK + WHISPER)
_ANOTHER_COMMAND = re.compile(
    rf"""(?<=\s)[/／](?:{_ANY_NAME})\s+\S
      | (?:(?<=[^"'«“`])[/／\\]|(?<=\s)\.)(?:{"|".join(ROLL + GM_ROLL)})\s*[0-9]*[dкд][0-9%]
      | (?:(?<=[^"'«“`])[/／\\]|(?<=\s)\.)(?:{"|".join(GM_ROLL)})\s*[-−+(0-9]""",
    re.IGNORECASE | re.VERBOSE,
)


def parts_of(text: str) -> tuple[str, str]:
    """A command's name and what follows it. Chat has no name."""
    match = _COMMAND.match(text)
    return (match["name"].lower(), match["rest"]) if match else ("", text)


def run(
    seat: Seat, key: str, *, text: str, dice: DiceSource, to: Sequence[str] = (), speaker: str = ""
) -> None:
    """`to` and `speaker` are what is picked beside the box."""
    name, rest = parts_of(text)
    is_one_line = name in ROLL + GM_ROLL + CHECK
    if _ANOTHER_COMMAND.search(text) or (is_one_line and len(text.splitlines()) > 1):
        raise Refusal("second_command")
    if name in ROLL + GM_ROLL:
        # Whoever is whispering does not expect the table to see their dice.
        is_secret = name in GM_ROLL
        for_gm, to = is_secret or bool(to), () if is_secret else to
        roll_dice(seat, key, expression=rest, dice=dice, for_gm=for_gm, to=to)
    elif name in CHECK:
        services.call_check(seat, key, call=call_in(seat, rest), dice=dice)
    elif name in ("", *WHISPER, *AS):
        if name in WHISPER:
            to, rest = talk.recipients_in(seat, rest)
        elif name in AS:
            speaker, rest = talk.speaker_in(seat, rest)
        talk.say(seat, key, text=rest, to=to, speaker=speaker)
    else:
        raise Refusal("unknown_command", command=name[:40])


def untied(text: str) -> str:
    return _TIE.split(text)[0]


def call_in(seat: Seat, text: str) -> Call:
    """Last come the clocks that it fills, each after "success:" or "fail:"."""
    if not seat.is_gm:
        raise Refusal("gm_only")
    text, *tied = _TIE.split(text)
    clocks, ties = [(each.name, each) for each in clocks_for(seat)], []
    for word, name in zip(tied[::2], tied[1::2], strict=True):
        [clock], _rest = leading_names(name, clocks, most=1)
        is_success = word.lower() in ("success", "успех")
        ties.append(Tie.to(clock, "successes" if is_success else "failures").stored())
    call = _untied_call(seat, text)
    return replace(call, options=call.options | {"ties": ties}) if ties else call


def _untied_call(seat: Seat, text: str) -> Call:
    """Who rolls, unless it is everyone; a skill; then a difficulty and a comment if wanted.

    The names may also come later, each after an @.
    """
    roster = Roster(seat)
    known = [(each.name, each.key) for each in roster.listed("party", "npcs")]
    before, at, after = f" {text}".partition(" @")
    if at:
        keys, rest = leading_names(after, known)
        return _call(seat, f"{before} {rest}".strip(), roster.characters(keys))
    try:
        return _call(seat, text, [member.character for member in roster.present])
    except Refusal as refusal:
        try:
            keys, rest = leading_names(text, known)
        except Refusal:
            raise refusal from None
        return _call(seat, rest, roster.characters(keys))


def _call(seat: Seat, text: str, rollers: list[Character]) -> Call:
    match = _CALL.fullmatch(text)
    if not (match and match["subject"]):
        raise Refusal("subject_needed")
    subject = one_subject(seat.campaign, match["subject"])
    difficulty = int(match["difficulty"].replace("−", "-")) if match["difficulty"] else None
    comment = tidy(match["comment"] or "")[:200]
    options: Values = {"difficulty": difficulty, "comment": comment}
    if visibility := VISIBILITIES.get(comment.lower()):
        options |= {"visibility": visibility, "comment": ""}
    if "visibility" not in options and not any(each.is_public for each in rollers):
        options["visibility"] = Visibility.SECRET
    return Call([(each, subject) for each in rollers], options)
