"""The bookkeeping that happens by itself: after an action, as a turn starts, and after a fight."""

from collections.abc import Iterable
from dataclasses import replace

from rules import fight
from rules.dedrel import arming
from rules.dedrel.actions import Action, Pending
from rules.dedrel.conditions import CONDITIONS, ActiveEffect
from rules.dedrel.effects import NEXT_ATTACK_STAGES, Bonus
from rules.dedrel.stats import Stats
from rules.dedrel.weapons import Weapon
from rules.fight.events import Acted, Changed, SaveRolled
from rules.fight.state import Step
from rules.values import changed

WAKING = fight.Save("con", 12)
_ENDED_BY_AN_ATTACK = ("pressed", "off_guard")


def follow_up(step: Step, acted: Acted) -> None:
    who, action = step.state[acted.who], acted.action
    assert isinstance(action, Action)
    pending = step.state.pending if action.roll else None
    if who.waiting:
        _use_up_bonuses(step, who, action, has_missed=bool(pending and not pending.hits))
    if (action.weapon_key or action.needs) and (weapon := arming.weapon_of(who, action)):
        _handle(
            step, acted.who, action, weapon, pending.misfire if isinstance(pending, Pending) else ""
        )
    if action.ends:
        _end_conditions(step, acted.who, action.ends)
    for effect in action.own_effects:
        step.add_effect(acted.who, _scaled(effect, acted))
    for key in acted.targets if action.is_attack and not who.core else ():
        _end_conditions(step, key, _ENDED_BY_AN_ATTACK)


def _end_conditions(step: Step, who: str, conditions: Iterable[str]) -> None:
    step.end_effects(who, [e for e in step.state[who].effects if e.condition in conditions])


def _use_up_bonuses(step: Step, who: Stats, action: Action, *, has_missed: bool) -> None:
    """An effect ends with the last stage that any of its bonuses is for."""
    reached = {
        "use": bool(action.manoeuvre.ap),
        "roll": action.is_attack,
        "damage": bool(action.damage) and not has_missed,
    }
    due: dict[str, list[Bonus]] = {}
    for effect, bonus in arming.due(who, action):
        due.setdefault(effect.name, []).append(bonus)

    def is_spent(bonuses: list[Bonus]) -> bool:
        last = max((NEXT_ATTACK_STAGES[bonus.key] for bonus in bonuses), key=[*reached].index)
        return reached[last] and not any(bonus.is_kept for bonus in bonuses)

    step.end_effects(who.key, [e for e in who.effects if e.key in due and is_spent(due[e.key])])


def _scaled(effect: fight.ActiveEffect, acted: Acted) -> fight.ActiveEffect:
    assert isinstance(effect, ActiveEffect)
    assert isinstance(acted.action, Action)
    least = acted.action.manoeuvre.ap
    spent = acted.paid.ap if acted.paid else acted.action.ap or least
    times = {"": 1, "spent": spent, "over": spent - least}
    bonuses = [replace(b, value=b.value * times[b.per_ap], per_ap="") for b in effect.bonuses]
    return replace(effect, bonuses=tuple(bonuses))


def _handle(step: Step, key: str, action: Action, weapon: Weapon, misfire: str) -> None:
    """Draw it if need be, and fire, reload or clear it."""
    who, after = step.state[key], weapon
    if action.key == "reload":
        after = replace(weapon, is_loaded=True)
    elif action.key == "clear_jam":
        after = replace(weapon, is_jammed=False)
    elif arming.is_shot(action):
        after = weapon.fired(misfire)
        if weapon.ammunition and (stock := who.charges.get(weapon.ammunition.key)):
            left = max(stock.left - weapon.ammunition.per_shot, 0)
            who = who.with_charges(weapon.ammunition.key, left)
    if after != weapon:
        # No number of a sheet depends on whether a weapon is loaded.
        who = changed(who, weapons=tuple(after if w.key == after.key else w for w in who.weapons))
    if (who := who.ready_for(action)) is not step.state[key]:
        step.put(who)


def upkeep(step: Step, who: Stats) -> None:
    if (healed := who.specials["regenerates"]) > 0 and not who.is_down:
        step.heal(who.key, fight.Healing(str(healed)), healed)
    if "knockout" in who.conditions and not (who.is_down or "suffocating" in who.conditions):
        check, wakes = who.saving_throw(WAKING, step.dice)
        step.events.append(SaveRolled(who.key, check, wakes, WAKING))
        _end_conditions(step, who.key, ["knockout"] if wakes else [])
    for effect in [each for each in who.effects if each.condition == "suffocating"][:1]:
        if effect.stacks < CONDITIONS["suffocating"].max_stacks:
            deeper = replace(effect, stacks=effect.stacks + 1)
            now = step.state[who.key]
            step.put(now.with_effects(deeper if e.key == effect.key else e for e in now.effects))
            if deeper.stacks == CONDITIONS["suffocating"].max_stacks:
                step.add_effect(who.key, ActiveEffect.of("knockout"))


def after_fight(step: Step, key: str) -> None:
    """Weapons are made ready again, and arrows are looked for."""
    who, weapons = step.state[key], []
    for weapon in who.weapons:
        ammunition = weapon.ammunition
        if ammunition and ammunition.recovery_chance and ammunition.key in who.charges:
            throws = (step.dice.roll(100) for _ in range(ammunition.shot))
            if found := sum(face <= ammunition.recovery_chance for face in throws):
                left = who.charges[ammunition.key].left
                who = who.with_charges(ammunition.key, left + found)
                step.events.append(Changed(key, ammunition.key, left, left + found))
        ammunition = ammunition and replace(ammunition, shot=0)
        weapons.append(replace(weapon, is_loaded=True, is_jammed=False, ammunition=ammunition))
    if tuple(weapons) != who.weapons:
        step.put(replace(who, weapons=tuple(weapons)))
