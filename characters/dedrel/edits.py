from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field

from characters.dedrel.labels import DERIVED
from characters.dedrel.models import Attribute, Bloodline, Override, Skill
from characters.dedrel.sheet import DedrelSheet
from characters.models.skills import skill_list
from characters.sheets.history import Difference, in_both_languages, set_values
from dedrel_site.campaigns.writing import Change
from rules import Name, dedrel


@dataclass(frozen=True)
class Edits:
    basics: Mapping[str, int] = field(default_factory=dict)
    attributes: Mapping[str, int] = field(default_factory=dict)
    skills: Mapping[str, int] = field(default_factory=dict)
    overrides: Mapping[str, int | None] = field(default_factory=dict)
    bloodlines: Mapping[str, int] = field(default_factory=dict)

    def preview(self, sheet: DedrelSheet) -> None:
        sheet.basics = copy(sheet.basics)
        for name, value in self.basics.items():
            setattr(sheet.basics, name, value)
        sheet.attribute_ranks |= self.attributes
        sheet.skill_ranks |= self.skills
        if self.bloodlines:
            sheet.bloodline_ranks |= self.bloodlines
        merged = {**sheet.overrides, **self.overrides}
        sheet.overrides = {key: value for key, value in merged.items() if value is not None}

    def apply(
        self, change: Change, sheet: DedrelSheet, *, bought: bool = False
    ) -> Iterator[Difference]:
        yield from set_values(change, sheet.basics, self.basics)
        skills = skill_list(sheet.campaign)
        for key, rank in self.attributes.items():
            row = sheet.row(Attribute, key)
            yield from _set_rank(change, row, rank, dedrel.ATTRIBUTES[key], bought=bought)
        for key, rank in self.skills.items():
            yield from _set_rank(
                change, sheet.row(Skill, key), rank, skills[key].name, bought=bought
            )
        for key, rank in self.bloodlines.items():
            yield from set_values(
                change, sheet.row(Bloodline, key), {"rank": rank}, dedrel.BLOODLINES[key]
            )
        for key, value in self.overrides.items():
            label = in_both_languages(DERIVED[key])
            yield from set_values(change, sheet.row(Override, key), {"value": value}, label)


def _set_rank(
    change: Change, row: Attribute | Skill, rank: int, name: Name, *, bought: bool
) -> list[Difference]:
    # The last ranks to be bought are the first to go.
    paid_for = max(0, row.bought + rank - row.rank) if bought or rank < row.rank else row.bought
    differences = set_values(change, row, {"rank": rank, "bought": paid_for}, name)
    return [each for each in differences if each.field == "rank"]
