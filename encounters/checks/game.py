"""What a game must supply for its checks. Its templates are in `encounters/<system>/`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, cast

from django.db.models import QuerySet

from characters.models import Character
from dedrel_site.campaigns.facts import Json, Record, Visibility
from dedrel_site.campaigns.models import EVERYTHING, Campaign
from dedrel_site.campaigns.writing import Change
from dedrel_site.web.text import fold
from dedrel_site.web.words import by_keyword
from encounters.checks.facts import Aim, Help, PendingDamage, Result, Subject, Thrown, Verdict
from encounters.models import Check, Roll, Status
from rules import Name
from rules.dice import DiceSource


@dataclass
class Play:
    """A check with its rolls, saved or not."""

    check: Check
    rolls: list[Roll]

    @property
    def betrays_hidden(self) -> bool:
        """Whether players would see the roll of someone whom they do not know of."""
        return self.check.visibility == Visibility.PUBLIC and any(r.is_veiled for r in self.rolls)

    @property
    def is_blind(self) -> bool:
        return self.check.visibility == Visibility.BLIND

    @property
    def hides_opponent(self) -> bool:
        """Whether a roller is not to learn that there is another side, or what it rolls."""
        is_public = self.check.visibility == Visibility.PUBLIC
        return not is_public and any(roll.is_opponent for roll in self.rolls)

    def with_status(self, *statuses: str) -> list[Roll]:
        return [roll for roll in self.rolls if roll.status in statuses]

    @property
    def is_complete(self) -> bool:
        return not (self.check.is_cancelled or self.with_status(Status.WAITING, Status.LATER))


def subject_of(roll: Roll) -> Subject:
    return Subject.load(roll.subject)


def pending_of(check: Check) -> PendingDamage | None:
    return PendingDamage.load(check.stakes) if check.stakes else None


def basis_of(roll: Roll, *, secrets: bool = True) -> Json:
    return cast(Json, roll.basis if secrets else roll.known_basis or roll.basis)


@dataclass(frozen=True)
class Judgement:
    """The results by the key of each roll, and the verdict on them all if there is one."""

    results: Mapping[str, Result]
    verdict: Verdict | None = None

    def names_winner(self, roll: Roll) -> bool:
        return self.verdict is not None and self.verdict.outcome == roll.key


@dataclass(frozen=True)
class Reroll:
    """A way to reroll, and whose it is. `is_open` is False where this roll rules it out.

    One that costs something names the `fund` that pays, and how many are `left` in it.
    """

    kind: str
    by: Character
    is_open: bool = True
    fund: str = ""
    left: int | None = None
    # Once it is taken: which die, and whether the GM allows it whatever the rules say.
    die: int = 0
    overrule: bool = False


@dataclass(frozen=True)
class Perk:
    """An aspect or a specialization: its field and value in a roll's form, and those `choices`."""

    name: str
    field: str
    value: str
    choices: Json


@dataclass(frozen=True)
class Tally:
    """What one result adds to the statistics."""

    faces: list[int]
    succeeded: bool | None
    marks: list[str]


