"""What a game must supply for its fights and rests. Its part of the tracker is `fight.html`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from django import forms

from dedrel_site.campaigns.facts import Facts, Json
from dedrel_site.campaigns.models import Campaign, Entry
from dedrel_site.campaigns.writing import Change
from dedrel_site.web.text import Text
from encounters.checks.facts import Result
from encounters.fights.facts import Reckoning
from rules import Name
from rules.dice import DiceSource
from rules.fight import Action, Combatant, Damage, Place, RoundStyle, State
from rules.fight.actions import Amount
from rules.fight.events import Acted


class Attempt(NamedTuple):
    """An action that is made, and waits for its roll to be settled."""

    acted: Acted
    pending: Any


class GameFights(ABC):
    rolls_initiative: ClassVar[bool]
    usual_dc: ClassVar[int | None] = None
    damage_types: ClassVar[Mapping[str, Name]] = {}
    rests: ClassVar[dict[str, Text]]

    def style(self, campaign: Campaign) -> RoundStyle:
        return RoundStyle.SINGLE

    def place(self, combatant: Combatant, stored: Json) -> Place:
        return combatant.place(
            **{k: tuple(v) if isinstance(v, list) else v for k, v in stored.items()}
        )

    def stored(self, place: Any) -> Json:
        kept = ("rank", "reached", "gone", "passed", "group")
        return {name: getattr(place, name) for name in kept}

    @abstractmethod
    def damage_fields(self, campaign: Campaign) -> dict[str, forms.Field]:
        """Fields named as those of `Damage`, besides the formula."""

    @abstractmethod
    def stat_block(self, campaign: Campaign, combatant: Any, foes: Sequence[Any]) -> Any:
        """What the game's part of a plan needs to show its defence and its attack on these."""

    def menu(self, fight: Any, key: str) -> Any:
        """What the game's part of the tracker needs to offer this combatant's moves."""
        return None

    def reckoning(self, target: Any, damage: Damage, amount: Amount) -> Reckoning:
        """Why the target loses what it does."""
        return Reckoning()

    def rest_returns_rerolls(self, campaign: Campaign) -> bool:
        return False

    # Only for a game in which initiative is rolled, actions have a cost, or actions take a roll.

    def initiative(self, combatant: Any, made: Any) -> Result:
        raise NotImplementedError

    def cost(self, state: State, key: str, paid: Any) -> Facts:
        raise NotImplementedError

    def can_specialize(self, healer: Any, remedy: Action) -> bool:
        raise NotImplementedError

    def with_check(self, healer: Any, remedy: Any, specialized: bool, **roll: Any) -> Action:
        raise NotImplementedError

    def log_pending(
        self, change: Change, fight: Any, attempts: Sequence[Attempt], dice: DiceSource
    ) -> Entry:
        raise NotImplementedError


GAME_FIGHTS: dict[str, GameFights] = {}


def game_fights(campaign: Campaign) -> GameFights:
    return GAME_FIGHTS[campaign.system]
