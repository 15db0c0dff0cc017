from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Effect:
    """A named modifier to thresholds: to one skill's, to all under one stat, or else to all."""

    name: str
    value: int
    stat: str = ""
    skill: str = ""

    def covers(self, stat: str, skill: str = "") -> bool:
        return self.stat in ("", stat) and self.skill in ("", skill)
