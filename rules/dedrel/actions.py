"""Manoeuvres, abilities and items as actions, and the commands that only Dedrel has."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any, Self

from rules import fight
from rules.dedrel.attacks import ATTACKS, Defence, attack_outcome, attack_range
from rules.dedrel.checks import Check, Outcome
from rules.dedrel.manoeuvres import IMPROVISED, MANOEUVRES, USE_ITEM, Manoeuvre, ManoeuvreType
from rules.dedrel.rolls import Modifier, situational
from rules.fight.acting import pending_in
from rules.fight.events import Changed
from rules.fight.state import Step
from rules.names import Name
from rules.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What a roller brings besides the sheet. `ticks` turn effects on or off, by key."""

    situational: Sequence[int] = ()
    specializations: Collection[str] = ()
    ticks: Mapping[str, bool] = field(default_factory=dict)
    help: Modifier | None = None

    @property
    def modifiers(self) -> list[Modifier]:
        helped = [self.help] if self.help else []
        return [*(situational(value) for value in self.situational if value), *helped]


@dataclass(frozen=True, kw_only=True)
class ActionRoll:
    """The one roll that decides an action. An attack must meet each target's defence.

    The GM may name which `defence` that is, or set a `dc` in its place.
    """

    skill: str = ""
    is_attack: bool = False
    defence: str = ""
    dc: int | None = None
    waive_gates: bool = False
    choices: Choices = field(default_factory=Choices)


@dataclass(frozen=True, kw_only=True)
class Action(fight.Action):
    """`declared` and `ap` are as `perform` takes them. `weapon` names what it is armed with."""

    manoeuvre: Manoeuvre = IMPROVISED
    declared: ManoeuvreType | None = None
    ap: int | None = None
    roll: ActionRoll | None = None
    weapon: str = ""

    @property
    def is_attack(self) -> bool:
        return self.roll is not None and self.roll.is_attack

    @property
    def skill(self) -> str:
        return self.roll.skill if self.roll else ""

    def rolled_with(self, **values: Any) -> Self:
        """The action with these fields of its `roll` changed."""
        return replace(self, roll=self.roll and replace(self.roll, **values))

    @classmethod
    def ability(
        cls,
        key: str,
        manoeuvre: Manoeuvre,
        *,
        skill: str = "",
        damage: fight.Damage | None = None,
        healing: fight.Healing | None = None,
    ) -> Self:
        """With a skill, it is an attack if it has damage or the skill is a weapon's."""
        is_attack = not healing and bool(damage or attack_range(skill))
        return cls(
            key=key,
            name=manoeuvre.name.en,
            manoeuvre=manoeuvre,
            max_targets=1 if skill or (healing and healing.percent) else None,
            roll=ActionRoll(skill=skill, is_attack=is_attack) if skill else None,
            damage=None if healing else damage,
            healing=healing,
        )

    @classmethod
    def consumable(cls, key: str, name: str, healing: str = "") -> Self:
        return cls(key=key, name=name, manoeuvre=USE_ITEM, healing=fight.Healing(healing))


BASIC_ACTIONS: Mapping[str, Action] = MappingProxyType(
    {
        key: Action(
            key=key,
            name=manoeuvre.name,
            manoeuvre=manoeuvre,
            roll=ActionRoll(is_attack=True) if key in ATTACKS else None,
        )
        for key, manoeuvre in {**MANOEUVRES, "other": IMPROVISED}.items()
    }
)
HEALERS_WORK = Action(
    key="work",
    name=Name("A healer’s work", "Работа лекаря"),
    manoeuvre=MANOEUVRES["interact"],
    roll=ActionRoll(skill="healing"),
    healing=fight.Healing(),
)


@dataclass(frozen=True, slots=True)
class Weapon:
    key: str
    name: str
    skill: str = ""
    damage: fight.Damage = field(default_factory=fight.Damage)


def weapons_for(action: Action, weapons: Iterable[Weapon]) -> list[Weapon]:
    """Those made for it first. An ability with no damage deals that of a weapon of its skill."""
    if attack := ATTACKS.get(action.key):
        found = [weapon for weapon in weapons if attack.suits(weapon.skill)]
        return sorted(found, key=lambda weapon: weapon.damage.kind != attack.damage_type)
    return [w for w in weapons if action.skill and w.skill == action.skill and not action.damage]


@dataclass(frozen=True, kw_only=True)
class Pending(fight.Pending):
    """`defences` are by target, for an attack. None means that there is no defence."""

    action: Action
    hits: tuple[str, ...] = ()
    check: Check
    defences: Mapping[str, Defence | None] = field(default_factory=dict)

    def judged(self) -> Self:
        """With the `hits` that its check makes."""
        hits = []
        for key in self.targets:
            defence = self.defences.get(key)
            dc = defence.value if defence and self.check.dc is None else self.check.dc
            if attack_outcome(replace(self.check, dc=dc)) is Outcome.SUCCESS:
                hits.append(key)
        return replace(self, hits=tuple(hits))


@dataclass(frozen=True)
class SpendLuck:
    """Reroll a die of the pending action's roll, as its maker or as one of its targets."""

    who: str
    die: int = 0
    overrule: bool = False

    def carry_out(self, step: Step) -> None:
        pending, old = pending_in(step), step.state[self.who]
        if not isinstance(pending, Pending) or self.who not in (pending.actor, *pending.targets):
            raise Refusal("not_your_reroll", "Luck is for one's own roll, or one aimed at oneself.")
        new, made = old.spend_luck(pending.check, step.dice, die=self.die, overrule=self.overrule)
        step.put(new)
        step.change(pending=replace(pending, check=made).judged())
        step.events.append(Changed(self.who, "luck", old.gauge("luck").value, new.levels["luck"]))


@dataclass(frozen=True)
class AdjustAP:
    """The GM gives action points, or with a negative number takes them."""

    who: str
    by: int

    def carry_out(self, step: Step) -> None:
        before = step.state.queue[self.who]
        after = before.adjusted(self.by)
        step.change(queue=step.state.queue.with_place(after))
        step.events.append(Changed(self.who, "ap", before.ap.total, after.ap.total))
