"""What a roll stores and a check's card holds. Each game adds to some of these."""

from typing import Annotated

from dedrel_site.campaigns.dice import DiceFacts
from dedrel_site.campaigns.facts import Facts, Json, Number, Public, Record, stored_as
from rules import Name
from rules.names import Label


class Subject(Facts):
    """What is rolled. Its `id` is its type and key, such as "skill-stealth"."""

    id: Public[str]
    type: Public[str]
    key: Public[str]
    name: Public[Name]
    hidden: Public[bool | None] = None
    stat: Public[str | None] = None


class Difficulty(Facts):
    """All that would give away a hidden difficulty."""

    chance: Public[str | None] = None
    # The sum that players see and the outcome disagree.
    is_belied: Public[bool | None] = None


class Result(Facts):
    outcome: Public[str | None]
    difficulty: Difficulty | None = None


class Verdict(Result):
    """Of a group. In an opposed check, the outcome is the key of the roll that wins."""

    members: Public[int | None] = None
    successes: int | None = None
    total: int | None = None


class RollerFacts(Facts):
    name: Public[str | None] = None
    key: Public[str | None] = None
    bare: Public[bool | None] = None


class GateFacts(Facts):
    code: Public[str]
    details: Public[Json]


class RerollFacts(Facts):
    kind: Public[str]
    by: Public[str]
    name: Public[str]
    fund: Public[str | None] = None
    left: Public[int | None] = None


class RollFacts(Facts):
    key: Public[str]
    subject: Public[Subject]
    status: Public[str]
    is_winner: Public[bool]
    rolled_at: Public[int]
    rerolls: Public[list[RerollFacts] | None] = None
    character: RollerFacts
    mine: bool = True
    gate: GateFacts | None = None
    result: Result | None = None
    true_result: Result | None = None
    # Whom it is aimed at, where the rolls of one card have different targets.
    target: str | None = None


class ActionFacts(Facts):
    action: Annotated[Public[Label], stored_as("deed")]
    weapon: Annotated[Public[str | None], stored_as("name")] = None


class Aim(Facts):
    """The keys of a roll and of one of its targets, with that target as it was then."""

    roll: str
    target: str
    name: str = ""
    is_veiled: bool = False
    aimed: bool | None = None
    defences: dict[str, int | None] | None = None


class HitFacts(Facts):
    name: Public[str]
    is_hit: Public[bool]


class RiderFacts(Facts):
    """A separate hit that comes with the damage."""

    formula: Public[str]
    kind: Public[str]
    type: Public[Name | None] = None


class SaveFacts(Facts):
    """One that whoever is hit makes when the GM applies the hit."""

    stat: Public[str]
    name: Public[Label]
    difficulty: Public[int]
    avoids_damage: Public[bool]


class PendingDamage(Facts):
    """The damage, healing or effects that ride on a check. `aims.py` says whom they land on.

    Once it is rolled there is an `amount`, and once the GM has applied it, `lines`. Those, the
    `cost` and the `preview` are as stored.
    """

    heals: Public[bool | None] = None
    is_share: Public[bool | None] = None
    kind: Public[str | None] = None
    type: Public[Name | None] = None
    piercing: Public[int | None] = None
    aimed: Public[bool | None] = None
    typed: Public[bool | None] = None
    physical: Public[bool | None] = None
    lines: Public[list[Json] | None] = None
    source: ActionFacts | None = None
    description: str | None = None
    # With several rolls or targets. One roll at one target has only the check's own `target`.
    aims: list[Aim] | None = None
    # Each roller is the target of its own roll. A save also says whether it avoids the damage.
    on_rollers: Public[bool | None] = None
    save_avoids_damage: Public[bool | None] = None
    # Whose action it is, where that is not one roller's, and the seat that may roll its amount.
    is_shared: Public[bool | None] = None
    actor: str | None = None
    seat_key: str | None = None
    # A formula for each outcome that has one, and the values of the rows of its effects.
    grades: dict[str, str] | None = None
    effects: list[Json] | None = None
    inflicts: list[Label] | None = None
    notes: list[Label] | None = None
    riders: list[RiderFacts] | None = None
    save: SaveFacts | None = None
    # As `rules.fight.Damage` has them.
    slays: list[tuple[str, int]] | None = None
    bypasses: list[str] | None = None
    cost: Annotated[Json | None, stored_as("deed")] = None
    target: str | None = None
    formula: str | None = None
    amount: Number | None = None
    roll: DiceFacts | None = None
    preview: Json | None = None
    # Which defence it met, as players know it and in truth, and the "known" and "true" values.
    defence: str | None = None
    true_defence: str | None = None
    defences: dict[str, int | None] | None = None
    # Only a card has these.
    is_due: bool | None = None
    is_many: Public[bool | None] = None
    hits: Public[list[HitFacts] | None] = None
    is_applied: Public[bool | None] = None
    has_target: Public[bool | None] = None
    mine: bool | None = None


class CheckFacts(Facts):
    comment: Public[str]
    hidden: Public[bool]
    cancelled: Public[bool]
    rolled_at: Public[int]
    waiting: Public[bool]
    rolls: Public[list[RollFacts]]
    pending: Annotated[Public[PendingDamage | None], stored_as("stakes")] = None
    subject: Subject
    method: str
    is_group: bool
    difficulty: int | None
    verdict: Result | None = None
    true_verdict: Result | None = None
    ties: list[Json] | None = None


class StepFacts(Facts):
    event: Public[str]
    subject: Public[Subject]
    names: Public[list[str]]
    action: Public[Label | None] = None


class Thrown(Record):
    """A roll's `dice`. Each game adds the faces."""

    physical: bool | None = None
    overruled: bool | None = None


class Help(Record):
    key: str
    name: str
    value: int
