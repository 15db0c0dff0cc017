from collections.abc import Mapping
from typing import Any, Protocol

from characters.models import EffectBase
from rules.dice import DiceSource

Facts = dict[str, Any]


class Plan(Protocol):
    """All that was chosen for one check. The numbers come from the sheet as it is at the time."""

    @property
    def overrules(self) -> bool:
        """Whether it sets a rule aside, which only a GM may do."""

    def subject(self, sheet: Any) -> Facts:
        """What is rolled: its `type`, `key` and `name`."""

    def forecast(self, sheet: Any) -> Facts:
        """The sum and the odds. Refuses as the roll would."""

    def roll(self, sheet: Any, dice: DiceSource) -> Facts:
        """The forecast's facts, with the dice and the outcome."""


def counts(effect: EffectBase, ticks: Mapping[str, bool]) -> bool:
    """`ticks` are the choices made for this roll. Any other effect is as on the sheet."""
    return ticks.get(effect.key, effect.is_on)
