"""Creating a character on budgets, and growing one with experience."""

from collections.abc import Collection, Mapping

from rules.dedrel.attributes import ATTRIBUTES, DEFAULT_ATTRIBUTE, MAX_ATTRIBUTE
from rules.dedrel.checks import GATE_RANK
from rules.problem import Problem, misspent
from rules.refusal import Refusal

ATTRIBUTE_POINTS, SKILL_POINTS = 10, 15
STARTING_MAX_ATTRIBUTE, STARTING_MAX_SKILL = 4, 3
# The least and the most.
STARTING_ATTRIBUTE = (DEFAULT_ATTRIBUTE, STARTING_MAX_ATTRIBUTE)
STARTING_SKILL = (0, STARTING_MAX_SKILL)
MAX_BOUGHT_SKILL = 6

Ranks = Mapping[str, int]


def attribute_points_left(attributes: Ranks) -> int:
    return ATTRIBUTE_POINTS - sum(max(0, rank - DEFAULT_ATTRIBUTE) for rank in attributes.values())


def skill_points_left(skills: Ranks) -> int:
    return SKILL_POINTS - sum(skills.values())


def creation_problems(attributes: Ranks, skills: Ranks) -> tuple[Problem, ...]:
    """Judge the ranks that a character started with, before any were bought."""
    return (
        *misspent("attribute", attribute_points_left(attributes)),
        *(
            Problem("attribute_out_of_range", key, amount=rank)
            for key, rank in attributes.items()
            if not DEFAULT_ATTRIBUTE <= rank <= STARTING_MAX_ATTRIBUTE
        ),
        *misspent("rank", skill_points_left(skills)),
        *(
            Problem("skill_too_high", skill=key, amount=rank)
            for key, rank in skills.items()
            if rank > STARTING_MAX_SKILL
        ),
    )


def specialization_problems(skills: Ranks, specialized: Collection[str]) -> tuple[Problem, ...]:
    """The first specialization comes with rank 3. `specialized` are the skills that have one."""
    earned = [key for key, rank in skills.items() if rank >= GATE_RANK]
    return (
        *(Problem("specialization_due", skill=key) for key in earned if key not in specialized),
        *(Problem("specialization_early", skill=k) for k in sorted({*specialized} - {*earned})),
    )


def attribute_price(rank: int) -> int | None:
    """The experience that raises an attribute to `rank`, or None if it cannot be bought."""
    return 1 << (rank - 1) if 1 <= rank <= MAX_ATTRIBUTE else None


def skill_price(rank: int) -> int | None:
    return 2 * rank if 1 <= rank <= MAX_BOUGHT_SKILL else None


def growth_cost(
    *, attributes: tuple[Ranks, Ranks], skills: tuple[Ranks, Ranks], experience: int
) -> int:
    """The price of going from the first ranks of each pair to the second."""
    cost = 0
    defaults = dict.fromkeys(ATTRIBUTES, DEFAULT_ATTRIBUTE)
    for (before, after), start, price in (
        (attributes, defaults, attribute_price),
        (skills, {}, skill_price),
    ):
        for key, new in after.items():
            old = before.get(key, start.get(key, 0))
            if new < old:
                raise Refusal("growth_only_adds", "Growth cannot lower anything.")
            prices = [price(rank) for rank in range(old + 1, new + 1)]
            if None in prices:
                raise Refusal("rank_not_for_sale", "Experience buys ranks up to 6.")
            cost += sum(filter(None, prices))
    if cost > experience:
        message = f"That costs {cost}, and there is {experience}."
        raise Refusal("cannot_afford", message, cost=cost, balance=experience)
    return cost
