from enum import StrEnum

__all__ = ["Duration"]


class Duration(StrEnum):
    """How long an effect lasts, in either game."""

    PERMANENT = "permanent"
    UNTIL_REMOVED = "until_removed"
    ROUND_END = "round_end"
    TURN_START = "turn_start"
    TURN_END = "turn_end"
    ROUNDS = "rounds"
    REST = "rest"
