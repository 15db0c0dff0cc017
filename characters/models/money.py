"""A campaign's coins, and a character's purse."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db import models

from characters.models.limits import MAX_MONEY, unique
from characters.models.rows import SheetRow
from dedrel_site.campaigns.models import Campaign
from dedrel_site.files.records import require_valid
from rules import Name, Refusal, money
from rules.names import Label

MOST_COINS = 8
_COIN = re.compile(r"\s*(?P<name>.*?[^\s:=])(?:[\s:=]+(?P<worth>[1-9][0-9]{0,6}))?\s*")
# By game, the names of its usual coins by their worth.
GAME_COINS: dict[str, Mapping[int, Name]] = {}


class Coins(NamedTuple):
    worth: int
    name: Label
    number: int


def typed_coins(text: str) -> dict[int, Label]:
    """From such as "gold 100, copper". One with no worth is worth 1."""
    found = [_COIN.fullmatch(each) for each in re.split(r"[,;]", text) if each.strip()]
    coins: dict[int, Label] = {int(each["worth"] or 1): each["name"] for each in found if each}
    if found and not (1 in coins and len(found) == len(coins) <= MOST_COINS):
        raise Refusal("bad_coins", limit=MOST_COINS)
    return coins


def coinage(campaign: Campaign) -> dict[int, Label]:
    """The names of its coins by their worth, largest first."""
    try:
        coins = typed_coins(campaign.coins)
    except Refusal:
        coins = {}
    return dict(sorted((coins or GAME_COINS[campaign.system]).items(), reverse=True))


def in_coins(campaign: Campaign, amount: int | money.Purse) -> list[Coins]:
    """An amount is in the fewest coins, and a purse in its own."""
    names = coinage(campaign)
    purse = money.coined(amount, names) if isinstance(amount, int) else amount
    return [Coins(worth, name, purse[worth]) for worth, name in names.items() if purse.get(worth)]


class HoldsCoins(models.Model):
    """`coins` are counts by worth, so that they keep their value when the GM renames them."""

    coins = models.JSONField(default=dict, blank=True)

    class Meta:
        abstract = True

    def clean(self) -> None:
        are_worths = all(re.fullmatch(r"[1-9][0-9]{0,6}", worth) for worth in self.coins)
        are_counts = all(type(n) is int and 0 <= n <= MAX_MONEY for n in self.coins.values())
        require_valid({"coins": are_worths and are_counts})

    def purse_in(self, campaign: Campaign) -> dict[int, int]:
        """Coins that the campaign no longer has are changed into those that it has."""
        stored, worths = {int(worth): n for worth, n in self.coins.items()}, coinage(campaign)
        return (
            stored if stored.keys() <= worths.keys() else money.coined(money.total(stored), worths)
        )

    @staticmethod
    def holding(purse: money.Purse) -> dict[str, Any]:
        if max(purse.values(), default=0) > MAX_MONEY:
            raise Refusal("number_too_large")
        return {"coins": {str(worth): count for worth, count in purse.items() if count}}


class Purse(HoldsCoins, SheetRow):
    class Meta:
        constraints = [unique("character")]
