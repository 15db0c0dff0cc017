from dataclasses import dataclass

__all__ = ["Problem"]


@dataclass(frozen=True, slots=True)
class Problem:
    """A broken build rule: where it is, and by how many points or levels if that applies.

    `stat` is the key of a DDR stat or of a Dedrel attribute.
    """

    code: str
    stat: str = ""
    skill: str = ""
    amount: int = 0


def misspent(points: str, left: int, stat: str = "") -> list[Problem]:
    """The problem, if any, of having `left` of some kind of points."""
    code = f"{points}_points_{'unspent' if left > 0 else 'overspent'}"
    return [Problem(code, stat, amount=abs(left))] if left else []
