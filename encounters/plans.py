from typing import Any, Protocol

from characters.models import Character
from rules.dice import DiceSource

Facts = dict[str, Any]


class Plan(Protocol):
    """All that was chosen for one check. The numbers come from the sheet as it is at the time."""

    @property
    def subject(self) -> Facts:
        """What is rolled: its `type`, `key` and `name`."""

    @property
    def overrules(self) -> bool:
        """Whether it sets a rule aside, which only a GM may do."""

    def forecast(self, character: Character) -> Facts:
        """The sum and the odds. Refuses as the roll would."""

    def roll(self, character: Character, dice: DiceSource) -> Facts:
        """The forecast's facts, with the dice and the outcome."""
