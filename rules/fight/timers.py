"""When an effect runs out."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Self

from rules.duration import Duration
from rules.fight.queue import Beat, Moment

_WITHIN_A_ROUND = (Duration.ROUND_END, Duration.TURN_START, Duration.TURN_END)


def is_timed(duration: str) -> bool:
    """Whether it is measured in turns or rounds."""
    return duration == Duration.ROUNDS or duration in _WITHIN_A_ROUND


def outlasts_fight(duration: str) -> bool:
    """Rounds that are left when a fight ends are the GM's to call off."""
    return duration not in _WITHIN_A_ROUND


def ends_at_rest(duration: str) -> bool:
    return duration == Duration.REST or is_timed(duration)


@dataclass(frozen=True, slots=True)
class Timer:
    """A duration that is measured by the turns of `anchor`.

    Only a turn that has `begun` under the effect counts, so one round is never less than one
    turn. With `whole_rounds` it then goes on to the end of that turn's round.
    """

    duration: Duration
    anchor: str
    rounds: int = 1
    begun: bool = False
    whole_rounds: bool = False

    def after(self, moment: Moment, present: Container[str]) -> Self | None:
        """The timer once `moment` has come, or None if it has run out."""
        if not is_timed(self.duration):
            return self
        if moment.beat is Beat.ROUND_END:
            if self.duration is Duration.ROUND_END or self.anchor not in present:
                return None
            return self._counted() if self.whole_rounds else self
        if moment.who != self.anchor or self.duration is Duration.ROUND_END:
            return self
        if moment.beat is Beat.PLACE_START:
            return None if self.duration is Duration.TURN_START else replace(self, begun=True)
        return self._counted() if moment.beat is Beat.PLACE_END and not self.whole_rounds else self

    def _counted(self) -> Self | None:
        if not self.begun:
            return self
        goes_on = self.duration is Duration.ROUNDS and self.rounds > 1
        return replace(self, rounds=self.rounds - 1, begun=False) if goes_on else None
