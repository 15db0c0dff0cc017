"""Whose turn it is.

A queue moves one `step` at a time, because what happens at a step can change the next: bleeding
may fell someone just as their turn comes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Generic, Self, TypeVar

from rules.refusal import Refusal


class RoundStyle(StrEnum):
    LAPS = "laps"
    SINGLE = "single"


class Phase(StrEnum):
    """A queue rests in `TURN`, or in `WAITING` if nobody can act. `step` leaves the others."""

    NEW_ROUND = "new_round"
    WAITING = "waiting"
    BETWEEN = "between"
    REACHED = "reached"
    TURN = "turn"
    TURN_OVER = "turn_over"


class Beat(StrEnum):
    """A place starts and ends once a round, even for someone who gets no turn in it."""

    ROUND_START = "round_start"
    PLACE_START = "place_start"
    TURN_START = "turn_start"
    PLACE_END = "place_end"
    ROUND_END = "round_end"


@dataclass(frozen=True, slots=True)
class Moment:
    beat: Beat
    who: str = ""


@dataclass(frozen=True, kw_only=True)
class Place:
    """Someone in the queue. A higher `rank` goes first.

    `reached` and `passed` hold for this round, and `gone` for this lap of it.
    """

    key: str
    rank: tuple[int, ...] = ()
    can_act: bool = True
    reached: bool = False
    gone: bool = False
    passed: bool = False

    @property
    def can_go_on(self) -> bool:
        """Whether another lap would be of use."""
        return False

    def at(self, moment: Moment, style: RoundStyle, round_number: int) -> Self:
        """This place once a moment, its own or another's, has come."""
        if moment.beat is Beat.ROUND_START:
            return replace(self, reached=False, gone=False, passed=False)
        return self

    def ending_turn(self) -> Self:
        """This place after its turn. Refuses if the turn may not end yet."""
        return self


P = TypeVar("P", bound=Place)


