"""A character as pages and rolls read it. Each game fills in its own numbers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal, Protocol, Self, TypeVar

from django.db import models

from characters.models import Character, EffectBase, Item, LedgerLine, Note, SheetRow, Waiver
from characters.models.skills import SkillInfo, skill_list
from characters.sheets import lookups
from characters.sheets.history import Difference
from dedrel_site.campaigns.models import Campaign
from dedrel_site.campaigns.writing import Change
from dedrel_site.web.keys import digest
from dedrel_site.web.refusals import explain
from dedrel_site.web.text import local
from rules import Name, Problem, Refusal
from rules.fight import Vigour, vigour

Row = TypeVar("Row", bound=models.Model)
# Damage, healing, or setting the value outright.
Sign = Literal["-", "+", "="]


@dataclass(frozen=True)
class Gauge:
    """A value that play wears down. `key` is its field on the sheet's `basics`."""

    key: str
    label: str
    icon: str
    value: Decimal | int
    maximum: int

    @classmethod
    def of(cls, basics: SheetRow, key: str, icon: str, maximum: int, label: str = "") -> Self:
        stored = getattr(basics, key)
        label = label or str(getattr(basics._meta.get_field(key), "verbose_name", key))
        return cls(key, label, icon, maximum if stored is None else min(stored, maximum), maximum)

    def moved(self, sign: Sign, amount: Decimal | int) -> Decimal | int:
        value = {"-": self.value - amount, "+": self.value + amount, "=": amount}[sign]
        return max(0, min(value, self.maximum))


def whole(amount: Decimal) -> int:
    if amount != int(amount):
        raise Refusal("whole_number_needed")
    return int(amount)


@dataclass(frozen=True)
class Flaw:
    """A problem, with what a page needs to word it and to have it overruled."""

    problem: Problem
    skill: Name | None
    stat: Name | str
    # Tells apart the ways of having this problem that its numbers do not.
    particulars: str = ""

    @property
    def code(self) -> str:
        return self.problem.code

    @property
    def id(self) -> str:
        return f"{self.code}-{digest(self.problem, self.particulars)}"


