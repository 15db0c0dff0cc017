"""Creating a character on budgets, and growing one with experience."""

from collections.abc import Collection, Mapping
from types import MappingProxyType

from rules.dedrel.attributes import DEFAULT_ATTRIBUTE, MAX_ATTRIBUTE
from rules.dedrel.checks import GATE_RANK
from rules.dedrel.talents import bloodline_discount
from rules.problem import Problem, misspent
from rules.refusal import Refusal

ATTRIBUTE_POINTS, SKILL_POINTS = 10, 15
STARTING_MAX_ATTRIBUTE, STARTING_MAX_SKILL = 4, 3
# The least and the most.
STARTING_ATTRIBUTE = (DEFAULT_ATTRIBUTE, STARTING_MAX_ATTRIBUTE)
STARTING_SKILL = (0, STARTING_MAX_SKILL)
MAX_BOUGHT_SKILL = 6

Ranks = Mapping[str, int]
_NONE: Ranks = MappingProxyType({})


def attribute_points_left(attributes: Ranks) -> int:
    return ATTRIBUTE_POINTS - sum(max(0, rank - DEFAULT_ATTRIBUTE) for rank in attributes.values())


def skill_points_left(skills: Ranks) -> int:
    return SKILL_POINTS - sum(skills.values())


def creation_problems(
    attributes: Ranks, skills: Ranks, *, inborn: Ranks = _NONE
) -> tuple[Problem, ...]:
    """Judge the ranks that a character started with, before any were bought.

    `inborn` is what its first mutations add, by attribute or skill. That counts toward the caps.
    """
    return (
        *misspent("attribute", attribute_points_left(attributes)),
        *(
            Problem("attribute_out_of_range", key, amount=rank + inborn.get(key, 0))
            for key, rank in attributes.items()
            if not DEFAULT_ATTRIBUTE <= rank <= STARTING_MAX_ATTRIBUTE - inborn.get(key, 0)
        ),
        *misspent("rank", skill_points_left(skills)),
        *(
            Problem("skill_too_high", skill=key, amount=rank + inborn.get(key, 0))
            for key, rank in skills.items()
            if rank + inborn.get(key, 0) > STARTING_MAX_SKILL
        ),
    )


def specialization_problems(
    skills: Ranks, specialized: Collection[str], *, exempt: Collection[str] = ()
) -> tuple[Problem, ...]:
    """The first specialization comes with rank 3. `specialized` are the skills that have one."""
    earned = [key for key, rank in skills.items() if rank >= GATE_RANK]
    return (
        *(
            Problem("specialization_due", skill=key)
            for key in earned
            if key not in (*specialized, *exempt)
        ),
        *(Problem("specialization_early", skill=k) for k in sorted({*specialized} - {*earned})),
    )


def attribute_price(rank: int, *, discount: int = 0) -> int | None:
    """The experience that raises an attribute to `rank`, or None if it cannot be bought."""
    return max((1 << (rank - 1)) - discount, 1) if 1 <= rank <= MAX_ATTRIBUTE else None


def skill_price(rank: int) -> int | None:
    return 2 * rank if 1 <= rank <= MAX_BOUGHT_SKILL else None


def growth_cost(
    *,
    attributes: tuple[Ranks, Ranks],
    skills: tuple[Ranks, Ranks],
    experience: int,
    bloodlines: Ranks = _NONE,
) -> int:
    """The price of going from the first ranks of each pair to the second."""
    prices: list[int | None] = []
    for key, new in attributes[1].items():
        ranks = _added(attributes[0].get(key, DEFAULT_ATTRIBUTE), new)
        prices += [attribute_price(n, discount=bloodline_discount(key, bloodlines)) for n in ranks]
    for key, new in skills[1].items():
        prices += map(skill_price, _added(skills[0].get(key, 0), new))
    if None in prices:
        raise Refusal("rank_not_for_sale", "Experience buys ranks up to 6.")
    cost = sum(filter(None, prices))
    if cost > experience:
        message = f"That costs {cost}, and there is {experience}."
        raise Refusal("cannot_afford", message, cost=cost, balance=experience)
    return cost


def _added(old: int, new: int) -> range:
    if new < old:
        raise Refusal("growth_only_adds", "Growth cannot lower anything.")
    return range(old + 1, new + 1)