@dataclass(frozen=True)
class Queue(Generic[P]):
    """`at` is the key of the place that play is at, and `is_first` that it is its first stop."""

    places: Sequence[P] = ()
    style: RoundStyle = RoundStyle.SINGLE
    round: int = 0
    phase: Phase = Phase.NEW_ROUND
    at: str = ""
    is_first: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "places", tuple(self.places))
        object.__setattr__(self, "style", RoundStyle(self.style))
        object.__setattr__(self, "phase", Phase(self.phase))

    def __contains__(self, key: object) -> bool:
        return any(place.key == key for place in self.places)

    def __getitem__(self, key: str) -> P:
        return self.places[self._index(key)]

    @property
    def active(self) -> P | None:
        return self[self.at] if self.phase is Phase.TURN else None

    @property
    def up_next(self) -> P | None:
        """Who would have the next turn if this one ended now."""
        if self.phase is Phase.WAITING:
            return None
        return (self.next() if self.active else self).settled().active

    def _index(self, key: str) -> int:
        for index, place in enumerate(self.places):
            if place.key == key:
                return index
        raise Refusal("not_in_fight", f"{key} is not in this fight.")

    def _each(self, changed: Callable[[P], P]) -> Self:
        return replace(self, places=[changed(place) for place in self.places])

    # Who is in it.

    def with_place(self, place: P) -> Self:
        """The queue with `place` instead of the one that has its key."""
        places = list(self.places)
        places[self._index(place.key)] = place
        return replace(self, places=places)

    def ordered(self) -> Self:
        """Highest rank first. Ties stay in the order that they joined in."""
        return replace(self, places=sorted(self.places, key=lambda p: p.rank, reverse=True))

    def joined(self, place: P) -> Self:
        """Once the fight is on, a joiner goes in by rank and acts when that place next comes up."""
        if place.key in self:
            raise Refusal("already_in_fight", f"{place.key} is already in this fight.")
        lower = (n for n, each in enumerate(self.places) if self.round and each.rank < place.rank)
        index = next(lower, len(self.places))
        place = replace(place, gone=self.at in self and index <= self._index(self.at))
        return replace(self, places=[*self.places[:index], place, *self.places[index:]])

    def without(self, key: str) -> Self:
        """Removing whoever has the turn ends it."""
        leaver = self[key]
        rest = replace(self, places=[place for place in self.places if place is not leaver])
        return replace(rest, phase=Phase.BETWEEN, at="") if key == self.at else rest

    def moved(self, key: str, by: int) -> Self:
        """Move someone later, or earlier if `by` is negative. Nobody gains or loses a turn."""
        places, index = list(self.places), self._index(key)
        places.insert(max(0, index + by), places.pop(index))
        return replace(self, places=places)

    # Ending turns. Follow each with `step` or `settled`.

    def _acting(self) -> P:
        if self.active is None:
            raise Refusal("nobodys_turn", "It is nobody's turn.")
        return self.active

    def end_turn(self) -> Self:
        return replace(self.with_place(self._acting().ending_turn()), phase=Phase.TURN_OVER)

    def pass_turn(self) -> Self:
        """End the turn, and take no more this round."""
        return self.skipping(self._acting().key)

    def skipping(self, key: str, skip: bool = True) -> Self:
        queue = self.with_place(replace(self[key], passed=skip))
        ends_turn = skip and self.phase is Phase.TURN and key == self.at
        return replace(queue, phase=Phase.TURN_OVER) if ends_turn else queue

    def may_return(self, key: str) -> bool:
        """Whether someone who has passed would get a turn this round if that were taken back."""
        place = self[key]
        has_lap = self.style is RoundStyle.LAPS and place.can_go_on
        return place.passed and (has_lap or not place.reached)

    def next(self) -> Self:
        """The GM's way on: it passes for whoever may not end their turn, and ends a wait."""
        if not self.places:
            raise Refusal("fight_is_empty", "There is nobody in this fight.")
        if self.active is None:
            return replace(self, phase=Phase.BETWEEN) if self.phase is Phase.WAITING else self
        try:
            return self.end_turn()
        except Refusal:
            return self.pass_turn()

    def end_round(self) -> Self:
        """Everyone passes. Places that have not come up yet still do, for their effects."""
        return self.next()._each(lambda place: replace(place, passed=True))

    # Moving on.

    def settled(self) -> Self:
        """Step until someone has the turn, for a caller with no effects to run."""
        queue = self
        while not queue.is_at_rest:
            queue, _moment = queue.step()
        return queue

    @property
    def is_at_rest(self) -> bool:
        return self.phase in (Phase.TURN, Phase.WAITING)

    def step(self) -> tuple[Self, Moment | None]:
        """The queue one step on, and the moment that this was, if it was one."""
        queue, moment = self._step()
        if moment is None:
            return queue, None
        return queue._each(lambda place: place.at(moment, queue.style, queue.round)), moment

    def _step(self) -> tuple[Self, Moment | None]:
        match self.phase:
            case Phase.NEW_ROUND:
                phase = Phase.BETWEEN if any(p.can_act for p in self.places) else Phase.WAITING
                return replace(self, round=self.round + 1, phase=phase), Moment(Beat.ROUND_START)
            case Phase.BETWEEN:
                return self._to_next_place()
            case Phase.REACHED if self[self.at].can_act and not self[self.at].passed:
                return replace(self, phase=Phase.TURN), Moment(Beat.TURN_START, self.at)
            case Phase.REACHED | Phase.TURN_OVER:
                moment = Moment(Beat.PLACE_END, self.at) if self.is_first else None
                return replace(self, phase=Phase.BETWEEN), moment
        return self, None

    def _to_next_place(self) -> tuple[Self, Moment | None]:
        queue = self
        if not queue._due() and self.style is RoundStyle.LAPS:
            queue = queue._each(lambda place: replace(place, gone=False))
        place = queue._due()
        if place is None:
            return replace(self, phase=Phase.NEW_ROUND, at=""), Moment(Beat.ROUND_END)
        queue = queue.with_place(replace(place, reached=True, gone=True))
        queue = replace(queue, phase=Phase.REACHED, at=place.key, is_first=not place.reached)
        return queue, None if place.reached else Moment(Beat.PLACE_START, place.key)

    def _due(self) -> P | None:
        for place in self.places:
            if place.gone:
                continue
            if not place.reached or (not place.passed and place.can_act and place.can_go_on):
                return place
        return None
