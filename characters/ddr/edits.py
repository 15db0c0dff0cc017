from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from characters.ddr.models import Skill, Stat
from characters.ddr.sheet import DdrSheet
from characters.models.skills import skill_list
from characters.sheets.history import Difference, set_values
from dedrel_site.campaigns.writing import Change
from rules import ddr


@dataclass(frozen=True)
class Edits:
    """`focus` may name a "primary" and a "secondary" stat. The rules heed them only on a tie."""

    stats: Mapping[str, int] = field(default_factory=dict)
    focus: Mapping[str, str] = field(default_factory=dict)
    points: Mapping[str, int] = field(default_factory=dict)
    specialized: Mapping[str, bool] = field(default_factory=dict)
    typed: Mapping[str, int | None] = field(default_factory=dict)

    def _focus(self, sheet: DdrSheet) -> tuple[str, str]:
        primary = self.focus.get("primary") or sheet.focus[0]
        secondary = self.focus.get("secondary") or sheet.focus[1]
        if primary == secondary:
            # Choosing the secondary stat as primary swaps the two.
            secondary = sheet.focus[0]
        return ddr.settle_focus({**sheet.stat_values, **self.stats}, primary, secondary)

    def preview(self, sheet: DdrSheet) -> None:
        sheet.focus = self._focus(sheet)
        sheet.stat_values |= self.stats
        sheet.points |= self.points
        sheet.specialized |= self.specialized

    def apply(
        self, change: Change, sheet: DdrSheet, *, bought: bool = False
    ) -> Iterator[Difference]:
        primary, secondary = self._focus(sheet)
        for key, value in self.stats.items():
            yield from set_values(change, sheet.row(Stat, key), {"value": value}, key)
        yield from set_values(change, sheet.basics, {"primary": primary, "secondary": secondary})
        given: dict[str, Mapping[str, int | None]] = {
            "points": self.points,
            "specialized": self.specialized,
            "typed": self.typed,
        }
        for key, skill in skill_list(sheet.campaign).items():
            if values := {name: by_key[key] for name, by_key in given.items() if key in by_key}:
                yield from set_values(change, sheet.row(Skill, key), values, skill.name)
