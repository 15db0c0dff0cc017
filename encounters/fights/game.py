"""What a game must supply for its fights and rests. Its part of the tracker is `fight.html`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from django import forms

from characters.models import EffectBase, Item, Part
from characters.sheets.amounts import Amount
from characters.sheets.sheet import Sheet
from dedrel_site.campaigns.models import Campaign
from encounters.checks.game import Facts
from rules import Name, Refusal
from rules.dice import DiceSource
from rules.fight import Beat, Place, RoundStyle

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise

    from encounters.fights.scene import Scene


@dataclass(frozen=True)
class Blow:
    """`kind` is a damage type or a gauge. A game ignores one that it does not know."""

    amount: Amount
    kind: str = ""
    piercing: int = 0


@dataclass(frozen=True)
class Remedy:
    """A way to heal. Its `part` is spent, and with a `skill` it takes a check."""

    id: str
    label: Name | str
    part: Part | None = None
    formula: str = ""
    percent: int = 0
    skill: str = ""
    left: int | None = None

    @property
    def is_for_one(self) -> bool:
        return bool(self.skill or self.percent) or isinstance(self.part, Item)


@dataclass(frozen=True)
class Refill:
    """What a rest does to one row. `before` and `after` are as people count them."""

    row: Any
    label: Name | str
    values: Facts
    before: float
    after: float


class GameFights(ABC):
    rolls_initiative: ClassVar[bool]
    usual_dc: ClassVar[int | None] = None
    rests: ClassVar["dict[str, _StrOrPromise]"]

    def style(self, campaign: Campaign) -> RoundStyle:
        return RoundStyle.SINGLE

    def traits(self, sheet: Any) -> Facts:
        """The fields of a place that follow from the sheet. They are shared, so never changed."""
        return {"key": sheet.character.key, "can_act": sheet.can_act}

    def place(self, traits: Facts, stored: Facts) -> Place:
        return Place(**traits, **stored)

    def stored(self, place: Any) -> Facts:
        return {name: getattr(place, name) for name in ("rank", "reached", "gone", "passed")}

    @abstractmethod
    def initiative(self, sheet: Any, dice: DiceSource) -> tuple[tuple[int, ...], Facts]:
        """A rank, and facts with a "total". Under "known" is the same without secret effects."""

    def ticks(self, sheet: Any, beat: Beat) -> Iterator[tuple[EffectBase, str, str]]:
        """Each effect that hurts its bearer at this beat of theirs, with its formula and kind."""
        return iter(())

    def menu(self, scene: "Scene", key: str) -> Any:
        """What the game's part of the tracker needs to offer this combatant's moves."""
        return None

    def pay_for(self, scene: "Scene", key: str, remedy: Remedy, *, overrule: bool) -> Facts | None:
        """Take what healing costs in a fight from the queue, and return the facts of that."""
        if not (scene.queue[key].can_act or overrule):
            raise Refusal("cannot_act")
        return None

    @abstractmethod
    def blow_fields(self, campaign: Campaign) -> dict[str, forms.Field]:
        """Fields named as those of `Blow`, besides the amount."""

    @abstractmethod
    def harm(self, sheet: Any, blow: Blow) -> tuple[Facts, Facts]:
        """New values of the sheet's `basics`, and the reckoning of them."""

    def damage_name(self, kind: str) -> Name | None:
        return None

    def remedies(self, sheet: Sheet) -> list[Remedy]:
        return [
            Remedy(f"item-{item.key}", item.name, item, item.healing, left=item.quantity)
            for item in sorted(sheet.rows(Item), key=lambda item: not item.healing)
            if item.gets_used_up
        ]

    def specializing(self, sheet: Any, skill: str) -> Facts:
        """The choices of a healer's check to which a specialization applies, if there is one."""
        return {}

    def share(self, sheet: Any, percent: int) -> int:
        """What a remedy with a `percent` heals."""
        raise NotImplementedError

    def regeneration(self, sheet: Any) -> tuple[Remedy, int] | None:
        """What a rest offers this character to heal with, and how many uses it would take."""
        return None

    def rest_returns_rerolls(self, campaign: Campaign) -> bool:
        return False

    @abstractmethod
    def refills(self, sheet: Any, rest: str) -> Iterable[Refill]: ...


GAME_FIGHTS: dict[str, GameFights] = {}


def game_fights(campaign: Campaign) -> GameFights:
    return GAME_FIGHTS[campaign.system]
