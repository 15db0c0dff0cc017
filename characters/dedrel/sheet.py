from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Self

from django.utils.translation import gettext_lazy as _

from characters.dedrel.bonuses import rules_of
from characters.dedrel.creation import Creation, starting_ranks, unpaid_parts
from characters.dedrel.models import (
    Ability,
    Ammunition,
    Armour,
    Attribute,
    Basics,
    Bloodline,
    Doctrine,
    Effect,
    MagicItem,
    Override,
    Skill,
    Specialization,
    Trait,
    Weapon,
)
from characters.dedrel.models.abilities import Maker
from characters.dedrel.models.numbers import MAX_HP
from characters.dedrel.outcomes import Outcome
from characters.models import Goods, Item, Part
from characters.models.parts import Values
from characters.models.skills import SkillInfo
from characters.sheets.sheet import Gauge, Row, Sheet
from dedrel_site.campaigns.models import Campaign, Editing
from rules import Name, Problem, dedrel, fight
from rules.dedrel import talents
from rules.dedrel.doctrines import MAX_DOCTRINE
from rules.dedrel.effects import lasting_effect, sums_of
from rules.dedrel.load import COIN_WEIGHT
from rules.fight import Charges
from rules.names import Label

GOODS: tuple[type[Goods], ...] = (Weapon, Ammunition, Armour, MagicItem, Item)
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

    @cached_property
    def bloodline_ranks(self) -> dict[str, int]:
        return dict.fromkeys(dedrel.BLOODLINES, 1) | {
            row.key: row.rank for row in self.rows(Bloodline)
        }

    def _in_full(self, model: type[Row]) -> list[Row]:
        """The core rules have none of these, though a sheet keeps them."""
        return self.rows(model) if self.extended else []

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
            weapons=tuple(self._weapons()),
            traits=tuple(self._traits()),
            carries=self._weight()
            if self.extended and self.campaign.counts_load and not self.character.is_npc
            else None,
            creature_types={
                key: t.resistances
                for t in self._of_kind(Trait.Kind.CREATURE_TYPE)
                for key in t.keys
            },
        )

    def _weapons(self) -> Iterator[dedrel.Weapon]:
        for each in self._in_full(Weapon):
            stock = self.rows(Ammunition)
            yield each.rule(stock, counts_ammunition=self.campaign.counts_ammunition)

    def _traits(self) -> Iterator[dedrel.Effect]:
        yield from (each.rule() for each in self._in_full(Trait))
        worn = [each for each in self._in_full(Armour) if each.is_worn]
        for part in [*worn, *(each for each in self._in_full(MagicItem) if each.is_in_force)]:
            if part.bonuses:
                yield lasting_effect(part.name, rules_of(part.bonuses))

    def _weight(self) -> Decimal:
        carried = [each for model in GOODS for each in self.rows(model)]
        coins = COIN_WEIGHT * sum(self.purse.coins.values())
        return coins + sum(Decimal(str(each.weight)) * each.count for each in carried)

    def _of_kind(self, kind: str) -> list[Trait]:
        return [each for each in self._in_full(Trait) if each.kind == kind]

    @cached_property
    def caster(self) -> dedrel.Caster:
        active, ranks = (
            self.numbers.active,
            Counter({row.key: row.rank for row in self._in_full(Doctrine)}),
        )
        ranks.update(sums_of(active, dedrel.Target.DOCTRINE))
        return dedrel.Caster(
            doctrines={
                key: min(ranks[key], MAX_DOCTRINE) for key in dedrel.DOCTRINES if ranks[key] > 0
            },
            knows=frozenset(+sums_of(active, dedrel.Target.KNOWS)),
            is_strict=self.campaign.strict_abundance,
        )

    @cached_property
    def maker(self) -> Maker:
        key, sources = self.character.key, self.campaign.sources
        return Maker(key, self.extended, self.numbers.ranks, self.caster, sources)

    def combatant(self) -> dedrel.Combatant:
        abilities, items, magic = self.rows(Ability), self.consumables, self._in_full(MagicItem)
        actions = [each.rule(self.maker) for each in abilities]
        actions += [self._consumed(each) for each in items]
        actions += filter(None, (each.rule(self.maker) for each in magic))
        charges = {
            each.action_key: Charges(each.name, each.charges, each.max_charges, each.recharge)
            for each in abilities
            if each.max_charges
        }
        charges |= {
            each.action_key: Charges(each.name, each.count)
            for each in [*items, *self._in_full(Ammunition)]
        }
        perks = [dedrel.Specialization(p.key, p.skill, p.name) for p in self.rows(Specialization)]
        return replace(
            self.numbers,
            specializations=tuple(perks),
            actions=tuple(actions),
            charges=charges | {each.action_key: each.uses for each in magic if each.uses},
        )

    def _consumed(self, item: Item) -> dedrel.Action:
        percent, is_quick = item.heals_percent or 0, item.is_quick and self.extended
        return dedrel.Action.consumable(
            item.action_key, item.name, item.healing, percent=percent, is_quick=is_quick
        )

    def changes_to(self, combatant: dedrel.Combatant) -> Iterator[tuple[Part, Values]]:
        for row, weapon in zip(self._in_full(Weapon), combatant.weapons, strict=True):
            yield row, row.values_from(weapon)

    @property
    def usables(self) -> list[Part]:
        return [
            *self.rows(Ability),
            *self.consumables,
            *self._in_full(MagicItem),
            *self._in_full(Ammunition),
        ]

    @property
    def worn(self) -> list[dedrel.Armour]:
        return [each.rule() for each in self.rows(Armour) if each.is_worn] if self.extended else []

    @property
    def resistances(self) -> list[tuple[Name, int]]:
        return [(dedrel.DAMAGE_TYPES[key], dr) for key, dr in self.numbers.resistances.items()]

    @cached_property
    def attributes(self) -> dict[str, Line]:
        ranks = self.numbers.ranks
        return {
            key: Line(
                key, name, ranks[key], base, dedrel.attribute_price(base + 1, discount=discount)
            )
            for key, name in dedrel.ATTRIBUTES.items()
            for base, discount in [
                (self.attribute_ranks[key], dedrel.bloodline_discount(key, self.bloodline_ranks))
            ]
        }

    @property
    def bloodlines(self) -> list[Line]:
        ranks = self.bloodline_ranks
        return [
            Line(key, name, ranks[key], ranks[key], None) for key, name in dedrel.BLOODLINES.items()
        ]

    @property
    def has_bloodlines(self) -> bool:
        return self.extended and max(self.bloodline_ranks.values()) > 1

    @property
    def all_doctrines(self) -> list[Line]:
        """The price is that of the next rank."""
        ranks = self.caster.doctrines
        return [
            Line(key, name, rank, own, dedrel.doctrine_price(max(rank, own) + 1))
            for key, name in dedrel.DOCTRINES.items()
            for rank, own in [(ranks.get(key, 0), self.row(Doctrine, key).rank)]
        ]

    @property
    def doctrines(self) -> list[Line]:
        return [each for each in self.all_doctrines if each.rank]

    @property
    def builds_spells(self) -> bool:
        return any(key in dedrel.SCHOOLS for key in self.caster.doctrines)

    @cached_property
    def spells(self) -> dict[str, Outcome]:
        built = [each for each in self._in_full(Ability) if each.build]
        return {each.key: Outcome(each.rule(self.maker), self.character) for each in built}

    def unmet(self, trait: Trait) -> list[str]:
        ranks = {
            "attribute": self.numbers.ranks,
            "skill": self.numbers.skill_ranks,
            "bloodline": self.bloodline_ranks,
            "doctrine": self.caster.doctrines,
            # A rank in a doctrine is as good as its talent.
            "talent": self.caster.doctrines,
        }
        has = {f"{kind}:{key}": n for kind, each in ranks.items() for key, n in each.items()}
        has |= {f"{each.kind}:{key}": 1 for each in self.rows(Trait) for key in each.keys}
        return talents.unmet(trait.prerequisites, has)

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
        used = [*self.numbers.skill_ranks, *(perk.skill for perk in self.rows(Specialization))]
        return {skill.key: self._line(skill) for skill in self.skills_in_use(used)}

    def _line(self, skill: SkillInfo) -> Line:
        rank = self.skill_ranks.get(skill.key, 0)
        price = dedrel.skill_price(rank + 1)
        perks = tuple(perk for perk in self.rows(Specialization) if perk.skill == skill.key)
        return Line(
            skill.key,
            skill.name,
            self.numbers.skill_ranks[skill.key],
            rank,
            price,
            skill.group,
            perks,
        )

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

    # What it answers to the build rules.

    def _at_creation(self, ranks: dict[str, int], model: type[Attribute | Skill]) -> dict[str, int]:
        rows = self.rows(model)
        return starting_ranks({row.key: row.rank for row in rows} if self.growing else ranks, rows)

    @property
    def creation(self) -> Creation:
        return Creation(
            attributes=self._at_creation(self.attribute_ranks, Attribute),
            skills=self._at_creation(self.skill_ranks, Skill),
            bloodlines=self.bloodline_ranks,
            mutations=[each for each in self._of_kind(Trait.Kind.MUTATION) if each.is_starting],
            birth_flaws=len(self._of_kind(Trait.Kind.FLAW)),
        )

    def problems(self) -> Iterator[Problem]:
        if self.extended:
            yield from self.creation.problems()
        specialized = {perk.skill for perk in self.rows(Specialization)}
        yield from dedrel.specialization_problems(
            self.numbers.skill_ranks, specialized, exempt=["armor_use"] if self.extended else []
        )
        yield from dedrel.armour_problems(self.worn)
        if self._unpaid and self.character.is_draft and self.campaign.editing != Editing.FREE:
            yield Problem("traits_need_approval")

    @property
    def _unpaid(self) -> list[Part]:
        return unpaid_parts(self.effects, self.rows(Ability), self._in_full(Trait))

    def particulars(self, problem: Problem) -> str:
        is_traits = problem.code == "traits_need_approval"
        return " ".join(each.design for each in self._unpaid) if is_traits else ""

    def stat_name(self, key: str) -> Label:
        return dedrel.ATTRIBUTES.get(key, "")

    def cost_from(self, before: Self) -> int:
        return dedrel.growth_cost(
            attributes=(before.attribute_ranks, self.attribute_ranks),
            skills=(before.skill_ranks, self.skill_ranks),
            experience=self.character.balance,
            bloodlines=self.bloodline_ranks,
        )
