"""Manoeuvres, abilities and items as actions, and the commands that only Dedrel has."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, Self

from rules import fight
from rules.dedrel.attacks import ATTACKS, Defence, attack_outcome, attack_range, mean_amount
from rules.dedrel.checks import Check, Outcome
from rules.dedrel.manoeuvres import (
    IMPROVISED,
    MANOEUVRES,
    USE_ITEM,
    USE_QUICK_ITEM,
    Manoeuvre,
    ManoeuvreType,
)
from rules.dedrel.rolls import Modifier, effect, situational
from rules.dedrel.weapons import Weapon
from rules.fight.acting import pending_in
from rules.fight.events import Changed
from rules.fight.state import Step
from rules.names import Name
from rules.refusal import Refusal
from rules.values import changed


@dataclass(frozen=True, slots=True)
class Boost:
    """What an action itself, or a bonus that has waited for it, adds to its roll."""

    name: str
    value: int
    is_secret: bool = False


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What a roller brings besides the sheet. `ticks` turn effects on or off, by key."""

    situational: Sequence[int] = ()
    specializations: Collection[str] = ()
    ticks: Mapping[str, bool] = field(default_factory=dict)
    help: Modifier | None = None
    boosts: Sequence[Boost] = ()

    @property
    def modifiers(self) -> list[Modifier]:
        helped = [self.help] if self.help else []
        boosts = [effect(each.value, each.name) for each in self.boosts]
        return [*(situational(value) for value in self.situational if value), *helped, *boosts]


@dataclass(frozen=True, kw_only=True)
class ActionRoll:
    """The one roll that decides an action. An attack must meet each target's defence.

    The GM may name which `defence` that is, or set a `dc` in its place. It `forbids` one, perhaps.
    One that `is_melee` is so even with a ranged skill, as a blow with a mage's staff is.
    """

    skill: str = ""
    is_attack: bool = False
    is_melee: bool = False
    defence: str = ""
    forbids: str = ""
    bonus: int = 0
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
    weapon_key: str = ""
    # What it asks of a weapon, as `Weapon.meets` takes it.
    needs: tuple[str, ...] = ()
    free_hands: int = 0
    # Along the ladder of damage dice. Once they are taken, `unshifted` is the formula before that.
    steps: int = 0
    unshifted: str = ""
    # A formula that it adds to its weapon's damage.
    extra_damage: str = ""
    # What it puts on its maker, and the conditions of its maker's that it ends.
    own_effects: tuple[fight.ActiveEffect, ...] = ()
    ends: tuple[str, ...] = ()
    # The basic manoeuvres that may follow it as a chain. `opens_melee` is Swing, Thrust and Bash.
    opens: tuple[str, ...] = ()
    opens_melee: bool = False
    is_item: bool = False
    # Why it cannot be made as its sheet stands.
    obstacle: str = ""

    @property
    def damage_types(self) -> list[str]:
        """Those of a weapon's that it can use. None means any."""
        asked = [tag for need in self.needs for tag in need.split("|")]
        asked += self.manoeuvre.tags if self.key in ATTACKS else ()
        return [tag.removeprefix("dtype:") for tag in asked if tag.startswith("dtype:")]

    @property
    def is_attack(self) -> bool:
        return self.roll is not None and self.roll.is_attack

    @property
    def skill(self) -> str:
        return self.roll.skill if self.roll else ""

    @cached_property
    def tagged(self) -> Manoeuvre:
        """Its manoeuvre with the skill that it is rolled with, which a bonus may wait for."""
        tags = self.manoeuvre.tags | {f"skill:{self.skill}"}
        return replace(self.manoeuvre, tags=tags) if self.skill else self.manoeuvre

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
        save: fight.Save | None = None,
        effects: Sequence[fight.ActiveEffect] = (),
        max_targets: int | None = None,
    ) -> Self:
        """With a skill, it is an attack if it has damage or effects, or the skill is a weapon's."""
        is_attack = not healing and bool(damage or effects or attack_range(skill))
        usual = 1 if skill else None
        return cls(
            key=key,
            name=manoeuvre.name.en,
            manoeuvre=manoeuvre,
            max_targets=1 if healing and healing.percent else max_targets or usual,
            roll=ActionRoll(skill=skill, is_attack=is_attack) if skill else None,
            damage=None if healing else damage,
            healing=healing,
            save=save,
            effects=tuple(effects),
        )

    @classmethod
    def consumable(
        cls, key: str, name: str, healing: str = "", *, percent: int = 0, is_quick: bool = False
    ) -> Self:
        manoeuvre, heals = USE_QUICK_ITEM if is_quick else USE_ITEM, fight.Healing(healing, percent)
        return cls(
            key=key, name=name, manoeuvre=manoeuvre, healing=heals, is_item=True, is_given=True
        )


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


def weapons_for(
    action: Action, weapons: Iterable[Weapon], *, ranks: Mapping[str, int] | None = None
) -> list[Weapon]:
    """Those made for it first, then those in hand, those of a skill with `ranks`, the strongest.

    An ability with no damage deals that of a weapon that it `needs`, or else of one of its skill.
    """
    attack = ATTACKS.get(action.key)
    kinds = action.damage_types
    if attack:
        found = [each for each in weapons if _suits(each, action.key)]
    elif action.damage or action.healing or not action.is_attack:
        found = []
    elif action.needs:
        found = [each for each in weapons if each.meets(action.needs) and each.formulas]
    else:
        found = [each for each in weapons if action.skill and each.skill == action.skill]

    def order(weapon: Weapon) -> tuple[bool, bool, bool, float]:
        damage = weapon.damage_as(kinds)
        return (
            bool(kinds) and damage.kind not in kinds,
            not weapon.is_held,
            not (ranks and ranks.get(weapon.skill)),
            -mean_amount(damage.formula),
        )

    return sorted(found, key=order) if len(found) > 1 else found


def _suits(weapon: Weapon, attack: str) -> bool:
    basic = ATTACKS[attack]
    if weapon.traits & {"focus", "shield"} and not weapon.formulas:
        return False
    if weapon.ways and basic.damage_type and basic.damage_type not in weapon.formulas:
        return False
    if attack == "throw":
        return basic.suits(weapon.skill) or "thrown" in weapon.traits
    if basic.damage_type:
        return weapon.is_melee or (basic.suits(weapon.skill) and not weapon.used_for)
    return basic.suits(weapon.skill) and weapon.used_for != "melee"


@dataclass(frozen=True, kw_only=True)
class Pending(fight.Pending):
    """`defences` are by target, for an attack. None means that there is no defence."""

    action: Action
    hits: tuple[str, ...] = ()
    check: Check
    defences: Mapping[str, Defence | None] = field(default_factory=dict)
    misfire: str = ""

    def judged(self) -> Self:
        """With the `hits` that its check makes."""
        hits = []
        for key in () if self.misfire else self.targets:
            defence = self.defences.get(key)
            dc = defence.value if defence and self.check.dc is None else self.check.dc
            if attack_outcome(changed(self.check, dc=dc)) is Outcome.SUCCESS:
                hits.append(key)
        return changed(self, hits=tuple(hits))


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
