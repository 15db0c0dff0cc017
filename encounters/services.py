from typing import Any

from characters.models import Character, Mention
from characters.services import current
from dedrel_site.campaigns.dice import dice_facts
from dedrel_site.campaigns.gate import Change, action
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.visibility import Visibility, veil
from encounters import kinds
from encounters.plans import Plan
from rules import Refusal
from rules.dice import DiceSource, roll

MAX_CHAT = 4000


@action
def say(change: Change, *, text: str) -> Entry:
    if len(text) > MAX_CHAT:
        raise Refusal("chat_too_long", limit=MAX_CHAT)
    return change.log(kinds.CHAT, {"text": text})


@action
def roll_dice(change: Change, *, expression: str, dice: DiceSource, for_gm: bool = False) -> Entry:
    facts = dice_facts(roll(expression, dice))
    hidden = Visibility.SECRET if change.seat.is_gm else Visibility.PRIVATE
    visibility = hidden if for_gm else Visibility.PUBLIC
    return change.log(kinds.DICE, facts, visibility=visibility, owner=change.seat)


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
    if not character.is_public:
        result = _unnamed(result)
    facts = {
        "character": character.name if character.is_public else veil(character.name),
        "subject": plan.subject,
        "comment": comment,
        "result": veil(result) if visibility == Visibility.BLIND else result,
    }
    entry = change.log(kinds.CHECK, facts, visibility=visibility, owner=character.seat)
    Mention.objects.create(entry=entry, character=character)
    return entry


def _unnamed(facts: Any) -> Any:
    """The names of a hidden NPC's modifiers would tell players who it is."""
    if isinstance(facts, dict):
        return {k: veil(v) if k == "source" else _unnamed(v) for k, v in facts.items()}
    return [_unnamed(fact) for fact in facts] if isinstance(facts, list) else facts
