"""The rules of Dedrel and DDR 3.0 as plain functions over immutable values.

`rules.dice` throws dice and reads expressions; `rules.dedrel` and `rules.ddr` are the games.
Whatever the rules forbid raises `Refusal`.
"""

from rules.names import Name
from rules.refusal import Refusal

__all__ = ["Name", "Refusal"]
