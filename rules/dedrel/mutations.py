"""The numbers of the mutations that the rulebook names."""

from typing import NamedTuple


class Regeneration(NamedTuple):
    ap: int
    percent: int
    charges: int
    recharge: str


REGENERATION = Regeneration(ap=3, percent=10, charges=5, recharge="short_rest")
SOCIAL_ANIMAL_HELP = 4
