"""The DC ladder, its gates, and the other reasons why a check may not be made."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType

from rules.dedrel.modifiers import ModifierType, Roller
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
