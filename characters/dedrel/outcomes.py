"""What a spell does, in the terms that a sheet has for it."""

from dataclasses import dataclass
from typing import Any

from characters.dedrel.models import Effect
from characters.models import Character
from rules import Name, dedrel


@dataclass(frozen=True)
class Outcome:
    action: dedrel.Action
    caster: Character

    @property
    def damage_type(self) -> Name | None:
        return dedrel.DAMAGE_TYPES.get(self.action.damage.kind) if self.action.damage else None

    @property
    def saves_with(self) -> Name | None:
        return dedrel.ATTRIBUTES.get(self.action.save.stat) if self.action.save else None

    @property
    def effects(self) -> list[Effect]:
        """Unsaved, as they would be once they had landed."""
        rules: tuple[Any, ...] = (*self.action.effects, *self.action.own_effects)
        return [Effect(character=self.caster, **Effect.values_for(each)) for each in rules]
