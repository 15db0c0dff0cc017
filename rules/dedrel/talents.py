"""Bloodlines, mutations, and what a talent asks of whoever takes it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from rules.names import Name
from rules.problem import Problem, misspent

BLOODLINES: Mapping[str, Name] = MappingProxyType(
    {
        "human": Name("Human", "Человек"),
        "demon": Name("Demon", "Демон"),
        "dragon": Name("Dragon", "Дракон"),
        "fay": Name("Fay", "Фей"),
        "elf": Name("Elf", "Эльф"),
    }
)
BLOODLINE_POINTS, MAX_BLOODLINE = 10, 6
MUTATION_POINTS, MOST_FLAWS = 3, 2
FAVOURS = {"will": "human", "rea": "demon", "log": "dragon", "luck": "fay", "dex": "elf"}
_NEED = re.compile(r"(?:@\w+\.)?(?P<key>.*?)(?:\.rank)?(?:\s+(?P<rank>[0-9]{1,2}))?", re.DOTALL)


def bloodline_discount(attribute: str, bloodlines: Mapping[str, int]) -> int:
    """The experience that comes off each rank of an attribute."""
    rank = bloodlines.get(FAVOURS.get(attribute, ""), 1)
    return 4 if rank >= 5 else 2 if rank >= 3 else 0


def bloodline_points_left(bloodlines: Mapping[str, int]) -> int:
    return BLOODLINE_POINTS - sum(rank - 1 for rank in bloodlines.values())


def mutation_points_left(prices: Iterable[int], flaws: int) -> int:
    """`prices` are those of the mutations that a character was born with."""
    return MUTATION_POINTS + min(flaws, MOST_FLAWS) - sum(prices)


def birth_problems(
    bloodlines: Mapping[str, int], prices: Sequence[int], flaws: int
) -> tuple[Problem, ...]:
    """A sheet that leaves all its bloodlines at 1 does without them."""
    left, points = bloodline_points_left(bloodlines), mutation_points_left(prices, flaws)
    return (
        *(misspent("bloodline", left) if left != BLOODLINE_POINTS else ()),
        *misspent("mutation", min(points, 0)),
        *([Problem("too_many_flaws", amount=MOST_FLAWS)] if flaws > MOST_FLAWS else ()),
    )


def needs_of(stored: Mapping[str, Sequence[str]]) -> list[str]:
    """The author's prerequisites, by kind, as `unmet` takes them.

    >>> needs_of({"attributes": ["@attributes.log.rank 3 | int 3"], "bloodlines": ["Demon", "3"]})
    ['attribute:log:3|attribute:int:3', 'bloodline:demon:3']
    """
    found = []
    for kinds, entries in stored.items():
        is_ranked = kinds not in ("talents", "mutations")
        text = "\n".join(entries).replace(";", "\n")
        # A bloodline's rank may be an entry of its own.
        text = re.sub(r"\n\s*(?=[0-9]+\s*$)", " ", text, flags=re.MULTILINE)
        for entry in text.lower().split("\n"):
            ways = [way.strip() for way in entry.split("|") if way.strip()]
            found += ["|".join(_need(kinds[:-1], way, is_ranked) for way in ways)] if ways else []
    return found


def _need(kind: str, text: str, is_ranked: bool) -> str:
    match = _NEED.fullmatch(text) if is_ranked else None
    return f"{kind}:{match['key']}:{match['rank'] or 1}" if match else f"{kind}:{text}:1"


def unmet(needs: Iterable[str], has: Mapping[str, int]) -> list[str]:
    """A need is "kind:key:rank", or several between bars. `has` is by "kind:key", in lower case."""

    def is_met(way: str) -> bool:
        what, _colon, rank = way.rpartition(":")
        return has.get(what, 0) >= int(rank)

    return [need for need in needs if not any(map(is_met, need.split("|")))]
