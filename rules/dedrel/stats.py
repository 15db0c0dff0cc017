"""A Dedrel character as one value: its numbers, its health and its rolls."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from math import ceil
from typing import Self

from rules import fight
from rules.dedrel import attacks
from rules.dedrel.actions import (
    Action,
    Choices,
)
from rules.dedrel.attributes import ATTRIBUTES, Core, Derived, derive, derive_core
from rules.dedrel.checks import Check, check, save, spend_luck
from rules.dedrel.conditions import CONDITIONS, ActiveEffect, is_incapacitated, total_stacks
from rules.dedrel.effects import (
    Bonus,
    Effect,
    Target,
    attributes_with,
    initiative_rank,
    initiative_roller,
    is_unmodifiable,
    lasting_effect,
    roller_with,
    sums_of,
    value_bonuses,
)
from rules.dedrel.gear import DAMAGE_TYPES, Armour, ArmourKind, armour_effects, total_dr
from rules.dedrel.health import Health, Rest, peon_hits_left, recharges, regeneration_uses
from rules.dedrel.load import Load
from rules.dedrel.rolls import Roller, specialization
from rules.dedrel.weapons import HANDS, Weapon
from rules.dice import DiceSource
from rules.fight.actions import MAX_AMOUNT, Amount, Sign, share_of_hp
from rules.fight.combatants import Initiative

NO_CHOICES = Choices()


@dataclass(frozen=True, slots=True)
class Specialization:
    key: str
    skill: str
    name: str = ""


@dataclass(frozen=True, slots=True)
class Peon:
    hits: int
    toughness: int


@dataclass(frozen=True, kw_only=True)
class Stats(fight.Combatant):
    """With `core` it plays by the core rules, and otherwise by the extended ones.

    Its `levels` are "hp" or a peon's "hits", "luck" and "temp_hp". `actions` are its own
    abilities and items, and `armour` is what it wears. `traits` are what its talents and worn
    things always give. It `carries` so many kilograms, if that is counted. `creature_types` has the
    DR that each of its types gives.
    """

    attributes: Mapping[str, int] = field(default_factory=dict)
    skills: Mapping[str, int] = field(default_factory=dict)
    specializations: tuple[Specialization, ...] = ()
    overrides: Mapping[str, int] = field(default_factory=dict)
    core: Core | None = None
    peon: Peon | None = None
    takes_wounds: bool = True
    armour: tuple[Armour, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    effects: tuple[ActiveEffect, ...] = ()
    actions: tuple[Action, ...] = ()
    traits: tuple[Effect, ...] = ()
    carries: Decimal | None = None
    creature_types: Mapping[str, Mapping[str, int]] = field(default_factory=dict)

    cached_from_levels = (*fight.Combatant.cached_from_levels, "health", "_wounds")

    # Its numbers.

    @cached_property
    def _given(self) -> tuple[Effect, ...]:
        """What its traits and the weapons in its hands give."""
        held = [each for each in self.weapons if each.is_held and each.grip.hands]
        at_hand = [each for each in self.weapons if each.is_held or not each.grip.hands]
        given = [lasting_effect(each.name, each.bonuses) for each in at_hand if each.bonuses]
        off_hand = [each for each in held if "auxiliary" in each.traits and len(held) > 1]
        parries = [Effect(w.name, [Bonus(Target.VALUE, 1, "block")], True) for w in off_hand[:1]]
        return (*self.traits, *given, *parries)

    @cached_property
    def _own(self) -> tuple[Effect, ...]:
        return (*(each.rule for each in self.effects if each.is_on), *self._given)

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Of the attributes, with effects."""
        return attributes_with(self._own, self.attributes)

    @cached_property
    def skill_ranks(self) -> Counter[str]:
        """With effects."""
        ranks = sums_of(self._own, Target.SKILL_RANK)
        ranks.update(self.skills)
        return +ranks

    @cached_property
    def specials(self) -> Counter[str]:
        return sums_of(self._own, Target.SPECIAL)

    @property
    def darkvision(self) -> int:
        """In metres. Two such senses do not add up."""
        specials = [b for each in self._own for b in each.bonuses if b.target is Target.SPECIAL]
        return max([0, *(each.value for each in specials if each.key == "darkvision")])

    @cached_property
    def load(self) -> Load | None:
        if self.carries is None:
            return None
        return Load(
            weight=self.carries,
            strength=self.ranks["str"] + self.ranks["con"],
            more_percent=self.specials["load_percent"],
            more_kilograms=self.specials["load_kilograms"],
            is_ignored=self.specials["ignores_load"] > 0,
        )

    @cached_property
    def _burdens(self) -> tuple[Effect, ...]:
        worn = armour_effects(self.armour, armor_use=self.skill_ranks["armor_use"])
        return (*worn, *(self.load.effects if self.load else ()))

    @cached_property
    def active(self) -> tuple[Effect, ...]:
        """All that is in force, but for wounds, which depend on the HP that this decides."""
        is_down = not self.core and "knockout" in self.conditions and "prone" not in self.conditions
        return (*self._own, *self._burdens, *([ActiveEffect.of("prone").rule] if is_down else ()))

    @cached_property
    def waiting(self) -> tuple[tuple[Effect, Bonus], ...]:
        """The bonuses to its next attack, each with its effect."""
        return tuple((e, b) for e in self._own for b in e.bonuses if b.target is Target.NEXT_ATTACK)

    @cached_property
    def has_shield(self) -> bool:
        return any(each.kind is ArmourKind.SHIELD for each in self.armour)

    @property
    def hands(self) -> int:
        """Those that are free for weapons. A tail is as good as one."""
        return HANDS + (self.specials["tail"] > 0) - self.has_shield

    @cached_property
    def derived(self) -> Derived:
        return self._derived(None)

    @cached_property
    def _derived_against(self) -> dict[Target | None, Derived]:
        ranges = (Target.MELEE_ATTACKS, Target.RANGED_ATTACKS)
        differs = any(bonus.against for each in self.active for bonus in each.bonuses)
        return {None: self.derived} | {
            r: self._derived(r) if differs else self.derived for r in ranges
        }

    def _derived(self, against: Target | None) -> Derived:
        bonuses = value_bonuses(self.active, against=against)
        if self.core:
            return derive_core(self.core, luck=self.ranks["luck"], npc=self.is_npc, bonuses=bonuses)
        derived = derive(self.ranks, npc=self.is_npc, bonuses=bonuses, overrides=self.overrides)
        max_hp = max(derived.max_hp * (100 + self.specials["hp_percent"]) // 100, 1)
        speed = derived.speed // 2 if self.specials["half_speed"] > 0 else derived.speed
        return replace(derived, max_hp=max_hp, speed=speed)

    @cached_property
    def denied(self) -> set[str]:
        rooted = {"speed"} if "entangled" in self.conditions and not self.core else set()
        return {key for each in self.active for key in each.denies} | rooted

    @cached_property
    def conditions(self) -> dict[str, int]:
        """A condition can be on it twice, if one of the two is secret."""
        return total_stacks((e.condition, e.stacks) for e in self.effects if e.condition)

    # Health.

    @property
    def maxima(self) -> dict[str, int]:
        if self.peon:
            return {"hits": self.peon.hits}
        luck = {} if self.is_npc else {"luck": self.derived.luck_points}
        return {"hp": self.derived.max_hp, **luck}

    @cached_property
    def health(self) -> Health:
        most, temporary = self.derived.max_hp, 0 if self.core else self.levels.get("temp_hp", 0)
        return Health(Decimal(self.levels.get("hp", most)), most, Decimal(temporary))

    @property
    def wound_penalty(self) -> int:
        is_spared = self.core or self.peon or not self.takes_wounds
        return 0 if is_spared or self.specials["ignores_wounds"] > 0 else self.health.wound_penalty

    @property
    def can_act(self) -> bool:
        return super().can_act and not is_incapacitated(self.conditions)

    def gauge(self, key: str = "") -> fight.Gauge:
        if key == "temp_hp":
            return fight.Gauge(key, self.levels.get(key, 0), MAX_AMOUNT)
        return super().gauge(key)

    def adjusted(self, gauge: fight.Gauge, sign: Sign, amount: Amount) -> Self:
        if gauge.key in ("hp", "hits") and sign == "+" and self.specials["no_healing"] > 0:
            return self
        if gauge.key == "hp" and sign != "=":
            after = self.health.hurt(amount) if sign == "-" else self.health.healed(amount)
            temporary = {} if self.core else {"temp_hp": after.temporary}
            return self.with_levels(hp=after.current, **temporary)
        if self.peon and sign == "-":
            hits = peon_hits_left(int(gauge.value), taken=amount, toughness=self.peon.toughness)
            return self.with_levels(hits=hits)
        if gauge.key in ("hp", "temp_hp"):
            return self.with_levels(**{gauge.key: gauge.moved(sign, amount)})
        return super().adjusted(gauge, sign, amount)

    def share(self, percent: int) -> int:
        """A peon's too is a share of HP, and not of its few hits."""
        return share_of_hp(self.derived.max_hp, percent)

    @cached_property
    def resistances(self) -> dict[str, int]:
        """DR by damage type, leaving out those with none."""
        dr = sums_of(self._own, Target.DR)
        dr.update(total_dr(self.armour))
        return {key: dr[key] for key in DAMAGE_TYPES if dr[key]}

    def harm(self, damage: fight.Damage, amount: Amount) -> attacks.Harm:
        """What its armour and temporary HP would make of this damage."""
        types, kind = self.creature_types, damage.kind
        return attacks.strike(
            self.health,
            amount,
            damage_type=kind,
            piercing=damage.piercing,
            resistances=self.resistances,
            potency=max([0, *(potency for key, potency in damage.slays if key in types)]),
            bypassed=sum(max(types[k].get(kind, 0), 0) for k in {*damage.bypasses} if k in types),
        )

    def hurt(self, damage: fight.Damage, amount: Amount) -> Self:
        return self.adjusted(self.gauge(), "-", self.harm(damage, amount).taken)

    def ticks(self, beat: fight.Beat) -> Iterator[tuple[ActiveEffect, fight.Damage]]:
        for effect in self.effects:
            tick = CONDITIONS[effect.condition].tick if effect.condition else None
            if tick and tick.beat is beat:
                kind = "" if self.core else tick.damage_type
                yield effect, fight.Damage(tick.formula(effect.stacks), kind)

    def ended_by_healing(self, gauge: fight.Gauge, amount: Amount) -> list[fight.ActiveEffect]:
        return [] if self.specials["no_healing"] > 0 else super().ended_by_healing(gauge, amount)

    def ended_by_harm(self, before: Self) -> list[fight.ActiveEffect]:
        is_used_up = before.levels.get("temp_hp") and not self.levels.get("temp_hp")
        return [each for each in self.effects if is_used_up and each.condition == "false_life"]

    @property
    def is_dying(self) -> bool:
        return "dying" in self.conditions or (self.is_down and not self.is_npc)

    @property
    def is_conscious(self) -> bool:
        return not (self.is_down or self.conditions.keys() & {"knockout", "dying"})

    def after_recovery(self, before: Self) -> list[fight.ActiveEffect]:
        if self.core or self.is_dying or not before.is_dying:
            return []
        return [ActiveEffect.of("exhausted" if "fatigued" in self.conditions else "fatigued")]

    def recharges(self, charges: fight.Charges, rest: str) -> bool:
        return recharges(charges.recharge, Rest(rest))

    def rested(self, rest: str) -> Self:
        refilled = super().rested(rest)
        return refilled.with_levels(temp_hp=0) if self.levels.get("temp_hp") else refilled

    def regeneration(self) -> tuple[Action, int, int] | None:
        for action in () if self.peon else self.actions:
            charges, healing, health = self.charges.get(action.key), action.healing, self.health
            if (
                healing
                and action.heals_only_its_bearer
                and charges
                and charges.left
                and not action.roll
            ):
                uses = regeneration_uses(health, percent=healing.percent, charges=charges.left)
                healed = uses * self.share(healing.percent)
                lost = ceil(health.maximum - health.current)
                return (action, uses, min(healed, lost)) if uses else None
        return None

    # Rolls.

    @cached_property
    def _wounds(self) -> tuple[Effect, ...]:
        return self.health.wounds if self.wound_penalty else ()

    def _bearing(self, choices: Choices) -> list[Effect]:
        own = [each.rule for each in self.effects if choices.ticks.get(each.key, each.is_on)]
        return [*own, *self._given, *self._burdens, *self._wounds]

    def specializations_in(self, skill: str) -> list[Specialization]:
        return [each for each in self.specializations if each.skill == skill]

    def roller(self, key: str, choices: Choices = NO_CHOICES, *, aimed: bool = False) -> Roller:
        """For a check of a skill, or for a save if `key` is an attribute's."""
        skill = None if key in ATTRIBUTES else key
        perks = self.specializations_in(key)
        modifiers = [specialization(p.name) for p in perks if p.key in choices.specializations]
        effects = self._bearing(choices) + ([attacks.AIM] if aimed else [])
        effects = effects if skill else [each.for_save(key) for each in effects]
        rank = self.skill_ranks[key] if skill else self.ranks[key]
        return roller_with(effects, rank=rank, skill=skill, modifiers=modifiers + choices.modifiers)

    def is_unmodifiable(self, skill: str, choices: Choices = NO_CHOICES) -> bool:
        return skill not in ATTRIBUTES and is_unmodifiable(self._bearing(choices), skill=skill)

    @property
    def initiative_roller(self) -> Roller:
        bonus = self.derived.initiative
        return initiative_roller(self.active, bonus=bonus, wound_penalty=self.wound_penalty)

    def initiative(self, dice: DiceSource) -> Initiative:
        made = check(self.initiative_roller, dice)
        return Initiative(initiative_rank(made), made.total, made)

    def rank_for(self, total: int) -> tuple[int, ...]:
        return 1, total, self.derived.initiative

    def saving_throw(self, against: fight.Save, dice: DiceSource) -> tuple[Check, bool]:
        made = save(self.roller(against.stat), dice, dc=against.difficulty)
        return made, made.succeeded

    def spend_luck(
        self, made: Check, dice: DiceSource, *, die: int = 0, overrule: bool = False
    ) -> tuple[Self, Check]:
        """It and the check, after a reroll. With `overrule` it is allowed, and free if need be."""
        points = 0 if self.is_npc else int(self.gauge("luck").value)
        if overrule:
            made, points = replace(made, unmodifiable=False, luck_spent_by=()), max(points, 1)
        after = spend_luck(made, dice, points=points, die=die, by=self.key)
        return self.with_levels(luck=after.points_left), after.check
