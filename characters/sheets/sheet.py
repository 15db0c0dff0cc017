"""A character as pages and rolls read it. Each game fills in its own numbers."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Protocol, Self, TypeVar

from django.db import models

from characters.models import (
    Character,
    EffectBase,
    Item,
    LedgerLine,
    Note,
    Part,
    Purse,
    SheetRow,
    Waiver,
)
from characters.models.money import Coins, in_coins
from characters.models.skills import SkillInfo, skill_list
from characters.sheets.history import Difference, WaiverFacts
from dedrel_site.campaigns.models import Campaign
from dedrel_site.campaigns.writing import Change
from dedrel_site.web.http import explain
from dedrel_site.web.keys import digest
from dedrel_site.web.text import Text, local
from rules import Name, Problem, Refusal, fight
from rules.fight.actions import Amount
from rules.names import Label

Row = TypeVar("Row", bound=models.Model)


@dataclass(frozen=True)
class Gauge(fight.Gauge):
    """As a page shows it. `key` is its field on the sheet's `basics`."""

    label: Text
    icon: str


class Tables:
    """The rows of sheets that are read together: each table once, and only if it is needed."""

    def __init__(self, characters: Sequence[Character]) -> None:
        self.characters = {each.pk: each for each in characters if each.pk}
        self._read: dict[type, dict[int, list[Any]]] = {}

    def rows(self, model: Any, character: Character) -> list[Any]:
        if model not in self._read:
            self._read[model] = defaultdict(list)
            ids = ", ".join(str(pk) for pk in self.characters) or "NULL"
            for row in model.where(f"character_id IN ({ids}) ORDER BY id"):
                row.character = self.characters[row.character_id]
                self._read[model][row.character_id].append(row)
        return self._read[model][character.pk]


@dataclass(frozen=True)
class Flaw:
    """A problem, with what a page needs to word it and to have it overruled."""

    problem: Problem
    skill: Name | None
    stat: Label
    # Tells apart the ways of having this problem that its numbers do not.
    particulars: str = ""

    @property
    def code(self) -> str:
        return self.problem.code

    @property
    def id(self) -> str:
        return f"{self.code}-{digest(self.problem, self.particulars)}"

    @property
    def facts(self) -> WaiverFacts:
        return WaiverFacts(
            code=self.code, stat=self.stat, skill=self.skill, amount=self.problem.amount
        )


class Sheet(ABC):
    """Without `secrets` it is the sheet as its player knows it, with no secret part counted."""

    # By key, the label and icon of each field of `basics` that play wears down.
    GAUGES: ClassVar[Mapping[str, tuple[Text, str]]]

    def __init__(self, character: Character, *, secrets: bool, tables: Tables | None = None):
        self.character, self._tables = character, tables or Tables([character])
        self.campaign = character.campaign
        self.secrets = secrets
        # Whether what is laid over it by a preview is being bought.
        self.growing = False
        self._rows: dict[type, list[Any]] = {}

    def rows(self, model: type[Row]) -> list[Row]:
        if model not in self._rows:
            found = self._tables.rows(model, self.character) if self.character.pk else []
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
    def note(self) -> str:
        return next((note.text for note in self.rows(Note) if not note.is_secret), "")

    @property
    def gm_note(self) -> str:
        return next((note.text for note in self.rows(Note) if note.is_secret), "")

    @property
    def purse(self) -> Purse:
        """Unsaved, if it has never had money."""
        return next(iter(self.rows(Purse)), None) or Purse(character=self.character)

    @property
    def coins(self) -> list[Coins]:
        return in_coins(self.campaign, self.purse.purse_in(self.campaign))

    def changes_to(self, combatant: Any) -> Iterable[tuple[Part, dict[str, Any]]]:
        """New values for the parts whose state the game keeps besides charges."""
        return ()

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
        waived = {each.problem for each in self.rows(Waiver)}
        return [flaw for flaw in map(self._flaw, self.problems()) if flaw.id not in waived]

    def _flaw(self, problem: Problem) -> Flaw:
        skill = skill_list(self.campaign)[problem.skill].name if problem.skill else None
        return Flaw(problem, skill, self.stat_name(problem.stat), self.particulars(problem))

    @property
    def asks_to_choose(self) -> bool:
        return any(f.code in ("specialization_due", "wrong_specialized_skills") for f in self.flaws)

    @classmethod
    def labelled(cls, gauge: fight.Gauge) -> Gauge:
        return Gauge(gauge.key, gauge.value, gauge.maximum, *cls.GAUGES[gauge.key])

    @property
    def gauges(self) -> list[Gauge]:
        return [self.labelled(each) for each in self.numbers.gauges]

    @property
    def gauge_values(self) -> dict[str, Amount]:
        return {gauge.key: gauge.value for gauge in self.numbers.gauges}

    @property
    def levels(self) -> dict[str, Amount]:
        stored = {key: getattr(self.basics, key) for key in self.GAUGES}
        return {key: value for key, value in stored.items() if value is not None}

    def _common(self) -> dict[str, Any]:
        """The fields that every game's `Combatant` has."""
        who = self.character
        return {
            "key": who.key,
            "is_npc": who.is_npc,
            "is_away": who.is_archived,
            "levels": self.levels,
            "effects": tuple(each.rule() for each in self.effects),
        }

    @property
    def consumables(self) -> list[Item]:
        return [item for item in self.rows(Item) if item.gets_used_up]

    @property
    def is_down(self) -> bool:
        return self.numbers.is_down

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
    def numbers(self) -> fight.Combatant:
        """The combatant, less what only a roll or an action needs. It takes fewer tables."""

    @abstractmethod
    def combatant(self) -> fight.Combatant: ...

    @property
    @abstractmethod
    def usables(self) -> Sequence[Part]:
        """The parts behind the combatant's actions and charges."""

    @property
    @abstractmethod
    def effects(self) -> Sequence[EffectBase]: ...

    @abstractmethod
    def problems(self) -> Iterable[Problem]: ...

    @abstractmethod
    def particulars(self, problem: Problem) -> str: ...

    @abstractmethod
    def stat_name(self, key: str) -> Label: ...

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
    facts = dict(flaw.facts) if isinstance(flaw, Flaw) else flaw
    stat, skill = local(facts["stat"]), local(facts["skill"] or "")
    return explain(Refusal(facts["code"], stat=stat, skill=skill, amount=facts["amount"]))
