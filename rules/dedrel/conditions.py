from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from rules.dedrel.effects import DEFENCE, Bonus, Target
from rules.duration import Duration
from rules.names import Name, key_of


@dataclass(frozen=True, slots=True)
class Condition:
    """`duration` and `rounds` are how long it lasts unless the GM says otherwise."""

    name: Name
    duration: Duration = Duration.UNTIL_REMOVED
    rounds: int | None = None
    max_stacks: int = 1
    bonuses: tuple[Bonus, ...] = ()
    denies: tuple[str, ...] = ()


def _to(key: str, value: int, against: Target | None = None) -> Bonus:
    return Bonus(Target.VALUE, value, key, against)


_MELEE, _RANGED = Target.MELEE_ATTACKS, Target.RANGED_ATTACKS
_CONDITIONS = (
    Condition(Name("Bleeding", "Кровотечение"), max_stacks=5),
    Condition(Name("Burning", "Горение"), Duration.ROUNDS, 3, max_stacks=5),
    Condition(Name("Poisoned", "Отравление"), Duration.ROUNDS, 3, max_stacks=3),
    Condition(Name("Pain", "Боль"), max_stacks=5),
    Condition(Name("Disoriented", "Дезориентация"), Duration.ROUNDS, 1, max_stacks=2),
    Condition(Name("Stunned", "Оглушение"), Duration.ROUNDS, 1),
    Condition(Name("Fear", "Страх"), Duration.ROUNDS, 2, bonuses=(Bonus(Target.SKILL_CHECKS, -2),)),
    Condition(
        Name("Fatigued", "Выдохшийся"), Duration.REST, bonuses=(Bonus(Target.ALL_ROLLS, -5),)
    ),
    Condition(
        Name("Blinded", "Ослепление"),
        Duration.ROUNDS,
        1,
        bonuses=(Bonus(_MELEE, -4), Bonus(_RANGED, -8), _to(DEFENCE, -4)),
    ),
    Condition(Name("Prone", "Лежит"), bonuses=(_to(DEFENCE, -2, _MELEE), _to("dodge", 2, _RANGED))),
    Condition(Name("Grappled", "Схвачен"), bonuses=(_to("dodge", -2),), denies=("speed",)),
    Condition(Name("Entangled", "Спутан"), Duration.ROUND_END, denies=("dodge",)),
    Condition(Name("Pressed", "Зажат"), Duration.ROUND_END, denies=("dodge",)),
    Condition(Name("Off Guard", "Сбит с толку"), Duration.ROUND_END, denies=("block",)),
    Condition(Name("Small Cover", "Малое укрытие"), bonuses=(_to("block", 2),)),
    Condition(Name("Large Cover", "Большое укрытие"), bonuses=(_to("block", 4),)),
    Condition(Name("Knockout", "Нокаут")),
    Condition(Name("Dying", "Умирает")),
)
CONDITIONS: Mapping[str, Condition] = MappingProxyType({key_of(c.name): c for c in _CONDITIONS})


def add_stack(condition: str, stacks: int) -> tuple[str, int]:
    """The condition and its stacks after it is applied once more."""
    most = CONDITIONS[condition].max_stacks
    if condition == "disoriented" and stacks >= most:
        return "stunned", 1
    return condition, min(stacks + 1, most)
