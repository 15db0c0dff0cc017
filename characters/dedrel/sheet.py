from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, Self

from django.utils.translation import gettext as _

from characters.dedrel.models import (
    Ability,
    Armour,
    Attribute,
    Basics,
    Effect,
    Override,
    Skill,
    Specialization,
)
from characters.dedrel.models.numbers import MAX_HP
from characters.dedrel.models.parts import resistances
from characters.sheets.sheet import Gauge, Sheet, Sign, whole
from dedrel_site.campaigns.models import Campaign, Editing
from rules import Name, Problem, dedrel

PASSIVE_SKILLS = ("perception", "insight", "stealth")


@dataclass(frozen=True)
class Line:
    """An attribute or skill. `base` is its rank before effects."""

    key: str
    name: Name
    rank: int
    base: int
    price: int | None
    group: str = ""
    specializations: tuple[Specialization, ...] = ()


class DedrelSheet(Sheet):
    manoeuvres = dedrel.MANOEUVRES

    @staticmethod
    def has_growth(campaign: Campaign) -> bool:
        return campaign.extended

    @property
    def extended(self) -> bool:
        return self.campaign.extended

    # What is stored. A preview changes these before anything is worked out from them.

    @cached_property
    def basics(self) -> Basics:
        return next(iter(self.rows(Basics)), Basics())

    @cached_property
    def attribute_ranks(self) -> dict[str, int]:
        stored = {row.key: row.rank for row in self.rows(Attribute)}
        return dict.fromkeys(dedrel.ATTRIBUTES, dedrel.DEFAULT_ATTRIBUTE) | stored

    @cached_property
    def skill_ranks(self) -> dict[str, int]:
        return {row.key: row.rank for row in self.rows(Skill) if row.rank}

    @cached_property
    def overrides(self) -> dict[str, int]:
        return {row.key: row.value for row in self.rows(Override) if row.value is not None}

    @property
    def effects(self) -> list[Effect]:
        return self.rows(Effect)

    # What follows from it.

    @cached_property
    def worn(self) -> list[dedrel.Armour]:
        return [each.rule() for each in self.rows(Armour) if each.is_worn] if self.extended else []

    @property
    def resistances(self) -> list[tuple[Name, int]]:
        return resistances(self.worn)

    @cached_property
    def armour_effects(self) -> tuple[dedrel.Effect, ...]:
        return dedrel.armour_effects(self.worn, armor_use=self.skill_ranks.get("armor_use", 0))

    @cached_property
    def active(self) -> list[dedrel.Effect]:
        """All that is in force, but for wounds, which depend on the HP that this decides."""
        return [*(each.rule() for each in self.effects if each.is_on), *self.armour_effects]

    @property
    def takes_wounds(self) -> bool:
        return self.extended and self.campaign.wounds and not self.is_peon

    @property
    def wounds(self) -> tuple[dedrel.Effect, ...]:
        return self.health.wounds if self.takes_wounds else ()

    @property
    def wound_penalty(self) -> int:
        return self.health.wound_penalty if self.takes_wounds else 0

    @cached_property
    def denied(self) -> set[str]:
        return {key for each in self.active for key in each.denies}

    @cached_property
    def attributes(self) -> dict[str, Line]:
        ranks = dedrel.attributes_with(self.active, self.attribute_ranks)
        return {
            key: Line(key, name, ranks[key], base, dedrel.attribute_price(base + 1))
            for key, name in dedrel.ATTRIBUTES.items()
            for base in [self.attribute_ranks[key]]
        }

    @cached_property
    def derived(self) -> dedrel.Derived:
        return self.derived_against(None)

    def derived_against(self, attacks: dedrel.Target | None) -> dedrel.Derived:
        ranks = dedrel.attributes_with(self.active, self.attribute_ranks)
        npc, bonuses = self.character.is_npc, dedrel.value_bonuses(self.active, against=attacks)
        if self.extended:
            return dedrel.derive(ranks, npc=npc, bonuses=bonuses, overrides=self.overrides)
        row = self.basics
        core = dedrel.Core(
            max_hp=row.max_hp, ap=row.ap, initiative=row.initiative, defence=row.defence
        )
        return dedrel.derive_core(core, luck=ranks["luck"], npc=npc, bonuses=bonuses)

    @cached_property
    def usable(self) -> dict[str, int | None]:
        return self.derived.usable(self.denied)

    @property
    def defence(self) -> int | None:
        return self.derived.defence(self.denied)

    def specializations(self, skill: str | None) -> tuple[Specialization, ...]:
        return tuple(perk for perk in self.rows(Specialization) if perk.skill == skill)

    @cached_property
    def skills(self) -> dict[str, Line]:
        perks = self.rows(Specialization)
        return {
            skill.key: Line(
                skill.key,
                skill.name,
                rank,
                rank,
                dedrel.skill_price(rank + 1),
                skill.group,
                self.specializations(skill.key),
            )
            for skill in self.skills_in_use([*self.skill_ranks, *(perk.skill for perk in perks)])
            for rank in [self.skill_ranks.get(skill.key, 0)]
        }

    @property
    def groups(self) -> list[tuple[str, Name, list[Line]]]:
        return [
            (key, name, [line for line in self.skills.values() if line.group == key])
            for key, name in dedrel.SKILL_GROUPS.items()
        ]

    @property
    def trained(self) -> list[Line]:
        """What a player reaches for most, best first."""
        lines = [line for line in self.skills.values() if line.rank or line.specializations]
        return sorted(lines, key=lambda line: -line.rank)

    @property
    def untrained(self) -> list[tuple[str, Name, list[Line]]]:
        trained = {line.key for line in self.trained}
        return [
            (key, name, rest)
            for key, name, lines in self.groups
            if (rest := [line for line in lines if line.key not in trained])
        ]

    def _roller(self, skill: str) -> dedrel.Roller:
        rank = self.skill_ranks.get(skill, 0)
        return dedrel.roller_with([*self.active, *self.wounds], rank=rank, skill=skill)

    def score(self, skill: str) -> int:
        return self._roller(skill).bonus

    @property
    def passives(self) -> list[tuple[Name, int]]:
        return [
            (dedrel.SKILLS[k].name, dedrel.take5(self._roller(k)).total) for k in PASSIVE_SKILLS
        ]

    # Health and luck.

    @property
    def is_peon(self) -> bool:
        return self.basics.is_peon and self.character.is_npc and self.extended

    @cached_property
    def health(self) -> dedrel.Health:
        most, stored = self.derived.max_hp, self.basics.hp
        temporary = self.basics.temp_hp if self.extended else 0
        return dedrel.Health(Decimal(most) if stored is None else stored, most, Decimal(temporary))

    @property
    def gauges(self) -> list[Gauge]:
        if self.is_peon:
            return [Gauge.of(self.basics, "hits", "heart", self.basics.max_hits)]
        gauges = [Gauge.of(self.basics, "hp", "heart", self.derived.max_hp)]
        if not self.character.is_npc:
            gauges.append(
                Gauge.of(self.basics, "luck", "clover", self.derived.luck_points, _("Luck"))
            )
        return gauges

    @property
    def adjustable(self) -> list[Gauge]:
        if self.is_peon or not self.extended:
            return self.gauges
        return [*self.gauges, Gauge.of(self.basics, "temp_hp", "shield-plus", MAX_HP)]

    @property
    def conditions(self) -> dict[str, int]:
        """A condition can be on a sheet twice, if one of the two is secret."""
        return dedrel.total_stacks((e.condition, e.stacks) for e in self.effects if e.condition)

    @property
    def can_act(self) -> bool:
        return super().can_act and not dedrel.is_incapacitated(self.conditions)

    def adjusted(self, gauge: Gauge, sign: Sign, amount: Decimal) -> dict[str, Any]:
        if gauge.key == "hp" and sign != "=":
            after = self.health.hurt(amount) if sign == "-" else self.health.healed(amount)
            return {"hp": after.current} | ({"temp_hp": after.temporary} if self.extended else {})
        if gauge.key == "hits" and sign == "-":
            hits, toughness = int(gauge.value), self.basics.toughness
            return {"hits": dedrel.peon_hits_left(hits, taken=amount, toughness=toughness)}
        return {gauge.key: gauge.moved(sign, amount if "hp" in gauge.key else whole(amount))}

    # The build rules.

    def _at_creation(self, ranks: dict[str, int], model: type[Attribute | Skill]) -> dict[str, int]:
        if self.growing:
            ranks = {row.key: row.rank for row in self.rows(model)}
        bought = {row.key: row.bought for row in self.rows(model)}
        return {key: max(0, rank - bought.get(key, 0)) for key, rank in ranks.items()}

    @property
    def attribute_points_left(self) -> int:
        return dedrel.attribute_points_left(self._at_creation(self.attribute_ranks, Attribute))

    @property
    def skill_points_left(self) -> int:
        return dedrel.skill_points_left(self._at_creation(self.skill_ranks, Skill))

    def problems(self) -> Iterator[Problem]:
        if self.extended:
            attributes = self._at_creation(self.attribute_ranks, Attribute)
            yield from dedrel.creation_problems(
                attributes, self._at_creation(self.skill_ranks, Skill)
            )
        specialized = {perk.skill for perk in self.rows(Specialization)}
        yield from dedrel.specialization_problems(self.skill_ranks, specialized)
        yield from dedrel.armour_problems(self.worn)
        if self._traits and self.character.is_draft and self.campaign.editing != Editing.FREE:
            yield Problem("traits_need_approval")

    @property
    def _traits(self) -> list[Effect | Ability]:
        """No budget covers these, so in a draft they are the GM's to allow."""
        effects = [
            each
            for each in self.effects
            if not each.is_secret and (each.condition_rule is None or each.condition_rule.can_help)
        ]
        return [*effects, *self.rows(Ability)]

    def particulars(self, problem: Problem) -> str:
        is_traits = problem.code == "traits_need_approval"
        return " ".join(each.design for each in self._traits) if is_traits else ""

    def stat_name(self, key: str) -> Name | str:
        return dedrel.ATTRIBUTES.get(key, "")

    def cost_from(self, before: Self) -> int:
        return dedrel.growth_cost(
            attributes=(before.attribute_ranks, self.attribute_ranks),
            skills=(before.skill_ranks, self.skill_ranks),
            experience=self.character.balance,
        )
