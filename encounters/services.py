from characters.models import Character, Mention
from characters.services import current
from dedrel_site.campaigns.gate import Change, action
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.visibility import Visibility, veil
from encounters import kinds
from encounters.plans import Facts, Plan
from rules import Refusal
from rules.dice import DiceSource, Throw, roll

MAX_CHAT = 4000


@action
def say(change: Change, *, text: str) -> Entry:
    if len(text) > MAX_CHAT:
        raise Refusal("chat_too_long", limit=MAX_CHAT)
    return change.log(kinds.CHAT, {"text": text})


@action
def roll_dice(change: Change, *, expression: str, dice: DiceSource, for_gm: bool = False) -> Entry:
    result = roll(expression, dice)
    facts = {
        "expression": str(result.expression),
        "comment": result.comment,
        "parts": [_throw(part) if isinstance(part, Throw) else part for part in result.parts],
        "total": result.total,
    }
    hidden = Visibility.SECRET if change.seat.is_gm else Visibility.PRIVATE
    visibility = hidden if for_gm else Visibility.PUBLIC
    return change.log(kinds.DICE, facts, visibility=visibility, owner=change.seat)


def _throw(throw: Throw) -> Facts:
    dice = [{"faces": list(die.faces), "kept": die.kept} for die in throw.dice]
    return {"sides": throw.term.sides, "dice": dice}


@action
def roll_check(
    change: Change,
    *,
    character: Character,
    plan: Plan,
    dice: DiceSource,
    visibility: str = Visibility.PUBLIC,
    comment: str = "",
) -> Entry:
    character = current(change, character)
    if character.is_archived:
        raise Refusal("character_archived")
    if plan.overrules or visibility == Visibility.SECRET:
        change.require_gm()
    result = plan.roll(character, dice)
    facts = {
        "character": character.name if character.is_public else veil(character.name),
        "subject": plan.subject,
        "comment": comment,
        "result": veil(result) if visibility == Visibility.BLIND else result,
    }
    entry = change.log(kinds.CHECK, facts, visibility=visibility, owner=character.seat)
    Mention.objects.create(entry=entry, character=character)
    return entry
