"""One character's check: rolled, taken without a die, or a save."""

from dataclasses import dataclass
from enum import StrEnum

from rules.dedrel.die import D10, throw
from rules.dedrel.difficulty import Gate, admit
from rules.dedrel.modifiers import Roller, Term, passive
from rules.dice import DiceSource
from rules.refusal import Refusal


class Mode(StrEnum):
    ROLL = "roll"
    TAKE5 = "take5"
    TAKE10 = "take10"
    SAVE = "save"


class Outcome(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"


@dataclass(frozen=True, slots=True, kw_only=True)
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
