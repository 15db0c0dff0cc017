"""What a DDR roll stores, and what its card holds."""

from dedrel_site.campaigns.facts import Facts, Public, Record
from encounters.checks import facts
from rules import ddr


class RollChoices(Record):
    aspect: str = ""
    risk: bool = False
    ticks: dict[str, bool] = {}


class Term(Facts):
    kind: Public[ddr.TermKind]
    value: Public[int]
    source: str


class Basis(Record):
    terms: list[Term]
    aspect: str


class Face(Facts):
    face: Public[int]
    kind: Public[ddr.RollKind]


class Thrown(facts.Thrown):
    rolls: list[Face]


class Difficulty(facts.Difficulty):
    terms: Public[list[Term]]
    threshold: Public[int]
    full_at: Public[int]
    odds: Public[dict[str, int]]
    margin: Public[int | None] = None


class Result(facts.Result):
    """A forecast has only its `difficulty` and `risk`."""

    risk: Public[bool]
    rolls: Public[list[Face] | None] = None
    natural: Public[bool | None] = None
    effort: Public[bool | None] = None
    heavier_consequences: Public[bool | None] = None
    physical: Public[bool | None] = None
    overruled: Public[bool | None] = None
