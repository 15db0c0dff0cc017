from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any, Self

from rules import fight
from rules.dedrel.effects import DEFENCE, Bonus, Effect, Target
from rules.duration import Duration
from rules.fight.queue import Beat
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

    `surcharge` is what each stack adds to a cost in AP. `whole_rounds` is for its `Timer`. One that
    `allows` some manoeuvres forbids the rest.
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
    allows: tuple[str, ...] = ()
    is_extended: bool = False

    @property
    def hinders_acting(self) -> bool:
        return bool(self.surcharge or self.incapacitates or self.allows)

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
# Drinking a potion is a way to Interact.
_BARE_MOVES = ("interact", "use_item", "move")
_EXTENDED = (
    Condition(Name("Terror", "Ужас"), Duration.ROUNDS, 2, allows=_BARE_MOVES),
    Condition(Name("Suffocating", "Удушение"), max_stacks=10),
    Condition(Name("Full Paralysis", "Полный паралич"), Duration.ROUNDS, 3, incapacitates=True),
    Condition(Name("Partial Paralysis", "Частичный паралич"), Duration.ROUNDS, 3),
    Condition(
        Name("Withering", "Увядание"),
        Duration.ROUNDS,
        3,
        bonuses=(Bonus(Target.NEXT_ATTACK, -1, "dice_step", is_kept=True),),
    ),
    Condition(Name("Exhausted", "Без Сил"), Duration.REST, allows=_BARE_MOVES),
    Condition(Name("Clinch", "В клинче")),
    Condition(Name("Frenzy", "Исступление"), bonuses=(Bonus(Target.SPECIAL, 1, "ignores_wounds"),)),
    Condition(
        Name("False Life", "Ложная жизнь"), bonuses=(Bonus(Target.SPECIAL, 1, "no_healing"),)
    ),
    Condition(Name("Curse", "Проклятье")),
)
CONDITIONS: Mapping[str, Condition] = MappingProxyType(
    {key_of(c.name): c for c in _CONDITIONS}
    | {key_of(c.name): replace(c, is_extended=True) for c in _EXTENDED}
)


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


@dataclass(frozen=True, kw_only=True)
class ActiveEffect(fight.ActiveEffect):
    """A `condition`, of which the rules say what it does, or else an `Effect` of these values."""

    condition: str = ""
    bonuses: tuple[Bonus, ...] = ()
    explosions: int = 0
    help_bonus: int = 0
    unmodifiable: bool = False
    # A target bears one imbuement at a time.
    is_imbuement: bool = False

    @classmethod
    def of(cls, condition: str, **values: Any) -> Self:
        """A condition, with its usual duration unless `values` give another."""
        rule = CONDITIONS[condition]
        usual = cls(key=condition, name=rule.name, duration=rule.duration, rounds=rule.rounds or 1)
        return replace(usual, condition=condition, **values)

    @property
    def rule(self) -> Effect:
        """Named by its key, so that a roll's modifier can be traced back to it."""
        permanent = self.duration is Duration.PERMANENT
        if self.condition == "suffocating":
            return Effect(self.key, [Bonus(Target.ALL_ROLLS, -self.stacks)], permanent)
        if condition := CONDITIONS.get(self.condition):
            return Effect(self.key, condition.bonuses, permanent, denies=condition.denies)
        bends = self.explosions, self.help_bonus, self.unmodifiable
        return Effect(self.key, self.bonuses, permanent, *bends)

    @property
    def is_apparent(self) -> bool:
        return super().is_apparent or bool(self.condition and not self.is_secret)

    @property
    def is_innate(self) -> bool:
        return super().is_innate and (not self.condition or self.duration is Duration.PERMANENT)

    @property
    def is_ended_by_healing(self) -> bool:
        return bool(self.condition) and CONDITIONS[self.condition].ended_by_healing

    @property
    def hinders_acting(self) -> bool:
        if self.condition:
            return CONDITIONS[self.condition].hinders_acting
        lowered = [bonus for bonus in self.bonuses if bonus.value < 0]
        return any(b.target is Target.ATTRIBUTE or b.key.startswith("ap_") for b in lowered)

    def replaces(self, other: Self) -> bool:
        return self.is_imbuement and other.is_imbuement

    def timer(self, bearer: str) -> fight.Timer:
        timer = super().timer(bearer)
        is_whole = self.condition and CONDITIONS[self.condition].whole_rounds
        return replace(timer, whole_rounds=self.duration is Duration.ROUNDS) if is_whole else timer

    def stacked_on(
        self, others: Iterable[Self], bearer: str = "", queue: fight.Queue[Any] | None = None
    ) -> Self | None:
        """A condition gains a stack, and lasts the longer of the two durations."""
        same = (e for e in others if (e.condition, e.is_secret) == (self.condition, self.is_secret))
        if not self.condition or (old := next(same, None)) is None:
            return None
        condition, stacks = add_stack(old.condition, old.stacks)
        usual = self.of(self.condition)
        if condition == old.condition:
            timed = self if self.timer(bearer).outlasts(old.timer(bearer), queue) else old
        elif (self.duration, self.rounds) == (usual.duration, usual.rounds):
            # What it turns into has a length of its own, unless the GM has given another.
            timed = self.of(condition)
        else:
            timed = self
        timing = {name: getattr(timed, name) for name in ("duration", "rounds", "anchor", "begun")}
        name = CONDITIONS[condition].name
        return replace(old, condition=condition, name=name, stacks=stacks, **timing)
