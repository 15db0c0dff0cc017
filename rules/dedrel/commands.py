"""The commands that only Dedrel's fights have."""

from dataclasses import dataclass, replace

from rules.dedrel.actions import Pending
from rules.fight.acting import pending_in
from rules.fight.events import Changed
from rules.fight.state import Step
from rules.refusal import Refusal


@dataclass(frozen=True)
class SpendLuck:
    """Reroll a die of the pending action's roll, as its maker or as one of its targets."""

    who: str
    die: int = 0
    overrule: bool = False

    def carry_out(self, step: Step) -> None:
        pending, old = pending_in(step), step.state[self.who]
        if not isinstance(pending, Pending) or self.who not in (pending.actor, *pending.targets):
            raise Refusal("not_your_reroll", "Luck is for one's own roll, or one aimed at oneself.")
        new, made = old.spend_luck(pending.check, step.dice, die=self.die, overrule=self.overrule)
        step.put(new)
        step.change(pending=replace(pending, check=made).judged())
        step.events.append(Changed(self.who, "luck", old.gauge("luck").value, new.levels["luck"]))


@dataclass(frozen=True)
class AdjustAP:
    """The GM gives action points, or with a negative number takes them."""

    who: str
    by: int

    def carry_out(self, step: Step) -> None:
        before = step.state.queue[self.who]
        after = before.adjusted(self.by)
        step.change(queue=step.state.queue.with_place(after))
        step.events.append(Changed(self.who, "ap", before.ap.total, after.ap.total))
