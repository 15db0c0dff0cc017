from typing import Any

from characters.models import Character, Mention
from characters.services.base import current
from characters.sheet import read
from dedrel_site.campaigns.dice import dice_facts
from dedrel_site.campaigns.gate import Change, action
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.visibility import Visibility, veil
from encounters import kinds
from encounters.plans import Plan
from rules import Refusal
from rules.dice import DiceSource, ScriptedDice, roll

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
    sheet, cup = read(character), _Recorded(dice)
    results = {"result": plan.roll(sheet, cup)}
    if any(effect.is_secret for effect in sheet.effects):
        # Players get the sum as their own sheet would make it, with the verdict that is true.
        known = plan.roll(read(character, secrets=False), ScriptedDice(cup.faces))
        known["outcome"] = results["result"]["outcome"]
        if known != results["result"]:
            results = {"result": known, "true_result": veil(results["result"])}
    if not character.is_public:
        results = _unnamed(results)
    if visibility == Visibility.BLIND:
        results["result"] = veil(results["result"])
    name = character.name if character.is_public else veil(character.name)
    facts = {"character": name, "subject": plan.subject(sheet), "comment": comment, **results}
    entry = change.log(kinds.CHECK, facts, visibility=visibility, owner=character.seat)
    Mention.objects.create(entry=entry, character=character)
    return entry


def _unnamed(facts: Any) -> Any:
    """The names of a hidden NPC's modifiers would tell players who it is."""
    if isinstance(facts, dict):
        return {k: veil(v) if k == "source" else _unnamed(v) for k, v in facts.items()}
    return [_unnamed(fact) for fact in facts] if isinstance(facts, list) else facts


class _Recorded:
    def __init__(self, source: DiceSource) -> None:
        self.source, self.faces = source, list[int]()

    def roll(self, sides: int) -> int:
        self.faces.append(self.source.roll(sides))
        return self.faces[-1]
