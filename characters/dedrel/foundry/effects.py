"""Conditions and other effects, and how long they last."""

from math import ceil

from django.utils.translation import gettext as _

from characters.dedrel.bonuses import Stored
from characters.dedrel.foundry import keys
from characters.dedrel.foundry.conversion import Conversion
from characters.dedrel.foundry.formulas import number_of
from characters.dedrel.foundry.shapes.items import ActiveEffect, Length
from characters.dedrel.models import Effect
from characters.dedrel.models.effects import RANGES, Source
from characters.models.parts import Values
from rules import Duration, dedrel

_ROUNDS_IN = {"rounds": 1, "turns": 1, "seconds": 1 / 6, "minutes": 10, "hours": 600, "days": 14400}


def lasting(length: Length) -> Values:
    """The duration and the rounds of an effect. It is empty if there is no limit."""
    given = (length.value or 0) * _ROUNDS_IN.get(length.units, 0)
    rounds = ceil(given or length.rounds or length.turns or length.seconds / 6)
    if rounds <= 0:
        return {}
    if rounds > RANGES["rounds"][1]:
        return {"duration": Duration.REST.value}
    ends = {"turnStart": Duration.TURN_START, "turnEnd": Duration.TURN_END}
    if rounds == 1 and length.expiry in ends:
        return {"duration": ends[length.expiry].value}
    return {"duration": Duration.ROUNDS.value, "rounds": rounds}


def used_up_together(bonuses: list[Stored]) -> list[Stored]:
    """In Foundry a bonus that stays does not save its effect from one that is used up."""
    spent = [b.get("only") for b in bonuses if b["target"][:5] == "next:" and "is_kept" not in b]
    return [
        {name: v for name, v in each.items() if name != "is_kept" or each.get("only") not in spent}
        for each in bonuses
    ]


def giving(bonuses: list[Stored]) -> Values:
    """An effect has fields of its own for its explosions, and for one plain bonus."""
    rest = [each for each in bonuses if each["target"] != "special:explosions"]
    if rest != bonuses:
        return {"explosions": dedrel.MAX_EXPLOSIONS, "bonuses": rest}
    if rest and rest[0].keys() == {"target", "value"} and abs(rest[0]["value"]) < 100:
        return {**rest[0], "bonuses": rest[1:]}
    return {"bonuses": rest}


def condition_values(key: str, stacks: int, length: Length) -> Values:
    stacks = min(max(stacks, 1), dedrel.CONDITIONS[key].max_stacks)
    return Effect.of_condition(key) | lasting(length) | {"stacks": stacks}


def conditions_in(effect: ActiveEffect) -> list[str]:
    return [*dict.fromkeys(filter(None, map(keys.condition_of, effect.statuses)))]


def read_condition(it: Conversion) -> Effect:
    """An item that is a condition, an adaptation, an injury or a mutilation."""
    item, details = it.item, it.details
    if key := keys.condition_of(details.key):
        # The rules give its numbers, so its changes would count twice.
        stacks = max(each.dedrel.stacks for each in [item.flags, *(e.flags for e in item.effects)])
        return it.make(Effect, **condition_values(key, stacks, details.duration))
    source = item.type if item.type in Source.values else Source.CONDITION.value
    source = Source.MUTILATION.value if details.key.startswith("mut_") else source
    values = giving(condition_bonuses(it)) | lasting(details.duration)
    return it.make(Effect, source=source, **values)


def condition_bonuses(it: Conversion) -> list[Stored]:
    tick, in_force = it.details.tick, it.setting.stats is not None
    bonuses = used_up_together(it.resolve(it.item.passive_changes, in_force=in_force))
    amount = number_of(tick.formula, {"stacks": 1}) or 0
    if tick.is_heal and tick.trigger == "turnStart" and 0 < amount < 100:
        return [{"target": "special:regenerates", "value": amount}, *bonuses]
    if tick.formula:
        it.leave(_("Healing each round") if tick.is_heal else _("Damage each round"), tick.formula)
    return bonuses


def read_own_effect(it: Conversion, effect: ActiveEffect) -> list[Effect]:
    """One that is on the actor itself. If it is switched off, it waits to be ticked."""
    off = {"is_optional": effect.disabled, "origin": ""}
    if conditions := conditions_in(effect):
        stacks, length = effect.flags.dedrel.stacks, effect.duration
        found = [] if effect.disabled else conditions
        return [it.make(Effect, **condition_values(key, stacks, length) | off) for key in found]
    if effect.is_aura:
        it.leave_effect(effect, _("aura"))
        return [it.make(Effect, source=Source.SPELL.value, **off)]
    bonuses = used_up_together(it.resolve(effect.all_changes, in_force=not effect.disabled))
    passes = effect.statuses or not bonuses or any(b["target"][:5] == "next:" for b in bonuses)
    usual = {"duration": (Duration.UNTIL_REMOVED if passes else Duration.PERMANENT).value}
    source = Source.CONDITION if effect.statuses else Source.SPELL
    values = giving(bonuses) | (lasting(effect.duration) or usual) | off
    return [it.make(Effect, source=source.value, **values)]
