"""Figures from the checks that one seat may see, redacted as their cards are."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from dedrel_site import jobs
from dedrel_site.campaigns.facts import Json, redact
from dedrel_site.campaigns.log import known_to
from dedrel_site.campaigns.models import Seat
from encounters import kinds
from encounters.checks.game import GameChecks, game_checks
from encounters.history import search

BUCKETS = 10
MOST_HIGHLIGHTS = 12


@dataclass
class Figures:
    name: str = ""
    rolls: int = 0
    faces: Counter[int] = field(default_factory=Counter)
    marks: Counter[str] = field(default_factory=Counter)
    verdicts: int = 0
    successes: int = 0
    # Only of rolls whose odds the seat can see.
    judged: int = 0
    judged_successes: int = 0
    predicted: float = 0

    def add(self, game: GameChecks, result: Json) -> list[str]:
        tally = game.tally(result)
        self.rolls += bool(tally.faces)
        self.faces.update((face - 1) * BUCKETS // game.sides for face in tally.faces)
        self.marks.update(tally.marks)
        if not tally.faces or tally.succeeded is None:
            return tally.marks
        self.verdicts += 1
        self.successes += tally.succeeded
        if chance := result.get("difficulty", {}).get("chance"):
            self.judged += 1
            self.judged_successes += tally.succeeded
            self.predicted += float(Fraction(chance))
        return tally.marks

    @property
    def dice(self) -> int:
        return self.faces.total()

    @property
    def fair(self) -> float:
        return self.dice / BUCKETS


@dataclass(frozen=True)
class Bar:
    """One column of a chart that is 100 units high."""

    label: str
    count: int
    x: int
    height: float


@dataclass
class Statistics:
    game: GameChecks
    total: Figures = field(default_factory=Figures)
    characters: dict[str, Figures] = field(default_factory=dict)
    highlights: list[int] = field(default_factory=list)

    @property
    def _top(self) -> int:
        return max(self.total.faces.values(), default=1)

    @property
    def bars(self) -> list[Bar]:
        width, counts = self.game.sides // BUCKETS, self.total.faces
        labels = [
            f"{n * width + 1}–{(n + 1) * width}" if width > 1 else str(n + 1)
            for n in range(BUCKETS)
        ]
        return [
            Bar(labels[n], counts[n], n * 40, 100 * counts[n] / self._top) for n in range(BUCKETS)
        ]

    @property
    def fair_height(self) -> float:
        return 100 * self.total.fair / self._top


def statistics(seat: Seat, *, character: str = "", session: str = "") -> Statistics:
    result = Statistics(game_checks(seat.campaign))
    checks = search.filtered(seat, character=character)
    checks = checks.filter(known_to(seat), kind=kinds.CHECK.name, struck=False)
    span = search.span_of(seat.campaign, int(session)) if session else range(2**63)
    if session:
        # A request can be answered in a later session than it was made in.
        checks = checks.filter(number__lt=span.stop, revision__gte=span.start)
    rows = checks.order_by("number").values_list("pk", "number", "facts")
    for pk, number, facts in jobs.counted(rows.iterator(100), checks.count()):
        for roll in redact(facts, seat)["rolls"]:
            if (roll.get("rolled_at") or number) not in span:
                continue
            shown, who = roll.get("true_result") or roll.get("result"), roll.get("character", {})
            if not shown or (character and who.get("key") != character):
                continue
            if result.total.add(result.game, shown) and pk not in result.highlights:
                result.highlights = [*result.highlights[1 - MOST_HIGHLIGHTS :], pk]
            if key := who.get("key"):
                figures = result.characters.setdefault(key, Figures())
                figures.name = who["name"]
                figures.add(result.game, shown)
    return result
