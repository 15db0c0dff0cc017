"""Which of a hero's ranks were bought. Foundry keeps only the experience that was ever earned."""

from collections.abc import Callable, Sequence
from functools import partial

from characters.dedrel.models import Attribute, Doctrine, Skill, Trait
from characters.dedrel.sheet import DedrelSheet
from rules import dedrel
from rules.dedrel.building import STARTING_MAX_ATTRIBUTE, STARTING_MAX_SKILL

Ranked = Attribute | Skill
_NOT_FOR_SALE = 10**7


def mark_bought(sheet: DedrelSheet, spent: int) -> None:
    """The cheapest ranks that put it within the first budgets, if `spent` covers them."""
    spent -= sum(each.paid or 0 for each in sheet.rows(Trait))
    for row in sheet.rows(Doctrine):
        top = sheet.caster.doctrines.get(row.key, 0)
        spent -= sum(dedrel.doctrine_price(top - n) or 0 for n in range(min(row.rank, top)))
    creation, price = sheet.creation, partial(_price, sheet)
    for rows, left, cap in (
        (sheet.rows(Attribute), creation.attribute_points_left, STARTING_MAX_ATTRIBUTE),
        (sheet.rows(Skill), creation.skill_points_left, STARTING_MAX_SKILL),
    ):
        caps = {row.key: cap - creation.inborn[row.key] for row in rows}
        cost = sum(_buy_one(rows, caps, price) for _point in range(-left))
        if cost <= spent:
            spent -= cost
        else:
            for each in rows:
                each.bought = 0


def _buy_one(rows: Sequence[Ranked], caps: dict[str, int], price: Callable[[Ranked], int]) -> int:
    """A rank that no hero starts with comes first."""
    raised = [row for row in rows if row.rank - row.bought > isinstance(row, Attribute)]
    row = min(raised, key=lambda each: (each.rank - each.bought <= caps[each.key], price(each)))
    cost = price(row)
    row.bought += 1
    return cost


def _price(sheet: DedrelSheet, row: Ranked) -> int:
    """Of its highest rank that is not yet marked."""
    rank = row.rank - row.bought
    if isinstance(row, Skill):
        return dedrel.skill_price(rank) or _NOT_FOR_SALE
    discount = dedrel.bloodline_discount(row.key, sheet.bloodline_ranks)
    return dedrel.attribute_price(rank, discount=discount) or _NOT_FOR_SALE
