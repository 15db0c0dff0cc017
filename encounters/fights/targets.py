"""Those whom an action can be aimed at, in the order to offer them."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from characters.models import Character
from dedrel_site.web.text import natural
from encounters.fights.loading import LoadedFight


@dataclass(frozen=True)
class Target:
    """The game fills in the rest, for a seat that sees its sheet."""

    character: Character
    combatant: Any
    is_unlikely: bool
    defence: int | None = None
    defence_kind: str = ""
    chance: Fraction | None = None


def targets_of(fight: LoadedFight, who: str, keys: Iterable[str]) -> list[Target]:
    """The other side first, and the fallen last."""

    def is_foe(key: str) -> bool:
        return fight.side(key) == "enemies"

    def order(key: str) -> tuple[Any, ...]:
        return (
            fight.state[key].is_down,
            is_foe(key) == is_foe(who),
            natural(fight.characters[key].name),
        )

    return [
        Target(fight.characters[key], fight.state[key], any(order(key)[:2]))
        for key in sorted(keys, key=order)
    ]
