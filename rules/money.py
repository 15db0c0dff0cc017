"""Coins and prices, for either game. Amounts are in the smallest coin.

>>> from rules import money
>>> price = money.buying_price(88, markup=20, discount=10)
>>> price, money.paid({100: 2}, price, (1, 10, 100))
(95, {100: 1, 1: 5})
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import floor

from rules.refusal import Refusal

# The number of coins, by the worth of each.
Purse = Mapping[int, int]
USUAL_RATE = 50


def total(purse: Purse) -> int:
    return sum(worth * count for worth, count in purse.items())


def coined(amount: int, worths: Iterable[int]) -> dict[int, int]:
    """In the largest coins that fit. One of the `worths` must be 1."""
    purse = {}
    for worth in sorted(worths, reverse=True):
        purse[worth], amount = divmod(amount, worth)
    return {worth: count for worth, count in purse.items() if count}


def paid(purse: Purse, amount: int, worths: Iterable[int]) -> dict[int, int]:
    """The purse after a deal, which changes all its coins. A negative amount is received."""
    if amount > total(purse):
        raise Refusal("not_enough_money", "There is not enough money.")
    return coined(total(purse) - amount, worths)


def added(purse: Purse, coins: Purse, sign: int = 1) -> dict[int, int]:
    """A gift moves the very coins."""
    after = Counter(purse)
    after.update({worth: sign * count for worth, count in coins.items()})
    if min(after.values(), default=0) < 0:
        raise Refusal("not_enough_money", "There is not enough money.")
    return dict(+after)


def without(purse: Purse, coins: Purse, worths: Iterable[int]) -> dict[int, int]:
    """The purse less those very coins. If it lacks them, it makes change."""
    is_exact = all(purse.get(worth, 0) >= count for worth, count in coins.items())
    return added(purse, coins, -1) if is_exact else paid(purse, total(coins), worths)


def _rounded(amount: Fraction) -> int:
    return max(0, floor(amount + Fraction(1, 2)))


def buying_price(price: int, *, markup: int = 0, discount: int = 0) -> int:
    """Of one unit. The others are percentages."""
    return _rounded(Fraction(price * (100 + markup) * (100 - discount), 10_000))


def selling_price(price: int, *, rate: int = USUAL_RATE) -> int:
    return _rounded(Fraction(price * rate, 100))


def split(purse: Purse, among: int) -> tuple[int, int]:
    """Each one's share, and what is left."""
    if not 0 < among <= total(purse):
        raise Refusal("nothing_to_split", "There is too little to split.")
    return divmod(total(purse), among)
