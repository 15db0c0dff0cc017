"""A Dedrel character as one value: its numbers, and all that follows from them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from math import ceil
from typing import Any, Self

from rules import fight
from rules.dedrel import attacks
from rules.dedrel.actions import (
    BASIC_ACTIONS,
    HEALERS_WORK,
    Action,
    ActionRoll,
    Choices,
    Pending,
    Weapon,
    weapons_for,
)
from rules.dedrel.attributes import ATTRIBUTES, Core, Derived, derive, derive_core
from rules.dedrel.checks import Check, check, save, spend_luck
from rules.dedrel.conditions import CONDITIONS, ActiveEffect, is_incapacitated, total_stacks
from rules.dedrel.effects import (
    Effect,
    Target,
    attributes_with,
    initiative_rank,
    initiative_roller,
    is_unmodifiable,
    roller_with,
    value_bonuses,
)
from rules.dedrel.gear import Armour, armour_effects, total_dr
from rules.dedrel.health import Health, Rest, peon_hits_left, recharges, regeneration_uses
from rules.dedrel.manoeuvres import USE_ITEM, ActionPoints
from rules.dedrel.rolls import Roller, specialization
from rules.dedrel.skills import SKILLS
from rules.dedrel.turns import Fighter, Performed, perform
from rules.dice import DiceSource, parse
from rules.fight.actions import IN_TENTHS, Amount, Sign, share_of_hp
from rules.fight.combatants import Initiative
from rules.refusal import Refusal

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
class Combatant(fight.Combatant):
    """With `core` it plays by the core rules, and otherwise by the extended ones.

    Its `levels` are "hp" or a peon's "hits", "luck" and "temp_hp". `actions` are its own
    abilities and items, and `armour` is what it wears.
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

    # Its numbers.

    @cached_property
    def _armour_effects(self) -> tuple[Effect, ...]:
        return armour_effects(self.armour, armor_use=self.skills.get("armor_use", 0))

    @cached_property
    def active(self) -> tuple[Effect, ...]:
        """All that is in force, but for wounds, which depend on the HP that this decides."""
        return (*(each.rule for each in self.effects if each.is_on), *self._armour_effects)

    @property
    def ranks(self) -> dict[str, int]:
        """Of the attributes, with effects."""
        return attributes_with(self.active, self.attributes)

    @cached_property
    def derived(self) -> Derived:
        return self._derived(None)

    def _derived(self, against: Target | None) -> Derived:
        bonuses = value_bonuses(self.active, against=against)
        if self.core:
            return derive_core(self.core, luck=self.ranks["luck"], npc=self.is_npc, bonuses=bonuses)
        return derive(self.ranks, npc=self.is_npc, bonuses=bonuses, overrides=self.overrides)

    @property
    def denied(self) -> set[str]:
        return {key for each in self.active for key in each.denies}

    @property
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

    @property
    def health(self) -> Health:
        most, temporary = self.derived.max_hp, 0 if self.core else self.levels.get("temp_hp", 0)
        return Health(Decimal(self.levels.get("hp", most)), most, Decimal(temporary))

    @property
    def wound_penalty(self) -> int:
        is_spared = self.core or self.peon or not self.takes_wounds
        return 0 if is_spared else self.health.wound_penalty

    @property
    def can_act(self) -> bool:
        return super().can_act and not is_incapacitated(self.conditions)

    def adjusted(self, gauge: fight.Gauge, sign: Sign, amount: Amount) -> Self:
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

    def harm(self, damage: fight.Damage, amount: Amount) -> attacks.Harm:
        """What its armour and temporary HP would make of this damage."""
        kind, piercing, dr = damage.kind, damage.piercing, total_dr(self.armour)
        return attacks.strike(
            self.health, amount, damage_type=kind, piercing=piercing, resistances=dr
        )

    def hurt(self, damage: fight.Damage, amount: Amount) -> Self:
        return self.adjusted(self.gauge(), "-", self.harm(damage, amount).taken)

    def ticks(self, beat: fight.Beat) -> Iterator[tuple[ActiveEffect, fight.Damage]]:
        for effect in self.effects:
            tick = CONDITIONS[effect.condition].tick if effect.condition else None
            if tick and tick.beat is beat:
                kind = "" if self.core else tick.damage_type
                yield effect, fight.Damage(tick.formula(effect.stacks), kind)

    def recharges(self, charges: fight.Charges, rest: str) -> bool:
        return recharges(charges.recharge, Rest(rest))

    def rested(self, rest: str) -> Self:
        refilled = super().rested(rest)
        return refilled.with_levels(temp_hp=0) if self.levels.get("temp_hp") else refilled

    def regeneration(self) -> tuple[Action, int, int] | None:
        for action in () if self.peon else self.actions:
            charges, healing, health = self.charges.get(action.key), action.healing, self.health
            if healing and healing.percent and charges and charges.left and not action.roll:
                uses = regeneration_uses(health, percent=healing.percent, charges=charges.left)
                healed = uses * self.share(healing.percent)
                lost = ceil(health.maximum - health.current)
                return (action, uses, min(healed, lost)) if uses else None
        return None

    # Rolls.

    def _bearing(self, choices: Choices) -> list[Effect]:
        own = [each.rule for each in self.effects if choices.ticks.get(each.key, each.is_on)]
        return [*own, *self._armour_effects, *(self.health.wounds if self.wound_penalty else ())]

    def specializations_in(self, skill: str) -> list[Specialization]:
        return [each for each in self.specializations if each.skill == skill]

    def roller(self, key: str, choices: Choices = NO_CHOICES, *, aimed: bool = False) -> Roller:
        """For a check of a skill, or for a save if `key` is an attribute's."""
        skill = None if key in ATTRIBUTES else key
        perks = self.specializations_in(key)
        modifiers = [specialization(p.name) for p in perks if p.key in choices.specializations]
        effects = self._bearing(choices) + ([attacks.AIM] if aimed else [])
        rank = self.skills.get(key, 0) if skill else self.ranks[key]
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

    # Fights.

    def place(self, **kept: Any) -> Fighter:
        full = ActionPoints.of(self.derived)
        usable = [a.manoeuvre for a in self.abilities if a.manoeuvre.types and self.has_charge(a)]
        kept |= {"key": self.key, "can_act": self.can_act, "ap": kept.get("ap", full), "full": full}
        kept |= {"conditions": self.conditions, "abilities": tuple(usable)}
        return Fighter(**kept)

    @property
    def abilities(self) -> list[Action]:
        """Its own actions, less its items, which all take the manoeuvre of using an item."""
        return [each for each in self.actions if each.manoeuvre != USE_ITEM]

    def has_charge(self, action: Action) -> bool:
        return action.key not in self.charges or self.charges[action.key].left > 0

    @property
    def repertoire(self) -> dict[str, Action]:
        """What it might do in a turn, by key: its abilities, its potions, and what anyone can."""
        items = [each for each in self.actions if each.manoeuvre == USE_ITEM]
        own = [each for each in self.abilities if each.manoeuvre.types]
        own += [each for each in items if each.formula and self.has_charge(each)]
        return {each.key: each for each in own} | dict(BASIC_ACTIONS)

    @property
    def remedies(self) -> list[fight.Action]:
        """A healer's work comes before the consumables that do not say what they heal."""
        own = [each for each in self.actions if each.healing]
        vague = [each for each in own if each.manoeuvre == USE_ITEM and not each.formula]
        return [*(each for each in own if each not in vague), HEALERS_WORK, *vague]

    def armed(
        self,
        attack: Action,
        weapon: str = "",
        *,
        skill: str = "",
        damage: fight.Damage | None = None,
        shift: int = 0,
    ) -> Action:
        """An attack with the weapon of that key. `skill` and `damage` are for what has none."""
        held = next((w for w in weapons_for(attack, self.weapons) if w.key == weapon), None)
        if weapon and held is None:
            raise Refusal("part_gone", "That weapon is not at hand, or does not suit.")
        basic, source = attacks.ATTACKS.get(attack.key), held or attack
        usual = attacks.best_attack_skill(basic.skills if basic else SKILLS, self.skills)
        own = source.damage or fight.Damage()
        dealt = damage if damage and not own.formula else own
        kind = basic.damage_with(dealt.kind) if basic else dealt.kind
        formula = dealt.formula and attacks.shift_dice(dealt.formula, shift)
        dealt = fight.Damage(formula, "" if self.core else kind, own.piercing)
        attack = replace(attack, damage=dealt, weapon=held.name if held else "")
        return attack.rolled_with(skill=source.skill or skill or usual)

    def defence(self, attack: ActionRoll, queue: fight.Queue[Fighter]) -> attacks.Defence | None:
        fighter = queue[self.key] if self.key in queue else self.place()
        return attacks.defence_against(
            self._derived(attacks.attack_range(attack.skill)),
            denied=self.denied,
            can_act=self.can_act,
            named=attack.defence,
            block=fighter.block,
            dodge=fighter.dodge,
        )

    def pay(
        self, action: Action, queue: fight.Queue[Fighter], *, overrule: bool
    ) -> tuple[fight.Queue[Fighter], Performed]:
        manoeuvre, declared, ap = action.manoeuvre, action.declared, action.ap
        done = perform(queue, self.key, manoeuvre, declared=declared, ap=ap, overrule=overrule)
        return done.queue, done if self.has_charge(action) else replace(done, overruled=True)

    def attempt(
        self,
        action: Action,
        targets: Sequence["Combatant"],
        queue: fight.Queue[Fighter],
        paid: Performed | None,
        dice: DiceSource,
    ) -> Pending | None:
        if action.is_attack and not action.skill:
            action = self.armed(action)
        if (roll := action.roll) is None:
            return None
        made = check(
            self.roller(roll.skill, roll.choices, aimed=bool(paid and paid.aimed)),
            dice,
            dc=None if roll.is_attack else roll.dc,
            in_combat=paid is not None,
            waive_gates=roll.waive_gates,
            unmodifiable=self.is_unmodifiable(roll.skill, roll.choices),
        )
        if healing := action.healing:
            # It becomes one formula, so that the GM can type another over all of it.
            formula = healing.formula
            rolled = formula if not formula or IN_TENTHS.fullmatch(formula) else parse(formula)
            terms = filter(None, [rolled, self.share(healing.percent)])
            action = replace(action, healing=fight.Healing("+".join(map(str, terms)) or "0"))
        return Pending(
            actor=self.key,
            action=action,
            targets=tuple(each.key for each in targets),
            check=replace(made, dc=roll.dc),
            defences={each.key: each.defence(roll, queue) for each in targets if roll.is_attack},
        ).judged()
