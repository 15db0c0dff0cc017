"""What a seat may do to a sheet, by the campaign's setting."""

from dataclasses import dataclass

from rules import Refusal


@dataclass(frozen=True)
class Rights:
    """`keep`: health, inventory, notes and spending awards. `build`: everything but the GM's."""

    gm: bool
    keep: bool
    build: bool

    def allow(self, right: str) -> bool:
        return bool(getattr(self, right))

    def require(self, right: str) -> None:
        if not self.allow(right):
            raise Refusal("gm_only")
