"""Conditions and other effects, and how long they last."""

from math import ceil

from django.utils.translation import gettext as _

from characters.dedrel.bonuses import MOST_BONUSES, Stored
from characters.dedrel.foundry import keys
from characters.dedrel.foundry.conversion import Conversion
from characters.dedrel.foundry.formulas import number_of
from characters.dedrel.foundry.shapes.items import ActiveEffect, Length, Tick
from characters.dedrel.models import Effect
from characters.dedrel.models.effects import RANGES, Source, is_plain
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
    if rest and is_plain(rest[0]):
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
    return it.make(Effect, source=source, **values | _until_a_rest(it))


def _until_a_rest(it: Conversion) -> Values:
    """Such a condition also has the length that every new one starts with, which means nothing."""
    rests = {"short_rest", "long_rest"} & {*it.details.expiry_events}
    if rests == {"long_rest"}:
        it.leave(_("Any rest ends it here, so put it on again after a short one"))
    return {"duration": Duration.REST.value} if rests else {}


def read_template(it: Conversion) -> Effect:
    """An item that only carries an effect for the GM to put on others."""
    given = it.item.effects
    bonuses = used_up_together(it.resolve(change for each in given for change in each.all_changes))
    for each in given:
        bonuses += ticking(it, each.flags.dedrel.tick)
    it.details.description = it.details.description or "\n".join(e.description for e in given)
    lasts = next(filter(None, (lasting(each.duration) for each in given)), None)
    values = giving(bonuses[:MOST_BONUSES]) | (lasts or {"duration": Duration.UNTIL_REMOVED.value})
    return it.make(Effect, source=Source.SPELL.value, **values)


def condition_bonuses(it: Conversion) -> list[Stored]:
    in_force = it.setting.stats is not None
    bonuses = used_up_together(it.resolve(it.item.passive_changes, in_force=in_force))
    return [*ticking(it, it.details.tick), *bonuses][:MOST_BONUSES]


def ticking(it: Conversion, tick: Tick) -> list[Stored]:
    amount = number_of(tick.formula, {"stacks": 1}) or 0
    if tick.is_heal and tick.trigger == "turnStart" and 0 < amount < 100:
        return [{"target": "special:regenerates", "value": amount}]
    leave_tick(it, tick)
    return []


def leave_tick(it: Conversion, tick: Tick) -> None:
    if tick.formula:
        it.leave(_("Healing each round") if tick.is_heal else _("Damage each round"), tick.formula)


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
    bonuses = [*bonuses, *ticking(it, effect.flags.dedrel.tick)][:MOST_BONUSES]
    passes = effect.statuses or not bonuses or any(b["target"][:5] == "next:" for b in bonuses)
    usual = {"duration": (Duration.UNTIL_REMOVED if passes else Duration.PERMANENT).value}
    source = Source.CONDITION if effect.statuses else Source.SPELL
    values = giving(bonuses) | (lasting(effect.duration) or usual) | off
    return [it.make(Effect, source=source.value, **values)]
