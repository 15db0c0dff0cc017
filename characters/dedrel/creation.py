"""The budgets that a new Dedrel hero is built within, and what lies outside them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from characters.dedrel.models import Ability, Attribute, Effect, Skill, Trait
from characters.models import Part
from rules import Problem, dedrel
from rules.dedrel import talents
from rules.dedrel.effects import sums_of


def starting_ranks(ranks: Mapping[str, int], rows: Iterable[Attribute | Skill]) -> dict[str, int]:
    """Less those that were bought with experience."""
    bought = {row.key: row.bought for row in rows}
    return {key: max(0, rank - bought.get(key, 0)) for key, rank in ranks.items()}


@dataclass(frozen=True)
class Creation:
    """What a hero began with. `mutations` are those that mutation points paid for."""

    attributes: Mapping[str, int]
    skills: Mapping[str, int]
    bloodlines: Mapping[str, int]
    mutations: Sequence[Trait]
    birth_flaws: int

    @property
    def attribute_points_left(self) -> int:
        return dedrel.attribute_points_left(self.attributes)

    @property
    def skill_points_left(self) -> int:
        return dedrel.skill_points_left(self.skills)

    @property
    def mutation_points_left(self) -> int:
        return talents.mutation_points_left(self._prices, self.birth_flaws)

    @property
    def _prices(self) -> list[int]:
        return [each.price or 0 for each in self.mutations]

    @property
    def inborn(self) -> Counter[str]:
        """What its mutations add, by attribute or skill."""
        born = [each.rule() for each in self.mutations]
        return sums_of(born, dedrel.Target.ATTRIBUTE) + sums_of(born, dedrel.Target.SKILL_RANK)

    def problems(self) -> Iterator[Problem]:
        yield from dedrel.creation_problems(self.attributes, self.skills, inborn=self.inborn)
        yield from talents.birth_problems(self.bloodlines, self._prices, self.birth_flaws)


def unpaid_parts(
    effects: Iterable[Effect], abilities: Iterable[Ability], traits: Iterable[Trait]
) -> list[Part]:
    """No budget covers these, so in a draft they are the GM's to allow."""
    parts = [
        *(each for each in effects if each.can_help and not each.is_secret),
        *(each for each in abilities if not each.build),
        *(each for each in traits if each.paid is None),
    ]
    return [each for each in parts if not each.granted_by]
