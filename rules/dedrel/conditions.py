from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from rules.dedrel.effects import DEFENCE, Bonus, Target
from rules.duration import Duration
from rules.fight import Beat
from rules.names import Name, key_of


@dataclass(frozen=True, slots=True)
class Tick:
    """Damage for each stack, once a round: a number, or a die if it has `sides`."""

    beat: Beat
    amount: int = 1
    sides: int = 0
    damage_type: str = ""

    def formula(self, stacks: int) -> str:
        return f"{self.amount * stacks}{f'd{self.sides}' if self.sides else ''}"


@dataclass(frozen=True, slots=True)
class Condition:
    """`duration` and `rounds` are how long it lasts unless the GM says otherwise.

    `surcharge` is what each stack adds to a cost in AP. `whole_rounds` is for its `Timer`.
    """

    name: Name
    duration: Duration = Duration.UNTIL_REMOVED
    rounds: int | None = None
    max_stacks: int = 1
    bonuses: tuple[Bonus, ...] = ()
    denies: tuple[str, ...] = ()
    tick: Tick | None = None
    surcharge: int = 0
    whole_rounds: bool = False
    incapacitates: bool = False
    ended_by_healing: bool = False

    @property
    def hinders_acting(self) -> bool:
        return bool(self.surcharge or self.incapacitates)

    @property
    def can_help(self) -> bool:
        return any(bonus.value > 0 for bonus in self.bonuses)


def _to(key: str, value: int, against: Target | None = None) -> Bonus:
    return Bonus(Target.VALUE, value, key, against)


_MELEE, _RANGED = Target.MELEE_ATTACKS, Target.RANGED_ATTACKS
_CONDITIONS = (
    Condition(
        Name("Bleeding", "Кровотечение"),
        max_stacks=5,
        tick=Tick(Beat.PLACE_START, 3),
        ended_by_healing=True,
    ),
    Condition(
        Name("Burning", "Горение"),
        Duration.ROUNDS,
        3,
        max_stacks=5,
        tick=Tick(Beat.PLACE_START, 3, damage_type="heat"),
    ),
    Condition(
        Name("Poisoned", "Отравление"),
        Duration.ROUNDS,
        3,
        max_stacks=3,
        tick=Tick(Beat.PLACE_END, sides=4),
    ),
    Condition(Name("Pain", "Боль"), max_stacks=5, surcharge=1),
    Condition(Name("Disoriented", "Дезориентация"), Duration.ROUNDS, 1, max_stacks=2, surcharge=1),
    Condition(Name("Stunned", "Оглушение"), Duration.ROUNDS, 1, surcharge=3, whole_rounds=True),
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
    Condition(Name("Knockout", "Нокаут"), incapacitates=True),
    Condition(Name("Dying", "Умирает"), incapacitates=True, ended_by_healing=True),
)
CONDITIONS: Mapping[str, Condition] = MappingProxyType({key_of(c.name): c for c in _CONDITIONS})


def add_stack(condition: str, stacks: int) -> tuple[str, int]:
    """The condition and its stacks after it is applied once more."""
    most = CONDITIONS[condition].max_stacks
    if condition == "disoriented" and stacks >= most:
        return "stunned", 1
    return condition, min(stacks + 1, most)


def stack_restarts(condition: str, stacks: int, duration: str) -> bool:
    """Whether applying it once more sets its length back to the usual one.

    The site does not use it: by our ruling the longer duration holds, which `Timer.outlasts` finds.
    """
    counts_rounds = CONDITIONS[condition].max_stacks > 1 and duration == Duration.ROUNDS
    return counts_rounds or add_stack(condition, stacks)[0] != condition


def total_stacks(applied: Iterable[tuple[str, int]]) -> dict[str, int]:
    """The stacks in force when a condition comes from several sources."""
    stacks: Counter[str] = Counter()
    for key, count in applied:
        stacks[key] += count
    return {key: min(count, CONDITIONS[key].max_stacks) for key, count in stacks.items()}


def is_incapacitated(conditions: Iterable[str]) -> bool:
    return any(CONDITIONS[key].incapacitates for key in conditions)
