"""What a Dedrel roll stores, and what the cards of its rolls and fights hold."""

from collections.abc import Sequence
from typing import Self

from dedrel_site.campaigns.facts import Facts, Number, Public, Record
from encounters.checks import facts
from encounters.fights import facts as fights
from rules import Name, dedrel
from rules.fight import Damage
from rules.names import Label


class Boost(Record):
    name: str
    value: int
    is_secret: bool = False


class RollChoices(Record):
    situational: list[int] = []
    specializations: list[str] = []
    ticks: dict[str, bool] = {}
    take10: bool = False
    # What the action and the bonuses that it used up have added, which no sheet has any more.
    boosts: list[Boost] | None = None

    def without_secrets(self) -> Self:
        return self.but(boosts=[each for each in self.boosts or () if not each.is_secret])

    def rule(self, called: Sequence[int] = (), helper: facts.Help | None = None) -> dedrel.Choices:
        """`called` are the situational modifiers of the GM's call."""
        kind = dedrel.ModifierType.HELP
        return dedrel.Choices(
            situational=[*called, *self.situational],
            specializations=self.specializations,
            ticks=self.ticks,
            help=dedrel.Modifier(kind, helper.value, helper.name) if helper else None,
            boosts=[dedrel.Boost(b.name, b.value, b.is_secret) for b in self.boosts or ()],
        )


class Attack(Record):
    """An attacker's choices, kept for "Again". `skill` and the damage are for what has none."""

    id: str = ""
    ap: int | None = None
    target: str
    others: list[str] = []
    weapon: str = ""
    skill: str = ""
    damage: str = ""
    damage_type: str = ""
    shift: int = 0
    # The GM's to name.
    defence: str = ""
    choices: RollChoices = RollChoices()

    def made_with(self, attacker: dedrel.Combatant, action: dedrel.Action) -> dedrel.Action:
        damage = Damage(self.damage, self.damage_type)
        armed = attacker.armed(
            action, self.weapon, skill=self.skill, damage=damage, shift=self.shift
        )
        return armed.rolled_with(defence=self.defence, choices=self.choices.rule())


class Term(Facts):
    type: Public[dedrel.ModifierType]
    value: Public[int]
    permanent: Public[bool]
    suppressed: Public[bool | None] = None
    source: Label


class Basis(Record):
    rank: int
    modifiers: list[Term]
    explosions: int
    unmodifiable: bool
    defence: int | None = None

    @property
    def roller(self) -> dedrel.Roller:
        """Each modifier's source is its index, since a label may be in two languages."""
        numbered = enumerate(self.modifiers)
        modifiers = [dedrel.Modifier(m.type, m.value, str(n), m.permanent) for n, m in numbered]
        return dedrel.Roller(self.rank, modifiers, self.explosions)


class LuckSpent(Facts):
    """`faces` are those before the reroll, and `die` the index of the one that was rerolled."""

    key: Public[str]
    name: Public[str]
    faces: Public[tuple[int, ...]]
    die: Public[int]


class Thrown(facts.Thrown):
    mode: dedrel.Mode
    faces: tuple[int, ...]
    luck: list[LuckSpent] = []
    misfire: str | None = None


class Difficulty(facts.Difficulty):
    dc: Public[int]
    step: Public[Name | None] = None


class Result(facts.Result):
    """A forecast has no `faces`, and an initiative nothing from `luck` on."""

    mode: Public[dedrel.Mode]
    rank: Public[int]
    bonus: Public[int]
    terms: Public[list[Term]]
    taken: Public[int | None] = None
    total: Public[int]
    faces: Public[tuple[int, ...]]
    exploded: Public[bool]
    confirmation: Public[int | None]
    luck: Public[list[LuckSpent] | None] = None
    waived: Public[bool | None] = None
    unmodifiable: Public[bool | None] = None
    physical: Public[bool | None] = None
    overruled: Public[bool | None] = None
    misfire: Public[str | None] = None


class Cost(Facts):
    """Players get the cost without what secret conditions add to it."""

    type: Public[dedrel.ManoeuvreType]
    cost: Public[int]
    overruled: Public[bool]
    true_cost: int | None = None


class Reckoning(fights.Reckoning):
    taken: Public[Number]
    dr: Public[int]
    piercing: Public[int]
    toughness: Public[int | None] = None
    absorbed: Public[Number | None] = None
    wounds: Public[int | None] = None


class APLine(fights.Line):
    by: Public[int]
    left: Public[Number]
