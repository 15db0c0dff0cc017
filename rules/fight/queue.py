"""Whose turn it is.

A queue moves one `step` at a time, because what happens at a step can change the next: bleeding
may fell someone just as their turn comes.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from typing import Any, Generic, Self, TypeVar

from rules.refusal import Refusal
from rules.values import changed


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


_ENDINGS = (Beat.PLACE_END, Beat.ROUND_END)


@dataclass(frozen=True, slots=True)
class Moment:
    beat: Beat
    who: str = ""


@dataclass(frozen=True, kw_only=True)
class Place:
    """Someone in the queue. A higher `rank` goes first.

    `reached` and `passed` hold for this round, and `gone` for this lap of it. Those with the same
    `group` stand together, and share their initiative and their turns.
    """

    key: str
    rank: tuple[int, ...] = ()
    can_act: bool = True
    reached: bool = False
    gone: bool = False
    passed: bool = False
    group: str = ""

    @property
    def can_go_on(self) -> bool:
        """Whether another lap would be of use."""
        return False

    @property
    def has_acted(self) -> bool:
        """Whether it has done anything in this turn, in a game that keeps count."""
        return False

    def at(self, moment: Moment, style: RoundStyle, round_number: int) -> Self:
        """This place once a round, anyone's turn or its own place has started."""
        if moment.beat is Beat.ROUND_START:
            return changed(self, reached=False, gone=False, passed=False)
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

    @cached_property
    def _indexes(self) -> dict[str, int]:
        return {place.key: index for index, place in enumerate(self.places)}

    def __contains__(self, key: object) -> bool:
        return key in self._indexes

    def __getitem__(self, key: str) -> P:
        try:
            return self.places[self._indexes[key]]
        except KeyError:
            raise Refusal("not_in_fight", f"{key} is not in this fight.") from None

    @property
    def active(self) -> P | None:
        return self[self.at] if self.phase is Phase.TURN else None

    @property
    def acting(self) -> list[P]:
        """All who have the turn: the `active` one, and those of its group who have not passed."""
        mates = self.together(self.at) if self.phase is Phase.TURN else []
        return [place for place in mates if not place.passed or place.key == self.at]

    def has_turn(self, key: str) -> bool:
        return self.phase is Phase.TURN and (
            key == self.at or any(p.key == key for p in self.acting)
        )

    def together(self, key: str) -> list[P]:
        """That place's group, or that place alone."""
        place = self[key]
        return [p for p in self.places if p.group == place.group] if place.group else [place]

    @property
    def up_next(self) -> P | None:
        """Who would have the next turn if this one ended now."""
        if self.phase is Phase.WAITING:
            return None
        return (self.next() if self.active else self).settled().active

    def _with(self, places: Iterable[P]) -> Self:
        """For another order or other keys. `changed` would keep the old `_indexes`."""
        return replace(self, places=tuple(places))

    def _each(self, new: Callable[[P], P]) -> Self:
        return changed(self, places=tuple(map(new, self.places)))

    # Who is in it.

    def with_place(self, place: P) -> Self:
        """The queue with `place` instead of the one that has its key."""
        places = list(self.places)
        places[self._indexes[self[place.key].key]] = place
        return changed(self, places=tuple(places))

    def _with_group(self, key: str, **values: Any) -> Self:
        queue = self
        for place in self.together(key):
            queue = queue.with_place(changed(place, **values))
        return queue

    def ranked(self, key: str, rank: tuple[int, ...]) -> Self:
        """Once the fight is on, it moves to that rank's place. Nobody gains or loses a turn."""
        queue = self._with_group(key, rank=rank)
        if not self.round:
            return queue
        moving = queue.together(key)
        rest = [place for place in queue.places if place not in moving]
        index = next((n for n, each in enumerate(rest) if each.rank < rank), len(rest))
        return queue._with([*rest[:index], *moving, *rest[index:]])

    def split(self, key: str) -> Self:
        """From now on each of its group has turns of its own."""
        if self.phase is Phase.TURN and self[key] in self.together(self.at):
            raise Refusal("group_has_the_turn", "A group is split between its turns.")
        return self._with_group(key, group="")

    def ordered(self) -> Self:
        """Highest rank first. Ties stay in the order that they joined in."""
        return self._with(sorted(self.places, key=lambda p: p.rank, reverse=True))

    def joined(self, place: P) -> Self:
        """Once the fight is on, a joiner goes in by rank and acts when that place next comes up."""
        if place.key in self:
            raise Refusal("already_in_fight", f"{place.key} is already in this fight.")
        lower = (n for n, each in enumerate(self.places) if self.round and each.rank < place.rank)
        index = next(lower, len(self.places))
        place = changed(place, gone=self.at in self and index <= self._indexes[self.at])
        return self._with([*self.places[:index], place, *self.places[index:]])

    def without(self, key: str) -> Self:
        """Removing whoever has the turn ends it, unless others share it."""
        leaver = self[key]
        rest = self._with([place for place in self.places if place is not leaver])
        if key != self.at:
            return rest
        mate = next((place for place in self.acting if place is not leaver), None)
        return changed(rest, at=mate.key) if mate else changed(rest, phase=Phase.BETWEEN, at="")

    def moved(self, key: str, by: int) -> Self:
        """Move someone later, or earlier if `by` is negative. Nobody gains or loses a turn."""
        units = [[*unit] for _name, unit in groupby(self.places, lambda p: p.group or p.key)]
        index = next(n for n, unit in enumerate(units) if self[key] in unit)
        units.insert(max(0, index + by), units.pop(index))
        return self._with([place for unit in units for place in unit])

    # Ending turns. Follow each with `step` or `settled`.

    def _acting(self) -> P:
        if self.active is None:
            raise Refusal("nobodys_turn", "It is nobody's turn.")
        return self.active

    def end_turn(self) -> Self:
        """Those of a group who may not end their turn pass, if any of it may."""
        queue, refusals = self, []
        for place in (acting := self.acting or [self._acting()]):
            try:
                queue = queue.with_place(place.ending_turn())
            except Refusal as refusal:
                refusals.append(refusal)
                queue = queue.with_place(changed(place, passed=True))
        if len(refusals) == len(acting):
            raise refusals[0]
        return changed(queue, phase=Phase.TURN_OVER)

    def pass_turn(self) -> Self:
        """End the turn, and take no more this round."""
        return self.skipping(self._acting().key)

    def skipping(self, key: str, skip: bool = True) -> Self:
        queue = self._with_group(key, passed=skip)
        ends_turn = skip and self.phase is Phase.TURN and self[key] in self.together(self.at)
        return changed(queue, phase=Phase.TURN_OVER) if ends_turn else queue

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
            return changed(self, phase=Phase.BETWEEN) if self.phase is Phase.WAITING else self
        try:
            return self.end_turn()
        except Refusal:
            return self.pass_turn()

    def end_round(self) -> Self:
        """Everyone passes. Places that have not come up yet still do, for their effects."""
        return self.next()._each(lambda place: changed(place, passed=True))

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
        if moment is None or moment.beat in _ENDINGS:
            return queue, moment
        places, style, number = [*queue.places], queue.style, queue.round
        for each in queue.shared(moment):
            if each.beat is Beat.PLACE_START:
                index = queue._indexes[each.who]
                places[index] = places[index].at(each, style, number)
            else:
                places = [place.at(each, style, number) for place in places]
        return changed(queue, places=tuple(places)), moment

    def shared(self, moment: Moment) -> list[Moment]:
        """A moment that `step` gave, as it comes to each of its group."""
        if not (moment.who and self[moment.who].group):
            return [moment]
        return [Moment(moment.beat, place.key) for place in self.together(moment.who)]

    def _step(self) -> tuple[Self, Moment | None]:
        match self.phase:
            case Phase.NEW_ROUND:
                phase = Phase.BETWEEN if any(p.can_act for p in self.places) else Phase.WAITING
                return changed(self, round=self.round + 1, phase=phase), Moment(Beat.ROUND_START)
            case Phase.BETWEEN:
                return self._to_next_place()
            case Phase.REACHED if able := self._first_able():
                return changed(self, phase=Phase.TURN, at=able), Moment(Beat.TURN_START, able)
            case Phase.REACHED | Phase.TURN_OVER:
                moment = Moment(Beat.PLACE_END, self.at) if self.is_first else None
                return changed(self, phase=Phase.BETWEEN), moment
        return self, None

    def _first_able(self) -> str:
        for place in (self[self.at], *self.together(self.at)):
            if place.can_act and not place.passed:
                return place.key
        return ""

    def _to_next_place(self) -> tuple[Self, Moment | None]:
        queue, place = self, self._due()
        if place is None and self.style is RoundStyle.LAPS:
            queue = queue._each(lambda place: changed(place, gone=False))
            place = queue._due()
        if place is None:
            return changed(self, phase=Phase.NEW_ROUND, at=""), Moment(Beat.ROUND_END)
        queue = queue._with_group(place.key, reached=True, gone=True)
        queue = changed(queue, phase=Phase.REACHED, at=place.key, is_first=not place.reached)
        return queue, None if place.reached else Moment(Beat.PLACE_START, place.key)

    def _due(self) -> P | None:
        for place in self.places:
            if place.gone:
                continue
            if not place.reached or (not place.passed and place.can_act and place.can_go_on):
                return place
        return None
