"""The rules of Dedrel and DDR 3.0 as plain functions over immutable values.

`rules.dice` throws dice and reads expressions, and `rules.fight` keeps turns and rounds;
`rules.dedrel` and `rules.ddr` are the games. Whatever the rules forbid raises `Refusal`.
"""

from rules.duration import Duration
from rules.names import Name
from rules.problem import Problem
from rules.refusal import Refusal

__all__ = ["Duration", "Name", "Problem", "Refusal"]
