"""The lines of a fight's entry. `event` names its wording in the entry's template."""

from typing import Annotated

from dedrel_site.campaigns.dice import DiceFacts
from dedrel_site.campaigns.facts import Facts, Json, Number, Public, stored_as
from encounters.checks.facts import Result
from rules import Name
from rules.names import Label


class Line(Facts):
    event: Public[str]
    name: Public[str | None] = None
    visibility: Public[str | None] = None


class RoundLine(Line):
    number: Public[int]


class FallenLine(Line):
    is_npc: Public[bool]


class SourceLine(Line):
    source: Public[Label]
    stacks: Public[int | None] = None


class RefillLine(SourceLine):
    before: Public[Number]
    after: Public[Number]


class SaveLine(SourceLine):
    """A save that the rules make by themselves. Its total would tell of secret modifiers."""

    succeeded: Public[bool]
    total: int
    dc: int


class RestLine(Line):
    rest: Public[str]
    # Each name is marked with its character's audience.
    characters: Public[list[str | Json]]


class DiceLine(Line):
    roll: Public[DiceFacts]


class InitiativeLine(Line):
    result: Public[Result]
    true_result: Result | None = None


class Left(Facts):
    left: Public[int]


class Unplaced(Facts):
    """Damage that is rolled, and waits for the GM to say who takes it."""

    formula: Public[Number]
    kind: Public[str]


class ActionLine(SourceLine):
    cost: Annotated[Public[Facts | None], stored_as("deed")]
    roll: Public[DiceFacts | None] = None
    details: Left | None = None
    description: str | None = None
    notes: Public[list[Label] | None] = None
    unplaced: Annotated[Unplaced | None, stored_as("blow")] = None


class Reckoning(Facts):
    """How a gauge moved. A game may add why."""

    label: Public[Name | None] = None
    before: Annotated[Public[Number | None], stored_as("from")] = None
    after: Annotated[Public[Number | None], stored_as("to")] = None


class GaugeLine(Line):
    uses: Public[int | None] = None
    vigour: Public[str | None] = None
    is_npc: Public[bool | None] = None
    amount: Number
    type: Name | None = None
    source: Label | None = None
    roll: DiceFacts | None = None
    details: Reckoning


class FightFacts(Facts):
    lines: Public[list[Line]]
