from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from django.utils.translation import gettext_lazy as _

from characters.dedrel.models import (
    Ability,
    Armour,
    Attribute,
    Basics,
    Effect,
    Override,
    Skill,
    Specialization,
    Weapon,
)
from characters.dedrel.models.numbers import MAX_HP
from characters.dedrel.models.parts import resistances
from characters.models import Part
from characters.models.skills import SkillInfo
from characters.sheets.sheet import Gauge, Sheet
from dedrel_site.campaigns.models import Campaign, Editing
from rules import Name, Problem, dedrel, fight
from rules.fight import Charges
from rules.names import Label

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
    GAUGES = {
        "hp": (_("HP"), "heart"),
        "temp_hp": (_("Temporary HP"), "shield-plus"),
        "hits": (_("Hits left"), "heart"),
        "luck": (_("Luck"), "clover"),
    }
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
    def numbers(self) -> dedrel.Combatant:
        row, is_peon = self.basics, self.basics.is_peon and self.character.is_npc and self.extended
        core = dedrel.Core(
            max_hp=row.max_hp, ap=row.ap, initiative=row.initiative, defence=row.defence
        )
        return dedrel.Combatant(
            **self._common(),
            attributes=self.attribute_ranks,
            skills=self.skill_ranks,
            overrides=self.overrides,
            core=None if self.extended else core,
            peon=dedrel.Peon(row.max_hits, row.toughness) if is_peon else None,
            takes_wounds=self.campaign.wounds,
            armour=tuple(self.worn),
        )

    def combatant(self) -> dedrel.Combatant:
        abilities, items, perks = self.rows(Ability), self.consumables, self.rows(Specialization)
        actions = [each.rule() for each in abilities]
        actions += [dedrel.Action.consumable(i.action_key, i.name, i.healing) for i in items]
        charges = {
            each.action_key: Charges(each.name, each.charges, each.max_charges, each.recharge)
            for each in abilities
            if each.max_charges
        }
        return replace(
            self.numbers,
            specializations=tuple(dedrel.Specialization(p.key, p.skill, p.name) for p in perks),
            weapons=tuple(each.rule() for each in self.rows(Weapon)) if self.extended else (),
            actions=tuple(actions),
            charges=charges | {i.action_key: Charges(i.name, i.quantity) for i in items},
        )

    @property
    def usables(self) -> list[Part]:
        return [*self.rows(Ability), *self.consumables]

    @property
    def worn(self) -> list[dedrel.Armour]:
        return [each.rule() for each in self.rows(Armour) if each.is_worn] if self.extended else []

    @property
    def resistances(self) -> list[tuple[Name, int]]:
        return resistances(self.worn)

    @cached_property
    def attributes(self) -> dict[str, Line]:
        ranks = self.numbers.ranks
        return {
            key: Line(key, name, ranks[key], base, dedrel.attribute_price(base + 1))
            for key, name in dedrel.ATTRIBUTES.items()
            for base in [self.attribute_ranks[key]]
        }

    @property
    def derived(self) -> dedrel.Derived:
        return self.numbers.derived

    @cached_property
    def usable(self) -> dict[str, int | None]:
        return self.derived.usable(self.numbers.denied)

    @property
    def defence(self) -> int | None:
        return self.derived.defence(self.numbers.denied)

    @cached_property
    def skills(self) -> dict[str, Line]:
        used = [*self.skill_ranks, *(perk.skill for perk in self.rows(Specialization))]
        return {skill.key: self._line(skill) for skill in self.skills_in_use(used)}

    def _line(self, skill: SkillInfo) -> Line:
        rank = self.skill_ranks.get(skill.key, 0)
        price = dedrel.skill_price(rank + 1)
        perks = tuple(perk for perk in self.rows(Specialization) if perk.skill == skill.key)
        return Line(skill.key, skill.name, rank, rank, price, skill.group, perks)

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

    def score(self, skill: str) -> int:
        return self.numbers.roller(skill).bonus

    @property
    def passives(self) -> list[tuple[Name, int]]:
        return [
            (dedrel.SKILLS[k].name, dedrel.take5(self.numbers.roller(k)).total)
            for k in PASSIVE_SKILLS
        ]

    @property
    def adjustable(self) -> list[Gauge]:
        temporary = self.labelled(fight.Gauge("temp_hp", self.basics.temp_hp, MAX_HP))
        return self.gauges if self.numbers.peon or not self.extended else [*self.gauges, temporary]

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
            skills = self._at_creation(self.skill_ranks, Skill)
            yield from dedrel.creation_problems(attributes, skills)
        specialized = {perk.skill for perk in self.rows(Specialization)}
        yield from dedrel.specialization_problems(self.skill_ranks, specialized)
        yield from dedrel.armour_problems(self.worn)
        if self._traits and self.character.is_draft and self.campaign.editing != Editing.FREE:
            yield Problem("traits_need_approval")

    @property
    def _traits(self) -> list[Effect | Ability]:
        """No budget covers these, so in a draft they are the GM's to allow."""
        effects = [each for each in self.effects if each.can_help and not each.is_secret]
        return [*effects, *self.rows(Ability)]

    def particulars(self, problem: Problem) -> str:
        is_traits = problem.code == "traits_need_approval"
        return " ".join(each.design for each in self._traits) if is_traits else ""

    def stat_name(self, key: str) -> Label:
        return dedrel.ATTRIBUTES.get(key, "")

    def cost_from(self, before: Self) -> int:
        return dedrel.growth_cost(
            attributes=(before.attribute_ranks, self.attribute_ranks),
            skills=(before.skill_ranks, self.skill_ranks),
            experience=self.character.balance,
        )
