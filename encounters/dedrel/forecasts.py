"""How a plan is likely to go. Each request plays a few more of its fights, until there are enough.

Nothing runs between requests, so a forecast stops as soon as no page asks for it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from dedrel_site import jobs
from dedrel_site.campaigns.models import Campaign
from dedrel_site.web import frozen
from dedrel_site.web.keys import digest
from encounters.plans.outline import Part
from rules.dedrel.simulation import BINS, Matchup, Tactic, Tally, Verdict, simulate
from rules.dedrel.tactics import Arsenal
from rules.fight import RoundStyle

FIGHTS, MOST_COMBATANTS = 400, 40
# So many show that a count is far from the one that is wanted.
FEW_FIGHTS = 40
BATCH_SECONDS = 0.3
VERDICTS = [*Verdict]


@dataclass(frozen=True)
class Chance:
    value: Fraction
    margin: float

    @property
    def points(self) -> tuple[int, int]:
        """Both, in whole per cent."""
        return round(self.value * 100), max(1, round(self.margin * 100))


@dataclass(frozen=True)
class Forecast:
    campaign: Campaign
    parts: Sequence[Part]
    tactic: Tactic = Tactic.FOCUS
    is_rested: bool = False

    @property
    def size(self) -> int:
        return sum(part.line.count for part in self.parts)

    @property
    def obstacle(self) -> str:
        """Why it cannot be played, if it cannot."""
        standing = {p.side for p in self.parts if not self._ready(p, p.line.key).is_down}
        if not {"party", "enemies"} <= standing:
            return "one_side"
        return "too_many" if self.size > MOST_COMBATANTS else ""

    def _ready(self, part: Part, key: str) -> Any:
        is_fresh = part.line.copies or (self.is_rested and part.side == "party")
        return part.combatant.fresh(key) if is_fresh else replace(part.combatant, is_away=False)

    def _groups(self, side: str) -> list[list[Any]]:
        groups = []
        for part in [each for each in self.parts if each.side == side]:
            line = part.line
            keys = [f"{line.key}.{n}" for n in range(line.copies)] or [line.key]
            members = [self._ready(part, key) for key in keys]
            groups += [members] if line.together else [[each] for each in members]
        return groups

    @property
    def matchup(self) -> Matchup:
        heroes = [hero for group in self._groups("party") for hero in group]
        style = RoundStyle(self.campaign.round_style)
        return Matchup(heroes, self._groups("allies"), self._groups("enemies"), style, self.tactic)

    @cached_property
    def _name(self) -> tuple[object, ...]:
        lines = [part.line.but(lurks=False).model_dump() for part in self.parts]
        return "forecast", self.campaign.pk, digest(lines, self.tactic, self.is_rested)

    @property
    def tally(self) -> Tally:
        """Of the fights that have been played since any sheet last changed."""
        return frozen.get(self._name, self.campaign.sheets_mark) or Tally()

    def play(self, fights: int = FIGHTS) -> None:
        """The seeds are fixed, so the same plan always ends at the same figures."""
        if (tally := self.tally).fights < fights:
            more = jobs.compute(simulate, self.matchup, range(tally.fights, fights), BATCH_SECONDS)
            frozen.keep(self._name, self.campaign.sheets_mark, tally + more)

    def with_count(self, key: str, count: int) -> "Forecast":
        parts = [
            replace(p, line=p.line.but(copies=count)) if p.line.key == key else p
            for p in self.parts
        ]
        return replace(self, parts=parts)

    @property
    def gaps(self) -> list[tuple[Part, Arsenal]]:
        """Those with something on their sheets that the tactics cannot use, or with no attack."""
        arsenals = [(part, Arsenal.of(self._ready(part, part.line.key))) for part in self.parts]
        return [(part, each) for part, each in arsenals if each.unused or each.stand_in]


@dataclass(frozen=True)
class Figures:
    """A tally as it is shown."""

    tally: Tally
    parts: Sequence[Part]

    def _chance(self, count: int) -> Chance:
        return Chance(Fraction(count, self.tally.fights), self.tally.margin(count))

    @property
    def is_final(self) -> bool:
        return self.tally.fights >= FIGHTS

    @property
    def win(self) -> Chance:
        return self._chance(self.tally.wins)

    @property
    def fall(self) -> Chance:
        return self._chance(self.tally.with_a_fall)

    @property
    def rounds(self) -> float:
        return self.tally.rounds / self.tally.fights

    @property
    def heroes(self) -> list[tuple[Part, Chance, float]]:
        """Each with the chance to fall, and the HP lost on average."""
        tally, party = self.tally, [part for part in self.parts if part.side == "party"]
        return [
            (
                p,
                self._chance(tally.falls.get(p.line.key, 0)),
                tally.hp_lost.get(p.line.key, 0) / tally.fights,
            )
            for p in party
        ]

    @property
    def bars(self) -> list[tuple[int, int]]:
        """For each tenth of the party's HP lost, its start and a height of up to 100."""
        losses = self.tally.losses
        return [
            (n * 100 // BINS, 100 * losses.get(n, 0) // max(losses.values())) for n in range(BINS)
        ]


@dataclass(frozen=True)
class Suggestion:
    """`count` is the one being tried, until it `is_final`."""

    count: int
    figures: Figures
    is_final: bool


def suggest(forecast: Forecast, key: str, wanted: Verdict) -> Suggestion:
    """The least count that is as hard as `wanted`, or for an easy fight the greatest that is easy.

    It retraces its search over what has been played, and plays on where that runs out.
    """
    goal = max(VERDICTS.index(wanted), 1)
    most = MOST_COMBATANTS - forecast.with_count(key, 1).size + 1
    low, high = 0, most + 1
    while high - low > 1:
        # Small fights are the quickest to play, so it doubles before it halves.
        count = min(max(2 * low, 1), most) if high > most else (low + high) // 2
        tried = forecast.with_count(key, count)
        if tried.tally.fights < _needed(tried.tally, goal):
            tried.play(_needed(tried.tally, goal))
            return Suggestion(count, Figures(tried.tally, tried.parts), is_final=False)
        low, high = (low, count) if VERDICTS.index(tried.tally.verdict) >= goal else (count, high)
    count = max(low, 1) if wanted is Verdict.EASY else min(high, most)
    (found := forecast.with_count(key, count)).play()
    figures = Figures(found.tally, found.parts)
    return Suggestion(count, figures, figures.is_final)


def _needed(tally: Tally, goal: int) -> int:
    if tally.fights < FEW_FIGHTS:
        return FEW_FIGHTS
    is_close = VERDICTS.index(tally.verdict) in (goal - 1, goal)
    is_certain = tally.wins == 0 or (tally.wins == tally.fights and not tally.with_a_fall)
    return FIGHTS if is_close and not is_certain else FEW_FIGHTS
