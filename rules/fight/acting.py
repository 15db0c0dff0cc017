"""The commands that act on combatants."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from rules.fight.actions import Action, Pending, Rolled, roll_amount
from rules.fight.events import Acted, AmountRolled, Changed, SaveRolled
from rules.fight.state import Step
from rules.refusal import Refusal
from rules.values import changed


@dataclass(frozen=True)
class Act:
    """Pay for an action and make it. One with a roll or a save is then `State.pending`.

    With `overrule`, what the turn or the charges forbid is allowed.
    """

    who: str
    action: Action
    targets: Sequence[str] = ()
    overrule: bool = False

    def carry_out(self, step: Step) -> None:
        targets = tuple(self.targets)
        self._require_targets(targets)
        action = step.state[self.who].prepared(
            self.action, step.state.queue, overrule=self.overrule
        )
        paid = self._pay(step, action)
        patients = [step.state[key] for key in targets]
        pending = step.state[self.who].attempt(action, patients, step.state.queue, paid, step.dice)
        if pending or action.save:
            sure = Pending(actor=self.who, action=action, targets=targets, hits=targets)
            step.change(pending=pending or sure)
            step.events.append(acted := Acted(self.who, action, paid, None, targets))
        else:
            amount = roll_amount(action.formula, step.dice) if action.formula else None
            step.events.append(acted := Acted(self.who, action, paid, amount, targets))
        step.state[self.who].follow_up(step, acted)
        for key in () if pending or action.save else targets:
            _land(step, key, action, acted.amount or Rolled(0))

    def _require_targets(self, targets: tuple[str, ...]) -> None:
        healing, most = self.action.healing, self.action.max_targets
        if healing and not (healing.formula or healing.percent):
            raise Refusal("amount_needed", "Say how much it heals.")
        if healing and most == 1 and len(targets) != 1:
            raise Refusal("one_patient", "It heals one character.")
        if most is not None and len(targets) > most:
            raise Refusal("too_many_targets", f"It takes {most} at most.", limit=most)
        if self.action.heals_only_its_bearer and targets != (self.who,):
            raise Refusal("heals_its_bearer", "It heals only its bearer.")

    def _pay(self, step: Step, action: Action) -> Any:
        actor, key, paid = step.state[self.who], self.action.key, None
        if step.state.is_fighting(self.who):
            step.state.require_initiative()
            queue, paid = actor.pay(action, step.state.queue, overrule=self.overrule)
            step.change(queue=queue)
        if (charges := actor.charges.get(key)) and charges.left:
            step.put(actor.with_charges(key, charges.left - 1))
        elif charges and not self.overrule:
            code = "none_left" if self.action.healing else "no_charges"
            raise Refusal(code, "There are none left.", name=charges.name)
        return paid


def _land(step: Step, who: str, action: Action, amount: Rolled, *, saved: bool = False) -> None:
    if action.damage and not (saved and action.save and action.save.avoids_damage):
        step.hurt(who, action.damage, amount)
        for rider in action.riders:
            step.hurt(who, rider, roll_amount(rider.formula, step.dice))
    if healing := action.healing:
        step.heal(who, healing, amount.total + step.state[who].share(healing.percent))
    for effect in () if saved else action.effects:
        step.add_effect(who, effect)


def pending_in(step: Step) -> Any:
    if step.state.pending is None:
        raise Refusal("nothing_pending", "No action is waiting to be resolved.")
    return step.state.pending


@dataclass(frozen=True)
class RollSave:
    who: str

    def carry_out(self, step: Step) -> None:
        pending = pending_in(step)
        if not pending.action.save or self.who not in pending.hits or self.who in pending.saves:
            raise Refusal("roll_moved_on", "Nobody is waiting for that roll.")
        check, succeeded = step.state[self.who].saving_throw(pending.action.save, step.dice)
        step.change(pending=changed(pending, saves={**pending.saves, self.who: succeeded}))
        step.events.append(SaveRolled(self.who, check, succeeded, pending.action.save))


@dataclass(frozen=True)
class RollAmount:
    """Roll the pending damage or healing, once for all targets, or `formula` in its place.

    With `overrule` it is rolled after a miss too, or again.
    """

    formula: str = ""
    overrule: bool = False

    def carry_out(self, step: Step) -> None:
        pending = pending_in(step)
        if pending.amount and not self.overrule:
            raise Refusal("roll_moved_on", "It is rolled already.")
        if not (pending.hits or self.overrule):
            raise Refusal("attack_missed", "It missed.")
        amount = roll_amount(self.formula or pending.action.formula, step.dice)
        step.change(pending=changed(pending, amount=amount))
        step.events.append(AmountRolled(amount, pending.hits))


@dataclass(frozen=True)
class Resolve:
    """Roll what the pending action still lacks, and apply it. With `overrule`, a miss hits too."""

    overrule: bool = False

    def carry_out(self, step: Step) -> None:
        pending = pending_in(step)
        action, hits = pending.action, pending.targets if self.overrule else pending.hits
        step.change(pending=changed(pending, hits=hits))
        for key in hits:
            if action.save and key not in pending.saves:
                RollSave(key).carry_out(step)
        if hits and not pending.amount and (action.damage or action.formula):
            RollAmount().carry_out(step)
        pending = pending_in(step)
        for key in hits:
            _land(step, key, action, pending.amount or Rolled(0), saved=pending.saves.get(key))
        step.change(pending=None)


@dataclass(frozen=True)
class Inflict:
    """An action that nobody makes, such as a trap or the GM's word. It lands at once."""

    action: Action
    targets: Sequence[str]

    def carry_out(self, step: Step) -> None:
        waiting, targets = step.state.pending, tuple(self.targets)
        step.change(pending=Pending(actor="", action=self.action, targets=targets, hits=targets))
        Resolve().carry_out(step)
        step.change(pending=waiting)


@dataclass(frozen=True)
class TakeRest:
    """Those who are `regenerating` first spend what charges they have left on healing."""

    resting: Sequence[str]
    rest: str
    regenerating: Collection[str] = ()

    def carry_out(self, step: Step) -> None:
        if any(map(step.state.is_fighting, self.resting)):
            raise Refusal("no_rest_in_a_fight", "Nobody rests in a fight.")
        for who in self.resting:
            if who in self.regenerating and (offer := step.state[who].regeneration()):
                action, uses, amount = offer
                left = step.state[who].charges[action.key].left - uses
                step.put(step.state[who].with_charges(action.key, left))
                step.heal(who, action.healing, amount, action=action, uses=uses)
            before = step.state[who]
            step.put(after := before.rested(self.rest))
            was, now = (
                {k: c.left for k, c in x.charges.items()} | x.levels for x in (before, after)
            )
            step.events += [Changed(who, k, was[k], n) for k, n in now.items() if n != was[k]]
            step.end_effects(who, [each for each in after.effects if each.is_ended_by_rest])
