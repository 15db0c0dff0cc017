"""Clocks: tracks of segments, which the GM ticks or a check fills."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from dedrel_site.campaigns.facts import Json, Record, Visibility
from dedrel_site.campaigns.models import Entry, Seat
from dedrel_site.campaigns.writing import Change, action
from encounters import kinds
from encounters.kinds import ClockFacts
from encounters.models import Clock
from rules import Refusal

MOST_CLOCKS = 30
Counted = Literal["successes", "failures"]


def clocks_for(seat: Seat) -> list[Clock]:
    campaign = seat.campaign
    clocks = campaign.shared(
        "clocks", lambda: [*Clock.objects.filter(campaign=campaign.pk)], of="@clocks"
    )
    return [each for each in clocks if each.audience.includes(seat)]


def _current(change: Change, key: str) -> Clock:
    change.require_gm()
    if clock := change.campaign.clocks.filter(key=key).first():
        return clock
    raise Refusal("clock_gone")


def _log(change: Change, clock: Clock, event: str) -> Entry:
    facts = ClockFacts(event=event, name=clock.name, size=clock.size, filled=clock.filled)
    return change.log(
        kinds.CLOCK, facts, visibility=Visibility.SECRET if clock.is_secret else Visibility.PUBLIC
    )


@action
def create_clock(change: Change, /, **values: Any) -> Entry:
    change.require_gm()
    if change.campaign.clocks.count() >= MOST_CLOCKS:
        raise Refusal("list_is_full", limit=MOST_CLOCKS)
    return _log(change, change.create(Clock(campaign=change.campaign, **values)), "created")


@action
def edit_clock(change: Change, /, *, key: str, **values: Any) -> Entry | None:
    clock = _current(change, key)
    filled = min(values.get("filled", clock.filled), values.get("size", clock.size))
    return (
        _log(change, clock, "changed")
        if change.update(clock, **values | {"filled": filled})
        else None
    )


@action
def remove_clock(change: Change, *, key: str) -> Entry:
    clock = _current(change, key)
    change.delete(clock)
    return _log(change, clock, "removed")


def _advance(change: Change, clock: Clock, by: int) -> int:
    """Return how far it has moved, which is less at either end."""
    before = clock.filled
    change.update(clock, filled=min(max(before + by, 0), clock.size))
    return clock.filled - before


@action
def tick(change: Change, *, key: str) -> Entry | None:
    clock = _current(change, key)
    return _log(change, clock, "ticked") if _advance(change, clock, 1) else None


class Tie(Record):
    """A check fills this clock. Of the results `counted` so far, `filled` found room in it."""

    clock: str
    by: Counted
    counted: int = 0
    filled: int = 0
    name: str = ""

    @classmethod
    def to(cls, clock: Clock, by: Counted) -> Self:
        return cls(clock=clock.key, by=by, name=clock.name)


def follow(change: Change, ties: list[Json], results: Mapping[str, int]) -> list[Json]:
    """Bring the clocks in line with a check's results, which a reroll or a ruling may take back."""
    followed = []
    for tie in map(Tie.load, ties):
        count = results[tie.by]
        clock = change.campaign.clocks.filter(key=tie.clock).first()
        if clock and count != tie.counted:
            by = count - tie.counted if count > tie.counted else min(count - tie.filled, 0)
            tie = tie.but(counted=count, filled=tie.filled + _advance(change, clock, by))
        followed.append(tie.stored())
    return followed
