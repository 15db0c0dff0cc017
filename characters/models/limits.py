"""What a sheet may hold, and what a seat may do to one."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db import models

from rules import Refusal

NAME_LENGTH = 60
CONCEPT_LENGTH = 140
SKILL_KEY_LENGTH = 40
FORMULA_LENGTH = 100
ORIGIN_LENGTH = 120
MAX_MONEY = 999_999_999
DESCRIPTION_LENGTH = 2000
NOTE_LENGTH = 20_000

# A model's number fields and their bounds, for the database and its forms alike.
Ranges = Mapping[str, tuple[int, int]]


def range_checks(ranges: Ranges) -> list[models.BaseConstraint]:
    return [
        models.CheckConstraint(
            name=f"%(app_label)s_%(class)s_{name}", condition=models.Q(**{f"{name}__range": limits})
        )
        for name, limits in ranges.items()
    ]


def unique(*fields: str) -> models.BaseConstraint:
    name = f"%(app_label)s_%(class)s_by_{'_'.join(fields)}"
    return models.UniqueConstraint(fields=fields, name=name)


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
