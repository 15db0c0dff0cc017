"""One character's check: the ladder and its gates, the ways to make it, and luck."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from types import MappingProxyType

from rules.dedrel.rolls import D10, ModifierType, Roller, Term, passive, throw
from rules.dice import DiceSource
from rules.names import Name
from rules.refusal import Refusal

LADDER: Mapping[int, Name] = MappingProxyType(
    {
        3: Name("Trivial", "Тривиально"),
        6: Name("Easy", "Просто"),
        9: Name("Medium", "Средне"),
        12: Name("Hard", "Сложно"),
        15: Name("Very hard", "Очень сложно"),
        18: Name("Near impossible", "На грани возможного"),
    }
)
GATE_RANK = 3
RANK_GATE_DC = 15
SPECIALIZATION_GATE_DC = 18


class Gate(StrEnum):
    """A gate's value is the code of its refusal."""

    RANK = "needs_rank"
    SPECIALIZATION = "needs_specialization"


def closed_gates(roller: Roller, dc: int) -> tuple[Gate, ...]:
    """The gates that keep `roller` from a step of the ladder, in the order they are tested."""
    _require_step(dc)
    gates = []
    if dc >= RANK_GATE_DC and roller.rank < GATE_RANK:
        gates.append(Gate.RANK)
    if dc >= SPECIALIZATION_GATE_DC and not roller.has(ModifierType.SPECIALIZATION):
        gates.append(Gate.SPECIALIZATION)
    return tuple(gates)


def admit(
    roller: Roller, dc: int | None, *, in_combat: bool, waive_gates: bool = False
) -> tuple[Gate, ...]:
    """Refuse a check that may not be made. Return the gates that were waived for it."""
    gates = () if dc is None else closed_gates(roller, dc)
    if gates and not waive_gates:
        need = f"rank {GATE_RANK}" if gates[0] is Gate.RANK else "a specialization that applies"
        raise Refusal(
            gates[0].value, f"DC {dc} needs {need}.", dc=dc, rank=roller.rank, needed=GATE_RANK
        )
    if in_combat and roller.has(ModifierType.HELP):
        raise Refusal("help_in_combat", "Help works only out of combat.")
    return gates


def _require_step(dc: int) -> None:
    if dc in LADDER:
        return
    nearest = min(LADDER, key=lambda step: abs(step - dc))
    if dc > max(LADDER):
        modifier, advice = 0, ", or rule it impossible"
    elif dc > nearest:
        modifier, advice = -2, ", with -2 if something hinders"
    else:
        modifier, advice = 2, ", with +2 if something helps"
    message = f"DC {dc} is not on the ladder: use {nearest}{advice}."
    raise Refusal("dc_off_ladder", message, dc=dc, nearest=nearest, modifier=modifier)


class Mode(StrEnum):
    ROLL = "roll"
    TAKE5 = "take5"
    TAKE10 = "take10"
    SAVE = "save"


