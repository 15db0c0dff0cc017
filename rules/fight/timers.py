"""When an effect runs out."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from rules.duration import Duration
from rules.fight.queue import Beat, Moment, Phase, Place, Queue
from rules.names import Label

_WITHIN_A_ROUND = (Duration.ROUND_END, Duration.TURN_START, Duration.TURN_END)
_UNTIMED = (Duration.REST, Duration.UNTIL_REMOVED, Duration.PERMANENT)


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

    def outlasts(self, other: "Timer", queue: Queue[Any] | None = None) -> bool:
        """Whether it would run out after `other`. With no `queue`, a round is about to start."""
        if not (is_timed(self.duration) and is_timed(other.duration)):
            return _untimed_rank(self.duration) > _untimed_rank(other.duration)
        anchors = dict.fromkeys([self.anchor, other.anchor])
        queue = queue or Queue([Place(key=key) for key in anchors])
        present = {key for key in anchors if key in queue}
        moments = _moments_to_come(queue, present)
        mine: Timer | None = self
        theirs: Timer | None = other
        while mine and theirs:
            moment = next(moments)
            mine, theirs = mine.after(moment, present), theirs.after(moment, present)
        return mine is not None

    def _counted(self) -> Self | None:
        if not self.begun:
            return self
        goes_on = self.duration is Duration.ROUNDS and self.rounds > 1
        return replace(self, rounds=self.rounds - 1, begun=False) if goes_on else None


def _untimed_rank(duration: Duration) -> int:
    return _UNTIMED.index(duration) if duration in _UNTIMED else -1


def _moments_to_come(queue: Queue[Any], keys: Container[str]) -> Iterator[Moment]:
    """The starts and ends of these places, and the ends of rounds, for ever."""
    places = [place for place in queue.places if place.key in keys]
    if queue.phase is Phase.TURN and queue.is_first:
        yield from queue.shared(Moment(Beat.PLACE_END, queue.at))
    due = [place for place in places if not place.reached]
    while True:
        for place in due:
            yield Moment(Beat.PLACE_START, place.key)
            yield Moment(Beat.PLACE_END, place.key)
        yield Moment(Beat.ROUND_END)
        due = places


@dataclass(frozen=True, kw_only=True)
class ActiveEffect:
    """An effect that someone bears. Each game adds what it does to rolls.

    `anchor` and `begun` are its `Timer`'s, and with no anchor it goes by its bearer's turns. One
    that `is_lasting`, such as an injury, is left alone by fights and rests. One that is
    `sustained_by` a combatant ends once that one falls unconscious.
    """

    key: str
    name: Label = ""
    duration: Duration = Duration.UNTIL_REMOVED
    rounds: int = 1
    stacks: int = 1
    anchor: str = ""
    begun: bool = False
    is_on: bool = True
    is_optional: bool = False
    is_secret: bool = False
    is_lasting: bool = False
    sustained_by: str = ""

    @property
    def is_apparent(self) -> bool:
        """Whether anyone who sees its bearer can tell."""
        return self.is_on and not self.is_secret and is_timed(self.duration)

    @property
    def is_ended_by_healing(self) -> bool:
        return False

    @property
    def is_ended_by_rest(self) -> bool:
        return ends_at_rest(self.duration) and not self.is_lasting

    @property
    def is_innate(self) -> bool:
        """Whether a fresh copy of its bearer would have it too."""
        return not self.is_ended_by_rest

    @property
    def hinders_acting(self) -> bool:
        """Whether it can be why an action is refused."""
        return False

    def replaces(self, other: Self) -> bool:
        return False

    def timer(self, bearer: str) -> Timer:
        """Rounds are always counted by the bearer's turns."""
        anchor = self.anchor or bearer if self.duration in _WITHIN_A_ROUND else bearer
        return Timer(self.duration, anchor, self.rounds, self.begun)

    def stacked_on(
        self, others: Iterable[Self], bearer: str = "", queue: Queue[Any] | None = None
    ) -> Self | None:
        """If this effect only adds to one of `others`: that one, once it is added to."""
        return None
