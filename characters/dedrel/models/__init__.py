from characters.dedrel.models.abilities import Ability
from characters.dedrel.models.effects import Effect
from characters.dedrel.models.gear import Ammunition, Armour, Weapon
from characters.dedrel.models.magic_items import MagicItem
from characters.dedrel.models.numbers import (
    Attribute,
    Basics,
    Bloodline,
    Doctrine,
    Override,
    Skill,
    Specialization,
)
from characters.dedrel.models.traits import Trait

__all__ = [
    "Ability",
    "Ammunition",
    "Armour",
    "Attribute",
    "Basics",
    "Bloodline",
    "Doctrine",
    "Effect",
    "MagicItem",
    "Override",
    "Skill",
    "Specialization",
    "Trait",
    "Weapon",
]
