"""The commands that begin and end a fight, say who is in it, and pass the turn on."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.fight.combatants import Combatant, Initiative
from rules.fight.events import InitiativeRolled, Milestone
from rules.fight.state import Step
from rules.fight.timers import outlasts_fight
from rules.refusal import Refusal


@dataclass(frozen=True)
class Start:
    """It rolls initiative for all but the `awaited`, and waits for their `RollInitiative`."""

    awaited: Collection[str] = ()

    def carry_out(self, step: Step) -> None:
        if step.state.is_running:
            raise Refusal("fight_is_running", "The fight has already begun.")
        if not step.state.queue.places:
            raise Refusal("fight_is_empty", "There is nobody in this fight.")
        step.change(is_running=True)
        step.tell(Milestone.STARTED)
        due = (key for key in step.state.awaited if key not in self.awaited)
        rolled = [_initiative(step, key) for key in due if not step.state.queue[key].rank]
        step.events += sorted(rolled, key=lambda each: each.initiative.rank, reverse=True)
        step.move_on()


@dataclass(frozen=True)
class RollInitiative:
    """It throws no other dice, so these can be real ones. `Proceed` then begins the first round."""

    who: str

    def carry_out(self, step: Step) -> None:
        if self.who not in step.state.awaited:
            raise Refusal("roll_moved_on", "Nobody is waiting for that roll.")
        step.events.append(_initiative(step, self.who))


def _initiative(step: Step, who: str) -> InitiativeRolled:
    initiative = step.state[who].initiative(step.dice)
    step.change(queue=step.state.queue.ranked(who, initiative.rank))
    return InitiativeRolled(who, initiative)


@dataclass(frozen=True)
class SetInitiative:
    """The GM's number, in place of one that was rolled or is awaited."""

    who: str
    total: int

    def carry_out(self, step: Step) -> None:
        if not step.state.is_fighting(self.who):
            raise Refusal("not_in_fight", f"{self.who} is not in this fight.")
        initiative = Initiative(step.state[self.who].rank_for(self.total), self.total)
        step.change(queue=step.state.queue.ranked(self.who, initiative.rank))
        step.events.append(InitiativeRolled(self.who, initiative))
        step.tell(Milestone.MOVED, self.who)
        step.move_on()


@dataclass(frozen=True)
class Split:
    """End the group that someone is in."""

    who: str

    def carry_out(self, step: Step) -> None:
        step.change(queue=step.state.queue.split(self.who))
        step.tell(Milestone.MOVED, self.who)


@dataclass(frozen=True)
class Proceed:
    """Begin or resume the fight, if nothing holds it up any more."""

    def carry_out(self, step: Step) -> None:
        step.move_on()


@dataclass(frozen=True)
class Join:
    """With `together`, they are one group, and the first of them rolls its initiative."""

    combatants: Sequence[Combatant]
    together: bool = False

    def carry_out(self, step: Step) -> None:
        group = self.combatants[0].key if self.together and self.combatants else ""
        rank: tuple[int, ...] = ()
        for each in self.combatants:
            step.tell(Milestone.JOINED, each.key)
            if step.state.is_running and not (group and rank):
                rank = (initiative := each.initiative(step.dice)).rank
                step.events.append(InitiativeRolled(each.key, initiative))
            step.change(queue=step.state.queue.joined(each.place(rank=rank, group=group)))
            step.put(each)
        step.move_on()


@dataclass(frozen=True)
class Leave:
    who: str

    def carry_out(self, step: Step) -> None:
        step.tell(Milestone.LEFT, self.who)
        if step.state.is_running:
            _end_brief_effects(step, self.who)
        step.change(queue=step.state.queue.without(self.who))
        step.move_on()


@dataclass(frozen=True)
class End:
    def carry_out(self, step: Step) -> None:
        if not step.state.is_running:
            raise Refusal("no_fight", "No fight is on.")
        step.tell(Milestone.OVER)
        for place in step.state.queue.places:
            if step.state[place.key].is_down:
                step.tell(Milestone.FALLEN, place.key)
            _end_brief_effects(step, place.key)
            step.state[place.key].after_fight(step)
        step.change(is_running=False)


def _end_brief_effects(step: Step, who: str) -> None:
    effects = step.state[who].effects
    step.end_effects(who, [e for e in effects if not (outlasts_fight(e.duration) or e.is_lasting)])


@dataclass(frozen=True)
class EndTurn:
    """`way` is the method of `Queue` that ends it."""

    way: Literal["end_turn", "pass_turn", "next", "end_round"] = "next"

    def carry_out(self, step: Step) -> None:
        step.state.require_initiative()
        step.change(queue=getattr(step.state.queue, self.way)())
        step.move_on()


@dataclass(frozen=True)
class Reorder:
    """Move someone `by` places later in the queue, or earlier if that is negative."""

    who: str
    by: int

    def carry_out(self, step: Step) -> None:
        if not step.state.queue.round:
            raise Refusal("initiative_awaited", "There is no order yet.")
        step.change(queue=step.state.queue.moved(self.who, self.by))
        step.tell(Milestone.MOVED, self.who)
        step.move_on()


@dataclass(frozen=True)
class Skip:
    """Have someone sit out the rest of the round, or take that back."""

    who: str
    skip: bool = True

    def carry_out(self, step: Step) -> None:
        step.change(queue=step.state.queue.skipping(self.who, self.skip))
        step.tell(Milestone.SKIPPED if self.skip else Milestone.UNSKIPPED, self.who)
        step.move_on()
