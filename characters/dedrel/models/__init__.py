from characters.dedrel.models.effects import Effect
from characters.dedrel.models.numbers import Attribute, Basics, Override, Skill, Specialization
from characters.dedrel.models.parts import Ability, Armour, Weapon

__all__ = [
    "Ability",
    "Armour",
    "Attribute",
    "Basics",
    "Effect",
    "Override",
    "Skill",
    "Specialization",
    "Weapon",
]