class Sheet(ABC):
    """Without `secrets` it is the sheet as its player knows it, with no secret part counted."""

    def __init__(self, character: Character, *, secrets: bool) -> None:
        self.character = character
        self.campaign = character.campaign
        self.secrets = secrets
        # Whether what is laid over it by a preview is being bought.
        self.growing = False
        self._rows: dict[type, list[Any]] = {}

    def rows(self, model: type[Row]) -> list[Row]:
        if model not in self._rows:
            found = lookups.rows_of(model, self.character) if self.character.pk else []
            self._rows[model] = [
                row for row in found if self.secrets or not getattr(row, "is_secret", False)
            ]
        return self._rows[model]

    def lay_out(self, rows: Iterable[models.Model]) -> Self:
        """Give an unsaved character these rows."""
        for row in rows:
            self._rows.setdefault(type(row), []).append(row)
        return self

    def row(self, model: type[Row], key: str) -> Row:
        """The row with that key, or an unsaved one with its defaults."""
        found = (row for row in self.rows(model) if getattr(row, "key", None) == key)
        return next(found, None) or model(character=self.character, key=key)

    @property
    def items(self) -> list[Item]:
        return self.rows(Item)

    @property
    def note(self) -> str:
        return next((note.text for note in self.rows(Note) if not note.is_secret), "")

    @property
    def gm_note(self) -> str:
        return next((note.text for note in self.rows(Note) if note.is_secret), "")

    @property
    def has_secrets(self) -> bool:
        return bool(self.gm_note) or any(effect.is_secret for effect in self.effects)

    @property
    def ledger(self) -> list[LedgerLine]:
        return sorted(self.rows(LedgerLine), key=lambda line: -line.pk)

    @staticmethod
    def has_growth(campaign: Campaign) -> bool:
        return True

    @property
    def can_grow(self) -> bool:
        settled = not (self.character.is_npc or self.character.is_draft)
        return settled and self.has_growth(self.campaign)

    def skills_in_use(self, used: Iterable[str]) -> list[SkillInfo]:
        """The campaign's skills. A hidden one stays on a sheet that has something in it."""
        kept = set(used)
        return [s for s in skill_list(self.campaign).values() if s.key in kept or not s.is_hidden]

    @cached_property
    def flaws(self) -> list[Flaw]:
        """What the GM has not overruled. NPCs have no budgets."""
        if self.character.is_npc:
            return []
        skills, waived = skill_list(self.campaign), {each.problem for each in self.rows(Waiver)}
        flaws = [
            Flaw(
                p,
                skills[p.skill].name if p.skill else None,
                self.stat_name(p.stat),
                self.particulars(p),
            )
            for p in self.problems()
        ]
        return [flaw for flaw in flaws if flaw.id not in waived]

    @property
    def asks_to_choose(self) -> bool:
        return any(f.code in ("specialization_due", "wrong_specialized_skills") for f in self.flaws)

    @property
    def gauge_values(self) -> dict[str, Decimal | int]:
        return {gauge.key: gauge.value for gauge in self.gauges}

    def gauge(self, *keys: str) -> Gauge:
        """The gauge with one of these keys, or else the first, which is health."""
        return next((each for each in self.gauges if each.key in keys), self.gauges[0])

    def ended_by_healing(self, gauge: Gauge, amount: Decimal | int) -> list[EffectBase]:
        heals = amount and gauge.key == self.gauges[0].key
        return [each for each in self.effects if heals and each.is_ended_by_healing]

    @property
    def is_down(self) -> bool:
        return self.gauges[0].value == 0

    @property
    def can_act(self) -> bool:
        return not (self.is_down or self.character.is_archived)

    @property
    def vigour(self) -> Vigour:
        return vigour(self.gauges[0].value, self.gauges[0].maximum)

    @property
    def adjustable(self) -> list[Gauge]:
        """What damage, healing or a typed number can change."""
        return self.gauges

    @property
    @abstractmethod
    def basics(self) -> SheetRow:
        """The row that holds the gauges. One that is None there is full, whatever its maximum."""

    @property
    @abstractmethod
    def gauges(self) -> list[Gauge]: ...

    @property
    @abstractmethod
    def effects(self) -> Sequence[EffectBase]: ...

    @abstractmethod
    def problems(self) -> Iterable[Problem]: ...

    @abstractmethod
    def particulars(self, problem: Problem) -> str: ...

    @abstractmethod
    def stat_name(self, key: str) -> Name | str: ...

    @abstractmethod
    def adjusted(self, gauge: Gauge, sign: Sign, amount: Decimal) -> dict[str, Any]:
        """The values of `basics` after damage or healing."""

    @abstractmethod
    def score(self, skill: str) -> int:
        """How good the character is at a skill, for comparing the party."""

    @abstractmethod
    def cost_from(self, before: Self) -> int:
        """The price of growing from `before` into this sheet."""


class SheetEdits(Protocol):
    """Only the numbers that were changed, so that two people can save parts of one sheet."""

    def preview(self, sheet: Any) -> None:
        """Lay the edits over a sheet that has just been read."""

    def apply(
        self, change: Change, sheet: Any, *, bought: bool = False
    ) -> Iterator[Difference]: ...


def worded(flaw: Flaw | Mapping[str, Any]) -> str:
    """A problem in plain words, from a sheet or from the entry that overruled it."""
    if isinstance(flaw, Flaw):
        flaw = {
            "code": flaw.code,
            "stat": flaw.stat,
            "skill": flaw.skill,
            "amount": flaw.problem.amount,
        }
    stat, skill = local(flaw["stat"]), local(flaw["skill"] or "")
    return explain(Refusal(flaw["code"], stat=stat, skill=skill, amount=flaw["amount"]))
