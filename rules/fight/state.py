"""A fight as one value, and `apply`, which makes the next one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Any, Protocol, Self

from rules.dice import DiceSource
from rules.fight.actions import Amount, Damage, Healing, Pending, Rolled, roll_amount
from rules.fight.combatants import Combatant
from rules.fight.events import EffectAdded, EffectEnded, Event, Healed, Hurt, Milestone, Reached
from rules.fight.queue import Beat, Moment, Phase, Queue, RoundStyle
from rules.fight.timers import ActiveEffect, is_timed
from rules.refusal import Refusal
from rules.values import changed


@dataclass(frozen=True, kw_only=True)
class State:
    """`combatants` may hold more than the queue does: anyone can be hurt or healed.

    `pending` is the latest action that waits to be resolved. A caller who keeps several open puts
    one back with `dataclasses.replace`. `turns` counts how often play has moved on.
    """

    combatants: Mapping[str, Any] = field(default_factory=dict)
    queue: Queue[Any] = field(default_factory=Queue)
    is_running: bool = False
    turns: int = 0
    pending: Pending | None = None

    @classmethod
    def of(cls, *combatants: Combatant, style: str = RoundStyle.SINGLE) -> Self:
        """A fight between these, ready to start."""
        queue = Queue([each.place() for each in combatants], RoundStyle(style))
        return cls(combatants={each.key: each for each in combatants}, queue=queue)

    def __getitem__(self, key: str) -> Any:
        if key not in self.combatants:
            raise Refusal("not_in_fight", f"{key} is not in this fight.")
        return self.combatants[key]

    @property
    def awaited(self) -> list[str]:
        """Those whose initiative the fight is waiting for."""
        return [place.key for place in self.queue.places if self.is_running and not place.rank]

    def is_fighting(self, key: str) -> bool:
        return self.is_running and key in self.queue

    def require_initiative(self) -> None:
        if not self.is_running:
            raise Refusal("no_fight", "No fight is on.")
        if self.awaited:
            raise Refusal("initiative_awaited", "Someone has yet to roll initiative.")


class Step:
    """The work of one `apply`: the state so far, and the events so far."""

    def __init__(self, state: State, dice: DiceSource) -> None:
        self.state, self.dice = state, dice
        self.events: list[Event] = []

    def change(self, **values: Any) -> None:
        self.state = changed(self.state, **values)

    def tell(self, milestone: Milestone, who: str = "") -> None:
        self.events.append(Reached(milestone, self.state.queue.round, who))

    def put(self, combatant: Combatant) -> None:
        queue = self.state.queue
        if combatant.key in queue:
            queue = queue.with_place(combatant.place(**vars(queue[combatant.key])))
        self.change(combatants={**self.state.combatants, combatant.key: combatant}, queue=queue)

    def hurt(self, who: str, damage: Damage, amount: Rolled, cause: Any = None) -> None:
        before = self.state[who]
        self.put(before.hurt(damage, amount.total))
        self.events.append(Hurt(who, before, self.state[who], damage, amount, cause))
        self.end_effects(who, self.state[who].ended_by_harm(before))
        self._break_concentration(who)

    def _break_concentration(self, who: str) -> None:
        if not self.state[who].is_conscious:
            for key in dict.fromkeys([who, *(place.key for place in self.state.queue.places)]):
                self.end_effects(key, [e for e in self.state[key].effects if e.sustained_by == who])

    def heal(self, who: str, healing: Healing, amount: Amount, **source: Any) -> None:
        before = self.state[who]
        gauge = before.gauge(healing.kind)
        self.put(before.adjusted(gauge, "+", amount))
        self.events.append(Healed(who, before, self.state[who], healing, amount, **source))
        self.end_effects(who, before.ended_by_healing(gauge, amount))
        for effect in self.state[who].after_recovery(before):
            self.add_effect(who, effect)

    def add_effect(self, who: str, new: ActiveEffect) -> None:
        self.end_effects(who, [each for each in self.state[who].effects if new.replaces(each)])
        bearer, queue = self.state[who], self.state.queue
        effects = {each.key: each for each in bearer.effects}
        effect = new.stacked_on(bearer.effects, who, queue if self.state.is_fighting(who) else None)
        if effect is None:
            keys = chain([new.key], (f"{new.key}_{n}" for n in count(2)))
            effect = replace(new, key=next(key for key in keys if key not in effects))
        self.put(bearer.with_effects((effects | {effect.key: effect}).values()))
        self.events.append(EffectAdded(who, effect))
        self._break_concentration(who)

    def end_effects(self, who: str, ending: Sequence[ActiveEffect]) -> None:
        if ending:
            bearer = self.state[who]
            self.put(bearer.with_effects(each for each in bearer.effects if each not in ending))
            self.events += [EffectEnded(who, each) for each in ending]

    def move_on(self) -> None:
        """Go to the next turn if one is due, running ticks and timers on the way."""
        queue = self.state.queue
        if queue.phase is Phase.WAITING and any(place.can_act for place in queue.places):
            queue = queue.next()
        if not self.state.is_running or self.state.awaited or queue.is_at_rest:
            return
        queue = queue if queue.round else queue.ordered()
        while not queue.is_at_rest:
            queue, moment = queue.step()
            if moment:
                self.change(queue=queue)
                for each in [moment] if moment.beat is Beat.TURN_START else queue.shared(moment):
                    self._happen(each)
                queue = self.state.queue
        self.change(queue=queue, turns=self.state.turns + 1)
        if queue.phase is Phase.WAITING:
            self.tell(Milestone.WAITING)

    def _happen(self, moment: Moment) -> None:
        if moment.beat is Beat.ROUND_START:
            self.tell(Milestone.ROUND)
        elif moment.beat is Beat.TURN_START:
            self.tell(Milestone.TURN, moment.who)
        else:
            for effect, damage in self.state[moment.who].ticks(moment.beat) if moment.who else ():
                if not self.state[moment.who].is_down:
                    self.hurt(moment.who, damage, roll_amount(damage.formula, self.dice), effect)
            if moment.beat is Beat.PLACE_START:
                self.state[moment.who].upkeep(self)
            combatants = self.state.combatants
            for place in self.state.queue.places:
                if (bearer := combatants[place.key]).effects:
                    self._run_timers(bearer, moment)

    def _run_timers(self, bearer: Combatant, moment: Moment) -> None:
        effects, ended = [], []
        for effect in bearer.effects:
            caster = effect.sustained_by and self.state.combatants.get(effect.sustained_by)
            if caster and not caster.is_conscious:
                ended.append(effect)
            elif is_timed(effect.duration) and not effect.is_lasting:
                if timer := effect.timer(bearer.key).after(moment, self.state.queue):
                    effect = replace(effect, rounds=timer.rounds, begun=timer.begun)
                else:
                    ended.append(effect)
            effects.append(effect)
        if tuple(effects) != bearer.effects:
            self.put(replace(bearer, effects=tuple(effects)))
        self.end_effects(bearer.key, ended)


class Command(Protocol):
    def carry_out(self, step: Step) -> None: ...


def apply(state: State, command: Command, dice: DiceSource) -> tuple[State, tuple[Event, ...]]:
    """The state after a command, and what happened. What the rules forbid raises `Refusal`."""
    step = Step(state, dice)
    command.carry_out(step)
    return step.state, tuple(step.events)