class GameChecks(ABC):
    ladder: ClassVar[Mapping[int, Name]] = {}
    sides: int
    outcomes: tuple[str, ...]
    failures: tuple[str, ...]
    marks: tuple[str, ...]
    # The things that a subject covers, which find it as its name does, under its id.
    keywords: ClassVar[Mapping[str, Name]] = {}
    # The skills that a GM calls for most, offered without typing.
    usual: tuple[str, ...]

    @abstractmethod
    def list_subjects(self, campaign: Campaign) -> list[Subject]: ...

    def subjects(self, campaign: Campaign) -> Mapping[str, Subject]:
        """All that can be rolled, by an id such as "skill-stealth"."""

        def read() -> dict[str, Subject]:
            return {each.id: each for each in self.list_subjects(campaign)}

        return campaign.shared("subjects", read, of=EVERYTHING)

    def find_subjects(self, campaign: Campaign, typed: str) -> list[Subject]:
        """The subject with that name in either language, or those that begin with or cover it."""
        wanted, offered = fold(typed), [s for s in self.subjects(campaign).values() if not s.hidden]
        names = {s.id: {*map(fold, [s.name.en, s.name.ru, s.key])} for s in offered}
        exact = [s for s in offered if wanted in {s.id, *names[s.id]}]
        begun = [s for s in offered if any(n.startswith(wanted) for n in names[s.id])]
        return exact[:1] or begun or self.covering(campaign, typed)

    def covering(self, campaign: Campaign, typed: str) -> list[Subject]:
        offered = {key: s for key, s in self.subjects(campaign).items() if not s.hidden}
        keywords = {key: words for key, words in self.keywords.items() if key in offered}
        return [offered[key] for key in by_keyword(typed, keywords)]

    def hint(self, subject_id: str) -> str:
        """A line on what the subject covers, where the rulebook says."""
        return ""

    @abstractmethod
    def vet(self, play: Play) -> None:
        """Refuse a check that the rules do not allow, whoever rolls it."""

    @abstractmethod
    def basis(self, check: Check, roll: Roll, *, secrets: bool = True) -> Record:
        """What the roll adds up, from the sheet and the roll's choices."""

    def best_choices(self, check: Check, roll: Roll) -> Json:
        """The choices of someone who is not asked."""
        return {}

    def status_due(self, play: Play, roll: Roll) -> str:
        """Whether a roll that has not been made is waited for."""
        return Status.WAITING

    def admit(self, play: Play, roll: Roll, basis: Json) -> None:
        """Refuse a roll that may not be made on this basis."""
        return

    @abstractmethod
    def forecast(self, play: Play, roll: Roll, basis: Json) -> Result:
        """The sum and the odds. Refuses as `admit` does."""

    def may_take_10(self, check: Check, subject: Subject, character: Character) -> bool:
        return False

    def group_chance(self, play: Play, bases: list[Json]) -> str | None:
        """The chance of the verdict before anyone rolls. `bases` are of those who may."""
        return None

    @abstractmethod
    def throw(self, play: Play, roll: Roll, dice: DiceSource) -> Thrown: ...

    @abstractmethod
    def judge(self, play: Play, *, secrets: bool = True) -> Judgement: ...

    def hits(self, play: Play, roll: Roll, aim: Aim) -> bool:
        return roll.outcome not in self.failures

    def perks(self, roll: Roll) -> list[Perk]:
        """What the roller has that would help, if it applies."""
        return []

    @abstractmethod
    def rerolls(self, play: Play, roll: Roll) -> Iterator[Reroll]: ...

    @abstractmethod
    def funds(self, characters: QuerySet[Character]) -> dict[str, int]:
        """The rerolls that these characters can pay for now, by the `fund` of each `Reroll`."""

    @abstractmethod
    def reroll(
        self, change: Change, play: Play, roll: Roll, way: Reroll, dice: DiceSource
    ) -> Thrown:
        """Pay for a reroll, and return the roll's new `dice`."""

    def help_from(self, roll: Roll, helper: Character) -> Help | None:
        """The help that this character would give. None if the game has no help."""
        return None

    def start_session(self, change: Change) -> None:  # noqa: B027 - not every game has a use for it
        """Refill what a game session refills."""

    @abstractmethod
    def tally(self, result: Json) -> Tally: ...

    @abstractmethod
    def reference(self) -> dict[str, Any]:
        """The context of the odds page and the reference."""


@lru_cache(1024)
def subject(
    kind: str, key: str, name: Name, hidden: bool = False, stat: str | None = None
) -> Subject:
    return Subject(id=f"{kind}-{key}", type=kind, key=key, name=name, hidden=hidden, stat=stat)


GAME_CHECKS: dict[str, GameChecks] = {}


def game_checks(campaign: Campaign) -> GameChecks:
    return GAME_CHECKS[campaign.system]