class Outcome(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"


@dataclass(frozen=True, kw_only=True)
class Check:
    """A finished check with all that explains it.

    `replaced` holds the dice that luck rerolled, oldest first, and `luck_spent_by` who paid.
    """

    roller: Roller
    mode: Mode
    die: D10 | None = None
    dc: int | None = None
    save_bonus: int = 0
    waived: tuple[Gate, ...] = ()
    unmodifiable: bool = False
    replaced: tuple[D10, ...] = ()
    luck_spent_by: tuple[str, ...] = ()

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.roller.terms

    @property
    def base(self) -> int:
        """What the die came to, or the 5 or 10 that was taken instead."""
        if self.die:
            return self.die.value
        return 5 if self.mode is Mode.TAKE5 else 10

    @property
    def total(self) -> int:
        return self.base + self.roller.bonus + self.save_bonus

    @property
    def fumbled(self) -> bool:
        return self.die is not None and self.die.fumbled

    @property
    def outcome(self) -> Outcome | None:
        """None when there is no DC to judge by, though a fumble is a fumble even then."""
        if self.fumbled:
            return Outcome.FUMBLE
        if self.dc is None:
            return None
        return Outcome.SUCCESS if self.total >= self.dc else Outcome.FAILURE

    @property
    def succeeded(self) -> bool:
        return self.outcome is Outcome.SUCCESS

    def __str__(self) -> str:
        words = [str(self.die or f"take {self.base}"), f"+ rank {self.roller.rank}"]
        if self.save_bonus:
            words.append(f"{'-' if self.save_bonus < 0 else '+'} {abs(self.save_bonus)} save bonus")
        words += [*map(str, self.terms), f"= {self.total}"]
        if self.dc is not None:
            words.append(f"against DC {self.dc}")
        return " ".join(words) + (f": {self.outcome}" if self.outcome else "")


def check(
    roller: Roller,
    dice: DiceSource,
    *,
    dc: int | None = None,
    in_combat: bool = False,
    waive_gates: bool = False,
    unmodifiable: bool = False,
) -> Check:
    """Roll against a step of the ladder, or with no DC just for the total."""
    waived = admit(roller, dc, in_combat=in_combat, waive_gates=waive_gates)
    die = throw(dice, roller.explosions)
    return Check(
        roller=roller, mode=Mode.ROLL, die=die, dc=dc, waived=waived, unmodifiable=unmodifiable
    )


def check_against(
    roller: Roller,
    dice: DiceSource,
    *,
    target: int,
    in_combat: bool = False,
    unmodifiable: bool = False,
) -> Check:
    """Roll against a defence or someone's total, which neither ladder nor gates bind."""
    admit(roller, None, in_combat=in_combat)
    die = throw(dice, roller.explosions)
    return Check(roller=roller, mode=Mode.ROLL, die=die, dc=target, unmodifiable=unmodifiable)


def take5(
    roller: Roller, *, dc: int | None = None, in_combat: bool = False, waive_gates: bool = False
) -> Check:
    """The passive score: 5 + rank + permanent modifiers."""
    waived = admit(roller, dc, in_combat=in_combat, waive_gates=waive_gates)
    return Check(roller=passive(roller), mode=Mode.TAKE5, dc=dc, waived=waived)


def take10(
    roller: Roller,
    *,
    calm: bool,
    dc: int | None = None,
    in_combat: bool = False,
    waive_gates: bool = False,
) -> Check:
    """Unhurried work. `calm` is the GM's word: no threat, ample time, nothing to lose."""
    waived = admit(roller, dc, in_combat=in_combat, waive_gates=waive_gates)
    if roller.rank < 1:
        raise Refusal("take10_untrained", "Taking 10 needs rank 1.")
    if in_combat:
        raise Refusal("take10_in_combat", "Nobody can take 10 in combat.")
    if not calm:
        raise Refusal("take10_needs_calm", "Taking 10 needs a calm situation.")
    return Check(roller=roller, mode=Mode.TAKE10, dc=dc, waived=waived)


def save(roller: Roller, dice: DiceSource, *, dc: int | None = None, save_bonus: int = 0) -> Check:
    """A save against any DC. The roller's rank is that of the attribute."""
    die = throw(dice, roller.explosions)
    return Check(roller=roller, mode=Mode.SAVE, die=die, dc=dc, save_bonus=save_bonus)


@dataclass(frozen=True, slots=True)
class LuckReroll:
    check: Check
    points_left: int


def spend_luck(
    check: Check, dice: DiceSource, *, points: int, die: int = 0, by: str = "roller"
) -> LuckReroll:
    """Reroll the die at index `die`: those before it stay, and those after it go.

    `by` tells the roller from the target of the roll, since each may spend one point on it.
    """
    old = rerollable_die(check)
    if points < 1:
        raise Refusal("no_luck", "There are no luck points left.")
    if by in check.luck_spent_by:
        raise Refusal("luck_already_spent", "A character can spend one luck point on a check.")
    rerolled = replace(
        check,
        die=throw(dice, check.roller.explosions, faces_before(old, die)),
        replaced=(*check.replaced, old),
        luck_spent_by=(*check.luck_spent_by, by),
    )
    return LuckReroll(rerolled, points - 1)


def rerollable_die(check: Check) -> D10:
    if check.unmodifiable:
        raise Refusal("unmodifiable", "Luck cannot change this roll.")
    if check.mode is not Mode.ROLL or check.die is None:
        raise Refusal("luck_needs_skill_roll", "Luck rerolls only the die of a skill check.")
    return check.die


def faces_before(die: D10, index: int) -> tuple[int, ...]:
    if not 0 <= index < len(die.faces):
        raise Refusal("no_such_die", "This roll has no such die.", die=index)
    return die.faces[:index]
